"""The line at the top: type a sentence, see how it is read, press Enter."""

import re
from contextlib import suppress
from datetime import date
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from credjournal.explain.previews import reading_text
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import column, label, restyle, row, show_text
from credjournal.gui.widgets.line_edit import LineEdit
from credjournal.model.errors import JournalError
from credjournal.model.moments import day_text
from credjournal.model.names import plural
from credjournal.parsing.sentences import Reading, read_sentence

_MOST_LINES_SHOWN = 6
_MOST_TAG_LETTERS = 28
_TABLE_OR_OUTCOME = re.compile(r"[\t✓✔✅✗✘❌]|^#+ ", re.MULTILINE)


class EntryLine(QFrame):
    pasted_table = Signal(str)
    """Several lines that are a table or an old record rather than new sentences, for the import dialog."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._dismissed: set[str] = set()
        self.line = LineEdit(
            "New forecast", "What do you believe, and how strongly?  The parcel arrives by Friday 70% #home"
        )
        self.line.setProperty("role", "entry")
        self.line.complete_from(session.tag_terms, last_word=True)
        self.line.textChanged.connect(self._show_reading)
        self.line.textEdited.connect(self._pass_on_table)
        self.line.returnPressed.connect(self._save)
        self.credence, self.due, self.tags = label(role="chip strong"), label(role="chip"), label(role="chip")
        self.hint = label(role="small")
        self.message = label(role="small", wrap=True)
        chips = row(None, self.hint, self.credence, self.due, self.tags, spacing=4, margins=(0, 6, 7, 6))
        self.line.setLayout(chips)
        self._chips = chips
        self.setLayout(column(self.line, self.message, spacing=4))
        self._show_reading()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape dismisses the due date, then the tags, and then brings both back."""
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
            return
        shown = next((name for name, chip in (("due", self.due), ("tags", self.tags)) if chip.text()), None)
        self._dismissed = self._dismissed | {shown} if shown else set()
        self._show_reading()

    def _lines(self) -> list[str]:
        return [line for line in self.line.text().splitlines() if line.strip()]

    def _readings(self) -> list[Reading]:
        today, dismissed = self._session.journal.today(), self._dismissed
        return [
            read_sentence(line, today, find_due="due" not in dismissed, find_tags="tags" not in dismissed)
            for line in self._lines()
        ]

    def _show_reading(self) -> None:
        today = self._session.journal.today()
        if not self.line.text():
            self._dismissed.clear()
        try:
            readings = self._readings()
        except JournalError:
            readings = []
        only = readings[0] if len(readings) == 1 else Reading("", "", (), None)
        tags = " ".join(f"#{tag}" for tag in only.tags)
        show_text(self.credence, plural(len(readings), "forecast") if len(readings) > 1 else reading_text(only, today))
        show_text(self.due, _due_text(only, today))
        show_text(self.tags, tags if len(tags) <= _MOST_TAG_LETTERS else plural(len(only.tags), "tag"))
        show_text(self.hint, "Esc: no date" if only.due else "")
        lines = [
            "  ·  ".join(filter(None, [reading_text(each, today) or "No credence", each.title, _due_text(each, today)]))
            for each in readings[:_MOST_LINES_SHOWN]
        ]
        more = [f"and {len(readings) - len(lines):,} more"] * (len(readings) > len(lines))
        self._say("\n".join(lines + more) if len(readings) > 1 else "", "small")
        self.line.setTextMargins(0, 0, self._chips.sizeHint().width(), 0)

    def _fault(self, reading: Reading) -> str:
        try:
            reading.checked(self._session.journal.today())
        except JournalError as error:
            return str(error)
        return ""

    def _pass_on_table(self, text: str) -> None:
        if len(self._lines()) < 2:
            return
        with suppress(JournalError):
            faults = [self._fault(reading) for reading in self._readings()]
            if _TABLE_OR_OUTCOME.search(text) or 2 * sum(map(bool, faults)) > len(faults):
                self.pasted_table.emit(text)

    def _save(self) -> None:
        """Lines that can't be read stay behind, to be put right."""
        try:
            read = [(line, each, self._fault(each)) for line, each in zip(self._lines(), self._readings(), strict=True)]
            if good := [reading for _, reading, fault in read if not fault]:
                adding = partial(self._session.journal.add_readings, good)
                self._session.perform(adding, f"Added {plural(len(good), 'forecast')}", focus=lambda ids: ids[-1])
                self.line.setText("\n".join(line for line, _, fault in read if fault))
            if fault := next((fault for _, _, fault in read if fault), ""):
                self._say(fault, "error")
        except JournalError as error:
            self._say(str(error), "error")

    def _say(self, text: str, role: str) -> None:
        restyle(self.message, "role", role)
        restyle(self.line, "invalid", role == "error")
        show_text(self.message, text)


def _due_text(reading: Reading, today: date) -> str:
    return f"due {day_text(reading.due, today)}" if reading.due else ""
