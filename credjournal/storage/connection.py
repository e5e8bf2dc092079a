"""Opening the journal's file, refusing what is not ours, and transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from credjournal.model.errors import DamagedError, FileError
from credjournal.storage import schema
from credjournal.storage.errors import damaged, database_errors, system_errors

LOCK_WAIT_SECONDS = 30.0

_SMALLEST_DATABASE = 512
# Without spilling, readers can carry on until a large action commits. Only macOS heeds fullfsync, and needs it.
_SETTINGS = ("synchronous = full", "fullfsync = on", "secure_delete = on", "cache_size = -8000", "cache_spill = off")


class WriteInsideReadError(RuntimeError):
    """The read holds no write lock, and may be looking at the stand-in for a missing file."""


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
        self.lock_wait = lock_wait
        self.has_written = False
        self._disk: Database | None = None
        self._inode = 0
        self._blank: Database | None = None
        self._current: Database | None = None
        self._is_writing = False

    @property
    def is_reading(self) -> bool:
        return self._current is not None and not self._is_writing

    def close(self) -> None:
        for db in (self._disk, self._blank):
            if db is not None:
                db.close()
        self._disk = self._blank = None
        self._inode = 0

    def size(self) -> int:
        status = self._status()
        return status.st_size if status else 0

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """A consistent view. It may be nested, also inside `writing`."""
        if self._current is not None:
            yield self._current
            return
        with self._explained():
            if disk := self._connected():
                with self._transaction(disk, "begin") as db:
                    if self._is_journal(db):
                        yield db
                        return
            with self._transaction(self._empty_journal(), "begin") as db:
                yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """One transaction, which takes the write lock before it reads. Writers wait for each other."""
        if self._current is not None:
            if not self._is_writing:
                raise WriteInsideReadError
            yield self._current
            return
        with self._explained(), self._transaction(self._created(), "begin immediate") as db:
            if not self._is_journal(db):
                with system_errors(self.path):
                    self.path.chmod(0o600)
                _create_tables(db)
            yield db
        self.has_written = True

    @contextmanager
    def held_alone(self) -> Iterator[Database]:
        """Outside any transaction, as copying over it must be, yet locked against everyone until the end."""
        try:
            with self._explained():
                db = self._created()
                with self._transaction(db, "begin exclusive"):
                    self._is_journal(db)
                    db.execute("pragma locking_mode = exclusive")
                    db.conn.rollback()  # a commit would write a first page into a file that is still empty
                yield db
        finally:
            self.close()

    def stamp(self) -> Stamp:
        with self.reading() as db:
            epoch, revision = db.execute("select epoch, revision from stamp").fetchone()
        # A copy that a sync tool moves into place has the same epoch, and may have reached the same revision.
        return Stamp(epoch ^ self._inode, revision)

    def check(self) -> None:
        """Read every page and every entry."""
        with self.reading() as db:
            if (
                db.execute("pragma integrity_check(1)").fetchone() != ("ok",)
                or not set(self._empty_journal().table_names()) <= set(db.table_names())
                or db.execute("select 1 from entries where not json_valid(inputs) limit 1").fetchone()
            ):
                raise damaged(self.path)

    def _status(self) -> os.stat_result | None:
        with system_errors(self.path), suppress(FileNotFoundError):
            return self.path.stat()
        return None

    def _connected(self) -> Database | None:
        """To the file that is at the path now: the one before it may have been deleted or replaced."""
        status = self._status()
        if self._disk is not None and (status is None or status.st_ino != self._inode):
            self.close()
        if self._disk is None and status:
            if status.st_size:
                self._peek()
            self._disk, self._inode = self._opened(), status.st_ino
        return self._disk

    def _created(self) -> Database:
        while (db := self._connected()) is None:
            with system_errors(self.path):
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
        return db

    def _opened(self) -> Database:
        connection = sqlite3.connect(self.path, timeout=self.lock_wait, check_same_thread=False)
        try:
            for setting in _SETTINGS:
                connection.execute(f"pragma {setting}")
            return Database(connection, execute_plugins=False)
        except sqlite3.Error:
            connection.close()
            raise

    def _peek(self) -> None:
        """Refuse before opening properly, which would fold another program's write-ahead log into its file.

        A plain `open` won't do: closing it would drop the locks that this process's other connections hold.
        """
        address = f"{self.path.as_uri()}?immutable=1"
        # A journal in the middle of a commit can look damaged from here, so damage is judged later, under a lock.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as peek:
            self._refuse_others(peek)

    def _empty_journal(self) -> Database:
        if self._blank is None:
            self._blank = Database(sqlite3.connect(":memory:", check_same_thread=False), execute_plugins=False)
            _create_tables(self._blank)
            self._blank.conn.commit()
        return self._blank

    def _is_journal(self, db: Database) -> bool:
        """False for a file with nothing in it yet. Anything else that is not a whole journal of ours is refused."""
        db.execute("pragma schema_version").fetchone()  # takes the lock, and rolls back what a crash left half done
        if not (size := self.size()):
            return False
        self._refuse_others(db.conn)
        # SQLite notices missing pages, but reads the rest of a page that was cut short as zeros.
        if size % db.execute("pragma page_size").fetchone()[0]:
            raise damaged(self.path)
        return True

    def _refuse_others(self, connection: sqlite3.Connection) -> None:
        (application,) = connection.execute("pragma application_id").fetchone()
        (version,) = connection.execute("pragma user_version").fetchone()
        if application != schema.APPLICATION_ID:
            if self.size() < _SMALLEST_DATABASE:
                raise damaged(self.path)
            raise FileError(f"{self.path} is another program's database, so it was left alone.")
        if version > schema.FORMAT_VERSION:
            raise FileError(f"{self.path} was written by a newer credjournal (format {version}). Please upgrade.")

    @contextmanager
    def _transaction(self, db: Database, begin: str) -> Iterator[Database]:
        db.execute(begin)
        self._current, self._is_writing = db, begin != "begin"
        try:
            yield db
            db.conn.commit()
        finally:
            self._current = None
            db.conn.rollback()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with database_errors(self.path):
                yield
        except DamagedError:
            # Windows can't replace a file that is open, and a restore may have to.
            self.close()
            raise


def _create_tables(db: Database) -> None:
    for statement in schema.STATEMENTS:
        db.execute(statement)
