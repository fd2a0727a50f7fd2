"""Find and name the fault in a trace, which may have none. The auditor, not the author, says what is right."""

from typing import ClassVar

from markupsafe import Markup

from lab.audit.auditor import audit
from lab.audit.findings import MEANINGS, MODES, Finding
from lab.core.errors import InputError, unknown
from lab.course.exercises.attempt import TaskExercise
from lab.course.exercises.exercise import Feedback, Field, Remark, Response, unfinished
from lab.course.exercises.predict import read_number
from lab.figures.annotated import annotated
from lab.figures.markup import badge, join, tag

CLEAN = "none"
_CHOICES = {**MODES, CLEAN: "No fault"}


class FindFault(TaskExercise):
    heading = "Find the fault"
    keys: ClassVar = TaskExercise.keys | {"fault": str, "trace": str}

    def _trace(self) -> str:
        fault = self.block.get("fault", CLEAN)
        if fault not in _CHOICES:
            raise unknown("fault", fault, _CHOICES)
        if "trace" in self.block:
            return str(self.block["trace"])
        return (
            self.task().reference() if fault == CLEAN else self.task().with_fault(fault, self.block.get("seed", 0))[0]
        )

    def _findings(self) -> list[Finding]:
        result = audit(self.task(), self._trace())
        if result.unread or not result.refereed:
            raise InputError(f"Line {min(result.unread, default=1)} of the “trace” is not in the task's notation.")
        return list(result.findings)

    def exhibit(self) -> Markup:
        task, origin = self.task(), "trace" not in self.block and badge("constructed")
        question = tag("p", tag("b", task.question()), " ", origin, class_="question")
        return join([question, tag("p", task.rules, class_="aside"), annotated(self._trace())])

    def fields(self) -> list[Field]:
        return [Field("mode", "The fault", _CHOICES), Field("line", "The line on which it shows, if there is one")]

    def solution(self) -> Response:
        first = next(iter(self._findings()), None)
        return {"mode": first.mode, "line": str(first.line)} if first else {"mode": CLEAN, "line": ""}

    def mark(self, response: Response) -> Feedback:
        mode, typed = (
            response.get("mode", "").strip(),
            response.get("line", "").lower().replace("line", "").strip(" -–"),
        )
        line = read_number(typed) if typed not in ("", "none", "0") else 0
        if mode not in _CHOICES or not line >= 0 or (mode != CLEAN and not line):
            return unfinished("Choose a fault and give its line's number, or choose “No fault”.")
        findings = self._findings()
        if not findings:
            right = mode == CLEAN and not line
            why = "Every step is legal, new and right, and the conclusion follows."
            return Feedback(float(right), [Remark(right, "Right." if right else "This trace is clean.", why)])
        fault = max(findings, key=lambda each: (each.mode == mode) + (each.line == line))
        named, placed = fault.mode == mode, fault.line == line and mode != CLEAN
        contrast = f" {MODES[mode]} would mean: {MEANINGS[mode].lower()}" if mode in MODES and not named else ""
        remarks = [
            Remark(placed, f"{'Right: it' if placed else 'It'} shows on line {fault.line}.", fault.message),
            Remark(
                named,
                f"{'Right: it' if named else 'It'} is {MODES[fault.mode].lower()}.",
                MEANINGS[fault.mode] + contrast,
            ),
        ]
        return Feedback((named + placed) / 2, remarks)
