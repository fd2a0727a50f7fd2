"""How the time to mark grows with the size of the class."""

import json
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from lab.benchmark.report import Figure, milliseconds, ratio
from lab.course import handin
from lab.course.course import Course, read_course
from lab.course.marking import Gradebook
from lab.course.report import report


def _hand_ins(course: Course, count: int) -> list[str]:
    """Every exercise is answered, and no two students type alike, so that no mark can be reused."""
    random, solutions = Random(0), {task.id: task.exercise.solution() for task in course.tasks}
    files = []
    for student in range(count):
        records: dict[str, Any] = {"student": {"format": 1, "name": f"Student {student}", "id": ""}}
        for name, right in solutions.items():
            first = dict.fromkeys(right, str(random.randrange(1000)))
            fields = {field: text + " " * student for field, text in right.items()}
            records[f"answer:{name}"] = {"format": 1, "fields": fields, "first": first}
        about = {"format": handin.FORMAT, "version": handin.VERSION, "course": course.id, "saved": ""}
        files.append(json.dumps(about | {"records": records}))
    return files


def _mark(syllabus: dict[str, Any], files: list[str]) -> None:
    book = Gradebook(syllabus)
    for index, text in enumerate(files):
        book.add(f"{index}.json", text)
    if len(book.students) != len(files) or not report(book):
        raise RuntimeError("Some hand-ins were not marked.")


def measure(repeats: int) -> Iterator[Figure]:
    course = read_course()
    files, mark = _hand_ins(course, 300), partial(_mark, course.syllabus())
    many, few = milliseconds([partial(mark, files), partial(mark, files[:30])], repeats)
    yield ratio("Marking 300 hand-ins / 30", many, few, 12)
