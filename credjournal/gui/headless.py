"""Qt for commands that draw, but show nothing."""

import os

from PySide6.QtWidgets import QApplication

from credjournal.gui import theme


def start_without_window() -> None:
    if QApplication.instance() is None:
        # Windows and macOS always have a display, and their offscreen platform has no fonts.
        needs_offscreen = os.name == "posix" and os.uname().sysname != "Darwin"
        QApplication(["credjournal", "-platform", "offscreen"] if needs_offscreen else ["credjournal"])
        theme.use_typeface()
