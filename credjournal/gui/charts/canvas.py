"""Puts a chart's series on a pyqtgraph plot."""

import html
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from credjournal.explain.shapes import Chart, Guide, Series, Values
from credjournal.gui.charts import axes
from credjournal.gui.theme import Theme

SYMBOLS = {"circle": "o", "square": "s", "diamond": "d", "triangle": "t1", "plus": "+", "star": "star", "cross": "x"}

# Data is mapped onto a fixed square, since SVG keeps six digits and a time in seconds has ten.
_SIDE = 1000.0
_EDGE_PIXELS = 10
_FEW_POINTS = 60
_THIN_SYMBOLS = ("plus", "cross", "star")


class Canvas:
    """Items are kept and refilled, which is several times quicker than making them for each chart."""

    def __init__(self, plot: Any, font: QFont) -> None:
        self._plot, self._font = plot, font
        self._view = plot.getViewBox()
        self._items: dict[Callable[[], Any], list[Any]] = defaultdict(list)
        self._used: dict[Callable[[], Any], int] = defaultdict(int)
        self._chart: Chart | None = None
        self._theme: Theme | None = None
        self._sharpness = 1.0
        self._spans = [(0.0, 1.0), (0.0, 1.0)]
        self._axis_states: dict[str, object] = {}
        plot.hideButtons()
        plot.layout.setContentsMargins(0, 4, 14, 2)
        self._view.setMouseEnabled(False, False)
        self._view.disableAutoRange()
        self._view.sigResized.connect(self._fit)
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.setStyle(tickFont=font, tickLength=0, hideOverlappingLabels=False, tickAlpha=255)
            axis.enableAutoSIPrefix(False)
            axis.label.setFont(font)
            axis.setZValue(-1000)
        plot.getAxis("left").setGrid(255)

    def draw(self, chart: Chart, theme: Theme, sharpness: float) -> None:
        """Sharpness is device pixels to the point, which Qt does not apply to pens of a fixed width."""
        self._chart = chart
        if (theme, sharpness) != (self._theme, self._sharpness):
            self._sharpness = sharpness
            self._recolour(theme)
        self._spans = [axes.span_of(chart.x, _extent(chart, "x")), axes.span_of(chart.y, _extent(chart, "y"))]
        self._used.clear()
        for guide in chart.guides:
            self._draw_guide(guide, theme)
        for depth, series in enumerate(chart.series):
            self._draw_series(series, theme, depth)
        for kind, items in self._items.items():
            for item in items[self._used[kind] :]:
                item.hide()
        self._fit()

    def placed(self, values: Any, dimension: int) -> Values:
        """Where values lie on the plot's square."""
        low, high = self._spans[dimension]
        scaled: Values = (np.asarray(values, float) - low) * (_SIDE / (high - low))
        return scaled.clip(-10 * _SIDE, 10 * _SIDE)

    def _recolour(self, theme: Theme) -> None:
        self._theme = theme
        self._axis_states.clear()
        for side in ("left", "bottom"):
            axis = self._plot.getAxis(side)
            axis.setPen(pen(theme.colour("line", 0), 1))
            axis.setTickPen(pen(theme.colour("line"), self._sharpness))
            axis.setTextPen(theme.colour("muted"))

    def _fit(self) -> None:
        """Ticks and margins depend on the size in pixels."""
        if self._chart is None or self._theme is None:
            return
        metrics = QFontMetrics(self._font)
        width, height = max(self._view.width(), 60), max(self._view.height(), 60)
        x_edge, y_edge = (_SIDE * _EDGE_PIXELS / (size - 2 * _EDGE_PIXELS) for size in (width, height))
        self._view.setRange(xRange=(-x_edge, _SIDE + x_edge), yRange=(-y_edge, _SIDE + y_edge), padding=0)
        self._mark_axis("bottom", int(width / metrics.horizontalAdvance("Sep 2025   ")), metrics)
        self._mark_axis("left", min(int(height / metrics.height() / 2.4), 7), metrics)

    def _mark_axis(self, side: str, most: int, metrics: QFontMetrics) -> None:
        assert self._chart and self._theme
        dimension, item = int(side == "left"), self._plot.getAxis(side)
        axis = (self._chart.x, self._chart.y)[dimension]
        ticks = axes.ticks_for(axis, *self._spans[dimension], most)
        room = 130 if dimension else int(self._view.width() / max(len(ticks), 1)) - 4
        shown = [
            (float(self.placed(value, dimension)), metrics.elidedText(text, Qt.TextElideMode.ElideRight, max(room, 30)))
            for value, text in ticks
        ]
        length = int(self._view.height() if dimension else self._view.width()) + 6
        title = metrics.elidedText(axis.label, Qt.TextElideMode.ElideRight, length)
        if self._axis_states.get(side) == (shown, title):
            return
        self._axis_states[side] = (shown, title)
        item.setTicks([shown])
        if item.labelText != html.escape(title) or item.labelStyle.get("color") != self._theme.muted:
            item.setLabel(html.escape(title), color=self._theme.muted)
        if dimension:
            widest = max(metrics.horizontalAdvance(text) for _, text in [*shown, (0, "100%")])
            item.setWidth(widest + metrics.height() + 14)
        else:
            item.setHeight(metrics.height() * (1 + bool(title)) + 8)

    def _item(self, kind: Callable[[], Any], depth: float) -> Any:
        items = self._items[kind]
        if self._used[kind] == len(items):
            items.append(kind())
            self._view.addItem(items[-1], ignoreBounds=True)
        item = items[self._used[kind]]
        self._used[kind] += 1
        item.setZValue(depth)
        item.show()
        return item

    def _line(self, x: Values, y: Values, stroke: QPen, depth: float, connect: str = "finite") -> None:
        curve = self._item(pg.PlotCurveItem, depth)
        stroke.setWidthF(stroke.widthF() * self._sharpness)
        # A long antialiased path is very slow to stroke; separate segments are not.
        curve.setSegmentedLineMode("on" if len(x) > _FEW_POINTS and stroke.style() == Qt.PenStyle.SolidLine else "off")
        curve.setData(x, y, pen=stroke, connect=connect, antialias=True)

    def _area(self, x: Values, y: Values, colour: QColor, depth: float) -> None:
        area = self._item(QGraphicsPathItem, depth)
        area.setPath(pg.arrayToQPath(x, y, connect="finite"))
        area.setPen(Qt.PenStyle.NoPen)
        area.setBrush(colour)

    def _draw_series(self, series: Series, theme: Theme, depth: int) -> None:
        x, y, colour = self.placed(series.x, 0), self.placed(series.y, 1), theme.colour(series.colour)
        if not len(x):
            return
        if series.low is not None and series.high is not None:
            low, high = self.placed(series.low, 1), self.placed(series.high, 1)
            if series.style == "band":
                self._area(np.r_[x, x[::-1]], np.r_[low, high[::-1]], theme.colour(series.colour, 44), depth - 100)
            else:
                whisker = pen(theme.colour("text" if series.style == "bars" else series.colour, 130), 1.5)
                self._line(np.repeat(x, 2), np.column_stack([low, high]).ravel(), whisker, depth + 0.5, "pairs")
        match series.style:
            case "line":
                self._line(x, y, pen(colour, 2), depth)
            case "dashed":
                self._line(x, y, pen(colour, 1.4, dashed=True), depth)
            case "steps":
                self._line(np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1], pen(colour, 2), depth)
            case "bars":
                half, floor = _half_bar(x), np.full(len(x), self.placed(max(self._spans[1][0], 0), 1))
                gap = np.full(len(x), np.nan)
                xs = np.column_stack([x - half, x - half, x + half, x + half, gap]).ravel()
                self._area(
                    xs, np.column_stack([floor, y, y, floor, gap]).ravel(), theme.colour(series.colour, 215), depth
                )
            case "dots":
                self._draw_dots(series, x, y, theme, depth + 100)

    def _draw_dots(self, series: Series, x: Values, y: Values, theme: Theme, depth: int) -> None:
        is_crowded = len(x) > _FEW_POINTS
        size: Any = (5 if is_crowded else 9) + (0 if series.symbol in ("circle", "square") else 3)
        if series.counts is not None:
            size = np.round(6 + 12 * np.sqrt(series.counts / max(series.counts.max(), 8)))
        self._item(pg.ScatterPlotItem, depth).setData(
            x=x,
            y=y,
            size=size,
            symbol=SYMBOLS[series.symbol],
            brush=pg.mkBrush(theme.colour(series.colour, 190 if is_crowded else 255)),
            pen=pen(theme.colour("surface", 0 if is_crowded or series.symbol in _THIN_SYMBOLS else 255), 1),
            antialias=True,
        )

    def _draw_guide(self, guide: Guide, theme: Theme) -> None:
        is_level = guide.axis == "y"
        at = float(self.placed(guide.value, int(is_level)))
        if not -1 <= at <= _SIDE + 1:
            return
        across, along = np.array([at, at]), np.array([0, _SIDE])
        stroke = pen(theme.colour(guide.colour, 190), 1, dashed=True)
        self._line(*((along, across) if is_level else (across, along)), stroke, -50)
        if not guide.label:
            return
        assert self._chart
        upright_before = [g for g in self._chart.guides[: self._chart.guides.index(guide)] if g.axis == "x" and g.label]
        text = self._item(pg.TextItem, 500)
        text.setFont(self._font)
        text.textItem.document().setDocumentMargin(2)
        text.fill = pg.mkBrush(theme.colour("surface", 205))
        text.setText(guide.label, theme.colour(guide.colour))
        if is_level:
            text.setAnchor((0, 0 if at > 0.85 * _SIDE else 1))
            text.setPos(0, at)
        else:
            # Labels go where the data is not, and a second one goes on the next line.
            last = self._chart.series[0].y[-1:]
            is_high = bool((self.placed(last, 1) < _SIDE / 2).all())
            lines_in = 0.7 * len(upright_before)
            text.setAnchor((1 if at > _SIDE / 2 else 0, -lines_in if is_high else 1 + lines_in))
            text.setPos(at, _SIDE if is_high else 0)


def pen(colour: QColor, width: float, *, dashed: bool = False, fixed: bool = True) -> QPen:
    made = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    made.setCosmetic(fixed)
    if dashed:
        made.setDashPattern([3, 3.5])
    return made


def _half_bar(x: Values) -> float:
    gaps = np.diff(np.unique(x))
    return max(float(min(gaps.min(), _SIDE / 5)) * 0.36 if gaps.size else _SIDE / 20, 1.5)


def _extent(chart: Chart, dimension: str) -> list[Values]:
    """All that must be in view along one axis."""
    values = [np.array([guide.value for guide in chart.guides if guide.axis == dimension], float)]
    for series in chart.series:
        if dimension == "x":
            values.append(series.x)
            if series.style == "bars" and len(series.x):
                gaps = np.diff(np.unique(series.x))
                half = gaps.min() / 2 if gaps.size else 0.5
                values.append(np.array([series.x.min() - half, series.x.max() + half]))
        else:
            values += [ends for ends in (series.y, series.low, series.high) if ends is not None]
            values += [np.zeros(1)] * (series.style == "bars")
    return values
