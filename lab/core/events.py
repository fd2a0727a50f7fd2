"""What strategies record. Each event is one step of the replay."""

from dataclasses import dataclass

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
