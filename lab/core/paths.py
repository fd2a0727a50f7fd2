"""Exact distances, for judging problems and runs. Strategies pay for theirs instead."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any


def cheapest(sources: Iterable[Any], neighbours: Callable[[Any], Iterable[tuple[Any, float]]]) -> dict[Any, float]:
    """Return the least cost from any source to each state that can be reached, by Dijkstra's algorithm."""
    order = count()
    queue: list[tuple[float, int, Any]] = [(0, next(order), source) for source in sources]
    costs: dict[Any, float] = {}
    while queue:
        cost, _, state = heappop(queue)
        if state not in costs:
            costs[state] = cost
            for neighbour, more in neighbours(state):
                if neighbour not in costs:
                    heappush(queue, (cost + more, next(order), neighbour))
    return costs
