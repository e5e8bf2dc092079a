"""Rows of propositions: title, credence, a sparkline, and the due date or outcome."""

from collections.abc import Hashable
from datetime import date
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView

from credjournal.explain.entries import headline, outcome_text
from credjournal.gui import theme
from credjournal.gui.session import Session
from credjournal.gui.widgets.virtual_list import RIGHT, VirtualList, draw_text
from credjournal.model.errors import FileError
from credjournal.model.moments import days_until_text
from credjournal.model.propositions import OPEN, Summary
from credjournal.storage.search_index import Ids

DELETE_KEY = "Delete"

_FETCHED_TOGETHER = 24
_MOST_KEPT = 600
_SPARK_WIDTH = 44


class _Shown(NamedTuple):
    summary: Summary
    sparkline: tuple[float, ...]


class PropositionList(VirtualList):
    letter_pressed = Signal(str)
    wants_menu = Signal(QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__("Propositions", lines=3.1)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._session, self._journal = session, session.journal
        self._today = self._journal.today()
        self.ids: Ids = np.zeros(0, np.int64)
        self.hides_numbers = False
        self._shown: dict[int, _Shown | None] = {}

    def show_ids(self, ids: Ids) -> None:
        self.ids, self._today = ids, self._journal.today()
        self._shown.clear()
        self.set_length(len(ids))

    def selected_ids(self) -> list[int]:
        return list(self.ids[self.selected_rows()].tolist())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_command = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        deletes = event.key() == Qt.Key.Key_Delete or (event.key() == Qt.Key.Key_Backspace and is_command)
        if not deletes and (is_command or not event.text().isalpha()):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.letter_pressed.emit(DELETE_KEY if deletes else event.text().upper())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.wants_menu.emit(event.globalPos())

    def row_content(self, row: int) -> Hashable:
        return self._row(row), self._today, self.hides_numbers

    def row_text(self, row: int) -> str:
        if (shown := self._row(row)) is None:
            return ""
        parts = [shown.summary.title, "" if self.hides_numbers else headline(shown.summary)]
        return ", ".join(filter(None, [*parts, _state(shown.summary, self._today)[0]]))

    def cells(self, rows: list[int]) -> list[list[str]]:
        return [
            [each.title, "" if self.hides_numbers else headline(each), _state(each, self._today)[0]]
            for each in self._journal.summaries(self.ids[rows].tolist())
        ]

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        if (shown := self._row(row)) is None:
            return
        summary, half = shown.summary, box.height() // 2
        upper, lower = box.adjusted(0, 5, 0, -half), box.adjusted(0, half, 0, -6)
        width = 0
        if not self.hides_numbers and summary.credence:
            painter.setFont(self.bold_font)
            number = headline(summary).partition(" ")[0]
            width = draw_text(painter, upper, number, "text" if summary.outcome == OPEN else "muted", RIGHT)
            _paint_sparkline(painter, lower, shown.sparkline, "own" if summary.outcome == OPEN else "muted")
        painter.setFont(self.font())
        draw_text(painter, upper.adjusted(0, 0, -width - 10, 0), summary.title, "text")
        painter.setFont(self.small_font)
        lower.setRight(lower.right() - _SPARK_WIDTH - 10)
        state, colour = _state(summary, self._today)
        if state:
            lower.setLeft(lower.left() + draw_text(painter, lower, state, colour) + 10)
        details = [f"#{tag}" for tag in summary.tags]
        if summary.credence and not summary.is_yes_no and summary.outcome == OPEN and not self.hides_numbers:
            details.insert(0, headline(summary).partition(" ")[2])
        draw_text(painter, lower, "  ".join(details), "muted")

    def _row(self, row: int) -> _Shown | None:
        """None for one that can't be read now, or that another program has just taken away."""
        number = int(self.ids[row])
        if number not in self._shown:
            if len(self._shown) > _MOST_KEPT:
                self._shown.clear()
            nearby = self.ids[max(row - 4, 0) : row + _FETCHED_TOGETHER].tolist()
            try:
                lines, summaries = self._journal.sparklines(nearby), self._journal.summaries(nearby)
            except FileError as error:
                self._session.could_not_read(error)
                lines, summaries = {}, []
            self._shown |= dict.fromkeys(nearby)
            self._shown |= {each.id: _Shown(each, tuple(lines.get(each.id, ()))) for each in summaries}
        return self._shown.get(number)


def _state(of: Summary, today: date) -> tuple[str, str]:
    """The outcome or the due date, and its colour."""
    if of.outcome != OPEN:
        return outcome_text(of, of.outcome), "muted"
    if of.due is None:
        return "", "muted"
    when = days_until_text(of.due, today)
    return (f"due in {when}", "muted") if of.due > today else (f"due {when}", "bad")


def _paint_sparkline(painter: QPainter, box: QRect, line: tuple[float, ...], colour: str) -> None:
    """On the full scale from 0 to 100%, so that a small move looks small."""
    if len(line) < 2:
        return
    left, step = box.right() - _SPARK_WIDTH - 1, _SPARK_WIDTH / (len(line) - 1)
    points = [QPointF(left + index * step, box.bottom() + 1 - share * box.height()) for index, share in enumerate(line)]
    ink = theme.current().colour(colour)
    painter.setPen(QPen(ink, 1))
    painter.drawPolyline(points)
    painter.setBrush(ink)
    painter.drawEllipse(points[-1], 1.5, 1.5)
