from fractions import Fraction
from random import Random

import pytest

from lab import InputError, solve
from lab.problems.cards import GOAL, after, deal, expressions, is_solvable, operations, read_cards
from lab.problems.game24 import Game24, Thought


def test_fractions_are_exact():
    assert [text for text, value in expressions(read_cards("3 3 8 8")) if value == GOAL] == ["8 ÷ (3 − (8 ÷ 3))"]
    assert solve("game24", "bfs", cards="3 3 8 8").solved


@pytest.mark.parametrize("seed", range(8))
def test_the_check_agrees_with_listing_every_expression(seed):
    random = Random(seed)
    cards = tuple(sorted(Fraction(random.randint(1, 13)) for _ in range(4)))
    assert is_solvable(cards) == any(value == GOAL for _, value in expressions(cards))
    assert solve("game24", "greedy", cards=deal(random), scorer="check").solved


@pytest.mark.parametrize("cards", ["1 2 3", "1 2 3 4 5", "0 1 2 3", "a b c d", "1.5 2 3 4"])
def test_a_bad_hand_is_refused(cards):
    with pytest.raises(InputError, match="four whole numbers"):
        solve("game24", cards=cards)


def test_the_judge_errs_at_its_rate_and_confidence_changes_no_verdict():
    hands = [read_cards(deal(Random(seed))) for seed in range(30)]
    states = {Thought(after(hand, move)) for hand in hands for move in operations(hand)}
    timid, sure = (Game24(scorer="judge", error=0.3, overconfidence=each) for each in (0.1, 1))
    wrong = [state for state in states if (timid.rating(state) > 0.5) != is_solvable(state.numbers)]
    assert len(wrong) / len(states) == pytest.approx(0.3, abs=0.05)
    assert all((timid.rating(state) > 0.5) == (sure.rating(state) > 0.5) for state in states)
    assert all(abs(sure.rating(state) - 0.5) > abs(timid.rating(state) - 0.5) for state in wrong)


def test_an_imperfect_verifier_fools_a_search_that_the_exact_test_lets_succeed():
    exact, fooled = (solve("game24", "chain", cards="4 5 6 10", samples=200, verifier_error=e) for e in (0, 0.05))
    assert (exact.outcome, fooled.outcome, fooled.solved) == ("solved", "fooled", False)
    assert fooled.path[-1].numbers != (GOAL,)


def test_a_threshold_prunes_the_dive():
    full, pruned = (solve("game24", "guided-dfs", scorer="check", cards="1 1 1 1", threshold=t) for t in (None, 0.5))
    assert (full.outcome, pruned.outcome) == ("exhausted", "dead-end")
    assert pruned.checks == len(operations(read_cards("1 1 1 1"))) < full.checks
