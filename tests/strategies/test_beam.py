from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab import Problem, Step, run_search, solve
from lab.analysis.verdict import headline
from lab.strategies.beam import beam


class Edges(Problem):
    """A world given as {state: {next state: score}}, from "s" to "goal"."""

    start = "s"

    def __init__(self, edges, has_goal=True):
        self.edges, self.has_goal = edges, has_goal

    def moves(self, state):
        return list(self.edges.get(state, ()))

    def step(self, state, move):
        return Step(move, move, self.edges[state][move])

    def is_goal(self, state):
        return state == "goal"


@pytest.mark.parametrize(
    ("target", "moves", "width", "solved", "checks"),
    [
        (19, 6, 1, False, 18),
        (19, 6, 2, True, 33),
        (19, 6, 3, True, 48),
        (29, 6, 1, False, 18),
        (29, 6, 2, False, 33),
        (29, 6, 3, True, 48),
        (29, 5, 1, False, 15),
        (29, 5, 2, False, 27),
        (29, 5, 3, False, 39),
    ],
)
def test_known_outcomes_and_counts(target, moves, width, solved, checks):
    run = solve(target=target, moves=moves, width=width)
    assert (run.solved, run.checks, run.reward, run.cost) == (solved, checks, int(solved), moves)


@pytest.mark.parametrize(
    ("target", "width", "path"),
    [(19, 1, [1, 3, 6, 12, 14, 16, 18]), (19, 2, [1, 3, 5, 10, 20, 17, 19]), (29, 3, [1, 3, 6, 8, 16, 32, 29])],
)
def test_known_routes(target, width, path):
    assert solve(target=target, width=width).path == path


def test_a_tie_goes_to_the_state_proposed_first():
    assert solve(strategy="greedy").path[3:5] == [12, 14]
    assert solve(strategy="greedy", ops="x2 +2 -3").path[3:5] == [12, 24]


def test_greedy_reaches_nineteen_on_move_nine():
    assert not solve(strategy="greedy", moves=8).solved
    run = solve(strategy="greedy", moves=12)
    assert (run.solved, run.cost) == (True, 9)


def test_no_width_buys_a_route_that_does_not_exist():
    assert not solve(target=29, moves=5, width=3**5).solved


def test_starting_on_the_target_costs_nothing():
    run = solve(target=1)
    assert (run.solved, run.checks, run.path) == (True, 0, [1])


@given(st.integers(-30, 80), st.integers(1, 8), st.integers(0, 7))
def test_ranking_by_summed_score_is_ranking_by_distance(target, width, moves):
    kept, checks = [1], 0
    for _ in range(moves):
        if target not in kept:
            proposed = [after for state in kept for after in (state + 2, state * 2, state - 3)]
            checks += len(proposed)
            kept = sorted(dict.fromkeys(proposed), key=lambda state: abs(target - state))[:width]
    run = solve(target=target, width=width, moves=moves)
    assert (run.path[-1], run.checks) == (kept[0], checks)


def test_the_better_summed_score_survives_a_merge():
    world = Edges({"s": {"a": 2, "b": 1}, "a": {"goal": 0}, "b": {"goal": 5}})
    assert run_search(world, partial(beam, width=2)).path == ["s", "b", "goal"]


@pytest.mark.parametrize(("onwards", "outcome"), [({}, "dead-end"), ({"s": 1}, "loop")])
def test_a_beam_with_no_move_limit_still_ends(onwards, outcome):
    world = Edges({"s": {"a": 1, "goal": 0}, "a": onwards})
    assert run_search(world, partial(beam, width=1), budget=100).outcome == outcome


def test_with_no_goal_the_best_route_may_end_early():
    run = run_search(Edges({"s": {"a": 5, "b": 1}, "b": {"c": 1}}, has_goal=False), partial(beam, width=2))
    assert (run.outcome, run.path) == ("finished", ["s", "a"])
    assert "s → a" in headline(run)
