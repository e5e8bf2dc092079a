"""Backups, restoring from them, and checking the file."""

from os import PathLike
from pathlib import Path

from credjournal.journal.reader import Reader
from credjournal.model.errors import JournalError
from credjournal.storage import backups
from credjournal.storage.backups import Backup


def back_up(journal: Reader) -> Backup:
    """Make a verified copy now. One made this way is never thinned."""
    if not journal.file.size():
        raise JournalError(f"There is no journal at {journal.path} to back up yet.")
    return backups.make(journal.file, backups.MANUAL, journal.clock())


def back_up_if_due(journal: Reader) -> Backup | None:
    """Make today's backup, unless there is one. Closing a `Journal` that has written does this too."""
    return backups.make_daily(journal.file, journal.clock())


def list_backups(journal: Reader) -> list[Backup]:
    """Newest first. This works when the journal is damaged."""
    return backups.listed(journal.path)


def restore(journal: Reader, backup: str | PathLike[str]) -> Path | None:
    """Replace the journal with a backup. Gives where the replaced file was kept, or None if there was none."""
    from credjournal.storage.restoring import restore

    return restore(journal.file, Path(backup).expanduser().absolute(), journal.clock())


def check(journal: Reader, *, rebuild: bool = False) -> None:
    """Read the whole file, and raise `DamagedError` if it is damaged. `rebuild` then replays the whole log."""
    journal.file.check()
    if rebuild and journal.file.size():
        journal.writer.rebuild()


def back_up_before(journal: Reader, reason: str) -> Backup | None:
    """The reason is a word or two, such as `import`."""
    return backups.make(journal.file, f"before {reason}", journal.clock()) if journal.file.size() else None


BACKUPS_KEEP_IT = "Backups made before now still hold what is erased."


def empty_bin(journal: Reader) -> int:
    """Erase what is in the bin, for good. Backups still hold it."""
    if not len(journal.find("is:binned")):
        return 0
    back_up_before(journal, "erasing")
    return journal.writer.erase_bin()
