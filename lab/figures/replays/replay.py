"""What every kind of replay provides."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from lab.analysis.verdict import Verdict
from lab.core.run import Run
from lab.core.search import Node
from lab.figures.markup import Table
from lab.figures.tree import Tree


@dataclass(frozen=True)
class Scene:
    tree: Tree
    sentence: str
    numbers: Table | None = None  # What the strategy is weighing: its queue, or its values.
    below: Markup | None = None


def move_heading(depth: int) -> str:
    return f"Move {depth}" if depth else "Start"


class Replay(ABC):
    """Step 0 is the start, and each event is one step. Checks spent after the last event make one more."""

    unit = "Step"

    def __init__(self, run: Run, verdict: Verdict) -> None:
        self.run = run
        self.verdict = verdict
        self.checks: Sequence[int] = [0, *(event.checks for event in run.events)]
        if self.checks[-1] < run.checks:
            self.checks = [*self.checks, run.checks]
        self.last = len(self.checks) - 1

    @abstractmethod
    def scene(self, step: int) -> Scene:
        """Return the picture and the sentence for a step."""

    def label(self, node: Node) -> str:
        return self.run.problem.label(node.state)

    def step_at(self, checks: int) -> int:
        """Return the last step that is paid for once this many checks have been spent."""
        return bisect_right(self.checks, checks) - 1

    def meanings(self, by_mark: Mapping[str, str]) -> dict[str, str]:
        """Return a legend, without the goal if this problem has none."""
        return {mark: text for mark, text in by_mark.items() if mark != "goal" or self.run.problem.has_goal}

    def opening(self) -> str:
        return f"The search begins with “{self.label(self.run.nodes[0])}”. Nothing has been checked yet."

    def cut_short(self) -> str:
        return "The budget ran out in the middle of this step."

    def is_goal(self, node: Node) -> bool:
        return self.run.problem.is_goal(node.state)
