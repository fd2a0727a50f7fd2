"""Reading a table of edges as people type, paste and save them."""

import csv
import io
import math
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from lab.core.errors import InputError, quoted

if TYPE_CHECKING:
    from _csv import Reader

MOST_EDGES = 500_000
MOST_BYTES = 30_000_000
LARGEST = 1e15
COLUMNS = ("from", "to", "cost", "score", "reward", "estimate")
_SYNONYMS = {"source": "from", "target": "to", "weight": "cost", "heuristic": "estimate"}
_SEPARATORS = "\t;|, "
_HEADER_WITHIN = 50


class Edge(NamedTuple):
    row: int
    source: str
    target: str
    cost: float
    score: float
    reward: float
    estimate: float


@dataclass(frozen=True)
class EdgeTable:
    edges: list[Edge]
    columns: list[str]
    ignored: list[str]
    costless: list[int]  # Rows that leave the cost column empty.


def read_edges(text: str) -> EdgeTable:
    """Return a table's edges, or raise InputError naming the row. Rows count from 1, as in a spreadsheet."""
    if "\0" in text:
        raise InputError("This is not UTF-8 text. Save the table as “CSV UTF-8”, or paste its cells.")
    lines = io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()
    header_row, separator, header = _find_header(lines)
    places, ignored = _read_header(header, header_row)
    edges: list[Edge] = []
    costless = []
    decimal_commas = separator == ";" or (separator != "," and re.search(r"\d,\d", text) is not None)
    reader = _reader(lines[header_row:], separator)
    try:
        for written in reader:
            cells = [cell.strip() for cell in written]
            if not "".join(cells).strip("-: ") or cells == header:
                continue  # An empty row, a Markdown rule or a repeated header.
            if cells[0].startswith(("#", "```")) and not any(cells[1:]):
                continue  # A comment, or the end of a Markdown fence.
            row = header_row + reader.line_num
            if any(cells[len(header) :]):
                raise InputError(
                    f"Row {row} has more cells than the header. Put quotes around a cell that holds the separator."
                )
            if len(edges) == MOST_EDGES:
                raise InputError(f"Row {row}: a graph may have at most {MOST_EDGES:,} edges.")
            named = {name: cells[at] for name, at in places.items() if at < len(cells)}
            edges.append(_read_edge(row, named, decimal_commas))
            if "cost" in places and not named.get("cost"):
                costless.append(row)
    except csv.Error as error:
        raise InputError(f"Row {header_row + reader.line_num} cannot be read: {error}. Check its quotes.") from None
    if not edges:
        raise InputError("The table has a header but no edges.")
    return EdgeTable(edges, list(places), ignored, costless)


def _reader(lines: list[str], separator: str, strict: bool = True) -> "Reader":
    trimmed = (line.strip(" \n") + "\n" for line in lines)
    return csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=strict)


def _column(title: str) -> str:
    name = re.sub(r"\s*\(.*\)$", "", title.strip().lower())  # "Cost (km)"
    return _SYNONYMS.get(name, name)


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    for row, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for separator in _SEPARATORS:
            cells = [cell.strip() for cell in next(_reader([line[:2000]], separator, strict=False))]
            names = list(map(_column, cells))
            is_title = separator == " " and not set(names) <= set(COLUMNS)  # "Roads from Arad to Bucharest"
            if "from" in names and "to" in names and not is_title:
                return row, separator, cells
    raise InputError("No header was found. The first row must name the columns, such as: from,to,cost")


def _read_header(header: list[str], row: int) -> tuple[dict[str, int], list[str]]:
    places: dict[str, int] = {}
    ignored = []
    for place, title in enumerate(header):
        name = _column(title)
        if name in places:
            raise InputError(f"Row {row} names the column {quoted(name)} twice.")
        if name in COLUMNS:
            places[name] = place
        elif name:
            ignored.append(title)
    for title in ignored:  # A misspelt column would silently take its default, and every number would be wrong.
        from difflib import get_close_matches  # Kept off the browser's start-up path.

        for meant in get_close_matches(_column(title), [name for name in COLUMNS if name not in places], 1, 0.7):
            raise InputError(f"Row {row}: there is no column called {quoted(title)}. Did you mean {quoted(meant)}?")
    return places, ignored


def _read_edge(row: int, cells: dict[str, str], decimal_commas: bool) -> Edge:
    for end in ("from", "to"):
        if not cells.get(end):
            raise InputError(f"Row {row} has nothing under {quoted(end)}.")
        if len(cells[end]) > 200 or "\n" in cells[end]:
            raise InputError(f"Row {row}: a state's name must be one line of at most 200 characters.")
    numbers = {name: _read_number(row, name, cells[name], decimal_commas) for name in COLUMNS[2:] if cells.get(name)}
    for name in ("cost", "estimate"):
        if numbers.get(name, 0) < 0:
            raise InputError(f"Row {row}: the {name} {cells[name]} is negative. It must be 0 or more.")
    cost = numbers.get("cost", 1)
    score, reward, estimate = numbers.get("score", -cost), numbers.get("reward", 0), numbers.get("estimate", 0)
    return Edge(row, cells["from"], cells["to"], cost, score, reward, estimate)


def _read_number(row: int, column: str, text: str, decimal_commas: bool) -> float:
    if "," in text and re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"Row {row}: the {column} {quoted(text)} could be thousands or a decimal. Write no comma.")
    if decimal_commas and re.fullmatch(r"[-−+]?[1-9]\d{0,2}\.\d{3}", text):
        fix = f"Write {text.replace('.', '')} or {text}0."
        raise InputError(f"Row {row}: the {column} {quoted(text)} could be thousands or a decimal. {fix}")
    try:
        value = float(text.replace("−", "-").replace(",", "."))
    except ValueError:
        value = math.nan
    if not abs(value) <= LARGEST:
        raise InputError(f"Row {row}: the {column} {quoted(text)} is not a number between −10¹⁵ and 10¹⁵.")
    return int(value) if value.is_integer() else value
