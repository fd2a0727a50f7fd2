"""The four claims of “Why Reasoning Fails to Plan”, on our trap graphs."""

from hypothesis import given
from hypothesis import strategies as st

from lab import solve
from lab.analysis.optimum import Optimum

payoffs, instances = st.integers(2, 10**9), st.integers(0, 999)


def best(run):
    return Optimum(run.problem).best


@given(payoffs, instances)
def test_greedy_returns_nothing_where_any_payoff_was_available(payoff, instance):
    run = solve("trap", "greedy", payoff=payoff, instance=instance)
    assert (run.reward, best(run)) == (0, payoff)


@given(payoffs, st.integers(1, 25), instances)
def test_one_more_decoy_than_the_width_defeats_any_beam(payoff, width, instance):
    run = solve("trap", "beam", payoff=payoff, width=width, decoys=width + 1, instance=instance)
    assert (run.reward, best(run)) == (0, payoff)


@given(payoffs, st.integers(2, 26), instances)
def test_a_beam_wins_until_the_decoys_fill_it(payoff, width, instance):
    case = {"payoff": payoff, "width": width, "instance": instance}
    assert [solve("trap", "beam", decoys=decoys, **case).reward for decoys in (width - 1, width)] == [payoff, 0]


@given(payoffs, st.integers(1, 26), instances)
def test_lookahead_one_collects_the_payoff_behind_any_number_of_decoys(payoff, decoys, instance):
    assert solve("trap", "lookahead", depth=1, payoff=payoff, decoys=decoys, instance=instance).reward == payoff


@given(payoffs, st.integers(0, 5), st.integers(7, 60), st.integers(1, 2), instances)
def test_lookahead_loses_at_every_fork_whose_reward_is_one_step_too_late(payoff, k, horizon, decoys, instance):
    case = {"payoff": payoff, "delay": k + 1, "horizon": horizon, "decoys": decoys, "bait": 1, "instance": instance}
    blind, seeing = (solve("trap", "lookahead", depth=depth, **case) for depth in (k, k + 1))
    forks = (horizon - 1) // (k + 1)
    assert best(blind) - blind.reward == forks * (payoff - 1)
    assert seeing.reward == best(seeing) == forks * payoff
