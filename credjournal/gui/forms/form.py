"""What every form does: preview as the person types, save on Enter, leave on Escape, and keep the text on an error."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
    QWidget,
)

from credjournal.explain.previews import before_and_after, spread_text
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, column, label, restyle, row, show_text
from credjournal.gui.widgets.line_edit import LineEdit
from credjournal.model.errors import JournalError
from credjournal.model.names import plural
from credjournal.model.propositions import Proposition

_CONTROLS = (LineEdit, QPlainTextEdit, QComboBox, QTabBar, QAbstractButton)


class Form(QFrame):
    """Subclasses lay out their fields, and say in `act` what saving does."""

    closed = Signal()

    def __init__(self, session: Session, heading: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(heading)
        self.session, self.journal = session, session.journal
        self.fields: dict[str, QWidget] = {}
        self._errors: dict[str, QLabel] = {}
        self._unplaced: list[str] = []
        self._holders: list[QWidget] = []
        self.error = label(role="error", wrap=True)
        self.result, self.explanation = label(role="result", wrap=True), label(role="small", wrap=True)
        self.save_button = button("Save", self.save, "primary")
        self._body = column(spacing=6)
        self._cancel = button("Cancel", self.closed.emit)
        ending = row(self.result, self._cancel, self.save_button)
        ending.setStretch(0, 1)
        self._ending = column(self.error, self.explanation, ending, spacing=6)
        self.setLayout(column(label(heading, "strong", wrap=True), self._body, self._ending, margins=(14, 10, 14, 10)))

    def act(self) -> object:
        raise NotImplementedError

    def saved_message(self, outcome: Any) -> str:
        return "Saved"

    def focus(self, outcome: Any) -> int | None:
        """The proposition to bring into view after saving."""
        return None

    def show_preview(self) -> None:
        """Fill in `result` and `explanation`, or raise JournalError while the input is incomplete."""

    def start(self) -> None:
        """Called once the form is in the window."""
        self.preview()
        first = next(field for field in self.fields.values() if field.isVisibleTo(self))
        first.setFocus()
        if isinstance(first, LineEdit):
            first.selectAll()

    def field(self, key: str, caption: str, widget: QWidget) -> QLayout:
        """`key` is the name that a JournalError gives to this input."""
        self.fields[key] = widget
        self._unplaced.append(key)
        for kind, signal in ((LineEdit, "textChanged"), (QComboBox, "currentIndexChanged"), (QCheckBox, "toggled")):
            if isinstance(widget, kind):
                getattr(widget, signal).connect(self.preview)
        return column(label(caption, "small", wrap=True), widget, spacing=2) if caption else column(widget)

    def line(self, key: str, caption: str, placeholder: str = "", text: str = "") -> QLayout:
        return self.field(
            key, caption, LineEdit(caption, f"e.g. {placeholder}" if placeholder[:1].isdigit() else placeholder, text)
        )

    def text(self, key: str) -> str:
        field = self.fields[key]
        assert isinstance(field, LineEdit)
        return field.text().strip()

    def set_text(self, key: str, text: str) -> None:
        field = self.fields[key]
        assert isinstance(field, LineEdit)
        field.setText(text)

    def add_row(self, *parts: QWidget | QLayout, shares: tuple[int, ...] = ()) -> QWidget:
        """A row of fields, with a line under it for their errors."""
        across = row(*parts)
        for index, part in enumerate(parts):
            across.setStretch(index, shares[index] if shares else 1)
            across.setAlignment(part, Qt.AlignmentFlag.AlignBottom)
        error = label(role="error", wrap=True)
        error.hide()
        self._errors |= dict.fromkeys(self._unplaced, error)
        self._unplaced = []
        holder = QWidget()
        holder.setLayout(column(across, error, spacing=3))
        self._body.addWidget(holder)
        self._holders.append(holder)
        return holder

    def preview(self) -> None:
        self._clear_errors()
        try:
            self.show_preview()
        except JournalError as error:
            field = self.fields.get(error.field)
            self.show_no_preview("" if isinstance(field, LineEdit) and not field.text() else str(error))

    def show_no_preview(self, reason: str) -> None:
        self.result.setText("")
        show_text(self.explanation, reason)

    def save(self) -> None:
        try:
            self.session.perform(self.act, self.saved_message, self.focus)
        except JournalError as error:
            self._show_error(error)
        else:
            self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif isinstance(focused, QPushButton) and not focused.isCheckable():
            focused.click()
        else:
            self.save()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round the form in reading order, whichever of its parts are there now."""
        if not self.isVisible():  # Qt also asks while the form is closing.
            return False
        stops = [each for each in self._controls() if each.isVisible() and each.isEnabled()]
        focused = self.focusWidget()
        at = stops.index(focused) if focused in stops else -1 if forward else 0
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        stops[(at + (1 if forward else -1)) % len(stops)].setFocus(reason)
        return True

    def _controls(self) -> list[QWidget]:
        in_rows = [each for holder in self._holders for each in holder.findChildren(QWidget)]
        ending = [each for each in self.findChildren(QCheckBox) if each.parent() is self]
        return [each for each in (*in_rows, *ending, self.save_button, self._cancel) if isinstance(each, _CONTROLS)]

    def _show_error(self, error: JournalError) -> None:
        field = self.fields.get(error.field)
        if field is None or not field.isVisibleTo(self):
            show_text(self.error, str(error))
        else:
            show_text(self._errors[error.field], str(error))
            restyle(field, "invalid", True)
            field.setFocus()
        show_text(self.explanation, "")

    def _clear_errors(self) -> None:
        for error in (self.error, *self._errors.values()):
            show_text(error, "")
        for field in self.fields.values():
            if field.property("invalid"):
                restyle(field, "invalid", False)


