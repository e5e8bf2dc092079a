"""What is kept up to date outside the journal, if the person has asked: the sync folder, and a calendar file."""

from os import PathLike
from pathlib import Path

from credjournal.journal import syncing
from credjournal.journal.exports import export_calendar
from credjournal.journal.reader import Reader
from credjournal.model.errors import JournalError
from credjournal.storage.errors import system_errors
from credjournal.storage.paths import local_folder, write_whole


def keep_calendar(journal: Reader, path: str | PathLike[str] | None) -> None:
    """Keep an .ics file of due dates up to date. None stops that. The file kept before is removed: it holds titles."""
    before, target = kept_calendar(journal), None if path is None else Path(path).expanduser().absolute()
    if target:
        if target.suffix.lower() != ".ics":
            raise JournalError("A calendar file's name ends in .ics.", "path")
        _write_calendar(journal, target)
    with system_errors(_record(journal)):
        if target is None:
            _record(journal).unlink(missing_ok=True)
        if before and before != target:
            before.unlink(missing_ok=True)


def kept_calendar(journal: Reader) -> Path | None:
    return Path(path) if (path := _read(journal)[1]) else None


def has_upkeep(journal: Reader) -> bool:
    return syncing.is_syncing(journal) or _record(journal).exists()


def refresh_calendar(journal: Reader) -> None:
    token, path = _read(journal)
    if path and (token != journal.stamp().token.hex() or not Path(path).exists()):
        _write_calendar(journal, Path(path))


def keep_up(journal: Reader) -> list[str]:
    """Exchange and refresh the calendar, as far as those are set up. Gives what went wrong, in place of raising it."""
    troubles = []
    for work in (syncing.sync, refresh_calendar) if syncing.is_syncing(journal) else (refresh_calendar,):
        try:
            work(journal)
        except JournalError as error:
            troubles.append(str(error))
    return troubles


def _write_calendar(journal: Reader, path: Path) -> None:
    token = journal.stamp().token.hex()
    export_calendar(journal, path)
    with system_errors(record := _record(journal)):
        record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(record, f"{token}\n{path}".encode(errors="surrogateescape"))


def _read(journal: Reader) -> tuple[str, str]:
    """The state of the journal that the calendar shows, and its path."""
    with system_errors(record := _record(journal)):
        text = record.read_bytes().decode(errors="surrogateescape") if record.exists() else ""
    token, _, path = text.partition("\n")
    return token, path


def _record(journal: Reader) -> Path:
    return local_folder(journal.path) / "calendar"
