"""The editor for a number per outcome."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, repeat

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from credjournal.gui.widgets.basic import Refillable, button, column, label, row, scrolling
from credjournal.gui.widgets.line_edit import LineEdit
from credjournal.model.credences import editable_text
from credjournal.model.errors import JournalError
from credjournal.model.names import short
from credjournal.parsing.credences import parse_credence, parse_number

_MOST_ROWS_IN_VIEW, _LONGEST_NAME = 4, 40


class SharesEditor(QWidget):
    """Boxes and a line that say the same thing. The line is what gets read, so `3:2:1` can be typed there at once."""

    def __init__(self, line: LineEdit, outcomes: Sequence[str], *, are_percents: bool = True) -> None:
        super().__init__()
        self._line, self._joint = line, "/" if are_percents else ":"
        self.boxes: list[LineEdit] = []
        self._grid = Refillable()
        self._area = scrolling(self._grid, "Outcomes")
        self._area.setProperty("role", "clear")
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.total = label(role="small")
        self.scale = button("Scale to 100%", self._scale, "link")
        self.setLayout(column(self._area, row(None, self.scale, self.total, margins=(0, 0, 12, 0)), spacing=2))
        line.textChanged.connect(self._read_line)
        self.set_outcomes(outcomes)

    def set_outcomes(self, outcomes: Sequence[str]) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        self.boxes = [LineEdit(name, "%" if self._joint == "/" else "1") for name in outcomes]
        rows = (len(outcomes) + 1) // 2
        for index, (name, box) in enumerate(zip(outcomes, self.boxes, strict=True)):
            box.setFixedWidth(66)
            box.setAlignment(Qt.AlignmentFlag.AlignRight)
            box.textEdited.connect(self._write_line)
            caption = label(short(name, _LONGEST_NAME), "small", wrap=True)
            caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            down, across = divmod(index, 2)
            grid.addWidget(caption, down, across * 2)
            grid.addWidget(box, down, across * 2 + 1)
        for names in (0, 2):
            grid.setColumnStretch(names, 1)
        self._grid.refill(grid)
        self._area.setFixedHeight(min(rows, _MOST_ROWS_IN_VIEW) * (self.fontMetrics().height() + 18))
        self._read_line()

    def _write_line(self) -> None:
        blank = "0" if self._joint == "/" else "1"
        self._line.setText(self._joint.join(box.text().strip() or blank for box in self.boxes))

    def _read_line(self) -> None:
        text = self._line.text()
        if self._joint == "/" and ":" in text:
            with suppress(JournalError):
                text = "/".join(f"{share * 100:.4g}" for share in parse_credence(text, len(self.boxes)))
        if not any(box.hasFocus() for box in self.boxes):
            parts = text.replace(":", "/").split("/") if self._joint in text or not text else []
            for box, part in zip(self.boxes, chain(parts, repeat("")), strict=False):
                box.setText(part.strip())
        self._show_total(self._line.text())

    def _show_total(self, text: str) -> None:
        total = None
        if self._joint == "/" and "/" in text:
            with suppress(JournalError):
                total = sum(parse_number(part.strip(" %") or 0, "") for part in text.split("/"))
        is_weights = self._joint == "/" and ":" in text
        self.total.setText("Weights, scaled to 100%" if is_weights else "" if total is None else f"Total {total:.8g}%")
        self.scale.setVisible(total is not None and total > 0 and abs(total - 100) > 1e-6)

    def _scale(self) -> None:
        with suppress(JournalError):
            weights = self._line.text().replace("%", "").replace("/", ":")
            self._line.setFocus()
            self._line.setText(editable_text(parse_credence(weights, len(self.boxes))))
