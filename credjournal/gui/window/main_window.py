"""The main window: puts the parts together."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from credjournal.gui import places, settings
from credjournal.gui.pages.list_page import ListPage
from credjournal.gui.pages.welcome import welcome
from credjournal.gui.places import Place
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import column, frame, label, row, tab_through
from credjournal.gui.widgets.line_edit import LineEdit
from credjournal.gui.window.entry_line import EntryLine
from credjournal.gui.window.journal_actions import JournalActions
from credjournal.gui.window.menus import add_menus
from credjournal.gui.window.navigator import Navigator
from credjournal.gui.window.reminders import Reminders
from credjournal.gui.window.sidebar import Sidebar
from credjournal.gui.window.status_line import StatusLine
from credjournal.gui.window.sync_notices import SyncNotices
from credjournal.journal import Journal, agenda

_BACKGROUND_TASKS_AFTER_MILLISECONDS = 1500
_SAMPLE_NOTICE = "This is a sample journal. Everyone and everything in it is invented, and changes to it are not kept."


class MainWindow(QMainWindow):
    open_wanted = Signal(object)
    """The path of another journal, or None for the sample."""
    closed = Signal()

    def __init__(self, journal: Journal, *, is_sample: bool = False) -> None:
        super().__init__()
        self.session = session = Session(self, journal)
        self.is_sample = is_sample
        self.setWindowTitle(f"{'Sample journal (invented)' if is_sample else journal.path.stem} – credjournal")
        self.setMinimumHeight(480)
        self.setAcceptDrops(True)

        self.journal_actions = JournalActions(self, session, is_sample=is_sample)
        self.entry, self.search = EntryLine(session), LineEdit("Search", "Search")
        self.sidebar = Sidebar()
        self.list_page = ListPage(session, self.journal_actions.empty_bin, self._make_welcome)
        self.navigator = Navigator(session, self.search, self.list_page)
        self.sync_notices = SyncNotices(session)
        self.status = StatusLine(self.journal_actions.undo, self.sync_notices.indicator)
        self.reminders = Reminders(self, session)
        self._lay_out()
        self._connect()
        add_menus(
            self,
            journal,
            self.navigator,
            self.journal_actions,
            open_window=self.open_wanted.emit,
            entry_line=self.entry.line,
            search=self.search,
        )
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() * 0.95))
        self.restoreGeometry(settings.layout("geometry"))
        self.list_page.splitter.restoreState(settings.layout("panes"))
        self.navigator.go_to(places.TODAY if agenda.waiting(journal) else places.OPEN)
        self.sidebar.show_counts(journal)
        self.entry.line.setFocus()
        QTimer.singleShot(0, self, self.entry.restore_draft)
        if not is_sample:
            QTimer.singleShot(_BACKGROUND_TASKS_AFTER_MILLISECONDS, self, self._start_background_tasks)

    def come_to_front(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (pane := self.list_page.proposition_pane).charts is None:
            # Only once the window is on screen: the charts take longer to load than all the rest.
            QTimer.singleShot(0, self, pane.load_charts)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.navigator.escape()
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText() or event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        self.journal_actions.import_data(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        settings.set_layout("geometry", self.saveGeometry())
        settings.set_layout("panes", self.list_page.splitter.saveState())
        self.session.close()
        self.closed.emit()

    def _lay_out(self) -> None:
        self.sidebar.setFixedWidth(self.fontMetrics().height() * 8 + 40)
        self.search.setProperty("role", "search")
        self.search.setFixedWidth(self.fontMetrics().height() * 13)
        self.search.complete_from(self.session.search_terms, last_word=True)
        top = row(self.entry, self.search, spacing=10, margins=(12, 10, 12, 10))
        top.setAlignment(self.search, Qt.AlignmentFlag.AlignTop)
        notice = [label(_SAMPLE_NOTICE, "banner", wrap=True)] if self.is_sample else []
        pages = column(self.sync_notices, self.navigator, self.status, spacing=0)
        pages.setStretchFactor(self.navigator, 1)
        body = row(self.sidebar, pages, spacing=0)
        self.setCentralWidget(frame(column(*notice, frame(top, "top"), body, spacing=0)))
        tab_through(self.entry.line, self.search, self.sidebar, *self.list_page.controls)

    def _connect(self) -> None:
        session, navigator = self.session, self.navigator
        session.changed.connect(lambda: self.sidebar.show_counts(session.journal))
        session.status_message.connect(self.status.show_message)
        self.status.replaced.connect(session.withdraw_undo)
        session.refused.connect(self.journal_actions.explain)
        self.entry.pasted_table.connect(self._import_pasted)
        for line in (self.entry.line, self.search):
            line.setAcceptDrops(False)  # A file that is dropped anywhere is imported.
            line.went_down.connect(navigator.focus_page)
        self.search.returnPressed.connect(navigator.focus_page)
        self.list_page.entry_line_wanted.connect(self.entry.line.setFocus)
        self.sidebar.chosen.connect(navigator.go_to)
        navigator.moved.connect(self._mark_place)
        self.reminders.reminded.connect(lambda text: self.status.show_message(text, can_undo=False))
        self.reminders.clicked.connect(self._show_today)
        self.sync_notices.opened.connect(navigator.reveal)
        self.sync_notices.today_wanted.connect(self._show_today)
        self.sync_notices.settings_wanted.connect(self.journal_actions.show_sync)

    def _make_welcome(self) -> QWidget:
        actions = self.journal_actions
        return welcome(lambda: self.open_wanted.emit(None), actions.import_file, actions.show_help)

    def _mark_place(self, place: Place) -> None:
        self.sidebar.mark(place)
        self.sync_notices.set_wanted(place == places.TODAY)
        self.status.offer_keys(self.navigator.page.key_hint)

    def _import_pasted(self, text: str) -> None:
        self.entry.line.undo()
        self.journal_actions.import_text(text)

    def _show_today(self) -> None:
        self.navigator.go_to(places.TODAY)
        self.come_to_front()

    def _start_background_tasks(self) -> None:
        self.reminders.remind()
        self.journal_actions.back_up_daily()
        self.session.changed_outside.connect(self.journal_actions.back_up_daily)
