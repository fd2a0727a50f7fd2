"""The user's own graph."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from unicodedata import normalize

from lab.core.errors import unknown
from lab.core.options import Number, Settings, Text
from lab.core.paths import cheapest
from lab.core.problem import Step
from lab.core.words import counted, listed, number
from lab.problems.edge_table import read_edges
from lab.problems.family import Family
from lab.problems.network import Network

EXAMPLE = """from,to,score,reward
Home,Shortcut,3,0
Home,Hill,1,0
Shortcut,Swamp,2,0
Shortcut,Ford,1,2
Hill,Ford,1,0
Hill,Orchard,1,10
"""


class Graph(Network):
    """With no `start`, the first row's. With no `goal` the aim is reward, within one move for each state by default."""

    def __init__(self, edges: str, start: str = "", goal: str = "", moves: int | None = None) -> None:
        self.table = table = read_edges(edges)
        shown = [name for name in ("cost", "score", "reward") if name in table.columns]

        @cache
        def caption(cost: float, score: float, reward: float) -> str:
            values = {"cost": cost, "score": score, "reward": reward}
            parts = [f"{name} {number(values[name])}" for name in shown if values[name] or name != "reward"]
            return number(cost) if shown == ["cost"] else ", ".join(parts)

        steps: dict[str, list[Step]] = {}
        self._estimates: dict[str, float] = {}
        for _, source, target, cost, score, reward, estimate in table.edges:
            step = Step(caption(cost, score, reward), target, score, reward, cost, estimate)
            steps.setdefault(source, []).append(step)
            steps.setdefault(target, [])
            self._estimates.setdefault(target, estimate)
        self.edges = steps
        self.start = self._state(start) if start.strip() else table.edges[0].source
        self.goal = self._state(goal) if goal.strip() else None
        self.has_goal = self.goal is not None
        self._limit_given = moves is not None
        self.limit = moves if self._limit_given or self.has_goal else len(steps)

    def _state(self, name: str) -> str:
        if (name := name.strip()) in self.edges:
            return name
        alike = [state for state in self.edges if _look(state) == _look(name)]
        if len(alike) != 1:
            raise unknown("state in this graph", name, alike or list(self.edges)[:2000])
        return alike[0]

    def estimate(self, state: str) -> float:
        return self._estimates.get(state, 0)

    def closeness(self, state: str) -> float:
        return 1 / (1 + self.estimate(state)) if self.has_goal else 0

    def warnings(self) -> Sequence[str]:
        warnings = self._overestimates()
        if self.table.ignored:
            warnings.append(f"Columns that are not used: {listed(self.table.ignored, most=5)}.")
        if rows := self.table.costless:
            warnings.append(f"Rows with no cost, which count as 1: {listed(map(str, rows), most=5)}.")
        spellings = defaultdict(list)
        for state in self.edges:
            spellings[_look(state)].append(state)
        if alike := next((names for names in spellings.values() if len(names) > 1), None):
            warnings.append(f"{listed(alike, most=3)} look alike, but are taken as different states.")
        if not self.has_goal and not self._limit_given and self._has_cycle():
            warnings.append(f"This graph has a cycle and no goal, so routes stop after {len(self.edges):,} moves.")
        return warnings

    def _has_cycle(self) -> bool:
        try:
            TopologicalSorter({state: [step.state for step in steps] for state, steps in self.edges.items()}).prepare()
        except CycleError:
            return True
        return False

    def _overestimates(self) -> list[str]:
        if self.goal is None or "estimate" not in self.table.columns:
            return []
        before = defaultdict(list)
        for edge in self.table.edges:
            before[edge.target].append((edge.source, edge.cost))
        truth = cheapest([self.goal], before.__getitem__)
        high = [edge for edge in self.table.edges if edge.estimate > truth.get(edge.target, math.inf) + 1e-9]
        if not high:
            return []
        edge, others = high[0], f" So it is in {counted(len(high) - 1, 'more row')}." * (len(high) > 1)
        return [
            f"Row {edge.row}: the estimate {number(edge.estimate)} for {edge.target} is above the true remaining cost, "
            f"{number(truth[edge.target])}.{others} It is not admissible, so A* may miss the cheapest route."
        ]


def _look(name: str) -> str:
    """Return what is left of a name without the differences that a reader overlooks."""
    return " ".join(normalize("NFKC", name).casefold().rstrip(".").split())


def _instance(settings: Settings, horizon: int | None, index: int) -> Settings:
    """There is one graph, so only the seed and perhaps the move limit vary."""
    return {} if horizon is None else {"moves": horizon}


EDGES = Text(
    "edges",
    "Edges",
    EXAMPLE,
    100_000,
    rows=8,
    help="One directed edge a row, under a header: from, to, and any of cost, score, reward and estimate.",
)
OPTIONS = (
    EDGES,
    Text("start", "Start", "", 200, hint="the first row's"),
    Text("goal", "Goal", "", 200, hint="none: seek reward"),
    Number("moves", "Move limit", None, 0, 1_000_000),
)
GRAPH = Family("graph", "Your own graph", Graph, OPTIONS, horizon="moves", varies=(), instance=_instance)
