"""A chart with its sentence, its other views, how to read it, and ways to save it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from credjournal.explain.shapes import Chart
from credjournal.gui import theme
from credjournal.gui.charts import saving
from credjournal.gui.charts.legend import Legend
from credjournal.gui.charts.plot import Plot
from credjournal.gui.dialogs.file_choosers import ask_where_to_save
from credjournal.gui.widgets.basic import (
    button,
    column,
    label,
    retitle,
    row,
    show_message,
    show_text,
    tab_through,
    tabs,
)
from credjournal.gui.widgets.keys import native_keys
from credjournal.model.errors import JournalError

_HOW_TO_ZOOM = (
    " To zoom, double-click, pinch, or turn the wheel with Ctrl, and then drag. "
    "The keys are +, −, 0, and Shift with ← or →."
)


class ChartPanel(QWidget):
    chosen = Signal(str, object, str)
    """`Chart.behind`, the ids or rows behind a point, and the point in words."""

    def __init__(self, least_height: int, *options: QWidget) -> None:
        super().__init__()
        self._charts: Sequence[Chart] = ()
        self._claim = ""
        self.views = tabs("Views of this chart", role="pills")
        self.views.currentChanged.connect(self._draw)
        self._lead, self.sentence = label(role="large", wrap=True), label(wrap=True)
        self._missing = label(role="placeholder", wrap=True)
        self._missing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._how = label(role="aside", wrap=True)
        self._how.hide()
        self.plot = Plot()
        self.plot.chosen.connect(lambda behind, words: self.chosen.emit(self.chart.behind, behind, words))
        for filler in (self.plot, self._missing):
            filler.setMinimumHeight(least_height)
            filler.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._legend = Legend()
        self._explain = button("How to read this", role="link")
        self._explain.setCheckable(True)
        self._explain.toggled.connect(self._how.setVisible)
        self._whole = button("Zoom out", self.plot.show_all, "link", "0")
        self._whole.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.zoomed.connect(lambda: self._whole.setVisible(self.plot.canvas.is_zoomed))
        self.share = button("Save", role="link")
        self.share.setAccessibleName("Save or copy this chart")
        menu = QMenu(self)
        menu.addAction("Copy", self.copy)
        menu.addAction("Save as PNG…", lambda: self.save_as(".png"))
        menu.addAction("Save as SVG…", lambda: self.save_as(".svg"))
        self.share.setMenu(menu)
        self.controls: Sequence[QWidget] = (self.views, *options, self._explain, self.share, self.plot)
        """In the order of the Tab key."""
        tools = row(self.views, *options, None, self._whole, self._explain, self.share, spacing=4)
        layout = column(tools, self._how, self._lead, self.sentence, self.plot, self._missing, self._legend, spacing=4)
        layout.setStretchFactor(self.plot, 1)
        layout.setStretchFactor(self._missing, 1)
        self.setLayout(layout)
        tab_through(*self.controls)

    @property
    def chart(self) -> Chart:
        return self._charts[self.views.currentIndex()]

    def show_charts(self, charts: Sequence[Chart], claim: str = "", lead: str = "") -> None:
        """A saved or copied chart is headed by the claim. A lead is shown here too."""
        self._charts, self._claim = charts, claim or lead
        show_text(self._lead, lead)
        retitle(self.views, [chart.title for chart in charts])
        self.views.setVisible(len(charts) > 1)
        self._draw()

    def clear(self) -> None:
        """A chart's hover texts hold on to the whole record."""
        self._charts = ()
        self._legend.show_series(())
        self.plot.draw(Chart("", "", ""), theme.current(), self.devicePixelRatioF())
        self.hide()

    def copy(self) -> None:
        QApplication.clipboard().setImage(saving.picture(self.chart, theme.current(), self._claim))

    def save_as(self, suffix: str) -> None:
        name = Path("".join(letter if letter.isalnum() else "-" for letter in self.chart.title.lower()) + suffix)
        if path := ask_where_to_save(self, "Save chart", name):
            try:
                saving.save(self.chart, path, theme.current(), self._claim)
            except JournalError as error:
                show_message(self, str(error))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._charts:
            self._draw()

    def _draw(self) -> None:
        chart = self.chart
        has_data = bool(chart.series)
        show_text(self.sentence, chart.sentence if has_data else "")
        show_text(self._missing, "" if has_data else chart.sentence)
        self._how.setText(chart.how_to_read + (native_keys(_HOW_TO_ZOOM) if chart.x.kind == "time" else ""))
        self._whole.hide()
        self._explain.setVisible(bool(chart.how_to_read))
        self._legend.show_series(chart.series)
        for part in (self.plot, self.share):
            part.setVisible(has_data)
        if has_data:
            self._draw_plot(chart)

    def _draw_plot(self, chart: Chart, *, slim: bool = False) -> None:
        self._legend.setVisible(not slim)
        self.plot.draw(chart, theme.current(), self.devicePixelRatioF(), slim=slim)
