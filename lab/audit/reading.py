"""Finding the statements in a reply, among its thinking, tags, fences and bullets."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lab.core.errors import InputError

MOST_LETTERS = 5_000_000
LONGEST_STATEMENT = 20_000
END = "END"
ASIDE = "aside"  # The arguments of a remark that is the conclusion only for want of a better one.
_SIGNS = str.maketrans("×·⋅∗−–÷", "****--/", "`$✓✔✅✗✘❌\u200b\ufe0f\ufeff")
_LATEX = {"times": "*", "cdot": "*", "div": "/", "approx": "≈", "{": "{", "}": "}"}
_BULLET = re.compile(r"(?:(?:[-*+•>]|\d{1,6}[.)]|step ?\d{1,6} ?[:.)])(?: +|(?=[a-z]))){1,4}", re.IGNORECASE)
_BOLD = re.compile(r"(?<![\d)])\*\*|\*\*(?![\d(])")  # Between numbers it is a power, which is refused later.
_CALL = re.compile(r"(\w+) ?\(([^=]*)\) ?(?:={1,3} ?(.*))?")
_HEADING = re.compile(r"(?:round|step|phase|iteration|island|row) \d{1,6}", re.IGNORECASE)
_MENTION = re.compile(r"<answer> ?(?:(?:and|\.\.\.|…) ?)?</answer>", re.IGNORECASE)  # Talk about the tags.
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[\w-]*[ \t]*$", re.MULTILINE)


class Unreadable(Exception):
    """A statement that is not in the task's notation. The message says what was wanted."""


class Statement(NamedTuple):
    line: int
    verb: str
    arguments: str
    value: str
    text: str


Parts = tuple[str, str, str]
Reader = Callable[[str], list[Parts | None]]  # A tidy line's statements; None for each piece that is not one.


@dataclass
class Reading:
    statements: list[Statement] = field(default_factory=list)
    unread: dict[int, str] = field(default_factory=dict)
    prose: list[tuple[int, str]] = field(default_factory=list)  # Every tidy line that is not refereed.
    framed: bool = False  # The steps stood in answer tags or code fences, where no preamble belongs.

    @property
    def has_steps(self) -> bool:
        return any(statement.verb != END for statement in self.statements)


def tidy(line: str) -> str:
    """Return a line without its bullet, emphasis and LaTeX, and with ASCII signs."""
    line = line.translate(_SIGNS)
    if "\\" in line:
        line = re.sub(r"\\(?:boxed|text)\{([^{}]{0,300})\}", r"\1", line)
        line = re.sub(r"\\(times|cdot|div|approx|left|right|[][(){}])", lambda word: _LATEX.get(word[1], ""), line)
    line = " ".join(_BOLD.sub("", line).split())
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def calls(line: str, verbs: re.Pattern[str]) -> list[Parts | None]:
    """Return the VERB(arguments)==value statements of a line, with or without semicolons between."""
    line = re.split(r"(?:^| |;)(?:#|//)", line, maxsplit=1)[0]
    starts = [0, *(match.start() for match in verbs.finditer(line))]
    found: list[Parts | None] = []
    for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
        if piece := line[start:end].strip(" ;,."):
            head, _, tail = piece.partition(";")
            call = verbs.match(head) and len(head) <= LONGEST_STATEMENT and _CALL.fullmatch(head.strip())
            found.append((call[1].upper(), call[2].strip(), call[3] or "") if call else None)
            if call and re.search(r"[\d(]", uncommented(" " + tail.strip())):  # Perhaps a misspelt statement.
                found.append(None)
    return found


