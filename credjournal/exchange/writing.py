"""Cells that a spreadsheet shows as they are, and files that appear whole or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import TextIO

import orjson

from credjournal.model.credences import YES_NO
from credjournal.model.errors import JournalError
from credjournal.model.moments import SECOND

_GUARDED = tuple("=+-@'\t\r")
"""A spreadsheet would run what starts with these. The apostrophe that stops it is among them, so it can be undone."""
_EPOCH_DAY = date(1970, 1, 1).toordinal()


def text_cell(text: str) -> str:
    if not text:
        return ""
    return ("\"'" if text.startswith(_GUARDED) else '"') + text.replace('"', '""') + '"'


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_GUARDED) else cell


def json_cell(value: object) -> str:
    return text_cell(orjson.dumps(value).decode())


def outcomes_cell(outcomes: Sequence[str]) -> str:
    return "" if tuple(outcomes) == YES_NO else json_cell(outcomes)


def credence_cells(credence: Sequence[float] | None, is_yes_no: bool) -> str:
    """Two cells, so that the first is a number in every row: the probability of yes, or else a list."""
    if not credence:
        return ","
    return f"{float(credence[0])!r}," if is_yes_no else f",{json_cell([float(share) for share in credence])}"


def time_cell(moment: int) -> str:
    seconds, micro = divmod(moment, SECOND)
    days, seconds = divmod(seconds, 86_400)
    return f"{_day_text(days)}T{_clock_text(seconds)}.{micro:06}Z"


def header_line(names: Iterable[str]) -> str:
    """With a byte-order mark, without which Excel does not read UTF-8."""
    return "\ufeff" + ",".join(names) + "\r\n"


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file for its owner alone, which takes the place of any earlier one once it is whole."""
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = path.resolve()
        handle, draft = tempfile.mkstemp(".part", ".export-", target.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise JournalError(f"Can't write {path}: {error.strerror}.") from error


@lru_cache(maxsize=50_000)
def _day_text(days: int) -> str:
    return date.fromordinal(_EPOCH_DAY + days).isoformat()


@lru_cache(maxsize=86_400)
def _clock_text(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
