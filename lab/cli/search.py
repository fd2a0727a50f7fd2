"""`searchlab solve` and `searchlab wander`."""

import json
from typing import Annotated

import typer

from lab.analysis.verdict import headline, judge
from lab.cli.flags import Json, with_flags
from lab.core.options import Settings, every, read_settings
from lab.core.words import counted, number, percent
from lab.experiments.catalogue import BUDGET, PROBLEM, PROBLEMS, SEARCH_OPTIONS, run_settings
from lab.wanderer import exact

app = typer.Typer()
ProblemName = Annotated[str, typer.Argument(metavar="PROBLEM", help=", ".join(PROBLEMS))]


@app.command()
@with_flags(option for option in every(SEARCH_OPTIONS) if option is not PROBLEM)
def solve(given: Settings, problem: ProblemName, as_json: Json = False) -> None:
    """Run one search."""
    settings = read_settings(SEARCH_OPTIONS, {"problem": problem, **given})
    run = run_settings(settings, record=False)
    if as_json:
        result = {"solved": run.solved, "outcome": run.outcome, "path": run.path, "checks": run.checks}
        moves = [node.move for node in run.last.route()[1:]]
        print(json.dumps(result | {"cost": run.cost, "reward": run.reward, "moves": moves}))
        return
    print(headline(run))
    if not run.solved:
        print(f"Its route: {' → '.join(run.labels[:40])}{' → …' * (run.last.depth >= 40)}")
        # Finding where a route was lost takes a recording, which only a small run has the memory for.
        print(judge(run_settings(settings, run.problem) if run.checks <= BUDGET.default else run).reason)
    print(f"{counted(run.checks, 'check')}, cost {number(run.cost)}, reward {number(run.reward)}")


@app.command()
@with_flags([exact.DEPTH, exact.SOLUTIONS, exact.Q])
def wander(given: Settings, as_json: Json = False) -> None:
    """The chance that a wandering depth-first search finds a target, by three models."""
    settings = read_settings([exact.DEPTH, exact.SOLUTIONS, exact.Q], given)
    chances = {model: exact.success(**settings, model=model) for model in exact.MODELS}
    if as_json:
        print(json.dumps(settings | chances))
        return
    for model, chance in chances.items():
        print(f"{model:<12} {percent(chance):>10}   {exact.MODELS[model]}")
