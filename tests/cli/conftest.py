import shlex
import sys

import pytest

from lab.cli import main


@pytest.fixture
def searchlab(monkeypatch, capsys):
    """Run a command line, and return its exit status, output and errors. An uncaught exception fails the test."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["searchlab", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
