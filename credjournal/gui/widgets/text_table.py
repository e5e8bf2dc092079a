"""A read-only table of text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QTableView

from credjournal.gui.widgets.basic import Index, tooltip
from credjournal.gui.widgets.clipboard import copy_rows

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROWS_MEASURED, _WIDEST, _LEAST_STRETCHED = 40, 260, 220


class TextTable(QTableView):
    def __init__(self, name: str, *, are_numbers: bool = False, model: "type[TextModel] | None" = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "table")
        self._model = (model or TextModel)(self, are_numbers)
        self.setModel(self._model)
        self._stretched = 0, 0
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setFixedHeight(self.fontMetrics().height() + 12)

    def show_rows(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], *, most_in_view: int = 0, stretched: int = 0
    ) -> None:
        self._model.header, self._model.rows = header, rows
        self._model.clear()
        self._model.setColumnCount(len(header))
        self._model.setRowCount(len(rows))
        metrics = self.fontMetrics()
        for index, title in enumerate(header):
            texts = [title, *(each[index][:80] for each in rows[:_ROWS_MEASURED])]
            self.setColumnWidth(index, min(max(map(metrics.horizontalAdvance, texts)) + 24, _WIDEST))
        self._stretched = stretched, self.columnWidth(stretched)
        self._stretch()
        if most_in_view:
            self.setFixedHeight((min(len(rows), most_in_view) + 1) * self.verticalHeader().defaultSectionSize() + 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            rows = sorted(index.row() for index in self.selectionModel().selectedRows())
            copy_rows(self._model.rows[row] for row in rows)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters would move the selection, which in Restore is the choice of a backup."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._stretch()

    def lead_to(self, opened: Callable[[int], object]) -> None:
        """Call this with a row when it is clicked, or on Enter."""
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: opened(index.row()))

    def _stretch(self) -> None:
        """One column takes the spare room. Unlike Qt's stretching, this never squeezes it away."""
        index, least = self._stretched
        others = self.horizontalHeader().length() - self.columnWidth(index)
        self.setColumnWidth(index, max(self.viewport().width() - others, min(least, _LEAST_STRETCHED)))


class TextModel(QStandardItemModel):
    def __init__(self, view: TextTable, are_numbers: bool) -> None:
        super().__init__(view)
        self._are_numbers = are_numbers
        self.header: Sequence[str] = ()
        self.rows: Sequence[Sequence[str]] = ()

    def data(self, index: Index, role: int = 0) -> object:
        return self._cell(self.rows[index.row()], index.column(), role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        is_column = orientation == Qt.Orientation.Horizontal and section < len(self.header)
        return self._cell(self.header, section, role) if is_column else None

    def _cell(self, row: Sequence[str], column: int, role: int) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return row[column][:300].replace("\n", " ")
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _RIGHT if column and self._are_numbers else _LEFT
        return tooltip(row[column][:600]) if role == Qt.ItemDataRole.ToolTipRole and len(row[column]) > 24 else None
