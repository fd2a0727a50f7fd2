"""CSV that a spreadsheet opens without running anyone's text as a formula."""

import csv
import io
from collections.abc import Mapping, Sequence


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    if isinstance(value, str) and value.lstrip()[:1] in ("=", "+", "-", "@", "＝", "＋", "－", "＠"):  # noqa: RUF001
        return "'" + value
    return value


def as_csv(rows: Sequence[Mapping[str, object]], columns: Sequence[str] = ()) -> str:
    text, columns = io.StringIO(), columns or list(rows[0])
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([list(map(_cell, columns)), *([_cell(row.get(name)) for name in columns] for row in rows)])
    return text.getvalue()
