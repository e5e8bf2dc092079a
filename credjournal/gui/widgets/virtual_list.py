"""A list that costs the same at any length: only the rows on screen are ever asked for."""

from collections.abc import Hashable, Iterator

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPixmap, QStandardItemModel
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from credjournal.gui import theme
from credjournal.gui.widgets.basic import Index, tooltip
from credjournal.gui.widgets.clipboard import copy_rows

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine

_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_MOST_PICTURES = 80


class VirtualList(QTableView):
    """Subclasses paint each row and say it in words. It is a table because a QListView lays out every row."""

    focused = Signal()

    def __init__(self, name: str, lines: float) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * lines))
        self.small_font = theme.scaled(self.font(), theme.SMALL)
        self.bold_font = theme.scaled(self.font(), 1, bold=True)

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        raise NotImplementedError

    def row_content(self, row: int) -> Hashable:
        """Everything that `paint_row` shows."""
        raise NotImplementedError

    def row_text(self, row: int) -> str:
        """For screen readers and the tooltip."""
        raise NotImplementedError

    def cells(self, rows: list[int]) -> list[list[str]]:
        """What copying these rows gives."""
        return [[self.row_text(row)] for row in rows]

    def set_length(self, length: int) -> None:
        if length != self._model.rowCount():
            self._model.beginResetModel()
            self._model.blockSignals(True)
            self._model.setRowCount(length)
            self._model.blockSignals(False)
            self._model.endResetModel()
        self.viewport().update()

    def select_row(self, row: int | None) -> None:
        if row is None:
            self.selectionModel().clear()
            return
        index = self._model.index(row, 0)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(index)

    def select_runs(self, runs: Iterator[tuple[int, int]]) -> None:
        selection = QItemSelection()
        for first, last in runs:
            selection.select(self._model.index(first, 0), self._model.index(last, 0))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        runs = (selection.at(index) for index in range(selection.count()))
        return [row for run in runs for row in range(run.top(), run.bottom() + 1)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            copy_rows(self.cells(sorted(self.selected_rows())))
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.focused.emit()

    def moveCursor(self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """In a table, Home and End stay within the row unless Ctrl is held."""
        if action in (QAbstractItemView.CursorAction.MoveHome, QAbstractItemView.CursorAction.MoveEnd):
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and Qt's search would read every row."""


def draw_text(painter: QPainter, box: QRect, text: str, colour: str, flags: int = LEFT) -> int:
    """Draw one line, shortened to fit, and give its width."""
    painter.setPen(theme.current().colour(colour))
    metrics = painter.fontMetrics()
    fitted = metrics.elidedText(text[:400].replace("\n", " "), Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, flags, fitted)
    return metrics.horizontalAdvance(fitted)


class _Model(QStandardItemModel):
    """Holds no items. Deriving from this class keeps Qt's many calls for the row count out of Python."""

    def __init__(self, view: VirtualList) -> None:
        super().__init__(0, 1, view)
        self._view = view

    def data(self, index: Index, role: int = 0) -> object:
        if role in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.DisplayRole):
            return self._view.row_text(index.row())
        return tooltip(self._view.row_text(index.row())[:600]) if role == Qt.ItemDataRole.ToolTipRole else None


class _Delegate(QStyledItemDelegate):
    """Keeps a picture of each row, since most rows look the same after a save or a scroll."""

    def __init__(self, view: VirtualList) -> None:
        super().__init__(view)
        self._pictures: dict[Hashable, QPixmap] = {}
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, box, state = self._view, option.rect, option.state
        is_selected, has_focus = bool(state & _SELECTED), bool(state & _FOCUSED)
        colours, sharpness = theme.current(), view.devicePixelRatioF()
        key = (view.row_content(index.row()), box.width(), is_selected, has_focus, colours.surface, sharpness)
        if (picture := self._pictures.get(key)) is None:
            if len(self._pictures) > _MOST_PICTURES:
                self._pictures.clear()
            picture = self._pictures[key] = QPixmap(box.size() * sharpness)
            picture.setDevicePixelRatio(sharpness)
            picture.fill(colours.colour(view.property("role") or "surface"))
            with QPainter(picture) as inner:
                inner.setRenderHint(QPainter.RenderHint.Antialiasing)
                inner.setPen(colours.colour("own", 150 if has_focus else 0))
                inner.setBrush(colours.colour("selected", 255 if is_selected else 0))
                if is_selected or has_focus:
                    inner.drawRoundedRect(QRectF(6.5, 1.5, box.width() - 13, box.height() - 3), 6, 6)
                view.paint_row(inner, QRect(16, 0, box.width() - 32, box.height()), index.row())
        painter.drawPixmap(box.topLeft(), picture)
