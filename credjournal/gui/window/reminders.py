"""One desktop notification for each item as it falls due."""

import hashlib

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from credjournal.gui.session import Session
from credjournal.model.names import plural


class Reminders(QObject):
    reminded = Signal(str)
    clicked = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._key = "reminded/" + hashlib.sha256(bytes(session.journal.path)).hexdigest()[:16]
        self._tray: QSystemTrayIcon | None = None
        session.changed_outside.connect(self.remind)

    def remind(self) -> None:
        """A postponed item has a new date, and so gets a new reminder."""
        settings = QSettings()
        due = {f"{each.id}:{each.due}" for each in self._session.journal.due()}
        known = set(str(settings.value(self._key, "")).split())
        if due != known:
            settings.setValue(self._key, " ".join(due))
        if fresh := due - known:
            more = "more " if fresh != due else ""
            # No titles: notifications show on lock screens, and the desktop keeps them.
            self._notify(f"{plural(len(fresh), f'{more}forecast is', f'{more}forecasts are')} due.")

    def _notify(self, text: str) -> None:
        self.reminded.emit(text)
        if not QSystemTrayIcon.isSystemTrayAvailable():
            return
        if self._tray is None:
            self._tray = QSystemTrayIcon(QApplication.windowIcon(), self)
            self._tray.setToolTip("credjournal")
            self._tray.messageClicked.connect(self.clicked)
            self._tray.activated.connect(self.clicked)
            self._tray.show()
        self._tray.showMessage("credjournal", text)
