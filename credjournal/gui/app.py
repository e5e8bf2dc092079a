"""Starting the program, and a window for each open journal."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from credjournal.desktop import handover
from credjournal.gui import garbage_collector, places, settings, startup, theme
from credjournal.gui.session import LOCK_WAIT_SECONDS
from credjournal.gui.widgets.basic import show_message
from credjournal.gui.window.main_window import MainWindow
from credjournal.journal import Journal
from credjournal.model.errors import DamagedError, JournalError

_AFTER_FIRST_PAINT_MILLISECONDS = 100


def run(path: str | None, *, in_tray: bool = False) -> int:
    """A second start on the same journal only brings the first to the front."""
    if handover.ask(path, "tray" if in_tray else "window"):
        return 0
    app = startup.start()
    windows = Windows(app)
    if not (in_tray and settings.stays_in_tray()) and windows.open(path) is None:
        return 1

    def stay() -> None:
        from credjournal.gui.resident import Resident
        from credjournal.gui.window.menu_offer import offer_menu

        resident = Resident(app, Journal(path).path, windows.open_windows, windows.open)
        windows.changed.connect(resident.settle, Qt.ConnectionType.QueuedConnection)
        app.aboutToQuit.connect(resident.close)
        resident.settle()
        if path is None and windows.open_windows:
            offer_menu(windows.open_windows[0], Journal().path)

    QTimer.singleShot(_AFTER_FIRST_PAINT_MILLISECONDS, stay)
    garbage_collector.start()
    return app.exec()


class Windows(QObject):
    changed = Signal()
    """One has opened or closed, or changed whether the program stays in the tray."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open_windows: list[MainWindow] = []

    def open(self, path: str | Path | None) -> MainWindow | None:
        journal = Journal(path, lock_wait=LOCK_WAIT_SECONDS)
        if window := next((each for each in self.open_windows if each.session.journal.path == journal.path), None):
            window.come_to_front()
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
        window.closed.connect(self.changed)
        window.session.tray_chosen.connect(self.changed)
        window.show()
        self.changed.emit()
        return window


def _offer_restore(journal: Journal, error: JournalError) -> bool:
    from credjournal.gui.dialogs.restoring import RestoreDialog

    if isinstance(error, DamagedError) and journal.backups():
        return bool(RestoreDialog(None, journal, str(error)).exec())
    show_message(None, str(error))
    return False
