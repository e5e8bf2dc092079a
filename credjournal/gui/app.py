"""Starting the program, and a window for each open journal."""

import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from credjournal.assets import asset
from credjournal.gui import garbage_collector, places, settings, theme
from credjournal.gui.crash_reports import BugReporter
from credjournal.gui.session import LOCK_WAIT_SECONDS
from credjournal.gui.widgets.basic import show_message
from credjournal.gui.widgets.typing_guard import TypingGuard
from credjournal.gui.window.main_window import MainWindow
from credjournal.journal import Journal
from credjournal.model.errors import DamagedError, JournalError

# A worker gives way this often, instead of every 5 ms, so that typing never waits for it.
_THREAD_SWITCH_SECONDS = 0.0005


def run(path: str | None) -> int:
    app = QApplication(["credjournal"])
    prepare(app)
    sys.excepthook = BugReporter().report
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if Windows(app).open(path) is None:
        return 1
    garbage_collector.start()
    return app.exec()


def prepare(app: QApplication) -> None:
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    app.setApplicationName("credjournal")
    app.setOrganizationName("credjournal")
    app.setWindowIcon(QIcon(str(asset("icon.svg"))))
    app.setStyle("Fusion")
    theme.use_typeface(settings.text_size())
    TypingGuard(app)

    def follow_the_system() -> None:
        theme.apply(settings.appearance())

    app.styleHints().colorSchemeChanged.connect(follow_the_system)
    follow_the_system()


class Windows(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open_windows: list[MainWindow] = []

    def open(self, path: str | Path | None) -> MainWindow | None:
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
        settings.add_recent_journal(journal.path)
        return self._show(MainWindow(journal))

    def open_sample(self) -> MainWindow:
        """It is made afresh, up to today, in a folder that goes when its window does."""
        from credjournal.journal.sample import write_sample

        folder = TemporaryDirectory(prefix="credjournal-", ignore_cleanup_errors=True)
        path = Path(folder.name) / "sample.db"
        write_sample(path)
        window = self._show(MainWindow(Journal(path), is_sample=True))
        window.closed.connect(lambda: folder.cleanup())
        window.navigator.go_to(places.OPEN)
        return window

    def _remake(self) -> None:
        """Windows measure their text as they are made. What was typed in them comes back, as after a restart."""
        theme.use_typeface(settings.text_size())
        theme.apply(settings.appearance())
        for old in list(self.open_windows):
            old.session.drafts.write()
            journal = old.session.journal
            new = (
                self.open_sample()
                if old.is_sample
                else self._show(MainWindow(Journal(journal.path, journal.clock, lock_wait=LOCK_WAIT_SECONDS)))
            )
            new.setGeometry(old.geometry())
            new.navigator.go_to(old.navigator.place)
            old.close()

    def _show(self, window: MainWindow) -> MainWindow:
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.open_wanted.connect(lambda path: self.open(path) if path else self.open_sample())
        window.closed.connect(lambda: self.open_windows.remove(window))
        window.journal_actions.text_size_changed.connect(self._remake, Qt.ConnectionType.QueuedConnection)
        self.open_windows.append(window)
        window.show()
        return window


def _offer_restore(journal: Journal, error: JournalError) -> bool:
    from credjournal.gui.dialogs.restoring import RestoreDialog

    if isinstance(error, DamagedError) and journal.backups():
        return bool(RestoreDialog(None, journal, str(error)).exec())
    show_message(None, str(error))
    return False
