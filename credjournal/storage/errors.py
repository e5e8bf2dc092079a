"""What can go wrong with a file, in words. Any other database error is a bug, and stays one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from credjournal.model.errors import DamagedError, FileError

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened, or its folder can't be written to",
    sqlite3.SQLITE_PERM: "permission was denied",
}


class BadRowError(Exception):
    """A stored row is not as it was written."""


def damaged(path: Path) -> DamagedError:
    return DamagedError(f"{path} is damaged, or is not a journal. It was left as it is.")


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except BadRowError as error:
        raise damaged(path) from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "Could not decode to UTF-8" in str(error):
            raise damaged(path) from error
        if code not in _CAUSES:
            raise
        raise FileError(f"Can't use {path}: {_CAUSES[code]}. Nothing was changed.") from error


@contextmanager
def system_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"Can't use {path}: {error.strerror}.") from error
