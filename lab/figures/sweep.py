"""A sweep in the page. It runs a little at each tick, so that it shows progress and can be stopped."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from markupsafe import Markup

from lab.core.errors import InputError
from lab.core.options import Number, Settings
from lab.core.spreadsheet import as_csv
from lab.core.words import counted, percent
from lab.experiments.catalogue import PROBLEMS
from lab.experiments.sweep import SWEEP_OPTIONS, Sweep, Trial, summarise, summary_rows
from lab.figures.figure import Figure, View
from lab.figures.markup import button, download, tag
from lab.figures.sweep_results import against_budget, against_horizon, failure_table, metrics_table

SECONDS_A_TICK = 0.35
_PAGE_LIMITS = {"budget": 20_000, "instances": 200}


class SweepFigure(Figure):
    title = "Sweep"
    options = tuple(
        replace(option, high=_PAGE_LIMITS[option.name])
        if isinstance(option, Number) and option.name in _PAGE_LIMITS
        else option
        for option in SWEEP_OPTIONS
    )
    defaults: ClassVar = {"problem": "knowledge"}
    parts: ClassVar = {"horizon": ("horizon",), "budget": ("budget",), "metrics": (), "failures": ()}

    def __init__(self) -> None:
        self._trials: list[Trial] = []
        self._pending: Iterator[Trial] | None = None
        self._running = False

    def follow(self, changed: Settings) -> Settings:
        self._trials, self._pending, self._running = [], None, False
        return {"horizons": ""} if "problem" in changed else {}

    def hidden(self, settings: Settings) -> Sequence[str]:
        family = PROBLEMS[settings["problem"]]
        return [*family.varies, family.horizon if family.horizons else "" if family.horizon else "horizons"]

    def act(self, action: str, settings: Settings) -> Settings:
        if action == "run":
            self._running = not self._running
            if self._pending is None:
                self._trials, self._pending = [], Sweep(settings).trials()
        elif self._running and self._pending:
            deadline = time.monotonic() + SECONDS_A_TICK
            try:
                while time.monotonic() < deadline:
                    self._trials.append(next(self._pending))
            except (StopIteration, InputError) as ending:
                self._pending, self._running = None, False
                if isinstance(ending, InputError):
                    raise
        return {}

    def view(self, settings: Settings) -> View:
        sweep, show, done = Sweep(settings), settings["show"], len(self._trials)
        groups = {each.name: [t for t in self._trials if t.strategy == each.name] for each in sweep.contenders}
        label = "Stop" if self._running else "Continue" if self._pending else "Run again" if done else "Run the sweep"
        progress = tag("progress", max=sweep.size, value=done, aria_label="Runs done")
        actions: list[Markup] = [button(label, "run", class_="primary"), progress]
        if done and not self._running:
            actions.append(download("Summary as CSV", "sweep.csv", as_csv(summary_rows(self._trials))))
            actions.append(download("Every run as CSV", "runs.csv", as_csv([trial.row() for trial in self._trials])))
        charts = [against_horizon(groups, sweep)] if "horizon" in show and sweep.horizons != [None] else []
        charts += [against_budget(groups, settings["budget"])] if "budget" in show else []
        tables = {"metrics": metrics_table, "failures": failure_table}
        return View(
            f"{done:,}",
            f"of {counted(sweep.size, 'run')}",
            self._outcome(groups, sweep),
            [tag("p", *actions, class_="actions")],
            charts,
            [table(groups).titled() for name, table in tables.items() if name in show and done],
            tick=0 if self._running else None,
        )

    def _outcome(self, groups: dict[str, list[Trial]], sweep: Sweep) -> str:
        if self._running:
            return "Running."
        if not self._trials:
            return f"Each run may spend {counted(sweep.settings['budget'], 'check')}. Nothing has been run yet."
        rates = ", ".join(
            f"{name} {percent(summarise(trials)['success'])}" for name, trials in groups.items() if trials
        )
        return f"{'Stopped early. ' * (len(self._trials) < sweep.size)}Success: {rates}."
