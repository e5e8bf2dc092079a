"""Opening the journal's file, refusing what is not ours, and transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from credjournal.model.errors import DamagedError, FileError
from credjournal.storage import schema

LOCK_WAIT_SECONDS = 30.0


class Stamp(NamedTuple):
    """Differs whenever the journal's contents do."""

    epoch: int
    revision: int


def default_path() -> Path:
    if chosen := os.environ.get("CREDJOURNAL_FILE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("credjournal", appauthor=False) / "journal.db"


class JournalFile:
    """One connection, for one thread. A missing file reads as empty, and is made by the first write."""

    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self.path = path
        self._lock_wait = lock_wait
        self._disk: Database | None = None
        self._blank: Database | None = None
        self._current: Database | None = None

    def close(self) -> None:
        for db in (self._disk, self._blank):
            if db is not None:
                db.close()
        self._disk = self._blank = None

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """A consistent view. It may be nested, also inside `writing`."""
        if self._current is not None:
            yield self._current
            return
        with self._explained():
            if self._disk is not None or self.path.exists():
                with self._transaction(self._connect(), "begin") as db:
                    if self._is_journal(db):
                        yield db
                        return
            with self._transaction(self._empty_journal(), "begin") as db:
                yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """One transaction, which takes the write lock before it reads. Writers wait for each other."""
        if self._current is not None:
            yield self._current
            return
        with self._explained():
            if self._disk is None and not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            with self._transaction(self._connect(), "begin immediate") as db:
                if not self._is_journal(db):
                    self.path.chmod(0o600)
                    _create_tables(db)
                yield db

    def stamp(self) -> Stamp:
        with self.reading() as db:
            return Stamp(*db.execute("select epoch, revision from stamp").fetchone())

    def _connect(self) -> Database:
        if self._disk is None:
            connection = sqlite3.connect(self.path, timeout=self._lock_wait, check_same_thread=False)
            try:
                db = Database(connection, execute_plugins=False)
                # Without spilling, readers can carry on until a large action commits.
                for pragma in ("synchronous = full", "secure_delete = on", "cache_size = -32000", "cache_spill = off"):
                    db.execute(f"pragma {pragma}")
            except sqlite3.Error:
                connection.close()
                raise
            self._disk = db
        return self._disk

    def _empty_journal(self) -> Database:
        if self._blank is None:
            self._blank = Database(sqlite3.connect(":memory:", check_same_thread=False), execute_plugins=False)
            _create_tables(self._blank)
        return self._blank

    def _is_journal(self, db: Database) -> bool:
        """False for a file with nothing in it yet. Anything else that is not a journal we can read is refused."""
        (application,), (version,), (pages,) = (
            db.execute(f"pragma {name}").fetchone() for name in ("application_id", "user_version", "page_count")
        )
        if application == 0 and version == 0 and pages <= 1 and not db.table_names():
            return False
        if application != schema.APPLICATION_ID:
            raise FileError(f"{self.path} is another program's database, so it was left alone.")
        if version > schema.FORMAT_VERSION:
            raise FileError(f"{self.path} was written by a newer credjournal (format {version}). Please upgrade.")
        return True

    @contextmanager
    def _transaction(self, db: Database, begin: str) -> Iterator[Database]:
        db.execute(begin)
        self._current = db
        try:
            yield db
            db.conn.commit()
        finally:
            self._current = None
            db.conn.rollback()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """A full disk or a lock is a message. Any other database error is a bug, and stays one."""
        try:
            yield
        except OSError as error:
            raise FileError(f"Can't use {self.path}: {error.strerror}.") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedError(f"{self.path} is damaged, or is not a journal. It was left as it is.") from error
            if code not in _CAUSES:
                raise
            raise FileError(f"Can't use {self.path}: {_CAUSES[code]}. Nothing was changed.") from error


_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened, or its folder can't be written to",
    sqlite3.SQLITE_PERM: "permission was denied",
}


def _create_tables(db: Database) -> None:
    for statement in schema.STATEMENTS:
        db.execute(statement)
