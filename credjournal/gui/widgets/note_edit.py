"""A text field that grows with its text."""

import math

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from credjournal.gui.widgets.line_edit import is_for_the_window

_MOST_LINES = 40


class NoteEdit(QPlainTextEdit):
    """Enter is left to whatever saves it, and Shift+Enter starts a new line. In a list of lines, Enter does too."""

    def __init__(self, name: str, placeholder: str = "", text: str = "", *, lines: int = 1) -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self._least_lines = lines
        self.textChanged.connect(self._grow)
        self._grow()

    def event(self, event: QEvent) -> bool:
        if is_for_the_window(event, self):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        modifiers = event.modifiers()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif modifiers & Qt.KeyboardModifier.ShiftModifier or (
            self._least_lines > 1 and not modifiers & Qt.KeyboardModifier.ControlModifier
        ):
            self.insertPlainText("\n")
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._grow()

    def _grow(self) -> None:
        line, block, height = self.fontMetrics().lineSpacing(), self.document().firstBlock(), 0.0
        while block.isValid() and height < line * _MOST_LINES:
            height += self.blockBoundingRect(block).height()
            block = block.next()
        is_full, margins = height >= line * _MOST_LINES, self.contentsMargins()
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if is_full else policy.ScrollBarAlwaysOff)
        edge = self.document().documentMargin()
        height = min(max(height, line * self._least_lines + edge), line * _MOST_LINES)
        self.setFixedHeight(math.ceil(height + edge) + margins.top() + margins.bottom() + 1)
