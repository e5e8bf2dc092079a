"""Lines from the phone as forecasts. Their ids come from the line, so two computers that read it make one forecast."""

import hashlib
from collections.abc import Sequence
from copy import copy
from datetime import date, datetime
from itertools import count

from msgspec.structs import replace

from credjournal.journal.actions.adding import add_readings
from credjournal.journal.reader import Reader
from credjournal.model.actions import Action
from credjournal.model.entries import Draft
from credjournal.model.errors import JournalError
from credjournal.model.moments import DAY, to_datetime, to_moment
from credjournal.parsing.readings import Needs, Reading
from credjournal.parsing.sentences import read_sentence
from credjournal.replay.revisions import revise
from credjournal.storage import entry_table
from credjournal.sync.inbox import Line


def written_at(journal: Reader, line: Line) -> datetime:
    """A phone's clock may be ahead."""
    return to_datetime(min(line.written, to_moment(journal.clock()))).astimezone()


def save(journal: Reader, lines: Sequence[Line], added: list[int]) -> list[Line]:
    """Save those that need no look, off the undo stack, and give the rest."""
    waiting, drafts = [], {}
    with journal.file.writing():
        for line in lines:
            try:
                new = drafts_for(journal, line, sure_reading(journal, line))
                drafts.update({(draft.proposition, draft.origin): draft for draft in new})
            except JournalError:
                waiting.append(line)
        added += journal.writer.apply(Action("", list(drafts.values()))).ids
    return waiting


def sure_reading(journal: Reader, line: Line) -> Reading:
    """Raises `JournalError` with the reason why it needs a look."""
    when = written_at(journal, line)
    reading = read_sentence(line.text, when, day_first=journal.preferences().day_first).checked(when.date())
    if doubt := next((each for each in reading.doubts if each.needs is not Needs.NOTHING), None):
        raise JournalError(doubt.question)
    return reading


def drafts_for(journal: Reader, line: Line, reading: Reading) -> list[Draft]:
    """None if the journal has the line already."""
    when = written_at(journal, line)
    then = copy(journal)
    then.clock = lambda: when
    if not (uid := _unused_id(journal, line, reading.due)):
        return []
    return [
        replace(draft, proposition=uid, believed=to_moment(when), origin=f"inbox{place}")
        for place, draft in enumerate(add_readings(then, [reading]).drafts)
    ]


def _unused_id(journal: Reader, line: Line, due: date | None) -> str:
    """Carriers rename files and round their times. So a line is known by its words, and its due date or day."""
    for repeat in count():
        uid = "p" + hashlib.sha256(f"{repeat} {due or line.written // DAY} {line.text}".encode()).hexdigest()[:16]
        with journal.file.reading() as db:
            log = entry_table.read(db, entry_table.numbers_of(db, [uid])).get(uid)
        if not log:
            return uid
        now = revise(log)
        is_open = now.definition is not None and not now.binned and now.resolution is None
        # Written again after the first was resolved or deleted, it is a new forecast.
        if is_open or line.written <= max(entry.recorded for entry in log):
            break
    return ""
