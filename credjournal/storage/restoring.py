"""Putting a backup in the journal's place. At every moment the journal is either all old or all new."""

import os
import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path

from credjournal.model.errors import DamagedError, FileError
from credjournal.storage import backups
from credjournal.storage.connection import JournalFile


def restore(journal: JournalFile, backup: Path, now: datetime) -> Path | None:
    """Gives where the replaced file was kept, if there was one."""
    journal.close()
    with closing(JournalFile(backup, journal.lock_wait)) as source:
        if not source.size():
            raise FileError(f"There is no backup at {backup}.", "backup")
        with backups.scratch_file(journal.path) as incoming, backups.scratch_file(journal.path) as outgoing:
            _prepare(incoming, source)
            try:
                return _copy_over(journal, incoming, outgoing, now)
            except DamagedError:
                return _move_over(journal, incoming, outgoing, now)


def _prepare(incoming: Path, source: JournalFile) -> None:
    try:
        with source.reading() as db:
            backups.copy_into(incoming, db)
        with closing(JournalFile(incoming)) as copy:
            copy.check()
            with copy.writing() as db:
                db.execute("update stamp set epoch = random()")
    except DamagedError as error:
        raise FileError(f"{source.path} is damaged, or is not a backup. Choose another.", "backup") from error


def _copy_over(journal: JournalFile, incoming: Path, outgoing: Path, now: datetime) -> Path | None:
    """One SQLite transaction under one lock, so that no other program's action falls between keeping and replacing."""
    kept = None
    with journal.held_alone() as live, closing(JournalFile(incoming)) as source, source.reading() as db:
        if journal.size():
            backups.copy_into(outgoing, live)
            kept = _keep(outgoing, journal, now)
        db.conn.backup(live.conn)
    return kept


def _move_over(journal: JournalFile, incoming: Path, outgoing: Path, now: datetime) -> Path:
    """For a file too damaged to open, which therefore no one else can be writing to."""
    with journal.path.open("rb") as old, outgoing.open("wb") as copy:
        shutil.copyfileobj(old, copy)
        copy.flush()
        os.fsync(copy.fileno())
    kept = _keep(outgoing, journal, now)
    incoming.replace(journal.path)
    return kept


def _keep(outgoing: Path, journal: JournalFile, now: datetime) -> Path:
    """A sound file is listed among the backups, so that the restore can be taken back."""
    suffix = ".db" if backups.is_sound(outgoing) else ".damaged"
    return backups.keep(outgoing, journal.path, backups.REPLACED, now, suffix).path
