"""Rows of text with their line numbers, from delimited text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, compress, islice
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from credjournal.importing.limits import MOST_BYTES, MOST_CELLS, check_size
from credjournal.model.errors import JournalError

if TYPE_CHECKING:
    from _csv import Reader

DELIMITERS = ",;\t|"
TOP_ROWS = 50
"""How far down the header may be."""

LINE_END = re.compile(r"\r\n|\r|\n")
BULLET = re.compile(r"^[\s>]*(?:[-*+•◦‣▪●○·–—]|\(?\d{1,4}[.)])\s+")
_BLANK = "\u200b" + "".join(filter(str.isspace, map(chr, range(0x3001))))
_QUOTED = re.compile(r'\s*"([^"]|"")*"\s*')
_TOP_CHARACTERS = 200_000


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    """None is blank, and none is shorter than the header."""
    lines: Sequence[int]

    def column(self, index: int | None) -> list[str]:
        if index is None:
            return [""] * len(self.rows)
        return list(map(str.strip, map(itemgetter(index), self.rows)))

    def has(self, name: str) -> bool:
        return key(name) in map(key, self.header)

    def named(self, name: str) -> list[str]:
        """Blank cells if there is no such column."""
        return self.column([*map(key, self.header)].index(key(name)) if self.has(name) else None)

    def where(self, wanted: Sequence[bool]) -> "Table":
        return Table(self.header, list(compress(self.rows, wanted)), list(compress(self.lines, wanted)))


class Grid(NamedTuple):
    """All rows, before it is known which is the header."""

    rows: list[list[str]]
    lines: Sequence[int]
    delimiter: str = ""

    def table(self, header_at: int | None) -> Table:
        """The rows below the header, without blank ones or repeats of the header."""
        start = 0 if header_at is None else header_at + 1
        rows, lines = self.rows[start:], self.lines[start:]
        if header_at is None:
            header = [f"Column {number + 1}" for number in range(max(map(len, rows), default=0))]
        else:
            header = self.rows[header_at] if self.rows else []
        width = len(header)
        check_size(columns=width, cells=width * len(rows))
        filler = f"{_BLANK}-:" if self.delimiter == "|" else _BLANK
        filled = [row and row != header and (row[0].strip(filler) or "".join(row).strip(filler)) for row in rows]
        if not all(filled):
            rows, lines = list(compress(rows, filled)), list(compress(lines, filled))
        if min(map(len, rows), default=width) < width:
            rows = [row + [""] * (width - len(row)) for row in rows]
        return Table([" ".join(name.split()) for name in header], rows, lines)


def top_rows(text: str, delimiter: str) -> list[list[str]]:
    return list(islice(_reader(text[:_TOP_CHARACTERS], delimiter), TOP_ROWS))


def key(name: str) -> str:
    """A column's name without case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", name[:200]).lower()


def count_lines(text: str) -> int:
    return max(text.count("\n"), text.count("\r"))


def regular_delimiter(tops: Mapping[str, list[list[str]]]) -> str | None:
    """The delimiter that cuts most of the top rows into the same number of cells, if any does."""
    shapes = []
    for delimiter, rows in tops.items():
        widths = [len(row) for row in rows if row]
        for width, count in Counter(widths).most_common(1):
            if width > 1 and count >= 0.8 * len(widths):
                shapes.append((count, delimiter != ",", delimiter))
    return max(shapes)[-1] if shapes else None


def split(text: str, delimiter: str) -> Grid:
    check_size(rows=count_lines(text) - 1, cells=text.count(delimiter) if len(text) > MOST_CELLS else 0)
    reader = _reader(text, delimiter, strict=True)
    try:
        rows = list(reader)
    except csv.Error:
        return _with_stray_quotes(text, delimiter)
    if len(rows) == reader.line_num:
        return Grid(rows, range(1, len(rows) + 1), delimiter)
    heights = (1 + len(LINE_END.findall(" ".join(row))) for row in rows)
    return Grid(rows, list(accumulate(heights, initial=1))[:-1], delimiter)


def _reader(text: str, delimiter: str, *, strict: bool = False) -> "Reader":
    csv.field_size_limit(MOST_BYTES)
    # StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _with_stray_quotes(text: str, delimiter: str) -> Grid:
    """Typed by hand, such as `"Dune" wins`. A mark left open is refused, since it would swallow the rows below."""
    lines = LINE_END.split(text)
    rows: list[list[str]] = []
    reader = _reader(text, delimiter)
    starts = [1]
    for row in reader:
        own = lines[starts[-1] - 1 : reader.line_num]
        try:
            list(_reader("\n".join(own), delimiter, strict=True))
        except csv.Error:
            if len(own) > 1 or own[0].count('"') % 2:
                raise JournalError(
                    f'Line {starts[-1]}: a quotation mark (") opens a cell and is not closed. Close or remove it.'
                ) from None
            if len(typed := own[0].split(delimiter)) == len(row):
                row = [read if _QUOTED.fullmatch(cell) else cell for cell, read in zip(typed, row, strict=True)]
        rows.append(row)
        starts.append(reader.line_num + 1)
    return Grid(rows, starts[:-1], delimiter)
