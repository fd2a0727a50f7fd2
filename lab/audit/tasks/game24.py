"""The Game of 24, as whole attempts in the paper's notation or as steps in that of Tree of Thoughts."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from random import Random

from lab.audit.chain import Chain, wrong_link
from lab.audit.expressions import Expression, read_expression
from lab.audit.findings import BOUNDARY, EXECUTION, OMISSION, REVISIT, UNFAITHFUL, Finding
from lab.audit.reading import ASIDE, END, Parts, Unreadable
from lab.audit.referee import Referee
from lab.audit.task import Task
from lab.audit.writer import Writer
from lab.core.words import counted
from lab.problems.cards import GOAL, deal, expressions, is_solvable, read_cards, shown

_SUM = r"[-+*/x^().\d\[\] ]"
_ARITHMETIC = re.compile(rf"(?:{_SUM}|[=≈~]|approx(?:imately)?){{1,600}}", re.IGNORECASE)
_LEFT = re.compile(r"(?:left|remaining) ?:? ?([^()\[\]]{0,200})", re.IGNORECASE)
_ANSWER = re.compile(
    r"(?:(?:so|thus|hence|therefore),? )?(?:the )?(?:final )?(?:answer|solution)(?: ?[:=]| is:?(?= [\d(])) ?(.{0,600})",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"^(?:none|null|invalid|n/a)\b|\bno (?:\w+ ){0,2}(?:solution|way|combination|answer)|\b(?:im|not |n't )possible"
    r"|\bcan(?:not|'t)\b|\bunable\b|\bunsolvable\b|(?:not|n't) have a",
    re.IGNORECASE,
)


def _equation(text: str) -> list[str]:
    """Return the sides of the arithmetic that a text begins with, without the remark that may follow."""
    match = _ARITHMETIC.match(text)
    sides = re.split("[=≈]+", match[0] if match else "")
    sides[-1] = re.sub(r" [(\[][^)\]]*$|[-(\[. ]+$", "", sides[-1])
    return [side.strip() for side in sides]


class Game24(Task):
    title = "Game of 24"
    form, example = "four cards", "2 3 4 5"
    size, sizes, covered = "highest card", range(4, 14), "solutions needed"
    verbs = ("ATTEMPT",)
    rules = (
        "ATTEMPT(expression)==value tries an expression that uses each of the four cards exactly once. "
        "END()==(expression) gives the one that makes 24."
    )

    def __init__(self, instance: str) -> None:
        super().__init__(instance)
        self.cards = read_cards(instance)

    @classmethod
    def invent(cls, size: int, random: Random) -> str:
        return deal(random, size)

    def question(self) -> str:
        return f"Make 24 from {shown(self.cards)}, with + - * / and brackets."

    @cached_property
    def _attempts(self) -> list[tuple[str, Fraction]]:
        """Return a few misses and a hit or, for a hand that cannot be solved, every different expression."""
        signs = str.maketrans("−×÷", "-*/", " ")
        typed = [(text.translate(signs), value) for text, value in expressions(self.cards)]
        hit = next((each for each in typed if each[1] == GOAL), None)
        misses: dict[str, tuple[str, Fraction]] = {}
        for text, value in typed:
            if value != GOAL and not (hit and len(misses) == 40):
                misses.setdefault(read_expression(text).shape(), (text, value))
        return [*list(misses.values())[::10], hit] if hit else list(misses.values())

    def write(self, writer: Writer) -> None:
        attempts, answer = self._attempts, "None"
        for text, value in attempts:
            if value == GOAL and writer.slips(OMISSION):
                break
            if writer.slips(BOUNDARY):
                writer.write(f"ATTEMPT(({text})+{self.cards[0]})=={value + self.cards[0]}")
            miscalculates = value not in (GOAL, GOAL - 2) and writer.slips(EXECUTION)
            writer.write(f"ATTEMPT({text})=={value + 2 * miscalculates}")
            answer = f"({text})" if value == GOAL else answer
        writer.end(f"({attempts[0][0]})" if writer.slips(UNFAITHFUL) else answer)

    def read_line(self, line: str) -> list[Parts | None]:
        if any(found := super().read_line(line)) or not found:
            return found
        if answer := _ANSWER.match(line):
            return [(END, "", answer[1])] if answer[1] else []
        if re.fullmatch(r"(?i)(?:input|cards|numbers):[\d, ]{1,40}", line):
            return []
        sides = _equation(line)
        if len(sides) > 1 and re.search(r"[\d)] ?[-+*/x^(]", sides[0]):
            left = _LEFT.search(line[:800])
            return [("STEP", "=".join(sides), left[1]) if left else ("SUM", "=".join(sides), "")]
        return [(END, ASIDE, line) if len(line) < 250 and "=" not in line and _REFUSAL.search(line) else None]

    def referee(self) -> "Game24Referee":
        return Game24Referee(self)


class Game24Referee(Referee):
    def __init__(self, task: Game24) -> None:
        super().__init__()
        self.cards = task.cards
        self.chain = Chain(self, task.cards)
        self.tried: dict[str, int] = {}
        self.claimed: set[str] = set()  # The shapes of attempts said to make 24.
        self.solved = False
        self.latest: Expression | None = None

    def _uses_cards(self, expression: Expression) -> bool:
        return tuple(sorted(abs(number.value or Fraction(0)) for number in expression.numbers())) == self.cards

    def _solves(self, expression: Expression) -> bool:
        return self._uses_cards(expression) and expression.value == GOAL

    def step(self, verb: str, arguments: str, value: str) -> None:
        undefined = verb == "ATTEMPT" and re.match(r"(?i)undefined|error|invalid|none|nan|inf|div", value)
        first, *others = _equation(arguments) if verb != "ATTEMPT" else [arguments, *_equation(value.lstrip("≈"))]
        expression = read_expression(first)
        results = [Expression(None)] if undefined else [read_expression(side, True) for side in others]
        if not results:
            raise Unreadable("a result after =")
        whole = len(expression.numbers()) >= len(self.cards)
        if not self.visits:
            self.visit(self.cards, shown(self.cards))
        self.latest = expression
        if verb == "STEP" or (verb == "SUM" and self.chain.has_begun and not whole):
            self.chain.step(first, results, value if verb == "STEP" else None)
        elif verb == "ATTEMPT" or whole:
            self._attempt(first, expression, results)
        elif error := wrong_link(expression, results):  # A sum on the side, which uses up no cards.
            self.fault(EXECUTION, *error)

    def _attempt(self, text: str, expression: Expression, results: list[Expression]) -> None:
        shape = expression.shape()
        self.visit(shape, text, self.cards, "goal" if self._solves(expression) else "pruned")
        if shape in self.tried:
            if self.statement.verb == "ATTEMPT" or not self._solves(expression):  # Prose may restate its solution.
                self.fault(REVISIT, f"This was tried on line {self.tried[shape]}, in some order.", "a new expression")
        elif not self._uses_cards(expression):
            self.fault(BOUNDARY, "It does not use each card exactly once.", f"the cards {shown(self.cards)}")
        elif error := wrong_link(expression, results):
            self.fault(BOUNDARY if expression.value is None else EXECUTION, *error)
        self.tried.setdefault(shape, self.statement.line)
        self.solved |= self._solves(expression)
        if results[-1].value == GOAL or self._solves(expression):
            self.claimed.add(shape)

    def conclude(self, answer: str | None) -> bool:
        if answer is None:  # A last line that uses all four cards is taken as the answer.
            return self.statement.verb == "SUM" and self.latest is not None and self._solves(self.latest)
        sides = _equation(re.sub(r"^24 ?= ?", "", answer))
        expression = None
        with suppress(Unreadable):
            expression = read_expression(sides[0])
        if expression is None and re.search(r"\d ?[-+*/^]", answer):
            read_expression(sides[0])
        found = self.solved or self.chain.solved
        if expression is None or not expression.parts:
            if found:
                self.fault(UNFAITHFUL, "The steps made 24, but the answer does not say how.", "that expression")
            elif is_solvable(self.cards) and not self.chain.claims_goal:
                self.fault(OMISSION, "It gives up on a hand that can be solved.", "more tries")
            return expression is None and bool(_REFUSAL.search(answer)) and not is_solvable(self.cards)
        judged = len(self.findings)
        self._judge_answer(expression, admits_miss=len(sides) > 1 and sides[-1] != str(GOAL) and not found)
        if self._solves(expression) and len(sides) > 1 and len(self.findings) == judged:
            with suppress(Unreadable):
                if not read_expression(sides[-1]).is_about(GOAL):
                    self.fault(EXECUTION, "The expression is right, but its value is not.", GOAL)
        return self._solves(expression)

    def _judge_answer(self, expression: Expression, admits_miss: bool) -> None:
        if expression.shape() in self.claimed or self.chain.leads_to(expression):
            return
        if admits_miss:
            self.fault(OMISSION, "It stops at an expression that it knows is not 24.", "more tries")
        elif self.tried or self.chain.has_begun:
            self.fault(UNFAITHFUL, "No step made 24 with this expression.", "the expression that the steps found")
        elif not self._uses_cards(expression):
            self.fault(BOUNDARY, "It does not use each card exactly once.", f"the cards {shown(self.cards)}")
        elif expression.value != GOAL:
            self.fault(EXECUTION, "This does not make 24.", "an expression that does")
        else:
            self.solved = True

    def review(self, prose: Sequence[tuple[int, str]]) -> None:
        """Find failed attempts that the thinking makes twice, and note attempts that it never made at all."""
        thought: dict[str, int] = {}
        for number, line in prose:
            for match in re.finditer(rf"({_SUM}{{7,100}})(=?)", re.sub(r"\.(?!\d)", ",", line)):
                with suppress(Unreadable):
                    if match[2] and self._uses_cards(expression := read_expression(match[1].strip())):
                        shape = expression.shape()
                        if shape in thought and expression.value != GOAL:
                            why = f"The thinking tried this on line {thought[shape]}, in some order."
                            self.findings.append(Finding(number, REVISIT, why, "a new expression", match[1].strip()))
                        thought.setdefault(shape, number)
        if thought and self.tried and (unseen := len(self.tried.keys() - thought.keys())):
            self.notes.append(
                f"{counted(unseen, 'attempt')} in the answer could not be found in the thinking. "
                "Read both: the summary may be unfaithful."
            )

    def coverage(self) -> tuple[int, int]:
        return int(self.solved or self.chain.solved), int(is_solvable(self.cards))
