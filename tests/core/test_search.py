import subprocess
import sys

import pytest

from lab import InputError, run_search
from lab.core.files import PACKAGE, read_text
from lab.problems.integers import IntegerPuzzle
from lab.strategies.beam import greedy


def stumble(search):
    node = search.root
    while moves := search.moves(node):
        node = search.propose(node, search.random.choice(moves))
    return node


def test_the_seed_decides_every_random_choice():
    paths = [run_search(IntegerPuzzle(999, moves=20), stumble, seed=seed).path for seed in (1, 1, 2)]
    assert paths[0] == paths[1] != paths[2]


def test_a_strategy_that_never_stops_is_stopped_by_the_budget():
    def spendthrift(search):
        while True:
            search.expand(search.root)

    run = run_search(IntegerPuzzle(), spendthrift, budget=10)
    assert (run.outcome, run.checks, run.path) == ("out-of-budget", 10, [1])


def test_a_budget_of_exactly_the_checks_needed_is_enough():
    assert run_search(IntegerPuzzle(6), greedy, budget=6).solved
    assert not run_search(IntegerPuzzle(6), greedy, budget=5).solved


def test_each_node_is_filed_under_the_check_that_proposed_it():
    assert [node.id for node in run_search(IntegerPuzzle(), greedy).nodes] == list(range(19))


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "Cannot read"), ("é".encode("utf-16"), "not UTF-8"), (b"x" * 11, "larger than")]
)
def test_an_unusable_file_is_named_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "notes.txt"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=cause) as error:
        read_text(path, 10)
    assert "notes.txt" in str(error.value)


def test_importing_the_engine_does_not_import_panel():
    code = "import sys, lab; lab.solve(); print(sorted({'panel', 'bokeh'} & set(sys.modules)))"
    done = subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
