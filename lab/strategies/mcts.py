"""Monte Carlo tree search, with random rollouts."""

import math

from lab.core.events import Backup, Expansion, Selection, Simulation, Term
from lab.core.options import Entry, Number
from lab.core.search import Halt, Node, Search
from lab.strategies.planning import EXPLORATION, UNFINISHED, Branch, Scale


def mcts(search: Search, simulations: int, depth: int | None, exploration: float, unfinished: str) -> Node:
    """Grow one tree. The world is deterministic, so the first rollout that reaches a goal is a solution."""
    root, scale = Branch(), Scale()
    root.node = search.root
    best = (False, -math.inf)
    if not search.moves(root.node):
        return root.node
    for _ in range(simulations):
        path = select(search, root, scale, exploration)
        path.append(expand(search, path))
        end = roll_out(search, path[-1].node, depth)
        value = search.value(end, unfinished)
        search.note(Simulation, end, value)
        if search.is_goal(end):
            return end
        if (merit := (not search.has_goal and not search.moves(end), value)) > best:
            best = merit  # With no goal, the answer is the best route that was played to its end.
            search.hold(end)
        back_up(search, path, scale, value)
        if root.finished:
            raise Halt("exhausted" if search.has_goal else "finished")
    raise Halt("finished" if best[0] else "gave-up")


def select(search: Search, root: Branch, scale: Scale, exploration: float) -> list[Branch]:
    """Walk down by the largest Q + c·sqrt(ln N(s) / N(s,a)), to a node that has an untried move."""
    path, levels = [root], []
    while len(path[-1].children) == len(search.moves(path[-1].node)):
        choices = [child for child in path[-1].children if not child.finished]
        log = math.log(path[-1].visits)
        terms = [
            Term(child.node, child.visits, child.mean, scale(child.mean), exploration * math.sqrt(log / child.visits))
            for child in choices
        ]
        totals = [term.exploit + term.explore for term in terms]
        path.append(choices[totals.index(max(totals))])
        levels.append(terms)
    search.note(Selection, path[-1].node, levels)
    return path


def expand(search: Search, path: list[Branch]) -> Branch:
    """Add the next untried move to the tree."""
    parent, child = path[-1], Branch()
    child.node = search.propose(parent.node, search.moves(parent.node)[len(parent.children)])
    circles = search.limit is None and any(branch.node.state == child.node.state for branch in path)
    child.finished = circles or not search.moves(child.node)
    parent.children.append(child)
    search.note(Expansion, child.node)
    return child


def roll_out(search: Search, node: Node, depth: int | None) -> Node:
    """Make random moves: `depth` of them, or else to the move limit, or else until a state repeats (50 at most)."""
    seen = {step.state for step in node.route()[:-1]} if search.limit is None else None
    for _ in range((search.limit or 50) if depth is None else depth):
        if not (moves := search.moves(node)):
            break
        if seen is not None:
            if node.state in seen:
                break
            seen.add(node.state)
        node = search.propose(node, search.random.choice(moves))
    return node


def back_up(search: Search, path: list[Branch], scale: Scale, value: float) -> None:
    """Credit every node on the path. One whose moves have all been played out need not be visited again."""
    scale.see(value)
    for branch in reversed(path):
        branch.credit(value)
        if branch.children and all(child.finished for child in branch.children):
            branch.finished = len(branch.children) == len(search.moves(branch.node))
    search.note(Backup, [(branch.node, branch.visits, branch.mean) for branch in path])


SIMULATIONS = Number("simulations", "Simulations", 2000, 1, 100_000)
DEPTH = Number("depth", "Rollout length", None, 0, 1000, empty="to the end")
MCTS = Entry("mcts", "Monte Carlo tree search", mcts, [SIMULATIONS, DEPTH, EXPLORATION, UNFINISHED], uses=("seed",))
