from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab import InputError
from lab.problems.integers import IntegerPuzzle, read_move_set, read_operations


def routes(target, moves):
    puzzle, found = IntegerPuzzle(target, moves=moves), set()
    for length in range(moves + 1):
        for operations in product(puzzle.operations, repeat=length):
            with suppress(InputError):
                found.add(tuple(puzzle.play(operations)))
    return {route for route in found if route[-1] == target}


def test_the_moves_are_add_double_subtract_in_that_order():
    puzzle = IntegerPuzzle()
    assert [puzzle.step(1, move)[:2] for move in puzzle.moves(1)] == [("+2", 3), ("×2", 2), ("−3", -2)]


def test_a_step_scores_the_distance_gained_and_pays_only_at_the_target():
    puzzle = IntegerPuzzle(19)
    steps = [puzzle.step(17, move) for move in puzzle.moves(17)]
    assert [(step.score, step.reward, step.cost) for step in steps] == [(2, 1, 1), (-13, 0, 1), (-3, 0, 1)]


def test_nineteen_has_two_six_move_routes():
    assert routes(19, 6) == {(1, 3, 5, 10, 20, 17, 19), (1, 3, 5, 10, 20, 22, 19)}


def test_twenty_nine_has_no_five_move_route():
    assert not routes(29, 5)
    assert (1, 3, 6, 8, 16, 32, 29) in routes(29, 6)


def test_division_is_open_only_when_exact():
    puzzle = IntegerPuzzle(ops="/2 +1")
    assert [list(map(str, puzzle.moves(state))) for state in (-4, 3)] == [["÷2", "+1"], ["+1"]]


@pytest.mark.parametrize("text", ["+2 ×2 −3", "+2, x2, -3", " 2,*2,-3", "+ 2; X2; –3", "+2x2-3"])
def test_moves_are_read_however_they_are_typed(text):
    assert list(map(str, read_move_set(text))) == ["+2", "×2", "−3"]


@pytest.mark.parametrize("text", ["", "/0", "x0", "+1000", "+2.5", "double", "+2 +2", "1 2 3 4 5 6 7"])
def test_an_unusable_set_of_moves_is_refused(text):
    with pytest.raises(InputError):
        read_move_set(text)


@pytest.mark.parametrize(
    ("route", "cause"), [("+5", "not a move you can make"), ("-3 -3 -3", "limit of 2"), ("+2 +2", "after reaching 3")]
)
def test_an_illegal_route_is_refused_with_the_cause(route, cause):
    with pytest.raises(InputError, match=cause):
        IntegerPuzzle(3, moves=2).play(read_operations(route))


@given(st.integers(-20, 20))
def test_predecessors_are_exactly_the_states_one_move_before(state):
    puzzle = IntegerPuzzle(ops="+2 x3 -5 /2")
    before = {each for each in range(-50, 51) for move in puzzle.moves(each) if move.apply(each) == state}
    assert set(puzzle.predecessors(state)) == before
