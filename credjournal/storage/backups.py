"""Verified copies of the journal, in a folder beside it. Their names say when and why they were made."""

import re
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from credjournal.model.errors import DamagedError
from credjournal.storage.connection import JournalFile
from credjournal.storage.errors import damaged, database_errors, system_errors

DAILY, MANUAL, REPLACED = "daily", "manual", "replaced"

_TIME = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(r"(\d{8}T\d{6}Z)-(.+)\.db")
_NEWEST_KEPT = 5
_PERIODS_KEPT = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12, "%Y": 100}
_ABANDONED_AFTER_SECONDS = 86_400


class Backup(NamedTuple):
    path: Path
    made: datetime
    reason: str
    """`daily`, `manual`, `replaced` (by a restore), or such as `before import`."""
    size: int


def folder_of(journal: Path) -> Path:
    return Path(f"{journal}.backups")


def listed(journal: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with system_errors(folder_of(journal)):
        for path in folder_of(journal).glob("*.db"):
            # Another program may be thinning them.
            with suppress(FileNotFoundError, ValueError):
                if name := _NAME.fullmatch(path.name):
                    made = datetime.fromisoformat(name[1])
                    found.append(Backup(path, made, name[2].replace("-", " "), path.stat().st_size))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def make(journal: JournalFile, reason: str, now: datetime) -> Backup:
    """Nothing is thinned until the new copy has passed its check, so a damaged journal displaces no good one."""
    # A connection of its own sees only what is committed, even if the caller is in the middle of an action.
    with closing(JournalFile(journal.path, journal.lock_wait)) as source, scratch_file(journal.path) as copy:
        with source.reading() as db:
            copy_into(copy, db)
        if not is_sound(copy):
            raise damaged(journal.path)
        backup = keep(copy, journal.path, reason, now)
    with system_errors(backup.path.parent):
        for old in surplus(listed(journal.path)):
            if old != backup:
                old.path.unlink(missing_ok=True)
        for scratch in backup.path.parent.glob("*.partial"):
            with suppress(FileNotFoundError):
                if time.time() - scratch.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    scratch.unlink()
    return backup


def make_daily(journal: JournalFile, now: datetime) -> Backup | None:
    """Only a daily backup will do: one from before an import lacks what came next."""
    today = now.astimezone().date()
    is_done = any(each.reason == DAILY and each.made.astimezone().date() == today for each in listed(journal.path))
    return None if is_done or not journal.size() else make(journal, DAILY, now)


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Of backups listed newest first, the automatic ones that can go.

    The newest few stay, and the last of each recent day, week, month and year. Only periods that have a backup count,
    so neither a long absence nor a wrong clock clears them out.
    """
    automatic = [backup for backup in backups if backup.reason not in (MANUAL, REPLACED)]
    kept = set(automatic[:_NEWEST_KEPT])
    for period, count in _PERIODS_KEPT.items():
        last_of: dict[str, Backup] = {}
        for backup in automatic:
            last_of.setdefault(backup.made.strftime(period), backup)
        kept.update(list(last_of.values())[:count])
    return [backup for backup in automatic if backup not in kept]


@contextmanager
def scratch_file(journal: Path) -> Iterator[Path]:
    """An empty private file among the backups, which is never listed as one."""
    folder = folder_of(journal)
    path = folder / f"{secrets.token_hex(8)}.partial"
    with system_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        try:
            yield path
        finally:
            path.unlink(missing_ok=True)


def copy_into(scratch: Path, source: Database) -> None:
    with database_errors(scratch.parent), closing(sqlite3.connect(scratch)) as target:
        target.executescript("pragma journal_mode = off; pragma fullfsync = on")
        source.conn.backup(target)


def is_sound(path: Path) -> bool:
    with suppress(DamagedError), closing(JournalFile(path)) as file:
        file.check()
        return True
    return False


def keep(scratch: Path, journal: Path, reason: str, now: datetime, suffix: str = ".db") -> Backup:
    """Give a finished copy its name. No two share a second, so that their order is never in doubt."""
    made = now.astimezone(UTC).replace(microsecond=0)
    while any(folder_of(journal).glob(f"{made:{_TIME}}-*")):
        made += timedelta(seconds=1)
    words = re.findall(r"\w+", reason)
    path = scratch.replace(scratch.with_name("-".join([f"{made:{_TIME}}", *words]) + suffix))
    return Backup(path, made, " ".join(words), path.stat().st_size)
