"""One desktop notification for each item as it falls due."""

from PySide6.QtCore import QObject, Qt, Signal

from credjournal.gui import settings, tray
from credjournal.gui.session import Session
from credjournal.model.names import plural


class Reminders(QObject):
    reminded = Signal(str)
    clicked = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        session.changed_outside.connect(self.remind)

    def remind(self) -> None:
        """A postponed item has a new date, and so gets a new reminder."""
        journal = self._session.journal
        due = {f"{each.id}:{each.due}" for each in journal.due()}
        known = settings.reminded(journal.path)
        if due != known:
            settings.set_reminded(journal.path, due)
        if (fresh := due - known) and settings.wants_reminders():
            more = "more " if fresh != due else ""
            # No titles: notifications show on lock screens, and the desktop keeps them.
            self._notify(f"{plural(len(fresh), f'{more}forecast is', f'{more}forecasts are')} due.")

    def _notify(self, text: str) -> None:
        self.reminded.emit(text)
        if tray.notify(text):
            tray.icon().messageClicked.connect(self.clicked, Qt.ConnectionType.UniqueConnection)
            if not settings.stays_in_tray():
                tray.icon().activated.connect(self.clicked, Qt.ConnectionType.UniqueConnection)
