"""Review and Peers: any list of sections, a tab each, worked out off the window's thread."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from credjournal.explain.review import CREDENCE_CHOICES
from credjournal.explain.shapes import Figure, Finding, Section, Table
from credjournal.gui.charts.panel import ChartPanel
from credjournal.gui.places import Place
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import (
    Refillable,
    button,
    column,
    combo_box,
    frame,
    label,
    retitle,
    row,
    scrolling,
    tabs,
    turn_tabs,
)
from credjournal.gui.widgets.text_table import TextTable
from credjournal.journal import Journal
from credjournal.model.errors import JournalError
from credjournal.model.names import short
from credjournal.parsing.search import filter_term

_PERIODS = (("", "Made at any time"), ("made:<3m", "Made in the last 3 months"), ("made:<1y", "Made in the last year"))
_MOST_YEARS_BACK = 100
_FIGURES_ACROSS = 5


class ReviewPage(QWidget):
    behind_wanted = Signal(object, str)
    """Ids, and what they are."""

    key_hint = "Ctrl+] turns the page  ·  F1 help"

    def __init__(self, session: Session, *, of_peers: bool) -> None:
        super().__init__()
        self._session, self._of_peers = session, of_peers
        self._typed = ""
        self.sections: Sequence[Section] = ()
        self.tag, self.period = combo_box("Tag"), combo_box("Period", _PERIODS)
        self.tag.setMaximumWidth(180)
        self.credences = combo_box("Which credences", CREDENCE_CHOICES.items())
        for each in (self.tag, self.period, self.credences):
            each.activated.connect(self.refresh)
        self.status = label(role="small")
        self.tabs = tabs("Sections")
        self.tabs.currentChanged.connect(self._show_page)
        self.charts = ChartPanel(280, self.credences)
        self.charts.chosen.connect(lambda _, ids, words: self.behind_wanted.emit(ids, words))
        self._above, self._below = Refillable(), Refillable()
        content = QWidget()
        layout = column(self._above, self.charts, self._below, spacing=12, margins=(24, 14, 14, 20))
        layout.setStretchFactor(self.charts, 100)
        layout.addStretch(1)
        content.setLayout(layout)
        self._scroller = scrolling(content, "Review")
        title = label("Peers" if of_peers else "Review", "heading")
        top = row(title, self.status, None, self.tag, self.period, margins=(24, 10, 24, 4))
        self.setLayout(column(top, row(self.tabs, margins=(24, 0, 24, 0)), self._scroller, spacing=0))
        self.charts.hide()

    @property
    def root(self) -> QWidget:
        return self

    @property
    def search(self) -> str:
        return " ".join(filter(None, [self.tag.currentData(), self.period.currentData(), self._typed]))

    def show_place(self, place: Place, typed: str, select: int | None = None) -> None:
        self._typed = typed
        tags = [("", "All tags"), *((filter_term("#", tag), f"#{tag}") for tag in self._session.journal.counts().tags)]
        _refill(self.tag, tags)
        years = [(f"made:{year}", f"Made in {year}") for year in _years_in_use(self._session.journal)]
        _refill(self.period, [*_PERIODS, *years])
        self.refresh()

    def refresh(self) -> None:
        self.status.setText("Working it out…")
        job: Callable[[Journal], Sequence[Section]] = (
            partial(Journal.peer_review, search=self.search)
            if self._of_peers
            else partial(Journal.review, search=self.search, credences=self.credences.currentData())
        )
        self._session.review_worker.start(f"review {self._of_peers}", job, self._show_sections, self._show_failure)

    def leave(self) -> None:
        """It is worked out afresh when it is next shown, so a large record need not stay in memory."""
        self.sections = ()
        self.charts.clear()
        for part in (self._above, self._below):
            part.refill(column())

    def lists(self, number: int) -> bool:
        return False

    def take_focus(self) -> None:
        self.tabs.setFocus()

    def turn(self, step: int) -> None:
        turn_tabs(self.tabs, step)

    def escape(self) -> bool:
        return False

    def _show_failure(self, error: JournalError) -> None:
        self.status.setText("")
        self._session.refused.emit(error)

    def _show_sections(self, sections: Sequence[Section]) -> None:
        self.status.setText(f"of what matches “{short(self._typed, 24)}”" if self._typed else "")
        if not self.isVisible():
            return
        self.sections = sections
        retitle(self.tabs, [section.title for section in sections])
        self._show_page()

    def _show_page(self) -> None:
        if not self.sections:
            return
        section = self.sections[self.tabs.currentIndex()]
        above, below = column(spacing=10), column(spacing=6)
        for finding in section.findings:
            above.addWidget(self._finding(finding))
        if section.figures:
            above.addLayout(_figures(section.figures))
        self.charts.setVisible(bool(section.charts))
        self.credences.setVisible(section.title == "Calibration")
        if section.charts:
            self.charts.show_charts(section.charts)
        for table in section.tables:
            below.addSpacing(8)
            for text, role in ((table.title, "large"), (table.sentence, "muted")):
                if text:
                    below.addWidget(label(text, role, wrap=True))
            if table.rows:
                view = TextTable(table.title or section.title, are_numbers=True)
                view.show_rows(table.header, table.rows, most_in_view=25)
                if table.behind:
                    view.lead_to(partial(self._open_row, table))
                below.addWidget(view)
        if section.footnote:
            below.addWidget(label(section.footnote, "small", wrap=True))
        self._above.refill(above)
        self._above.setVisible(bool(above.count()))
        self._below.refill(below)
        self._scroller.ensureVisible(0, 0)

    def _show_behind(self, behind: Sequence[int] | str, words: str) -> None:
        ids = self._session.journal.find(f"{self.search} {behind}") if isinstance(behind, str) else behind
        self.behind_wanted.emit(ids, words)

    def _open_row(self, table: Table, index: int) -> None:
        self._show_behind(table.behind[index], table.rows[index][0])

    def _finding(self, finding: Finding) -> QWidget:
        parts = [label(finding.headline, "large", wrap=True), label(finding.detail, wrap=True)]
        layout = column(*parts, spacing=4, margins=(16, 12, 16, 12))
        if finding.next_step:
            layout.addWidget(label(f"→ {finding.next_step}", wrap=True))
        if len(finding.behind):
            name = finding.behind_label or "Show them"
            layout.addLayout(row(button(name, partial(self._show_behind, finding.behind, name), "link"), None))
        return frame(layout, f"finding {finding.tone}")


def _figures(figures: Sequence[Figure]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(8)
    rows = -(-len(figures) // _FIGURES_ACROSS)
    across = -(-len(figures) // rows)
    for index, figure in enumerate(figures):
        parts = [
            label(figure.label, "small", wrap=True),
            label(figure.value, "figure"),
            label(figure.detail, "small", wrap=True),
        ]
        layout = column(*parts, spacing=1, margins=(12, 8, 12, 8))
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        grid.addWidget(frame(layout, "card"), *divmod(index, across))
        grid.setColumnStretch(index % across, 1)
    return grid


def _years_in_use(journal: Journal) -> Iterator[int]:
    this_year = journal.today().year
    for year in range(this_year, this_year - _MOST_YEARS_BACK, -1):
        if len(journal.find(f"made:{year}")):
            yield year
        if not len(journal.find(f"made:<{year}")):
            return


def _refill(box: QComboBox, options: Sequence[tuple[str, str]]) -> None:
    was = box.currentData()
    box.clear()
    for value, text in options:
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(was), 0))
