"""Review's first screen."""

import re

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from credjournal.explain.estimate import TITLE
from credjournal.explain.shapes import Section
from credjournal.gui.charts.panel import ChartPanel
from credjournal.gui.review.cards import ShowBehind, calls_card, card_title, figures_card, finding_card, notices_card
from credjournal.gui.widgets.basic import Refillable, column, frame, row

_GAP = 12
_LEAST_CHART = 190
_TALL_WINDOW = 980
"""From this height, every card fits beside the chart."""


class Overview(QWidget):
    def __init__(self, show: ShowBehind) -> None:
        super().__init__()
        self._show = show
        self._section: Section | None = None
        self._is_tall = False
        self.charts = ChartPanel(_LEAST_CHART, card_title(TITLE))
        self.charts.sentence.setProperty("role", "muted")
        self.charts.chosen.connect(lambda _, ids, words: show(ids, words))
        self._beside, self._below = Refillable(), Refillable()
        top = row(spacing=_GAP)
        for each in (frame(column(self.charts, margins=(16, 8, 12, 8)), "panel"), self._beside):
            # Ignoring their wishes keeps the columns equal, and in line with those below.
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            top.addWidget(each, 1)
        self._layout = column(top, self._below, None, spacing=_GAP)
        self.setLayout(self._layout)

    def show_section(self, section: Section) -> None:
        self._section = section
        unbroken = re.sub(r"\(.*\)", lambda interval: interval[0].replace(" ", "\N{NO-BREAK SPACE}"), section.lead)
        self.charts.show()
        self.charts.show_charts(section.charts, lead=unbroken)
        self._place_cards(section)

    def clear(self) -> None:
        self._section = None
        self.charts.clear()
        for part in (self._beside, self._below):
            part.refill(column())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._section and self._is_tall != (self.window().height() >= _TALL_WINDOW):
            self._place_cards(self._section)

    def _place_cards(self, section: Section) -> None:
        self._is_tall = self.window().height() >= _TALL_WINDOW
        first, *others = section.findings
        beside = column(finding_card(first, self._show, "The one thing to change"), spacing=_GAP)
        beside.setStretch(0, 1)
        if section.figures:
            beside.addWidget(figures_card(section.figures))
        if notices := [each for each in others if not each.next_step]:
            beside.addWidget(notices_card(notices, self._show))
        below = column(*(finding_card(each, self._show) for each in others if each.next_step), spacing=_GAP)
        calls = beside if self._is_tall else row(spacing=_GAP)
        for group, colour in zip(section.calls, ("bad", "good"), strict=True):
            calls.addWidget(calls_card(group, colour, self._show), 1)
        if not self._is_tall:
            below.addLayout(calls)
        # Spare height goes to the chart, until that would be taller than it is wide.
        self.charts.plot.setMinimumHeight(_TALL_WINDOW // 2 if self._is_tall else _LEAST_CHART)
        self._layout.setStretch(0, 0 if self._is_tall else 100)
        self._beside.refill(beside)
        self._below.refill(below)
