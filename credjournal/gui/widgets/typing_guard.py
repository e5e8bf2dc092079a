"""Keeps text that is typed at a button, a tick box or a closed drop-down from changing it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QWidget

_COMMAND_MODIFIERS = (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier)
_PART_OF_TYPING = (Qt.Key.Key_Shift, Qt.Key.Key_CapsLock, Qt.Key.Key_AltGr, Qt.Key.Key_Backspace)


def typed_text(event: QKeyEvent) -> str:
    """Empty for a key that is a command."""
    return event.text() if event.text().isprintable() and event.modifiers() not in _COMMAND_MODIFIERS else ""


class TypingGuard(QObject):
    """Letters pass on to the control's parent, and so does a space that follows them. A space alone still presses."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._is_typing = False
        # A filter on the application would take every event through Python.
        app.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or event.key() in _PART_OF_TYPING:
            return False
        text = typed_text(event)
        self._is_typing = self._is_typing if text == " " else bool(text)
        if self._is_typing:
            event.ignore()
        return self._is_typing

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        self._is_typing = False
        if isinstance(focused, QAbstractButton) or (isinstance(focused, QComboBox) and not focused.isEditable()):
            focused.installEventFilter(self)
