"""Carrying on after a bug. Every action is a transaction, so the journal is whole."""

import sys
import traceback
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from credjournal.gui.widgets.basic import show_message
from credjournal.model.errors import JournalError


class BugReporter:
    def __init__(self) -> None:
        self._is_telling = False
        self._logged: set[str] = set()

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """A bug is told of once, since one in painting would come back each time its message closed."""
        message, detail = str(error), ""
        if not isinstance(error, JournalError):
            text = "".join(traceback.format_exception(kind, error, trace))
            if text in self._logged:
                return
            self._logged.add(text)
            print(text, file=sys.stderr)
            message, detail = "Something went wrong that should not have. Your journal is whole.", _log(text)
        if not self._is_telling:
            self._is_telling = True
            # Not from here, which may be in the middle of a paint.
            QTimer.singleShot(0, lambda: self._tell(message, detail))

    def _tell(self, message: str, detail: str) -> None:
        show_message(QApplication.activeWindow(), message, detail)
        self._is_telling = False


def _log(text: str) -> str:
    path = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.CacheLocation)) / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # A traceback can quote the person's text.
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{text}\n")
    except OSError as error:
        return f"The details could not be written to {path}: {error.strerror}."
    return f"The details are in {path}."
