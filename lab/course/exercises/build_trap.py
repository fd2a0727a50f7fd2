"""Build a graph on which one strategy fails and another wins. The lab runs both to check the claim."""

from typing import ClassVar

from lab.analysis.verdict import optimum_of
from lab.core.errors import InputError
from lab.core.spreadsheet import as_csv
from lab.core.words import arrows, number
from lab.course.exercises.exercise import Exercise, Feedback, Field, Remark, Response, unfinished
from lab.experiments.catalogue import run_settings
from lab.experiments.contenders import Contender, read_contender
from lab.problems.graph import Graph
from lab.problems.traps import Trap

MOST_STATES, MOST_CHARACTERS = 200, 20_000
_STARTER = "from,to,score,reward\nS,A,1,0\nS,B,0,0\nA,End,0,0\nB,End,0,0\n"


class BuildTrap(Exercise):
    heading = "Build the trap"
    submit = "Test my graph"
    keys: ClassVar = {"fails": str, "wins": str, "example": str}

    def _rivals(self) -> tuple[Contender, Contender]:
        return read_contender(self.block.get("fails", "beam width=3")), read_contender(
            self.block.get("wins", "lookahead depth=1")
        )

    def fields(self) -> list[Field]:
        return [
            Field("graph", "Your edges. The search starts where the first row does", rows=9, start=_STARTER, code=True)
        ]

    def solution(self) -> Response:
        trap = Trap(decoys=min(self._rivals()[0].settings.get("width", 1) + 1, 26))
        rows = [
            {"from": source, "to": step.state, "score": step.score, "reward": step.reward}
            for source, steps in trap.edges.items()
            for step in steps
        ]
        response = {"graph": self.block.get("example") or as_csv(rows)}
        if self.mark(response).score != 1:
            raise InputError("Give an “example”: a table of edges on which `fails` fails and `wins` wins.")
        return response

    def mark(self, response: Response) -> Feedback:
        if len(text := response.get("graph", "")) > MOST_CHARACTERS:
            return unfinished(f"This graph is too large to judge. Keep it under {MOST_CHARACTERS:,} characters.")
        try:
            graph = Graph(text)
        except InputError as error:
            return unfinished(str(error))
        if len(graph.edges) > MOST_STATES or (optimum := optimum_of(graph)) is None:
            return unfinished(f"This graph is too large to judge. Keep it under {MOST_STATES} states.")
        remarks = []
        for contender, should_win in zip(self._rivals(), (False, True), strict=True):
            run = run_settings({**contender.settings, "budget": 20_000, "seed": 0}, graph, record=False)
            won = optimum.succeeded(run)
            lead = (
                f"“{contender.name}” {'wins' if won else 'fails'}, {'as' if won == should_win else 'but not as'} asked."
            )
            result = f"It takes {arrows(run.labels, 8)} for {number(run.reward)}; the best is {number(optimum.best)}."
            remarks.append(Remark(won == should_win, lead, result))
        return Feedback(float(all(remark.right for remark in remarks)), remarks)
