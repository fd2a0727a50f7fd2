import pytest

from lab import solve
from lab.analysis.metrics import Diagnosis, diagnose
from lab.analysis.optimum import Optimum


def diagnosed(rows, strategy="greedy", goal="G", **options):
    edges = "\n".join(["from,to,score,reward", *rows.split()])
    run = solve("graph", strategy, edges=edges, goal=goal, **options)
    return diagnose(run, Optimum(run.problem))


def test_a_best_route_has_no_error():
    assert diagnosed("S,A,2 S,X,1 A,G,1") == Diagnosis(True, False, None, 2, None)


def test_a_detour_that_arrives_is_an_error_and_a_recovery():
    assert diagnosed("S,A,2 S,G,1 A,G,1") == Diagnosis(True, True, 1, 0, None)


def test_a_losing_move_that_scored_best_is_a_myopic_deviation():
    assert diagnosed("S,X,2 S,G,1") == Diagnosis(False, True, 1, 0, "myopic deviation")
    assert diagnosed("S,A,0 A,X,2 A,G,1") == Diagnosis(False, False, 2, 1, "myopic deviation")


def test_a_losing_move_that_scored_worse_is_a_dead_end():
    diagnosis = diagnosed("S,X,1 S,A,2 X,Y,0 A,G,0", "lookahead", depth=0)
    assert diagnosis == Diagnosis(False, False, 1, 0, "dead end")


@pytest.mark.parametrize("moves", [None, 6])
def test_circling_beside_the_goal_is_a_loop(moves):
    assert diagnosed("S,A,1 A,S,1 A,G,0", moves=moves) == Diagnosis(False, False, 2, 1, "loop")


def test_running_out_of_checks_on_the_right_route_is_premature():
    assert diagnosed("S,A,1 A,B,1 B,G,1", budget=2) == Diagnosis(False, False, None, 2, "premature termination")


@pytest.mark.parametrize(("rows", "kind"), [("S,A,1 G,S,1", "dead end"), ("S,A,1 A,S,1 G,S,1", "loop")])
def test_a_search_for_an_unreachable_goal_did_not_stop_too_soon(rows, kind):
    assert diagnosed(rows).failure == kind


def test_with_no_goal_success_is_the_best_reward():
    rows = "S,A,1,3 S,B,0,0 B,C,0,4"
    assert diagnosed(rows, goal="") == Diagnosis(False, True, 1, 0, "myopic deviation")
    assert diagnosed(rows, "lookahead", goal="") == Diagnosis(True, False, None, 2, None)
