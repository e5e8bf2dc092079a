"""Any section but the overview: its question, figures, charts and tables."""

from functools import partial

from PySide6.QtWidgets import QWidget

from credjournal.explain.shapes import Section, Table
from credjournal.gui.charts.panel import ChartPanel
from credjournal.gui.review.cards import ShowBehind, figures_card, finding_card
from credjournal.gui.widgets.basic import Refillable, column, label
from credjournal.gui.widgets.text_table import TextTable

_LEAST_CHART, _TALLEST_CHART = 240, 760
_ROWS_IN_VIEW = 25


class SectionView(QWidget):
    def __init__(self, show: ShowBehind, *options: QWidget) -> None:
        super().__init__()
        self._show = show
        self.charts = ChartPanel(_LEAST_CHART, *options)
        self.charts.setMaximumHeight(_TALLEST_CHART)
        self.charts.chosen.connect(lambda _, ids, words: show(ids, words))
        self._above, self._below = Refillable(), Refillable()
        layout = column(self._above, self.charts, self._below, spacing=12)
        layout.setStretchFactor(self.charts, 100)
        layout.addStretch(1)
        self.setLayout(layout)

    def show_section(self, section: Section) -> None:
        above, below = column(spacing=10), column(spacing=6)
        if section.lead:
            above.addWidget(label(section.lead, "large", wrap=True))
        for finding in section.findings:
            above.addWidget(finding_card(finding, self._show))
        if section.figures:
            above.addWidget(figures_card(section.figures))
        self.charts.setVisible(bool(section.charts))
        if section.charts:
            self.charts.show_charts(section.charts)
        for table in section.tables:
            if table.title:
                below.addSpacing(8)
            for text, role in ((table.title, "strong"), (table.sentence, "muted")):
                if text:
                    below.addWidget(label(text, role, wrap=True))
            view = TextTable(table.title or section.title, are_numbers=True)
            view.show_rows(table.header, table.rows, most_in_view=_ROWS_IN_VIEW)
            if table.behind:
                view.lead_to(partial(self._open_row, table))
            below.addWidget(view)
        if section.footnote:
            below.addWidget(label(section.footnote, "small", wrap=True))
        self._above.refill(above)
        self._below.refill(below)

    def clear(self) -> None:
        self.charts.clear()
        for part in (self._above, self._below):
            part.refill(column())

    def _open_row(self, table: Table, index: int) -> None:
        self._show(table.behind[index], table.rows[index][0])
