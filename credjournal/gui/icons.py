"""The icons of resources/icons, in the theme's colours and sharp at any pixel density."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from credjournal.assets import asset
from credjournal.gui import theme


def paint_icon(painter: QPainter, name: str, box: QRect, size: int, colour: str | int = "muted") -> None:
    """At the left of the box, and halfway down it."""
    where = QRectF(box.left(), box.top() + (box.height() - size) // 2, size, size)
    _drawing(name, theme.current().colour(colour).name()).render(painter, where)


def icon(name: str, size: int) -> QIcon:
    return _icon(name, size, theme.current().muted)


@lru_cache(maxsize=50)
def _icon(name: str, size: int, colour: str) -> QIcon:
    made = QIcon()
    for pixels in (size, size * 2, size * 3):
        picture = QPixmap(pixels, pixels)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            _drawing(name, colour).render(painter)
        made.addPixmap(picture)
    return made


@lru_cache(maxsize=200)
def _drawing(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(asset(f"icons/{name}.svg").read_bytes().replace(b"currentColor", colour.encode()))
