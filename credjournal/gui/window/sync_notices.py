"""What sync has to say: a word in the status line, and at the top of Today what needs the person."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QPushButton

from credjournal.gui.session import Session
from credjournal.gui.upkeep import Standing
from credjournal.gui.widgets.basic import Refillable, button, column, frame, label, restyle, row, set_tooltip
from credjournal.journal.syncing import Waiting
from credjournal.model.errors import JournalError
from credjournal.model.moments import day_text
from credjournal.model.names import plural, short

_MOST_SHOWN = 2


class SyncNotices(Refillable):
    opened = Signal(int)
    today_wanted = Signal()
    settings_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._is_wanted = False
        self._shown: object = None
        self.indicator = button("", self._follow_indicator, "link")
        self.indicator.setAccessibleName("Sync")
        self.indicator.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.indicator.hide()
        self.hide()
        session.upkeep.updated.connect(self._refresh)

    def set_wanted(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self.setVisible(is_wanted and bool(self._session.upkeep.standing.to_look_at))

    def _refresh(self) -> None:
        standing = self._session.upkeep.standing
        self.indicator.setVisible(standing != Standing())
        self.indicator.setText(self._summary(standing))
        set_tooltip(self.indicator, "\n".join(standing.troubles) or (standing.sync and str(standing.sync.folder)) or "")
        restyle(self.indicator, "tone", "bad" if standing.troubles else "" if standing.to_look_at else "quiet")
        # The time of the last exchange changes every few seconds, and must not take a button from under the pointer.
        if (shown := (standing.troubles, standing.sync and standing.sync[2:])) != self._shown:
            self._shown = shown
            self.refill(self._rows(standing))
        self.set_wanted(self._is_wanted)

    def _summary(self, standing: Standing) -> str:
        last = standing.sync.last_exchange.astimezone() if standing.sync and standing.sync.last_exchange else None
        today = self._session.journal.today()
        when = last and (f"{last:%H:%M}" if last.date() == today else day_text(last.date(), today))
        if standing.has_failed:
            return f"Not synced since {when}" if when else "Not synced"
        count = standing.to_look_at
        return " · ".join(filter(None, [f"Synced {when}" if when else "", f"{count:,} to look at" if count else ""]))

    def _follow_indicator(self) -> None:
        (self.today_wanted if self._session.upkeep.standing.to_look_at else self.settings_wanted).emit()

    def _rows(self, standing: Standing) -> QLayout:
        waiting, notes = (standing.sync.waiting, standing.sync.notes) if standing.sync else ((), ())
        rows = [_row("fault", text, "") for text in standing.troubles[:_MOST_SHOWN]]
        for each in waiting[:_MOST_SHOWN]:
            look, discard = partial(self._look_at, each), partial(self._change, partial(self._discard, each))
            why = f"From the inbox. {short(each.why, 160)}"
            rows.append(
                _row("note", f"“{short(each.line.text, 140)}”", why, button("Fix…", look), button("Discard", discard))
            )
        for note in notes[:_MOST_SHOWN]:
            dismiss = partial(self._change, partial(self._session.journal.dismiss_sync_notes, [note.id]))
            rows.append(
                _row("note", note.text, "", button("Show", partial(self.opened.emit, note.id)), button("OK", dismiss))
            )
        layout = column(*rows[:_MOST_SHOWN], spacing=6, margins=(12, 10, 12, 10))
        if (more := standing.to_look_at - _MOST_SHOWN) > 0:
            rest = row(label(f"And {more:,} more, after these.", "small"), margins=(12, 0, 0, 0))
            if len(notes) > _MOST_SHOWN:
                dismiss = partial(self._change, self._session.journal.dismiss_sync_notes)
                rest.addWidget(button(f"Dismiss {plural(len(notes), 'note')}", dismiss, "link"))
            rest.addStretch(1)
            layout.addLayout(rest)
        return layout

    def _look_at(self, waiting: Waiting) -> None:
        from credjournal.gui.window.popup_line import look_at

        look_at(self, self._session, waiting)

    def _discard(self, waiting: Waiting) -> None:
        self._session.journal.settle_line(waiting.line, None)
        self._session.status_message.emit(f"Discarded “{waiting.line.text}”", False)

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except JournalError as error:
            self._session.refused.emit(error)
        self._session.upkeep.exchange()


def _row(tone: str, text: str, detail: str, *buttons: QPushButton) -> QFrame:
    words = column(label(text, wrap=True), *([label(detail, "small", wrap=True)] if detail else []), spacing=1)
    parts = row(words, *buttons, margins=(12, 7, 8, 7))
    parts.setStretchFactor(words, 1)
    return frame(parts, f"finding {tone}")
