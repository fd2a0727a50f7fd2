"""A folder of lessons: course.toml, NN-slug.md for each lesson, and optionally home.md."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, quoted, unknown
from lab.core.files import LESSONS, read_text
from lab.course.blocks import LessonError, Source, check_id
from lab.course.lesson import MOST_BYTES, Lesson, read_lesson
from lab.course.task import Task
from lab.course.variants import assignment

_EXTRA_PAGES = ("home", "glossary")


@dataclass(frozen=True)
class Course:
    id: str  # Saved work is filed under it, so it must outlive changes to the title.
    title: str
    lessons: list[Lesson]
    extras: dict[str, Lesson]
    variants: bool = False  # Whether exercises vary from student to student.

    @property
    def pages(self) -> list[Lesson]:
        return [*self.extras.values(), *self.lessons]

    def route(self, page: Lesson) -> str:
        if any(page is extra for extra in self.extras.values()):
            return "/" + page.slug.replace("home", "")
        return f"/lessons/{page.slug}"

    def versions(self, task: Task) -> list[Task]:
        return [task, *task.others] if self.variants else [task]

    def syllabus(self) -> dict[str, Any]:
        """Return the exercises as plain data, which is all that progress and marking need."""
        items = []
        for page in self.pages:
            for task in page.tasks:
                versions = self.versions(task)
                # The model solution to a piece of code is for the answer key alone.
                blocks = [{**each.exercise.block, "example": ""} for each in versions]
                chosen = assignment(task.id, [each.variant for each in versions]) if len(versions) > 1 else []
                about = {
                    "id": task.id,
                    "lesson": page.title,
                    "route": self.route(page),
                    "prompt": task.prompt.striptags(),
                }
                items.append(about | {"blocks": blocks, "assignment": chosen})
        return {"course": self.id, "items": items}

    def warnings(self) -> list[str]:
        """Return the links to lessons that are not in the course. Dropping a lesson must not stop a build."""
        slugs = [lesson.slug for lesson in self.lessons]
        return [
            f"{page.path}:{number}: warning: {unknown('lesson', slug, slugs)}"
            for page in self.pages
            for number, line in enumerate(read_text(page.path, MOST_BYTES).split("\n"), 1)
            for slug in re.findall(r"\]\(#/lessons/([\w-]+)", line)
            if slug not in slugs
        ]

    @property
    def tasks(self) -> list[Task]:
        return [task for lesson in self.pages for task in lesson.tasks]


def read_course(folder: Path = LESSONS) -> Course:
    """Return a course with every lesson checked, or raise InputError listing the mistakes."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder of lessons.")
    source = Source(folder / "course.toml", 1, read_text(folder / "course.toml", MOST_BYTES))
    about = source.table({"id": str, "title": str, "variants": bool}, ["id", "title"])
    with source.blamed():
        check_id(about["id"])
    files = [path for path in folder.iterdir() if path.suffix.lower() == ".md"]
    numbered = sorted((int(match[0]), path) for path in files if (match := re.match(r"\d+", path.name)))
    if not numbered:
        raise InputError(f"{folder} has no lessons. Name each like 01-first-steps.md.")
    extra = [path for path in files if path.stem.lower() in _EXTRA_PAGES]
    read: dict[Path, Lesson] = {}
    mistakes = []
    for path in [*extra, *(path for _, path in numbered)]:
        try:
            read[path] = read_lesson(path)
        except InputError as error:
            mistakes.append(str(error))
    if mistakes := mistakes + _clashes(read):
        raise LessonError("\n".join(mistakes))
    extras = {read[path].slug: read[path] for path in extra}
    return Course(
        about["id"], about["title"], [read[path] for _, path in numbered], extras, about.get("variants", False)
    )


def _clashes(lessons: dict[Path, Lesson]) -> list[str]:
    """Lessons need distinct slugs for their links, and exercises distinct ids for their saved answers."""
    mistakes = []
    slugs: dict[str, Path] = {}
    ids: dict[str, Task] = {}
    for path, lesson in lessons.items():
        if (first := slugs.setdefault(lesson.slug, path)) != path:
            mistakes.append(f"{path}:1: {first.name} already has the name {quoted(lesson.slug)}.")
        for task in lesson.tasks:
            if (other := ids.setdefault(task.id, task)) is not task:
                place = f"{other.source.path.name}:{other.source.line}"
                mistakes.append(
                    str(task.source.error(f"The exercise id {quoted(task.id)} is already used at {place}."))
                )
    return mistakes
