import json
import os
import subprocess
import sys

import pytest

from lab.cli import main
from lab.core.files import PACKAGE


@pytest.fixture
def searchlab(monkeypatch, capsys):
    """Run a command line, and return its exit status, output and errors. An uncaught exception fails the test."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["searchlab", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_solve_prints_json(searchlab):
    status, out, _ = searchlab("solve integer --target 29 --strategy beam --width 3 --moves 6 --json")
    expected = {"solved": True, "path": [1, 3, 6, 8, 16, 32, 29], "checks": 48, "cost": 6, "reward": 1}
    assert status == 0
    assert json.loads(out).items() >= expected.items()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--strategy greedy", "18 checks"),
        ("--strategy greedy", "pruned in round 2"),
        ("--strategy greedy --budget 1000000", "pruned in round 2"),
        ("--target 29 --moves 5", "No route exists within 5 moves"),
        ("--budget 7", "7 checks"),
        ("--target -999", "out of moves at −"),
    ],
)
def test_an_unsolved_puzzle_is_a_result(searchlab, flags, words):
    status, out, _ = searchlab(f"solve integer {flags}")
    assert status == 0
    assert words in out


def test_wander_prints_the_three_models(searchlab):
    status, out, _ = searchlab("wander --depth 10 --solutions 4 --q 0.9 --json")
    values = [json.loads(out)[model] for model in ("formula", "shared_tree", "one_child")]
    assert status == 0
    assert values == pytest.approx([0.8592, 0.8377, 0.9509], abs=5e-5)
    assert "85.9%" in searchlab("wander --depth 10 --solutions 4 --q 0.9")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve integer --width 0", "width"),
        ("solve integer --target many", "target"),
        ("solve integer --moves -1", "moves"),
        ("solve integer --budget 1.5", "budget"),
        ("solve integer --strategy baem", "Did you mean “beam”"),
        ("solve integer --ops /0", "not a move"),
        ("solve integer --colour red", "--colour"),
        ("solve chess", "chess"),
        ("wander --q 1.5", "(q)"),
        ("wander --q nan --json", "(q)"),
        ("wander --depth 2 --solutions 5", "too few"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(searchlab, line, cause):
    status, out, err = searchlab(line)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_real_process_with_a_windows_encoding_reports_bad_input_without_a_traceback():
    command = [sys.executable, "-m", "lab.cli", "solve", "integer", "--ops", "twice"]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=PACKAGE.parent, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    assert "Write +, −, × or ÷" in done.stderr
    assert "Traceback" not in done.stderr
