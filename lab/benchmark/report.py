"""A measured figure beside its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: float
    most: float | None = None
    detail: str = ""

    def __str__(self) -> str:
        verdict = (
            "" if self.most is None else f"{'met' if self.value <= self.most else 'MISSED'}: at most {self.most:g}"
        )
        return f"{self.measure:<62} {self.value:>8.2f}  {verdict:<22} {self.detail}".rstrip()


def ratio(measure: str, ours: float, theirs: float, most: float, unit: str = "ms") -> Figure:
    return Figure(measure, ours / theirs, most, f"{ours:,.0f} / {theirs:,.0f} {unit}")
