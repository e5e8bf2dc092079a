"""Light and dark: one set of colours for the style sheet, the painted lists and the charts."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from credjournal.assets import asset


class Theme(NamedTuple):
    surface: str
    sidebar: str
    card: str
    line: str
    outline: str
    text: str
    muted: str
    own: str
    on_own: str
    selected: str
    hover: str
    good: str
    bad: str
    bad_wash: str
    palette: tuple[str, ...]
    """After Okabe and Ito, whose colours stay apart under the common kinds of colour blindness."""

    def colour(self, role: str | int, alpha: int = 255) -> QColor:
        colour = QColor(self.palette[role % len(self.palette)] if isinstance(role, int) else getattr(self, role))
        colour.setAlpha(alpha)
        return colour


LIGHT = Theme(
    surface="#ffffff",
    sidebar="#f5f3ef",
    card="#f8f7f4",
    line="#e7e4de",
    outline="#cfcbc3",
    text="#1f2328",
    muted="#676b73",
    own="#1264b0",
    on_own="#ffffff",
    selected="#e2edf9",
    hover="#ebe8e2",
    good="#007a5a",
    bad="#b84600",
    bad_wash="#fdf1e7",
    palette=("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8a7f00", "#444444"),
)
DARK = Theme(
    surface="#1b1d21",
    sidebar="#15171a",
    card="#23262b",
    line="#2f3339",
    outline="#484d56",
    text="#e8e9eb",
    muted="#9ba1ab",
    own="#6db4f5",
    on_own="#0d1722",
    selected="#22384f",
    hover="#2b2f35",
    good="#41c99f",
    bad="#f59550",
    bad_wash="#35281e",
    palette=("#6db4f5", "#e69f00", "#2fbf95", "#e08fbd", "#f0702a", "#b5e2fb", "#f0e442", "#c4c4c4"),
)

APPEARANCES = ("System", "Light", "Dark")
TEXT_SIZES = {"Small": 0.92, "Normal": 1.0, "Large": 1.15, "Largest": 1.3}

_LEAST_POINT_SIZE = 10.0

_current = LIGHT


def current() -> Theme:
    return _current


def use_typeface(text_size: str = "Normal") -> None:
    """For the windows that are made from now on."""
    font = QFont("Inter")
    font.setPointSizeF(_load_typeface() * TEXT_SIZES.get(text_size, 1))
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    QApplication.setFont(font)


@cache
def _load_typeface() -> float:
    """Gives the normal size in points, which follows the system's where that is larger."""
    for path in asset("fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(path))
    return max(QApplication.font().pointSizeF(), _LEAST_POINT_SIZE)


def apply(appearance: str = "System") -> None:
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if appearance == "Dark" or (appearance == "System" and system_is_dark) else LIGHT
    points = app.font().pointSizeF()
    sizes = {name: f"{points * scale:.1f}pt" for name, scale in _SIZES.items()}
    values = {**theme._asdict(), **sizes, "resources": asset("").as_posix()}
    sheet = Template(asset("style.qss").read_text("utf-8")).substitute(values)
    if sheet != app.styleSheet():
        _current = theme
        app.setPalette(_palette(theme))
        app.setStyleSheet(sheet)
        # With each new style, Windows and macOS give these the system's typeface and size again.
        for kind in ("QAbstractItemView", "QListView", "QHeaderView", "QMenuBar", "QMenu", "QMessageBox"):
            app.setFont(app.font(), kind)  # type: ignore[arg-type]


def scaled(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    changed = QFont(font)
    changed.setPointSizeF(font.pointSizeF() * scale)
    changed.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return changed


SMALL = 0.9
_SIZES = {"small": SMALL, "large": 1.15, "heading": 1.55, "figure": 1.75, "huge": 2.4}


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(theme.colour("card"), theme.colour("surface"))
    roles = {
        "surface": "Base Window",
        "card": "AlternateBase Button ToolTipBase",
        "text": "Text WindowText ButtonText ToolTipText",
        "muted": "PlaceholderText",
        "own": "Highlight Link Accent",
        "on_own": "HighlightedText",
    }
    for colour, names in roles.items():
        for name in names.split():
            palette.setColor(QPalette.ColorRole[name], theme.colour(colour))
    for name in roles["text"].split():
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[name], theme.colour("outline"))
    return palette
