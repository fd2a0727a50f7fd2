"""A route through the integer puzzle, judged by replaying it, since several may be right."""

import re
from itertools import pairwise
from typing import ClassVar

from lab.analysis.oracle import Oracle, TooLarge
from lab.core.errors import InputError
from lab.core.options import read_settings
from lab.core.words import arrows, counted, number
from lab.course.exercises.exercise import Exercise, Feedback, Field, Remark, Response, as_meant, unfinished
from lab.problems.integers import PUZZLE_OPTIONS, IntegerPuzzle, Operation, read_operations


class Route(Exercise):
    heading = "Find a route"
    submit = "Check my route"
    keys: ClassVar = {"settings": dict}

    def _puzzle(self) -> IntegerPuzzle:
        return IntegerPuzzle(**read_settings(PUZZLE_OPTIONS, self.block.get("settings", {})))

    def fields(self) -> list[Field]:
        return [Field("route", "Your moves, or the numbers you pass through")]

    def solution(self) -> Response:
        try:
            steps = Oracle(self._puzzle()).shortest()
        except TooLarge:
            raise InputError("This puzzle is too large to be sure that it has a route.") from None
        if not steps:
            raise InputError("This puzzle has no route to find within its move limit.")
        return {"route": " ".join(step.move for step in steps)}

    def mark(self, response: Response) -> Feedback:
        puzzle, text = self._puzzle(), response.get("route", "").strip()[:1000]
        if not text:
            return unfinished("Write a route first, such as +2 ×2 −3.")
        try:
            states = puzzle.play(_read_route(puzzle, text))
        except InputError as error:
            return Feedback(0, [Remark(False, "Not a legal route.", str(error))])
        route = arrows(map(number, states))
        if puzzle.is_goal(states[-1]):
            return Feedback(1, [Remark(True, "Right.", f"{route} takes {counted(len(states) - 1, 'move')}.")])
        return Feedback(0, [Remark(False, "Not there yet.", f"{route} ends {puzzle.distance(states[-1])} away.")])


def _read_route(puzzle: IntegerPuzzle, text: str) -> list[Operation]:
    """Return the moves of "+2 ×2" or of "1 → 3 → 6"."""
    words = re.sub(r"→|-*>|[,;]", " ", as_meant(text)).split()
    if not words or not all(re.fullmatch(r"-?[0-9]{1,30}", word) for word in words):
        return read_operations(" ".join(words))
    states = [int(word) for word in words]
    try:
        return _moves_through(puzzle, states)
    except InputError:
        if all(Operation("−", -state) in puzzle.operations for state in states):  # "−3 −3" is moves, not states.
            return read_operations(" ".join(words))
        raise


def _moves_through(puzzle: IntegerPuzzle, states: list[int]) -> list[Operation]:
    moves = []
    for before, after in pairwise(states if states[0] == puzzle.start else [puzzle.start, *states]):
        move = next((move for move in puzzle.moves(before) if move.apply(before) == after), None)
        if move is None:
            raise InputError(f"No move leads from {number(before)} to {number(after)}.")
        moves.append(move)
    return moves
