"""The preferences that reach outside the app's own folders. Each is off until it is asked for."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel

from credjournal.desktop import launching, menu
from credjournal.gui import settings
from credjournal.gui.dialogs.file_choosers import ask_where_to_save
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, column, label, row, set_tooltip
from credjournal.journal.syncing import sync_folder
from credjournal.model.errors import JournalError

_WIDTH_IN_LINES = 21
_ADVICE = (
    "In the tray it goes on syncing and reminding you. "
    "For quick capture, give “credjournal capture” a key in your system's settings."
)


class ReachPreferences(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, path = session, session.journal.path
        self._ticks: dict[QCheckBox, Callable[[], object]] = {}
        self.setProperty("role", "card")
        self.setFixedWidth(self.fontMetrics().height() * _WIDTH_IN_LINES)
        self.sync, self._sync_remark = button("", self._show_sync), label(role="small")
        self.calendar = self._tick(
            "Keep a calendar file up to date", session.journal.kept_calendar, self._keep_calendar
        )
        self._calendar_remark = label(role="small")
        self.tray = self._tick("Stay in the tray when closed", settings.stays_in_tray, self._stay_in_tray)
        self.login = self._tick(
            "Start in the tray at login", lambda: launching.starts_at_login(path), self._start_at_login
        )
        self.menu = self._tick(f"Show in {menu.name()}", menu.is_in_menu, lambda on: menu.set_in_menu(path, on))
        closed = column(
            label("With the window closed", "strong"),
            self.tray,
            self.login,
            self.menu,
            label(_ADVICE, "small", wrap=True),
            spacing=6,
        )
        sync = column(
            label("Other computers and your phone", "strong"), self._sync_remark, row(self.sync, None), spacing=6
        )
        calendar = column(label("Due dates", "strong"), self.calendar, self._calendar_remark, spacing=6)
        self.setLayout(column(sync, calendar, closed, None, spacing=18, margins=(16, 14, 16, 14)))
        self.menu.setVisible(menu.can_join())
        self._refresh()

    def _tick(self, text: str, is_on: Callable[[], object], choose: Callable[[bool], object]) -> QCheckBox:
        def toggled(wanted: bool) -> None:
            try:
                choose(wanted)
            except JournalError as error:
                self._session.refused.emit(error)
            self._refresh()

        box = QCheckBox(text)
        box.toggled.connect(toggled)
        self._ticks[box] = is_on
        return box

    def _refresh(self) -> None:
        for box, is_on in self._ticks.items():
            with QSignalBlocker(box):
                box.setChecked(bool(is_on()))
        journal = self._session.journal
        folder = sync_folder(journal)
        self.sync.setText("Change or stop…" if folder else "Set up sync…")
        self._say(self._sync_remark, folder, "Encrypted, through a folder of your choice.")
        self._say(self._calendar_remark, journal.kept_calendar(), "It holds titles, and is not encrypted.")

    def _say(self, where: QLabel, path: Path | None, otherwise: str) -> None:
        fitted = where.fontMetrics().elidedText(str(path), Qt.TextElideMode.ElideMiddle, self.width() - 40)
        where.setText(fitted if path else otherwise)
        set_tooltip(where, str(path or ""))

    def _show_sync(self) -> None:
        from credjournal.gui.dialogs.syncing import SyncDialog

        dialog = SyncDialog(self, self._session)
        dialog.finished.connect(self._refresh)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _keep_calendar(self, wanted: bool) -> None:
        path = ask_where_to_save(self, "Calendar file", Path("credjournal.ics")) if wanted else None
        self._session.journal.keep_calendar(path)
        self._session.upkeep.exchange()

    def _stay_in_tray(self, wanted: bool) -> None:
        if not wanted:
            launching.set_starts_at_login(self._session.journal.path, False)
        settings.set_stays_in_tray(wanted)
        self._session.tray_chosen.emit()

    def _start_at_login(self, wanted: bool) -> None:
        launching.set_starts_at_login(self._session.journal.path, wanted)
        if wanted:
            self._stay_in_tray(True)
