"""What every kind of replay provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from lab.analysis.verdict import Verdict
from lab.core.run import Run
from lab.core.search import Node
from lab.figures.tree import Tree


@dataclass(frozen=True)
class Scene:
    tree: Tree
    sentence: str
    above: Markup | None = None
    below: Markup | None = None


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

    def is_goal(self, node: Node) -> bool:
        return self.run.problem.is_goal(node.state)
