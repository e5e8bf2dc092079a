"""Recognising a file by its contents, and handing it to its reader."""

from datetime import datetime
from pathlib import Path

from credjournal.exchange import tables
from credjournal.exchange.columns import find_header
from credjournal.exchange.inquiry import Inquiry
from credjournal.exchange.limits import MOST_BYTES, check_size
from credjournal.exchange.plans import ENCODINGS, Findings, ImportOptions, Obstacle, Pasted, Progress, Source
from credjournal.exchange.sheets import read_sheet
from credjournal.model.errors import JournalError


def read(source: Source, options: ImportOptions, now: datetime, progress: Progress | None = None) -> Findings:
    inquiry = Inquiry(options, now, progress)
    found = inquiry.found
    try:
        _read_text(inquiry, source.text if isinstance(source, Pasted) else _decoded(inquiry, _contents(Path(source))))
    except Obstacle as obstacle:
        found.obstacle = obstacle.with_traceback(None)
    found.problems.sort(key=lambda problem: problem.line)
    return found


def _contents(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            check_size(size=path.expanduser().stat().st_size)
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise JournalError(f"Can't read {path}: {error.strerror}.") from error


def _decoded(inquiry: Inquiry, data: bytes) -> str:
    return data.decode(inquiry.options.answers.get("encoding", ENCODINGS[0][0])).removeprefix("\ufeff")


def _read_text(inquiry: Inquiry, text: str) -> None:
    (_, at), delimiter = max((find_header(tables.top_rows(text, each)), each) for each in tables.DELIMITERS)
    inquiry.found.format = "Spreadsheet"
    read_sheet(inquiry, tables.split(text, delimiter), at)
