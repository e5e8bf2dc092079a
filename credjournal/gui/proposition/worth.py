"""What a proposition's number has been worth, with one key to recalibrate it."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, label, row, tooltip
from credjournal.journal.actions import updates
from credjournal.model.propositions import OPEN, Proposition

_KEYS = "Ctrl+Shift+K"
_PAUSE_MILLISECONDS = 150
"""A large journal takes a second to read again, which a run of keys should not set off."""


class WorthLine(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._of: Proposition | None = None
        self._series: Sequence[int] = ()
        self._correction = 1.0, 0.0
        self.text = label(role="small", wrap=True)
        self.use = button("Recalibrate", self._recalibrate, "link")
        QShortcut(QKeySequence(_KEYS), self.use).activated.connect(self._recalibrate)
        layout = row(self.text, self.use)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._refresh)
        session.record_ready.connect(self._refresh)
        self.hide()

    def show_proposition(self, of: Proposition | None, series: Sequence[int] = ()) -> None:
        """Until it is worked out the line is blank, and keeps its room so that the page does not jump."""
        is_past_due = of and of.due and of.due < self._session.journal.today()
        self._of = of if of and of.outcome == OPEN and of.credence and not (of.binned or is_past_due) else None
        self._series = series
        if self.isVisible():
            self.setMinimumHeight(self.height())
        self.text.clear()
        self.use.hide()
        if self._of:
            self._timer.start()
        else:
            self.hide()

    def _refresh(self) -> None:
        if self._of is None or (dataset := self._session.record()) is None:
            return
        from credjournal.explain.advice import worth_note

        note = worth_note(dataset, self._of, self._series)
        self.setMinimumHeight(0)
        self.setVisible(note is not None)
        if note:
            keys = QKeySequence(_KEYS).toString(QKeySequence.SequenceFormat.NativeText)
            self._correction = note.slope, note.shift
            self.text.setText(note.sentence)
            self.use.setText(f"Use {note.offer}  ·  {keys}")
            self.use.setToolTip(tooltip(f"Recalibrate to {note.offer}. You can undo it."))
            self.use.setVisible(bool(note.offer))

    def _recalibrate(self) -> None:
        if of := self._of:
            self._session.attempt(lambda journal: updates.correct(journal, of.id, *self._correction), "Recalibrated")
