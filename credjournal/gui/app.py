"""Starting the program, opening journals, and carrying on after a bug."""

import gc
import os
import signal
import sys
import traceback
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from credjournal.assets import asset
from credjournal.gui import places, theme
from credjournal.gui.dialogs.paths import remember_journal
from credjournal.gui.session import LOCK_WAIT_SECONDS
from credjournal.gui.widgets import tell
from credjournal.gui.window import Window
from credjournal.journal import Journal
from credjournal.model.errors import DamagedError, JournalError

_LEAST_POINT_SIZE = 9.75
# A worker gives way this often, instead of every 5 ms, so that typing never waits for it.
_THREAD_SWITCH_SECONDS = 0.0005


def run(path: str | None) -> int:
    app = QApplication(["credjournal"])
    prepare(app)
    sys.excepthook = report_unexpected
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if Windows(app).open(path) is None:
        return 1
    gc.freeze()
    gc.enable()
    return app.exec()


def prepare(app: QApplication) -> None:
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    app.setApplicationName("credjournal")
    app.setOrganizationName("credjournal")
    app.setWindowIcon(QIcon(str(asset("icon.svg"))))
    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINT_SIZE))
    app.setFont(font)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)

    def follow_the_system() -> None:
        theme.apply(str(QSettings().value("appearance", "System")))

    app.styleHints().colorSchemeChanged.connect(follow_the_system)
    follow_the_system()


class Windows(QObject):
    """A window for each open journal."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open_windows: list[Window] = []

    def open(self, path: str | Path | None) -> Window | None:
        journal = Journal(path, lock_wait=LOCK_WAIT_SECONDS)
        if window := next((each for each in self.open_windows if each.session.journal.path == journal.path), None):
            window.activateWindow()
            return window
        try:
            journal.counts()
        except JournalError as error:
            print("credjournal:", error, file=sys.stderr)
            is_restored = _offer_restore(journal, error)
            journal.close()
            return self.open(path) if is_restored else None
        remember_journal(journal.path)
        return self._show(Window(journal))

    def open_sample(self) -> Window:
        """It is made afresh, up to today, in a folder that goes when its window does."""
        from credjournal.journal.sample import write_sample

        folder = TemporaryDirectory(prefix="credjournal-", ignore_cleanup_errors=True)
        path = Path(folder.name) / "sample.db"
        write_sample(path)
        window = self._show(Window(Journal(path), is_sample=True))
        window.closed.connect(lambda: folder.cleanup())
        window.go_to(places.OPEN)
        return window

    def _show(self, window: Window) -> Window:
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.open_wanted.connect(lambda path: self.open(path) if path else self.open_sample())
        window.closed.connect(lambda: self.open_windows.remove(window))
        self.open_windows.append(window)
        window.show()
        return window


def report_unexpected(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Every action is a transaction, so the journal is whole and the window can go on."""
    global _is_reporting
    message, detail = str(error), ""
    if not isinstance(error, JournalError):
        text = "".join(traceback.format_exception(kind, error, trace))
        print(text, file=sys.stderr)
        message, detail = "Something went wrong that should not have. Your journal is as it was.", _logged(text)
    if not _is_reporting:
        _is_reporting = True
        try:
            tell(QApplication.activeWindow(), message, detail)
        finally:
            _is_reporting = False


_is_reporting = False


def _logged(text: str) -> str:
    path = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.CacheLocation)) / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A traceback can quote the person's text, so only they may read it.
        with open(path, "a", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{text}\n")
    except OSError as error:
        return f"The details could not be written to {path}: {error.strerror}."
    return f"The details are in {path}."


def _offer_restore(journal: Journal, error: JournalError) -> bool:
    from credjournal.gui.dialogs.restoring import RestoreDialog

    if isinstance(error, DamagedError) and journal.backups():
        return bool(RestoreDialog(None, journal, str(error)).exec())
    tell(None, str(error))
    return False
