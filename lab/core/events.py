"""What strategies record. Each event is one step of the replay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lab.core.search import Node


@dataclass(frozen=True, slots=True)
class Event:
    checks: int  # Spent so far.


@dataclass(frozen=True, slots=True)
class Round(Event):
    """A beam round. `ranked` holds the distinct states, best first; the first `width` were kept."""

    proposed: list[Node]
    ranked: list[Node]
    width: int


@dataclass(frozen=True, slots=True)
class Visit(Event):
    """A frontier search took `node` from its queue. Of its children, `queued` joined it, in place of `replaced`."""

    node: Node
    children: Sequence[Node]
    queued: Sequence[Node]
    replaced: Sequence[Node]
    priority: Callable[[Node], Any]


class Term(NamedTuple):
    """One candidate in a selection. It is chosen by `exploit` + `explore`."""

    node: Node | None  # None while the move is untried.
    visits: int
    mean: float
    exploit: float
    explore: float


@dataclass(frozen=True, slots=True)
class Selection(Event):
    """MCTS walked down its tree to `node`, weighing these candidates at each level."""

    node: Node
    terms: Sequence[Sequence[Term]]


@dataclass(frozen=True, slots=True)
class Expansion(Event):
    node: Node


@dataclass(frozen=True, slots=True)
class Simulation(Event):
    """A future was followed to `node` and valued. `terms` are the candidates for its first move."""

    node: Node
    value: float
    remembered: bool = False
    terms: Sequence[Term] = ()


@dataclass(frozen=True, slots=True)
class Backup(Event):
    """A value flowed back. Each node on the way now has this many visits and this mean."""

    tallies: Sequence[tuple[Node, int, float]]


@dataclass(frozen=True, slots=True)
class Commitment(Event):
    """A planner really moved, to `node`, having put these values on its choices."""

    node: Node
    values: Sequence[tuple[Node, float]]
