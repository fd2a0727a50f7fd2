"""A prediction, marked by asking the engine the same question."""

import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import ClassVar

from lab.core.errors import InputError, quoted
from lab.core.options import Settings, as_text, idle, no_effect, read_settings, relevant
from lab.course.exercises.exercise import Exercise, Feedback, Field, Remark, Response, as_meant, unfinished
from lab.experiments.questions import Answer, ask, question_named


def read_number(text: str) -> float:
    """Return a number as students type it ("48 checks", "85,9 %", "1,200"), or NaN."""
    text = re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", as_meant(text).lower()[:60])  # "1 200"
    match = re.fullmatch(r"(?:about|[~≈=])?\s*([-+]?[\d.,]+)\s*[%a-z ]*", text)
    if not match:
        return math.nan
    thousands = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", match[1])
    try:
        return float(match[1].replace(",", "" if thousands else "."))
    except ValueError:
        return math.nan


def _plain(text: str) -> str:
    return re.sub(r"(→|->|[\s,])+", " ", as_meant(text)).strip().casefold()


class Predict(Exercise):
    heading = "Predict"
    submit = "Check my prediction"
    keys: ClassVar = {"ask": (str, list), "settings": dict, "widget": str, "cases": list, "tolerance": (int, float)}
    required = ("ask",)

    def _parts(self) -> Iterator[tuple[Field, str, Settings]]:
        asked = self.block["ask"]
        if not self.block.get("tolerance", 0) >= 0:
            raise InputError("“tolerance” must be 0 or more.")
        for case in self.block.get("cases", [{}]):
            if not isinstance(case, dict):
                raise InputError("Each of the cases must be a table, such as {width = 2}.")
            group = ", ".join(f"{name} {value}" for name, value in case.items())
            for name in [asked] if isinstance(asked, str) else map(str, asked):
                question = question_named(name)
                inherited = relevant(question.options, self.block.get("inherited", {}))
                settings = {**inherited, **self.block.get("settings", {}), **case}
                field = Field(f"{group} {name}".strip(), question.label, question.choices, group=group)
                yield field, name, settings

    def fields(self) -> list[Field]:
        return [field for field, _, _ in self._parts()]

    def _refuse_idle_settings(self) -> None:
        """A setting that no case uses would leave the answer silently about another search."""
        asked = [(question_named(name).options, settings) for _, name, settings in self._parts()]
        for name in chain(self.block.get("settings", {}), *self.block.get("cases", ())):
            if asked and all(idle(options, read_settings(options, settings), [name]) for options, settings in asked):
                raise no_effect(asked[0][0], name)

    def solution(self) -> Response:
        self._refuse_idle_settings()
        answers = {field.name: ask(name, settings).value for field, name, settings in self._parts()}
        return {
            name: f"{value:.10f}".rstrip("0").rstrip(".") if isinstance(value, float) else as_text(value)
            for name, value in answers.items()
        }

    def mark(self, response: Response) -> Feedback:
        remarks = []
        for field, name, settings in self._parts():
            guess, answer = response.get(field.name, "").strip(), ask(name, settings)
            if not guess:
                return unfinished("Fill in every box first. A guess is fine.")
            if not isinstance(answer.value, str) and math.isnan(read_number(guess)):
                return unfinished(f"{quoted(guess)} is not a number.")
            remarks.append(self._remark(field, guess, answer))
        return Feedback(sum(bool(remark.right) for remark in remarks) / len(remarks), remarks)

    def _remark(self, field: Field, guess: str, answer: Answer) -> Remark:
        truth = field.choices.get(answer.text, answer.text)
        if isinstance(answer.value, str):
            right = _plain(guess) in map(_plain, [answer.value, *answer.also])
            lead, slip = "Right." if right else f"Not quite. The answer is “{truth}”.", answer.slips.get(guess)
        else:
            error = abs(read_number(guess) - answer.value)
            rounding = abs(read_number(answer.text) - answer.value)  # No guess need be finer than the lab shows.
            rounding = 0.05 if math.isnan(rounding) else rounding  # It shows "over 99.9%" or "under 0.1%".
            right = error <= max(self.block.get("tolerance", 0), rounding if rounding < 0.051 else 0) + 1e-6
            slip = answer.slips.get(read_number(guess))
            lead = f"{'Right' if error < 0.051 and right else 'Close enough' if right else 'Not quite'}: it is {truth}."
        where = f"{field.group.capitalize()}, {field.label.lower().rstrip('?')}. " if field.group else ""
        return Remark(right, where + lead, f"{slip} {answer.reason}" if slip and not right else answer.reason)
