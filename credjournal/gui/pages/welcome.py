"""What an empty journal shows."""

from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from credjournal.assets import asset
from credjournal.gui.widgets.basic import button, column, frame, label, row

_EXAMPLES = (
    "I finish the draft by Friday 70% #work",
    "It snows before March 25%",
    "Guests at the party 80% between 10 and 20",
)


def welcome(open_sample: Callable[[], None], import_file: Callable[[], None], show_help: Callable[[], None]) -> QWidget:
    icon = label()
    icon.setPixmap(QIcon(str(asset("icon.svg"))).pixmap(56))
    examples = frame(column(*(label(example) for example in _EXAMPLES), spacing=6, margins=(16, 12, 16, 12)), "card")
    text = QWidget()
    text.setLayout(
        column(
            icon,
            label("What do you think will happen?", "heading"),
            label("Type a claim and how likely it is in the line above, then press Enter. Like these:", wrap=True),
            examples,
            label(
                "Change your mind as you learn more. As forecasts resolve, Review shows which way you tend to be "
                "wrong. Everything stays in one file on this computer.",
                "muted",
                wrap=True,
            ),
            4,
            row(
                button("Look at a sample journal", open_sample, "primary"),
                button("Import your history…", import_file),
                button("How it works", show_help, "link"),
                None,
            ),
            spacing=12,
        )
    )
    text.setFixedWidth(560)
    return frame(column(None, row(None, text, None), None, 60))
