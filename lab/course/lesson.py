"""Reading one lesson: front matter, prose, and fenced TOML blocks for widgets and exercises."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from markdown_it.token import Token
from markupsafe import Markup

from lab.core.errors import InputError, quoted, unknown
from lab.core.files import read_text
from lab.core.options import Settings, read_settings
from lab.course.blocks import LessonError, Source, beside, check_id
from lab.course.exercises import KINDS, exercise_from
from lab.course.exercises.exercise import Exercise
from lab.course.prose import MARKDOWN, VARIANT, Scope, fact, prose
from lab.course.variants import MOST_VARIANTS
from lab.figures.catalogue import figure_named
from lab.figures.session import options_of

MOST_BYTES, MOST_FILE_BYTES = 1_000_000, 10_000_000
_FRONT = {"title": str, "summary": str, "minutes": int, "goals": list}
_WIDGET = {"id": str, "figure": str, "caption": str, "controls": list, "show": list, "settings": dict, "files": dict}
_EXERCISE = {"id": str, "prompt": str, "after": str, "vary": list, "same": list}


@dataclass(frozen=True)
class Placement:
    """A widget in a page. One without an id has the page to itself, and its link needs no prefix."""

    id: str
    figure: str
    preset: dict[str, Any] = field(default_factory=dict)
    caption: Markup = field(default_factory=Markup)


@dataclass(frozen=True)
class Task:
    """An exercise in a page. `after` is shown once it has been answered."""

    id: str
    exercise: Exercise
    prompt: Markup
    after: Markup
    source: Source
    variant: Settings = field(default_factory=dict)
    others: tuple["Task", ...] = ()  # Its other variants.


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    summary: str
    minutes: int
    goals: list[str]
    content: list[Markup | Placement | Task]
    path: Path = Path()

    @property
    def tasks(self) -> list[Task]:
        return [item for item in self.content if isinstance(item, Task)]

    @property
    def placements(self) -> list[Placement]:
        return [item for item in self.content if isinstance(item, Placement)]


def read_lesson(path: Path) -> Lesson:
    """Return a lesson with every block checked, or raise LessonError listing all its mistakes."""
    text = read_text(path, MOST_BYTES)
    front = re.match(r"(\s*\+\+\+[ \t]*\n)(.*?)^\+\+\+[ \t]*$", text, re.DOTALL | re.MULTILINE)
    if not front:
        raise LessonError(f'{path}:1: A lesson begins with three lines: +++, title = "Its title", and +++.')
    about = Source(path, front[1].count("\n") + 1, front[2]).table(_FRONT, ["title"])
    reader = _Reader(path, "\n" * front[0].count("\n") + text[front.end() :])
    content = list(reader.content())
    if reader.mistakes:
        raise LessonError("\n".join(reader.mistakes))
    slug = re.sub(r"\W+", "-", re.sub(r"^\d+[-_ .]+", "", path.stem).lower()).strip("-")
    goals = [str(goal) for goal in about.get("goals", [])]
    return Lesson(slug, about["title"], about.get("summary", ""), about.get("minutes", 0), goals, content, path)


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.lines = path, text.split("\n")
        self.tokens = MARKDOWN.parse(text)
        self.mistakes: list[str] = []
        self.widgets = Scope(path)
        self.figures: dict[str, str] = {}

    def content(self) -> Iterator[Markup | Placement | Task]:
        # Widgets are read first, since an exercise may take its settings from one further down.
        widgets = {index: self._read(index) for index, token in enumerate(self.tokens) if _kind(token) == "widget"}
        for index in range(len(self.tokens)):
            if item := widgets[index] if index in widgets else self._read(index):
                yield item

    def _read(self, index: int) -> Markup | Placement | Task | None:
        token, kind = self.tokens[index], _kind(self.tokens[index])
        first, end = token.map or (0, 0)
        source = Source(self.path, first + 1, "\n".join(self.lines[first:end]) if token.nesting == 0 else "")
        block = Source(self.path, first + 2, token.content)
        try:
            with source.blamed():
                if kind == "widget":
                    return self._placement(block)
                if kind in KINDS:
                    return self._task(kind, block)
                if kind not in ("", "toml", "text", "python") and re.search(r'^id *= *"', token.content, re.MULTILINE):
                    raise unknown("kind of block", kind, ["widget", *KINDS])
                return self._prose(index)
        except LessonError as error:
            self.mistakes.append(str(error))
            return None

    def _prose(self, index: int) -> Markup:
        renderer: Any = MARKDOWN.renderer
        token = self.tokens[index]
        if token.type == "inline":
            return Markup(renderer.renderInline(token.children, MARKDOWN.options, self.widgets))
        rule = renderer.rules.get(token.type, renderer.renderToken)
        return Markup(rule(self.tokens, index, MARKDOWN.options, {}))

    def _placement(self, source: Source) -> Placement:
        block = source.table(_WIDGET, ["id", "figure"])
        if check_id(block["id"]) in self.widgets:
            raise InputError(f"Two widgets in this lesson have the id {quoted(block['id'])}.")
        preset = (
            block.get("settings", {})
            | self._files(block)
            | {key: ",".join(map(str, block[key])) for key in ("controls", "show") if key in block}
        )
        if nested := [name for name, value in preset.items() if isinstance(value, list | dict)]:
            raise InputError(f"The setting {quoted(nested[0])} must be a number or a text in quotes.")
        figure = figure_named(block["figure"])
        settings = read_settings(options_of(figure), figure.defaults, preset)
        figure().view(settings)
        self.figures[block["id"]] = block["figure"]
        self.widgets[block["id"]] = {**figure.defaults, **preset}
        return Placement(block["id"], block["figure"], preset, prose(block.get("caption", ""), self.widgets))

    def _files(self, block: Settings) -> dict[str, str]:
        named = block.get("files", {}).items()
        return {option: read_text(beside(self.path, str(name)), MOST_FILE_BYTES) for option, name in named}

    def _task(self, kind: str, source: Source) -> Task:
        block = source.table(_EXERCISE | dict(KINDS[kind].keys), ["id", "prompt", *KINDS[kind].required])
        if "widget" in block:
            if block["widget"] not in self.widgets:
                raise unknown("widget", block["widget"], self.widgets)
            block["inherited"] = self.widgets[block["widget"]]
        if kind == "code" and self.figures[block["widget"]] != "contest":
            raise InputError(
                f"Code races in a widget whose figure is “contest”, which {quoted(block['widget'])} is not."
            )
        variants, same = block.pop("vary", [{}]), block.pop("same", [])
        if not 1 <= len(variants) <= MOST_VARIANTS or not all(isinstance(each, dict) for each in variants):
            raise InputError(f"“vary” must list 1 to {MOST_VARIANTS} tables, such as {{ target = 19 }}.")
        if kind == "code" and len(variants) > 1:
            raise InputError("Code has no variants, so leave out “vary”.")
        versions = [self._version({"kind": kind, **block}, variant, same, source) for variant in variants]
        (first, point), *others = versions
        for other, its_point in others:
            for name in point.keys() & its_point.keys():
                if point[name] != its_point[name]:
                    raise InputError(
                        f"The variants under “vary” do not make the same point: {name} is {point[name]} for "
                        f"{first.variant}, but {its_point[name]} for {other.variant}."
                    )
        return replace(first, others=tuple(other for other, _ in others))

    def _version(
        self, block: dict[str, Any], variant: Settings, same: list[Any], source: Source
    ) -> tuple[Task, Settings]:
        """Return one variant of an exercise, and its point: what must come out alike in all of them."""
        keys = KINDS[block["kind"]].keys
        for name, value in variant.items():
            if name not in keys and "settings" in keys:
                block["settings"] = {**block.get("settings", {}), name: value}
            elif name not in keys:
                raise unknown("key to vary", name, keys)
            elif not isinstance(value, keys[name]):
                raise InputError(f"A variant gives {quoted(name)} the wrong kind of value.")
            else:
                block[name] = value
        scope = Scope(self.path, self.widgets)
        scope[VARIANT] = {**block.get("inherited", {}), **block.get("settings", {}), **variant}
        prompt = prose(block.pop("prompt"), scope)
        after = prose(block.get("answer", "") + "\n\n" + block.pop("after", ""), scope)
        exercise = exercise_from(block)
        fields, solution = exercise.fields(), exercise.solution()
        if not solution:
            raise InputError("This exercise asks nothing.")
        if exercise.marked and exercise.mark(solution).score != 1:
            raise InputError("This exercise has no answer that earns full marks.")
        point = {each.name: solution[each.name] for each in fields if each.choices}
        point |= {str(text): fact(f"{text} widget={VARIANT}", scope) for text in same}
        return Task(check_id(block["id"]), exercise, prompt, after, source, variant), point


def _kind(token: Token) -> str:
    return token.info.strip().lower() if token.type == "fence" else ""
