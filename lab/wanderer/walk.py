"""One depth-first walk on a small tree. The root is 1, and node n has the children 2n and 2n + 1."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Walk:
    depth: int
    targets: frozenset[int]
    visited: tuple[int, ...]
    skipped: tuple[int, ...]  # The top of each branch that it passed by.

    @property
    def found(self) -> bool:
        return self.visited[-1] in self.targets


def walk(depth: int, solutions: int, q: float, model: str, seed: int) -> Walk:
    """Return a walk that stops at its first target. A seed gives the same targets at every q; q = 1 is systematic."""
    random = Random(seed)
    leaves = range(2**depth, 2 ** (depth + 1))
    targets = frozenset(random.sample(leaves, solutions))
    dice = [random.random() for _ in range(leaves.stop)]
    sides = [random.randrange(2) for _ in range(leaves.start)]

    def is_skipped(node: int) -> bool:
        if model == "one_child":
            return dice[node // 2] >= q and sides[node // 2] == node % 2
        return node > 3 and dice[node] >= q

    visited, skipped, stack = [], [], [1]
    while stack:
        node = stack.pop()
        if node > 1 and is_skipped(node):
            skipped.append(node)
            continue
        visited.append(node)
        if node in targets:
            break
        if node < leaves.start:
            stack += [2 * node + 1, 2 * node]
    return Walk(depth, targets, tuple(visited), tuple(skipped))
