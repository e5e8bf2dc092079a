"""Recognising a file by its contents, and handing it to its reader."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from credjournal.importing.context import Inquiry
from credjournal.importing.formats import fatebook, lists, log_csv, metaculus, predictionbook
from credjournal.importing.formats.sheets import read_sheet
from credjournal.importing.limits import MOST_BYTES, MOST_COLUMNS, check_size
from credjournal.importing.plan import FIELDS, Findings, ImportOptions, Obstacle, Pasted, Source
from credjournal.importing.tables import grids
from credjournal.importing.tables.columns import find_header
from credjournal.importing.tables.grids import Grid, Table
from credjournal.model.errors import JournalError
from credjournal.model.progress import Progress

_ZIP, _OLD_WORKBOOK, _DATABASE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"SQLite format 3\0"
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*\{)')
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_FENCE = re.compile(r"```\w*")
_KNOWN_TABLES = (
    (log_csv.COLUMNS, log_csv.read),
    (log_csv.SUMMARY_COLUMNS, log_csv.refuse_summary),
    (fatebook.COLUMNS, fatebook.read),
    (predictionbook.COLUMNS, predictionbook.read_table),
    (metaculus.QUESTION_COLUMNS, metaculus.refuse_part),
    (metaculus.FORECAST_COLUMNS, metaculus.refuse_part),
)


def read(source: Source, options: ImportOptions, now: datetime, progress: Progress | None = None) -> Findings:
    inquiry = Inquiry(options, now, progress)
    found = inquiry.found
    try:
        if isinstance(source, Pasted):
            _read_text(inquiry, source.text)
        else:
            _read_bytes(inquiry, _contents(Path(source).expanduser()))
        if not (found.stories or found.logs or found.problems or found.format == log_csv.FORMAT):
            raise Obstacle(" ".join(["No credences were found.", *found.left_out[:3]]))
    except Obstacle as obstacle:
        found.obstacle = obstacle.with_traceback(None)
    found.problems = sorted(dict.fromkeys(found.problems), key=lambda problem: problem.line)
    return found


def _contents(path: Path) -> bytes:
    try:
        check_size(size=path.stat().st_size)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(MOST_BYTES + 1)  # a pipe tells no size
    except OSError as error:
        raise JournalError(f"Can't read {path}: {error.strerror}.") from error
    check_size(size=len(data))
    return data


def _read_bytes(inquiry: Inquiry, data: bytes) -> None:
    if data.startswith(_DATABASE):
        raise JournalError("That is a database. To merge another journal, export it and import the export.")
    if not data.startswith((_ZIP, _OLD_WORKBOOK)):
        text = inquiry.decoded(data)
        del data  # a large file would be in memory twice
        _read_text(inquiry, text)
        return
    from credjournal.importing.tables import archives, workbooks

    archive = archives.Archive(data) if data.startswith(_ZIP) else None
    if archive and all(map(archive.find, metaculus.FILES)):
        texts = (inquiry.decoded(archive.read(name)) for name in metaculus.FILES)
        metaculus.read(inquiry, *(grids.split(text, ",").table(0) for text in texts))
    else:
        inquiry.found.format = "Workbook"
        _read_grid(inquiry, workbooks.chosen_sheet(inquiry, data, archive))


def _read_text(inquiry: Inquiry, text: str) -> None:
    check_size(size=len(text))
    if not text.isascii() and _HALF_CHARACTER.search(text):
        raise JournalError("The text holds characters that are not text.")
    text = text.removeprefix("\ufeff")
    # Text copied from a chat or a README comes in a code fence. Its lines stay, so that the numbering does.
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if _JSON.match(text):
        predictionbook.read_json(inquiry, text)
        return
    tops = {delimiter: grids.top_rows(text, delimiter) for delimiter in grids.DELIMITERS}
    named, delimiter = max(((_fields_named(rows), delimiter) for delimiter, rows in tops.items()), key=lambda x: x[0])
    regular = grids.regular_delimiter(tops)
    if lists.is_list(text, regular, has_header=named > 1):
        lists.read(inquiry, text)
    else:
        inquiry.found.format = "Spreadsheet"
        _read_grid(inquiry, grids.split(text, delimiter if named > 1 else regular or delimiter))


def _read_grid(inquiry: Inquiry, grid: Grid) -> None:
    for at, row in enumerate(grid.rows[: grids.TOP_ROWS]):
        if read_table := _reader_for(row):
            read_table(inquiry, grid.table(at))
            return
    read_sheet(inquiry, grid)


def _reader_for(header: list[str]) -> Callable[[Inquiry, Table], None] | None:
    keys = set(map(grids.key, header[:MOST_COLUMNS]))
    return next((read_table for columns, read_table in _KNOWN_TABLES if columns <= keys), None)


def _fields_named(rows: list[list[str]]) -> int:
    return len(FIELDS) if any(map(_reader_for, rows)) else find_header(rows)[0]
