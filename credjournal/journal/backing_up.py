"""Backups, restoring from them, and checking the file."""

from os import PathLike
from pathlib import Path

from credjournal.journal.base import Base
from credjournal.model.errors import JournalError
from credjournal.storage import backups
from credjournal.storage.backups import Backup


class BackingUp(Base):
    def back_up(self) -> Backup:
        """Make a verified copy now. One made this way is never thinned."""
        if not self._file.size():
            raise JournalError(f"There is no journal at {self.path} to back up yet.")
        return backups.make(self._file, backups.MANUAL, self.clock())

    def back_up_if_due(self) -> Backup | None:
        """Make today's backup, unless there is one. Closing a `Journal` that has written does this too."""
        return backups.make_daily(self._file, self.clock())

    def backups(self) -> list[Backup]:
        """Newest first. This works when the journal is damaged."""
        return backups.listed(self.path)

    def restore(self, backup: str | PathLike[str]) -> Path | None:
        """Replace the journal with a backup. Gives where the replaced file was kept, or None if there was none."""
        from credjournal.storage.restoring import restore

        return restore(self._file, Path(backup).expanduser().absolute(), self.clock())

    def check(self, *, rebuild: bool = False) -> None:
        """Read the whole file, and raise `DamagedError` if it is damaged. `rebuild` then replays the whole log."""
        self._file.check()
        if rebuild and self._file.size():
            self._ledger.rebuild()

    def _back_up_before(self, reason: str) -> Backup | None:
        """The reason is a word or two, such as `import`."""
        return backups.make(self._file, f"before {reason}", self.clock()) if self._file.size() else None
