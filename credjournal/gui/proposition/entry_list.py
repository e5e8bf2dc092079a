"""A proposition's log, newest first."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QContextMenuEvent, QFont, QKeyEvent, QPainter, Qt

from credjournal.explain.entries import change_text, describe, when_text
from credjournal.gui.widgets.virtual_list import RIGHT, VirtualList, draw_text
from credjournal.model.propositions import Proposition, Status, Step

_NO_LONGER_COUNTS = (Status.STRUCK, Status.AMENDED, Status.UNDONE, Status.REPLACED, Status.REPEATED)


class EntryList(VirtualList):
    wants_menu = Signal(object, object)
    """The step, and where on the screen."""

    def __init__(self) -> None:
        super().__init__("Log", lines=2.75)
        self.setMinimumHeight(self.verticalHeader().defaultSectionSize() * 2)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self._of: Proposition | None = None
        self._steps: Sequence[Step] = ()
        self.doubleClicked.connect(self._offer_menu)

    def show_proposition(self, of: Proposition) -> None:
        self._of = of
        # Most logs have nothing set aside to show, and a long one is slow to sort.
        has_asides = any(step.inputs.shown for step in of.asides)
        self._steps = ([step for step in of.log if step.inputs.shown] if has_asides else of.steps)[::-1]
        self.set_length(len(self._steps))
        self.select_row(None)
        self.scrollToTop()

    def sizeHint(self) -> QSize:
        """The page scrolls only when even this does not fit."""
        return QSize(0, self.minimumHeight())

    def current_step(self) -> Step | None:
        rows = self.selected_rows()
        return self._steps[rows[0]] if len(rows) == 1 else None

    def show_track_row(self, row: int) -> None:
        """Select the entry behind a point of a chart."""
        tracked = self._of.tracked if self._of else []
        if row < len(tracked):
            self.select_row(next(index for index, step in enumerate(self._steps) if step is tracked[row]))
            self.setFocus()

    def row_content(self, row: int) -> Hashable:
        step = self._steps[row]
        return (
            self._describe(step),
            step.entry.believed,
            step.note,
            step.before,
            step.credence,
            step.status,
            step.problem,
        )

    def row_text(self, row: int) -> str:
        step = self._steps[row]
        return "\n".join(filter(None, [self._describe(step), change_text(step), _details(step)]))

    def cells(self, rows: list[int]) -> list[list[str]]:
        steps = [self._steps[row] for row in rows]
        return [[self._describe(step), change_text(step), _details(step)] for step in steps]

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        step, half = self._steps[row], box.height() // 2
        upper, lower = box.adjusted(0, 3, 0, -half), box.adjusted(0, half, 0, -4)
        painter.setFont(self.bold_font)
        room = upper.adjusted(upper.width() // 2, 0, 0, 0)
        width = draw_text(painter, room, change_text(step), "muted" if step.status else "text", RIGHT)
        font = QFont(self.font())
        font.setStrikeOut(step.status in _NO_LONGER_COUNTS)
        painter.setFont(font)
        draw_text(
            painter, upper.adjusted(0, 0, -width - 10, 0), self._describe(step), "muted" if step.status else "text"
        )
        painter.setFont(self.small_font)
        draw_text(painter, lower, _details(step), "bad" if step.problem else "muted")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._offer_menu()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if step := self.current_step():
            self.wants_menu.emit(step, event.globalPos())

    def _describe(self, step: Step) -> str:
        assert self._of
        return describe(step, self._of)

    def _offer_menu(self) -> None:
        if step := self.current_step():
            self.wants_menu.emit(step, self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center()))


def _details(step: Step) -> str:
    return "  ·  ".join(filter(None, [when_text(step), step.status, step.problem, step.note]))
