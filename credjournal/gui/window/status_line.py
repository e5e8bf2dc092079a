"""The line at the bottom that says what just happened."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from credjournal.gui.widgets.basic import button, label, row
from credjournal.gui.widgets.keys import native_keys
from credjournal.gui.widgets.spoken import speak

_SHOWN_MILLISECONDS = 12_000
_BETWEEN_KEYS = "  ·  "


class StatusLine(QFrame):
    replaced = Signal()
    """What it said is gone, and with it any offer to undo."""

    def __init__(self, undo: Callable[[], None], indicator: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "footer")
        self.text = label(role="small")
        self.text.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.text.setMinimumWidth(1)
        self._undo = button("Undo", undo, "link")
        self._undo.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._hint = _Hint()
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MILLISECONDS)
        self._timer.timeout.connect(lambda: self.show_message("", can_undo=False))
        self.setLayout(row(self.text, self._undo, None, self._hint, indicator, margins=(16, 0, 16, 0)))
        self.setFixedHeight(self.fontMetrics().height() + 12)
        self._undo.hide()

    def offer_keys(self, hint: str) -> None:
        self._hint.setText(native_keys(hint))

    def show_message(self, text: str, can_undo: bool) -> None:
        self.text.setText(self.text.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 110))
        speak(self, text)
        self.replaced.emit()
        self._undo.setVisible(can_undo)
        self._hint.setVisible(not text)
        if text:
            self._timer.start()


class _Hint(QLabel):
    """Where room is short it leaves keys out, but not the last, which leads to the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "small")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setMinimumWidth(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        *keys, last = self.text().split(_BETWEEN_KEYS)
        choices = (_BETWEEN_KEYS.join([*keys[:count], last]) for count in range(len(keys), -1, -1))
        text = next((each for each in choices if self.fontMetrics().horizontalAdvance(each) <= self.width()), "")
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
