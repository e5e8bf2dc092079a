"""Commands for other computers, the phone and a closed window."""

import argparse
import os
import sys
from pathlib import Path

from credjournal.cli.commands import Commands, Output, message, optional_positional
from credjournal.journal import Journal
from credjournal.journal.syncing import Exchanged
from credjournal.model.errors import JournalError
from credjournal.model.moments import moment_text, to_moment
from credjournal.model.names import plural


def register(commands: Commands) -> None:
    sync = commands.add("sync", "exchange entries through a folder; name the folder the first time", _sync)
    optional_positional(sync, "folder", help="the folder to set up or join; asks for the passphrase")
    instead = sync.add_mutually_exclusive_group()
    instead.add_argument("--stop", action="store_true", help="forget the folder and its key")
    instead.add_argument("--status", action="store_true", help="say where and when it last exchanged, and what waits")
    inbox = commands.add("inbox", "list the lines from the phone that need a look, or settle one", _inbox)
    optional_positional(inbox, "number", help="a line's number in the list")
    optional_positional(inbox, "line", help="the line as it should be")
    inbox.add_argument("--discard", action="store_true", help="remove the line without adding it")
    calendar = commands.add("calendar", "keep a calendar file of due dates up to date, or say which is", _calendar)
    optional_positional(calendar, "file", help="an .ics file; it holds titles, unencrypted")
    calendar.add_argument("--stop", action="store_true", help="stop, and remove the file")
    commands.add("capture", "show one small line over whatever is on screen: type, Enter, gone", _capture)
    commands.add("remind", "give one desktop notice of how much is due, if anything is; for a scheduler", _remind)


def _sync(journal: Journal, options: argparse.Namespace) -> Output:
    if options.folder is not None and (options.stop or options.status):
        raise JournalError("Give a folder only to set sync up.")
    if options.stop:
        journal.stop_sync()
        return message("Sync is off. The journal and the folder are as they were.", folder=None)
    if options.status:
        return _report(journal, None)
    if options.folder is None:
        return _report(journal, journal.sync())
    if not options.folder.strip():
        raise JournalError("The folder's name is empty.")
    done = journal.start_sync(options.folder, _passphrase(Path(options.folder).expanduser()))
    inbox = Path(options.folder, "inbox")
    return _report(journal, done, f"Sync is set up. Lines in text files in {inbox} are added, and are not encrypted.")


def _passphrase(folder: Path) -> str:
    from getpass import getpass

    from credjournal.sync.folder import Folder

    if given := os.environ.get("CREDJOURNAL_PASSPHRASE"):
        return given
    if not sys.stdin.isatty():
        raise JournalError("There is no terminal to ask for the passphrase. Put it in CREDJOURNAL_PASSPHRASE.")
    try:
        if Folder(folder).is_in_use():
            return getpass("The folder's passphrase: ")
        if (chosen := getpass("Choose a passphrase: ")) != getpass("Once more: "):
            raise JournalError("The two passphrases differ.")
    except EOFError:
        raise JournalError("No passphrase was given.") from None
    except OSError as error:
        raise JournalError(f"Can't use {folder}: {error.strerror}.") from error
    return chosen


def _report(journal: Journal, done: Exchanged | None, *first: str) -> Output:
    from credjournal.explain.syncing import exchanged_text, unread_texts

    if (status := journal.sync_status()) is None:
        return message("Sync is not set up for this journal.", folder=None)
    last = moment_text(to_moment(status.last_exchange)) if status.last_exchange else "never"
    said = exchanged_text(done.received, done.sent, len(done.added)) if done else f"{status.folder}, last synced {last}"
    lines = [*first, said, *(f"{note.id:>4}  {note.text}" for note in status.notes)]
    lines += [f"Needs a look: “{each.line.text}”. See “credjournal inbox”." for each in status.waiting]
    data: dict[str, object] = {
        "folder": str(status.folder),
        "last_exchange": status.last_exchange,
        "notes": [note._asdict() for note in status.notes],
        "waiting": [each.line.text for each in status.waiting],
    }
    if done:
        journal.dismiss_sync_notes()
        data |= done._asdict() | {"unread": [each.name for each in done.unread]}
    return Output(lambda: lines, lambda: data, unread_texts(done.unread) if done else ())


def _inbox(journal: Journal, options: argparse.Namespace) -> Output:
    status = journal.sync_status()
    waiting = {str(number): each for number, each in enumerate(status.waiting if status else (), 1)}
    if options.number is None:
        lines = [f"{number:>4}  {each.line.text}\n      {each.why}" for number, each in waiting.items()]
        data = [{"line": each.line.text, "why": each.why} for each in waiting.values()]
        return Output(lambda: lines or ["No line needs a look."], lambda: data)
    if options.number not in waiting:
        raise JournalError(f"There is no line {options.number}. See “credjournal inbox”.")
    if options.discard == bool(options.line):
        raise JournalError("Give the line as it should be, or --discard.")
    ids = list(journal.settle_line(waiting[options.number].line, options.line or None).ids)
    return message(f"Added as {ids[0]}." if ids else "Removed from the inbox.", ids=ids)


def _calendar(journal: Journal, options: argparse.Namespace) -> Output:
    if options.stop or options.file is not None:
        journal.keep_calendar(None if options.stop else options.file)
    kept = journal.kept_calendar()
    return message(f"{kept} is kept up to date." if kept else "No calendar file is kept.", file=kept and str(kept))


def _capture(journal: Journal, _: argparse.Namespace) -> Output:
    """Only with unusual arguments: `__main__` takes a short cut past the commands."""
    from credjournal.desktop import handover

    if not handover.ask(journal.path, "capture"):
        from credjournal.gui import capture

        capture.run(str(journal.path))
    return Output(list, dict)


def _remind(journal: Journal, _: argparse.Namespace) -> Output:
    """It names no titles: notifications show on lock screens, and schedulers mail what is printed."""
    troubles, count = journal.keep_up(), len(journal.due())
    text = f"{plural(count, 'forecast is', 'forecasts are')} due."
    is_shown = bool(count) and _notify(text)
    if count and not is_shown:
        troubles.append("No desktop notification could be shown. On Linux, that needs notify-send and a desktop.")
    return Output(lambda: [text] if count else [], lambda: {"due": count, "shown": is_shown}, troubles)


def _notify(text: str) -> bool:
    if sys.platform == "win32":
        from credjournal.gui.tray import notify_and_end as notify
    else:
        from credjournal.desktop.notifying import notify
    return notify(text)