def read_reply(text: str, read_line: Reader) -> Reading:
    """Referee the answer block if it holds steps, else the code fences, else all that follows the thinking."""
    if len(text) > MOST_LETTERS:
        raise InputError(f"This trace has {len(text):,} characters; the limit is {MOST_LETTERS:,}.")
    text = _MENTION.sub("", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    spoken = _after_thinking(text)
    answer = _answer_block(text, spoken)
    fences = [match.span() for match in _FENCE.finditer(text, spoken)]
    fenced = [(opening[1], closing[0]) for opening, closing in zip(fences[::2], fences[1::2], strict=False)]
    for spans in filter(None, (answer, fenced)):
        if (reading := _scan(text, spans, answer, read_line)).has_steps:
            reading.framed = True
            break
    else:
        reading = _scan(text, [(spoken, len(text))], answer, read_line)
    if not any(statement.verb == END for statement in reading.statements):  # It may follow the fence.
        last = reading.statements[-1].line if reading.statements else len(text)
        after = _scan(text, [(spoken, len(text))], answer, read_line).statements if fenced else []
        reading.statements += [each for each in after if each.verb == END and each.line > last]
    refereed = {statement.line for statement in reading.statements}
    reading.prose = [(number, line) for number, line in _lines(text, 1) if number not in refereed]
    return reading


def _tags(text: str, name: str, start: int = 0) -> list[re.Match[str]]:
    return list(re.compile(f"<{name}>", re.IGNORECASE).finditer(text, start))


def _after_thinking(text: str) -> int:
    if closings := _tags(text, "/think(?:ing)?"):
        return closings[-1].end()
    if openings := _tags(text, "think(?:ing)?"):  # It never finished thinking, unless an answer follows.
        answers = _tags(text, "answer", openings[0].end())
        return answers[-1].start() if answers else len(text)
    return 0


def _answer_block(text: str, start: int) -> list[tuple[int, int]]:
    closings = _tags(text, "/answer", start)
    end = closings[-1].start() if closings else len(text)
    return [(opening.end(), end) for opening in _tags(text[:end], "answer", start)[-1:]]


def _lines(text: str, first: int) -> Iterator[tuple[int, str]]:
    bare = re.sub(r"(?i)</?(?:answer|think|thinking)>", " ", _FENCE.sub("", text))
    return ((number, line) for number, line in enumerate(map(tidy, bare.split("\n")), first) if line)


def _scan(text: str, spans: list[tuple[int, int]], answer: list[tuple[int, int]], read_line: Reader) -> Reading:
    reading, first, counted = Reading(), 1, 0
    bare = [line for start, end in answer for line in _lines(text[start:end], text.count("\n", 0, start) + 1)]
    for start, end in spans:
        first, counted = first + text.count("\n", counted, start), start
        for number, line in _with_lists_joined(_lines(text[start:end], first)):
            pieces = read_line(line)
            if len(bare) == 1 and number == bare[0][0] and not any(pieces):  # The block is the answer alone.
                pieces = [(END, "", bare[0][1][:LONGEST_STATEMENT])]
            for parts in pieces:
                if parts:
                    whole = line if len(pieces) == 1 else f"{parts[0]}({parts[1]}){parts[2] and '=='}{parts[2]}"
                    reading.statements.append(Statement(number, *parts, whole))
            if not all(pieces) and not _is_heading(line):
                reading.unread[number] = "This is not in the task's notation."
    return reading


def _with_lists_joined(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Put a conclusion whose list runs over several lines on the first of them."""
    joined: list[tuple[int, list[str]]] = []
    unclosed = 0
    for number, line in lines:
        if unclosed > 0 and re.fullmatch(r"[-\w\[\],;'\" ]+", line):
            joined[-1][1].append(line)
            unclosed += line.count("[") - line.count("]")
        else:
            joined.append((number, [line]))
            unclosed = line.count("[") - line.count("]") if line[:3].upper() == END else 0
    return ((number, " ".join(parts)) for number, parts in joined)


def _is_heading(line: str) -> bool:
    introduces = line.endswith(":") and "=" not in line and "(" not in line
    return introduces or not line.strip("-=_*. ") or bool(_HEADING.fullmatch(line))


def whole_numbers(text: str, count: int | None = None) -> list[int]:
    """Return the integers of "3", "1, 2" or "[1 2]", or raise Unreadable."""
    words = re.sub(r"[][(){},]", " ", text).split()
    if not all(re.fullmatch(r"[-+]?[0-9]{1,18}", word) for word in words) or count not in (None, len(words)):
        raise Unreadable("a whole number" if count == 1 else f"{count or 'a list of'} whole numbers")
    return list(map(int, words))


def uncommented(value: str) -> str:
    """Return a value without a remark in brackets after it: "False (it is odd)"."""
    return re.split(r" \((?=[^()]{0,200}[a-z]{2})", value, maxsplit=1)[0]
