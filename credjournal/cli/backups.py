"""Commands that back up, check and restore."""

import argparse
from pathlib import Path

from credjournal.cli.commands import Commands, Output, message
from credjournal.explain.files import SYNC_UNDOES_RESTORE, salvaged
from credjournal.journal import Journal
from credjournal.journal.syncing import is_syncing
from credjournal.model.errors import JournalError
from credjournal.model.moments import moment_text, to_moment
from credjournal.storage.backups import Backup


def register(commands: Commands) -> None:
    commands.add("backup", "make a verified backup now", _back_up)
    commands.add("backups", "list the backups, newest first", _list)
    restore = commands.add("restore", "replace the journal with a backup, keeping the file it replaces", _restore)
    restore.add_argument(
        "backup", metavar="BACKUP", help="its number in `backups`, or a file; 1 is the newest sound one"
    )
    commands.add("salvage", "replace a damaged journal with all of it that can still be read", _salvage)
    check = commands.add("check", "read the whole journal, looking for damage", _check)
    check.add_argument("--rebuild", action="store_true", help="also work out every credence again from the log")


def _back_up(journal: Journal, _: argparse.Namespace) -> Output:
    backup = journal.back_up()
    return message(f"Backed up to {backup.path}", **_data(backup))


def _list(journal: Journal, _: argparse.Namespace) -> Output:
    backups = journal.backups()
    lines = [
        f"{number:>4}  {moment_text(to_moment(made)):>17}  {size / 1e6:7.2f} MB  {reason:<14}  {path}"
        for number, (path, made, reason, size) in enumerate(backups, 1)
    ]
    return Output(lambda: lines or ["There are no backups yet."], lambda: list(map(_data, backups)))


def _restore(journal: Journal, options: argparse.Namespace) -> Output:
    numbered = {str(number): backup.path for number, backup in enumerate(journal.backups(), 1)}
    if options.backup.isdecimal() and options.backup not in numbered:
        raise JournalError(f"There is no backup {options.backup}. See “credjournal backups”.")
    path = (
        journal.newest_sound_backup().path
        if options.backup == "1"
        else numbered.get(options.backup, Path(options.backup))
    )
    kept = journal.restore(path)
    newer = " Newer backups are damaged." if options.backup == "1" and path != numbered["1"] else ""
    text = f"Restored {path}.{newer}{_kept(kept)}"
    warnings = [f"{SYNC_UNDOES_RESTORE} “credjournal sync --stop” prevents that."] if is_syncing(journal) else []
    return message(text, restored=str(path), kept=kept and str(kept))._replace(warnings=warnings)


def _check(journal: Journal, options: argparse.Namespace) -> Output:
    journal.check(rebuild=options.rebuild)
    rebuilt = " Every credence was worked out again." if options.rebuild else ""
    return message(f"No damage found.{rebuilt}", sound=True)


def _salvage(journal: Journal, _: argparse.Namespace) -> Output:
    hurt, kept = journal.salvage()
    return message(salvaged(hurt) + _kept(kept), hurt=hurt, kept=kept and str(kept))


def _kept(replaced: Path | None) -> str:
    return f" The file it replaced is kept as {replaced}" if replaced else ""


def _data(backup: Backup) -> dict[str, object]:
    return {**backup._asdict(), "path": str(backup.path)}
