"""Rows of text with their line numbers, from delimited text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, islice
from operator import itemgetter
from typing import NamedTuple

from credjournal.exchange.limits import MOST_BYTES, check_size
from credjournal.model.errors import JournalError

DELIMITERS = ",;\t|"
TOP_ROWS = 50
"""How far down the header may be."""

_LINE_END = re.compile(r"\r\n|\r|\n")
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
            header = self.rows[header_at]
        width = len(header)
        check_size(columns=width, cells=width * len(rows))
        filler = " \t\xa0\u200b" + "-:" * (self.delimiter == "|")
        filled = [row != header and bool("".join(row).strip(filler)) for row in rows]
        if not all(filled):
            rows, lines = list(compress(rows, filled)), list(compress(lines, filled))
        if min(map(len, rows), default=width) < width:
            rows = [row + [""] * (width - len(row)) for row in rows]
        return Table([" ".join(name.split()) for name in header], rows, lines)


def top_rows(text: str, delimiter: str) -> list[list[str]]:
    return list(islice(_reader(text[:_TOP_CHARACTERS], delimiter), TOP_ROWS))


def regular_delimiter(text: str) -> str | None:
    """The delimiter that cuts most of the first lines into the same number of cells, if any does."""
    shapes = []
    for delimiter in DELIMITERS:
        widths = [len(row) for row in top_rows(text, delimiter) if row]
        for width, count in Counter(widths).most_common(1):
            if width > 1 and count >= 0.8 * len(widths):
                shapes.append((count, delimiter != ",", delimiter))
    return max(shapes)[-1] if shapes else None


def split(text: str, delimiter: str) -> Grid:
    reader = _reader(text, delimiter)
    rows = list(reader)
    line_count = text.count("\n") + text.count("\r") - text.count("\r\n") + (not text.endswith(("\n", "\r")))
    if len(rows) >= line_count:
        return Grid(rows, range(1, len(rows) + 1), delimiter)
    heights = (1 + len(_LINE_END.findall(" ".join(row))) for row in rows)
    lines = list(accumulate(heights, initial=1))[:-1]
    _check_quotes(text, delimiter, lines)
    return Grid(rows, lines, delimiter)


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(MOST_BYTES)
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _check_quotes(text: str, delimiter: str, lines: Sequence[int]) -> None:
    """A quotation mark left open would swallow the rows below it without a trace."""
    done = 0
    try:
        for _ in _reader(text, delimiter, strict=True):
            done += 1
    except csv.Error:
        raise JournalError(
            f'Line {lines[done]}: a quotation mark (") opens a cell and does not close it. Close it or remove it.'
        ) from None
