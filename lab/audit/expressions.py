"""Arithmetic as traces write it, in exact fractions. The text is parsed and never run."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from lab.audit.reading import Unreadable
from lab.problems.cards import calculate

LONGEST = 200
_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}
_PLAIN = r"[0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}"
_WANTED = f"an expression of at most {LONGEST} characters, with + − × ÷ and brackets only"


@dataclass(frozen=True, slots=True)
class Expression:
    """A number, or two expressions and a sign. The value is None after a division by zero."""

    value: Fraction | None
    slack: Fraction = Fraction(0)  # How far off a decimal may be, for having been rounded or cut.
    sign: str = ""
    parts: tuple[Expression, ...] = ()

    def is_about(self, value: Fraction | None) -> bool:
        if self.value is None or value is None:
            return self.value == value
        return self.value == value or abs(self.value - value) < self.slack

    def numbers(self) -> list[Expression]:
        return [number for part in self.parts for number in part.numbers()] if self.parts else [self]

    def with_numbers(self, numbers: Iterator[Expression]) -> Expression:
        """Return the same calculation on other operands."""
        return combine(self.sign, *(part.with_numbers(numbers) for part in self.parts)) if self.parts else next(numbers)

    def shape(self) -> str:
        """Return a text shared by expressions that differ only in order and grouping, such as 2×(3+4) and (4+3)×2."""
        if not self.parts:
            return str(self.value)
        family = "+−" if self.sign in "+−" else "×÷"
        return f"({''.join(sorted(family[inverted] + term.shape() for inverted, term in self._terms(family, False)))})"

    def _terms(self, family: str, inverted: bool) -> Iterator[tuple[bool, Expression]]:
        if self.parts and self.sign in family:
            yield from self.parts[0]._terms(family, inverted)
            yield from self.parts[1]._terms(family, inverted != (self.sign == family[1]))
        else:
            yield inverted, self


def combine(sign: str, left: Expression, right: Expression) -> Expression:
    value = None if left.value is None or right.value is None else calculate(left.value, sign, right.value)
    return Expression(value, sign=sign, parts=(left, right))


@lru_cache(maxsize=4096)
def read_expression(text: str, tight_fractions: bool = False) -> Expression:
    """Raises Unreadable. With `tight_fractions`, 8/3 written without spaces is one number."""
    if len(text) > LONGEST:
        raise Unreadable(_WANTED)
    text = re.sub(r"approx\w*\.?|about|[~≈…]|\.\.\.", "", text.lower()).translate(str.maketrans("x[]{}", "*()()"))
    number = re.compile(r"[0-9]{1,20}/[1-9][0-9]{0,19}(?![.0-9])|" * tight_fractions + _PLAIN)
    skeleton = re.sub(r"(?<=[#)]) *(?=\()", "*", number.sub("#", text.replace("#", "?"))).strip()
    if not re.fullmatch(r"[-+*/() #]+", skeleton):
        raise Unreadable(_WANTED)
    try:
        tree = ast.parse(skeleton.replace("#", " n ").strip(), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise Unreadable(_WANTED) from None
    return _build(tree, map(_number, number.findall(text)))


def _number(text: str) -> Expression:
    places = len(text.partition(".")[2])
    return Expression(Fraction(text), Fraction(1, 10**places) if places else Fraction(0))


def _build(node: ast.expr, numbers: Iterator[Expression]) -> Expression:
    if isinstance(node, ast.Name):
        return next(numbers)
    if isinstance(node, ast.BinOp) and type(node.op) in _SIGNS:
        return combine(_SIGNS[type(node.op)], _build(node.left, numbers), _build(node.right, numbers))
    if isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.Name):
        number = next(numbers)
        return Expression(-(number.value or Fraction(0)), number.slack) if isinstance(node.op, ast.USub) else number
    raise Unreadable(_WANTED)
