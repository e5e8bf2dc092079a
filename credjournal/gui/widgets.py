"""Small parts that every view uses. Text given to them is always plain, never markup."""

import html
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QCompleter,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

Index = QModelIndex | QPersistentModelIndex
Part = QWidget | QLayout | int | None
"""In a row or column, a number is a gap and None is a stretch."""


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    if wrap:
        # One long word, such as an address, must not widen the window.
        made.setMinimumWidth(1)
    return made


def say(where: QLabel, text: str) -> None:
    """Show a label only while it has something to say."""
    where.setText(text)
    where.setVisible(bool(text))


def button(text: str, pressed: Callable[[], object] | None = None, role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(without_mnemonics(text))
    made.setProperty("role", role)
    made.setAccessibleName(text)
    made.setAutoDefault(False)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setToolTip(tooltip(tip))
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def choice(name: str, options: Iterable[tuple[object, str]] = ()) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.setMaxVisibleItems(16)
    for value, text in options:
        made.addItem(text, value)
    return made


def tabs(name: str, titles: Iterable[str] = (), role: str = "") -> QTabBar:
    made = QTabBar()
    made.setAccessibleName(name)
    made.setProperty("role", role)
    made.setDrawBase(False)
    made.setExpanding(False)
    made.setUsesScrollButtons(False)
    made.setElideMode(Qt.TextElideMode.ElideRight)
    retitle(made, list(titles))
    return made


def retitle(bar: QTabBar, titles: Sequence[str]) -> None:
    """Change the tabs without a signal, staying on the same title where it is still there."""
    wanted = [without_mnemonics(title) for title in titles]
    if wanted == [bar.tabText(index) for index in range(bar.count())]:
        return
    was = bar.tabText(bar.currentIndex())
    bar.blockSignals(True)
    while bar.count():
        bar.removeTab(0)
    for title in wanted:
        bar.addTab(title)
    bar.setCurrentIndex(wanted.index(was) if was in wanted else 0)
    bar.blockSignals(False)


def row(*parts: Part, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, spacing, margins)
    return layout


def column(*parts: Part, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, spacing, margins)
    return layout


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget, name: str) -> QScrollArea:
    area = QScrollArea()
    area.setAccessibleName(name)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


def tooltip(text: str) -> str:
    """Qt would guess whether a tooltip is markup."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


def tell(parent: QWidget | None, text: str, detail: str = "", *, offer: str = "") -> bool:
    """A message. With an offer, also a button of that name, and whether it was pressed."""
    box = QMessageBox(parent)
    box.setWindowTitle("credjournal")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(filter(None, [text, detail])))
    accept = box.addButton(offer, QMessageBox.ButtonRole.AcceptRole) if offer else None
    box.setDefaultButton(box.addButton("Cancel" if offer else "OK", QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return accept is not None and box.clickedButton() is accept


class Line(QLineEdit):
    """A text field that leaves the journal's shortcuts to the window."""

    went_down = Signal()

    def __init__(self, name: str, placeholder: str = "", text: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(2**24)

    def complete_from(self, words: Callable[[], Iterable[str]], *, last_word: bool = False) -> None:
        self.setCompleter(_Completer(self, words, last_word))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            steps = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            is_ours = event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _WINDOW_KEYS
            if is_ours or (steps and not self.text()):
                event.ignore()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.went_down.emit()
        super().keyPressEvent(event)


# On X11 these would otherwise edit the line.
_WINDOW_KEYS = (Qt.Key.Key_U, Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_D)


class _Completer(QCompleter):
    """Completes the whole text, or its last word once that starts like a tag or a filter."""

    def __init__(self, line: QLineEdit, words: Callable[[], Iterable[str]], last_word: bool) -> None:
        super().__init__(line)
        self._line, self._words, self._last_word = line, words, last_word
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        line.textEdited.connect(self._offer)

    def splitPath(self, path: str) -> list[str]:
        return [self._split(path)[1]]

    def pathFromIndex(self, index: Index) -> str:
        return self._split(self.completionPrefix())[0] + str(index.data())

    def _split(self, text: str) -> tuple[str, str]:
        before, space, word = text.rpartition(" ") if self._last_word else ("", "", text)
        return before + space, word

    def _offer(self, text: str) -> None:
        typed = self._split(text)[1].casefold()
        is_wanted = typed.startswith(("#", "is:", "peer:")) if self._last_word else bool(typed)
        words = self._words() if is_wanted else ()
        self._model.setStringList([w for w in words if w.casefold().startswith(typed) and w.casefold() != typed][:50])
        if popup := self.popup() if is_wanted else None:
            popup.setAccessibleName("Completions")


def _fill(layout: QBoxLayout, parts: Sequence[Part], spacing: int, margins: Sequence[int]) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
