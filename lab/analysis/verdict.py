"""Why a search failed: was a route there to be found, and where was it lost?"""

from dataclasses import dataclass
from typing import Literal

from lab.analysis.oracle import Oracle, TooLarge
from lab.core.events import Round
from lab.core.run import Run
from lab.core.search import Node
from lab.core.words import arrows, counted, listed, number

Cause = Literal["solved", "impossible", "pruned", "missed", "budget", "unknown"]
_ENDINGS = {
    "out-of-moves": "out of moves at {}",
    "out-of-budget": "the budget ran out at {}",
    "dead-end": "nothing left to try after {}",
    "loop": "going round in circles at {}",
}


@dataclass(frozen=True)
class Verdict:
    cause: Cause
    reason: str = ""
    lost: tuple[Node, ...] = ()  # The last states that could still have succeeded, all dropped in one round.


def headline(run: Run) -> str:
    """Return the outcome in one sentence."""
    if run.solved:
        return f"Solved in {counted(run.last.depth, 'move')}: {arrows(run.labels)}."
    if run.outcome == "finished":
        return f"Finished with reward {number(run.reward)}: {arrows(run.labels)}."
    return f"Failed: {_ENDINGS[run.outcome].format(run.problem.label(run.last.state))}."


def judge(run: Run) -> Verdict:
    """Return why a recorded run ended as it did."""
    if run.solved:
        return Verdict("solved")
    problem = run.problem
    try:
        oracle = Oracle(problem)
    except TooLarge:
        return Verdict("unknown", "This problem is too large to tell whether a route exists.")
    if not oracle.can_succeed(run.nodes[0]):
        within = "" if problem.limit is None else f" within {counted(problem.limit, 'move')}"
        return Verdict("impossible", f"No route exists{within}, so no search could have found one.")
    if lost := _last_hopes(run, oracle):
        names = listed((problem.label(node.state) for node in lost), most=3)
        reason = f"A route exists, but it was pruned in round {lost[0].depth}, when the search dropped {names}."
        return Verdict("pruned", reason, lost)
    if run.outcome == "out-of-budget":
        return Verdict("budget", "A route exists, but the checks were spent before it was found.")
    return Verdict("missed", "A route exists, but this search missed it.")


def _last_hopes(run: Run, oracle: Oracle) -> tuple[Node, ...]:
    for event in run.events:
        if isinstance(event, Round) and not any(map(oracle.can_succeed, event.ranked[: event.width])):
            return tuple(filter(oracle.can_succeed, event.ranked[event.width :]))
    return ()
