"""A scoring function or a strategy in Python. The student races it in a widget; marking never runs it."""

import ast
from typing import ClassVar

from lab.core.errors import InputError, unknown
from lab.course.exercises.exercise import Exercise, Feedback, Field, Response

_STARTERS = {
    "score": 'def score(state, target):\n    """Return how good a state looks. Higher is better."""\n    return 0\n',
    "strategy": 'def strategy(search):\n    """Return the node at the end of your route."""\n    return search.root\n',
}


class Code(Exercise):
    heading = "Write the code"
    submit = "Run"
    marked = False
    keys: ClassVar = {"write": str, "widget": str, "start": str, "example": str}
    required = ("write", "widget", "example")

    def fields(self) -> list[Field]:
        if self.block["write"] not in _STARTERS:
            raise unknown("function to write", self.block["write"], _STARTERS)
        start = self.block.get("start", _STARTERS[self.block["write"]])
        return [Field("code", "Your Python", rows=max(8, start.count("\n") + 2), start=start, code=True)]

    def solution(self) -> Response:
        if f"def {self.block['write']}(" not in self.block["example"]:
            raise InputError(f"The “example” must define the function {self.block['write']}.")
        try:
            ast.parse(self.block["example"])
        except (SyntaxError, ValueError) as error:
            raise InputError(f"The “example” is not valid Python: {error}.".replace("<unknown>, ", "its ")) from None
        return {"code": self.block["example"]}

    def mark(self, response: Response) -> Feedback:
        return Feedback(None, [])
