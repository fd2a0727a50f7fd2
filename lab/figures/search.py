"""Any strategy on any problem: the count, the search picture, and a replay."""

from dataclasses import replace
from typing import Any, ClassVar

from markupsafe import Markup

from lab.analysis.verdict import headline, judge
from lab.core.options import SEED, Settings
from lab.core.problem import Problem
from lab.experiments.catalogue import BUDGET, PROBLEM, PROBLEMS, STRATEGIES, STRATEGY, make_problem, run_settings
from lab.figures.chart import Chart
from lab.figures.figure import Figure, View
from lab.figures.markup import tag
from lab.figures.player import STEP, Player
from lab.figures.replays.beam import BeamReplay
from lab.figures.replays.replay import Replay
from lab.figures.source import source_of
from lab.figures.tree import draw_tree
from lab.figures.widths import checks_chart, target_map
from lab.problems.integers import IntegerPuzzle

# A page keeps every node for the replay, so it allows fewer than the command line.
PAGE_BUDGET = replace(BUDGET, default=20_000, high=200_000)


class Runner:
    """Remembers the last problem and run, so that stepping through a run does not repeat it."""

    def __init__(self) -> None:
        self._problem: tuple[object, Problem[Any]] | None = None
        self._replay: tuple[object, Replay] | None = None

    def problem(self, settings: Settings) -> Problem[Any]:
        wanted = (settings["problem"], PROBLEMS[settings["problem"]].arguments(settings))
        if self._problem is None or self._problem[0] != wanted:
            self._problem = (wanted, make_problem(settings))
        return self._problem[1]

    def replay(self, settings: Settings) -> Replay:
        problem, strategy = self.problem(settings), STRATEGIES[settings["strategy"]]
        wanted = (problem, strategy, strategy.arguments(settings), settings["budget"], settings["seed"])
        if self._replay is None or self._replay[0] != wanted:
            run = run_settings(settings, problem)
            self._replay = (wanted, BeamReplay(run, judge(run)))
        return self._replay[1]


class SearchFigure(Figure):
    title = "Search"
    options = (PROBLEM, STRATEGY, PAGE_BUDGET, SEED, STEP)
    defaults: ClassVar = {"width": 2}
    internal = ("step",)
    parts: ClassVar = {"steps": (), "picture": (), "widths": ("checks", "map"), "source": ()}

    def __init__(self) -> None:
        self._runner = Runner()
        self._player = Player()

    def act(self, action: str, settings: Settings) -> Settings:
        return self._player.act(action, settings, self._runner.replay(settings).last)

    def follow(self, changed: Settings) -> Settings:
        return self._player.follow(changed)

    def hidden(self, settings: Settings) -> list[str]:
        return ["seed"]

    def view(self, settings: Settings) -> View:
        replay, show = self._runner.replay(settings), settings["show"]
        run, step = replay.run, self._player.position(settings, replay.last)
        scene, ended = replay.scene(step), step == replay.last
        place = f"{replay.unit} {step:,} of {replay.last:,}"
        outcome = f"{headline(run)} {replay.verdict.reason}".strip() if ended else f"{place}. Still searching."
        body: list[Markup | None] = []
        if "steps" in show:
            body.append(self._player.html(step, replay.last, replay.unit))
            body.append(tag("p", scene.sentence, class_="narration", aria_live="polite"))
        if "picture" in show:
            body += [scene.above, draw_tree(scene.tree, f"{place}. {scene.sentence}"), scene.below]
        return View(
            f"{replay.checks[step]:,}",
            "check" if replay.checks[step] == 1 else "checks",
            outcome,
            body,
            self._charts(settings, run.problem) if "widths" in show else (),
            [source_of(STRATEGIES[settings["strategy"]].function)] if "source" in show else (),
            tone="" if not ended else "good" if run.solved else "bad",
            warnings=self._player.warnings(settings, replay.last),
            tick=self._player.tick(replay.last),
        )

    @staticmethod
    def _charts(settings: Settings, problem: Problem[Any]) -> list[Chart]:
        if settings["strategy"] not in ("beam", "greedy"):
            return []
        width, budget = settings.get("width", 1), settings["budget"]
        charts = [checks_chart(problem, width, budget)]
        return [*charts, target_map(problem, width, budget)] if isinstance(problem, IntegerPuzzle) else charts
