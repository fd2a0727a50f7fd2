"""A folder of lessons: course.toml, NN-slug.md for each lesson, and optionally home.md."""

import re
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import InputError, quoted
from lab.core.files import LESSONS, read_text
from lab.course.blocks import LessonError, Source, check_id
from lab.course.lesson import MOST_BYTES, Lesson, Task, read_lesson

_EXTRA_PAGES = ("home", "glossary")


@dataclass(frozen=True)
class Course:
    id: str  # Saved work is filed under it, so it must outlive changes to the title.
    title: str
    lessons: list[Lesson]
    extras: dict[str, Lesson]

    @property
    def tasks(self) -> list[Task]:
        return [task for lesson in [*self.extras.values(), *self.lessons] for task in lesson.tasks]


def read_course(folder: Path = LESSONS) -> Course:
    """Return a course with every lesson checked, or raise InputError listing the mistakes."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder of lessons.")
    source = Source(folder / "course.toml", 1, read_text(folder / "course.toml", MOST_BYTES))
    about = source.table({"id": str, "title": str}, ["id", "title"])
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
    return Course(about["id"], about["title"], [read[path] for _, path in numbered], extras)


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
