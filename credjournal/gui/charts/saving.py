"""A chart as a picture that stands alone, with its claim, title, sentence and legend."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QImage, QPaintEngine, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from credjournal.explain.shapes import Chart
from credjournal.gui import theme
from credjournal.gui.charts.legend import legend_height, paint_legend
from credjournal.gui.charts.plot import Plot
from credjournal.gui.headless import start_without_window
from credjournal.model.errors import JournalError
from credjournal.model.names import short

SUFFIXES = (".png", ".svg")

_SIZE = QSize(860, 540)
_MARGIN = 24
_SHARPNESS = 2
_LONGEST_CLAIM = 200


def save_without_window(chart: Chart, path: Path, dark: bool = False, claim: str = "") -> None:
    start_without_window()
    save(chart, path, theme.DARK if dark else theme.LIGHT, claim)


def save(chart: Chart, path: Path, colours: theme.Theme, claim: str = "") -> None:
    """`claim` is the title of the proposition, where the chart is of one."""
    if path.suffix.lower() not in SUFFIXES:
        raise JournalError(f"A chart is saved as .png or .svg, and “{path.name}” is neither.", "output")
    buffer = QBuffer()
    if path.suffix.lower() == ".png":
        picture(chart, colours, claim).save(buffer, "PNG", 80)  # type: ignore[call-overload]
    else:
        svg = QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setTitle(f"{claim}: {chart.title}" if claim else chart.title)
        svg.setDescription(chart.sentence)
        svg.setSize(_SIZE)
        svg.setViewBox(QRect(0, 0, _SIZE.width(), _SIZE.height()))
        svg.setResolution(round(QApplication.primaryScreen().logicalDotsPerInchX()))
        with QPainter(svg) as painter:
            _paint(painter, chart, colours, claim)
    try:
        path.write_bytes(buffer.data().data())
    except OSError as error:
        raise JournalError(f"Can't write {path}: {error.strerror}.", "output") from error


def picture(chart: Chart, colours: theme.Theme, claim: str = "") -> QImage:
    image = QImage(_SIZE * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    with QPainter(image) as painter:
        _paint(painter, chart, colours, claim)
    return image


def _paint(painter: QPainter, chart: Chart, colours: theme.Theme, claim: str) -> None:
    font = QApplication.font()
    page = QRect(0, 0, _SIZE.width(), _SIZE.height())
    painter.fillRect(page, colours.colour("surface"))
    room = page.adjusted(_MARGIN, _MARGIN - 6, -_MARGIN, -_MARGIN + 8)
    painter.setPen(colours.colour("text"))
    heading = short(claim, _LONGEST_CLAIM) or chart.title
    sentence = f"{chart.title}. {chart.sentence}" if claim else chart.sentence
    for text, face in ((heading, theme.scaled(font, 1.45, bold=True)), (sentence, font)):
        painter.setFont(face)
        painter.drawText(room, Qt.TextFlag.TextWordWrap, text)
        room.setTop(painter.boundingRect(room, Qt.TextFlag.TextWordWrap, text).bottom() + 8)
    if not chart.series:
        return
    small = theme.scaled(font, theme.SMALL)
    room.setHeight(room.height() - legend_height(chart.series, QFontMetrics(small), room.width()) - 4)
    plot = Plot()
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.resize(room.size())
    plot.show()
    plot.draw(chart, colours, painter.device().devicePixelRatioF())
    plot.centralWidget.layout.activate()
    for item in plot.scene().items():
        if hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True, "painter": painter, "resolutionScale": 1})
    plot.scene().prepareForPaint()
    if painter.paintEngine().type() == QPaintEngine.Type.SVG:
        plot.canvas.flatten()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    plot.scene().render(painter, QRectF(room), QRectF(0, 0, room.width(), room.height()))
    plot.hide()
    plot.deleteLater()
    painter.setFont(small)
    painter.translate(room.left(), room.bottom() + 4)
    paint_legend(painter, chart.series, room.width(), colours)
