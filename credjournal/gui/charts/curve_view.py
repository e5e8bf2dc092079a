"""A small picture of a quantity's curve, for the top of its page and for a form's preview."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from credjournal.gui import theme
from credjournal.gui.widgets.basic import column

if TYPE_CHECKING:
    from credjournal.explain.shapes import Chart
    from credjournal.gui.charts.legend import Legend
    from credjournal.gui.charts.plot import Plot

_LINES = 6


class CurveView(QWidget):
    """The plot is made on first use, so that the window's start does not wait for it."""

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._parts: tuple[Plot, Legend] | None = None
        self.hide()

    def show_chart(self, chart: "Chart | None") -> None:
        self.chart = chart
        self.setVisible(chart is not None)
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._draw()

    def _draw(self) -> None:
        if self.chart is None:
            return
        plot, legend = self._parts = self._parts or self._build()
        plot.setFixedHeight(
            self.fontMetrics().height() * (_LINES + sum(bool(each.label) for each in self.chart.guides))
        )
        plot.draw(self.chart, theme.current(), self.devicePixelRatioF())
        plot.setBackground(None)
        legend.show_series(self.chart.series)
        legend.setVisible(any(each.name for each in self.chart.series))

    def _build(self) -> "tuple[Plot, Legend]":
        from credjournal.gui.charts.legend import Legend
        from credjournal.gui.charts.plot import Plot

        plot, legend = Plot(), Legend()
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setStyleSheet("background: transparent")
        self.setLayout(column(plot, legend, spacing=0))
        return plot, legend