class UpdateForm(Form):
    """A form whose action moves one proposition's credence, and perhaps its neighbours'."""

    def __init__(self, session: Session, heading: str, on: Proposition) -> None:
        super().__init__(session, heading)
        self.on = on
        self.spread = QCheckBox()
        self.spread.setAccessibleName("Spread the change along links")
        self.spread.setChecked(True)
        self.spread.toggled.connect(self.preview)
        self.moves, self.warnings = label(role="small", wrap=True), label(role="warning", wrap=True)
        self._ending.insertLayout(2, column(self.warnings, self.spread, self.moves, spacing=2))
        self.can_decline_spread = True

    def explain(self, after: Proposition) -> str:
        return ""

    def result_text(self, after: Proposition) -> str:
        return before_and_after(self.on.credence, after.credence)

    def saved_message(self, outcome: Proposition) -> str:
        return f"Saved: {before_and_after(self.on.credence, outcome.credence)}"

    def add_note_and_time(self, when: str = "When") -> None:
        self.add_row(self.line("note", "Note", "Why?"), self.line("at", when, "now"), shares=(5, 2))

    def common_options(self) -> dict[str, Any]:
        return {"note": self.text("note"), "at": self.text("at") or None, "spread": self.spread.isChecked()}

    def show_preview(self) -> None:
        after, moves, warnings = self.journal.preview(self.act)
        self.result.setText(self.result_text(after))
        show_text(self.explanation, self.explain(after))
        self._show_spread(len(moves))
        show_text(self.moves, spread_text(moves))
        show_text(self.warnings, " ".join(warnings))

    def show_no_preview(self, reason: str) -> None:
        super().show_no_preview(reason)
        self._show_spread(0)
        show_text(self.moves, "")
        show_text(self.warnings, "")

    def _show_spread(self, count: int) -> None:
        self.spread.setText(f"Spread to {plural(count, 'linked proposition')}" if count else "Spread along links")
        self.spread.setVisible(self.can_decline_spread and self.on.is_linked)
