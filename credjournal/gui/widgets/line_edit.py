"""A text field that completes names, and leaves the journal's shortcuts to the window."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from credjournal.gui import theme

# On X11 these would otherwise edit the line.
_WINDOW_KEYS = (Qt.Key.Key_U, Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_D)
_TERM_STARTS = ("#", "is:", "has:", "peer:", "repeat:")


def is_for_the_window(event: QEvent, field: QLineEdit | QPlainTextEdit) -> bool:
    """Whether a text field is being offered one of the window's shortcuts. Undo is one while the field is empty."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
        return not (field.text() if isinstance(field, QLineEdit) else field.toPlainText())
    return event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _WINDOW_KEYS


def completion_of(typed: str, words: Iterable[str]) -> str:
    """The first word that starts so, unless it is already a whole word."""
    matches = [word for word in words if word.casefold().startswith(typed.casefold())]
    return matches[0] if matches and typed.casefold() not in map(str.casefold, matches) else ""


class LineEdit(QLineEdit):
    """A completion shows in grey and waits for Tab or →, so Enter always saves exactly what was typed."""

    went_down = Signal()

    def __init__(self, name: str, placeholder: str = "", text: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(2**24)
        self.setText(text)
        self._typed = self.completion = ""

    def complete_from(self, words: Callable[[], Iterable[str]], *, last_word: bool = False) -> None:
        """Complete the whole text, or else its last word once that starts like a tag or a filter."""

        def offer(text: str) -> None:
            typed = text.rpartition(" ")[2] if last_word else text
            is_wanted = typed.casefold().startswith(_TERM_STARTS) if last_word else bool(typed)
            self.offer(typed, completion_of(typed, words()) if is_wanted else "")

        self.textChanged.connect(offer)

    def offer(self, typed: str, completion: str) -> None:
        """In place of the end of the text."""
        self._typed, self.completion = typed, completion

    def event(self, event: QEvent) -> bool:
        if is_for_the_window(event, self):
            event.ignore()
            return False
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._is_offering():
            if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Right):
                self.setText(self.text().removesuffix(self._typed) + self.completion)
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.completion = ""
                self.update()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.went_down.emit()
        super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_offering():
            after_cursor = self.rect().adjusted(self.cursorRect().center().x() + 1, 0, -self.textMargins().right(), 0)
            with QPainter(self) as painter:
                painter.setPen(theme.current().colour("muted"))
                painter.drawText(
                    after_cursor, Qt.AlignmentFlag.AlignVCenter, self.completion[len(self._typed) :] + "  ⇥"
                )

    def _is_offering(self) -> bool:
        # Qt counts positions in UTF-16.
        is_at_end = self.cursorPosition() == len(self.text().encode("utf-16-le")) // 2
        return bool(self.completion) and self.hasFocus() and is_at_end
