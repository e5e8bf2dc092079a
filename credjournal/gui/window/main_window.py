"""The main window: puts the parts together, and decides which of them shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from credjournal.gui import places
from credjournal.gui.listing.pane import ListPane
from credjournal.gui.page.page import Page
from credjournal.gui.places import Place
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import column, frame, label, row, scrolling, tab_through
from credjournal.gui.widgets.line_edit import Line
from credjournal.gui.window.entry_line import EntryLine
from credjournal.gui.window.journal_actions import Errands
from credjournal.gui.window.menus import add_menus
from credjournal.gui.window.reminders import Reminders
from credjournal.gui.window.selection_actions import Selection
from credjournal.gui.window.sidebar import Sidebar
from credjournal.gui.window.status_line import StatusLine
from credjournal.gui.window.welcome import welcome
from credjournal.journal import Journal
from credjournal.model.errors import JournalError
from credjournal.model.names import plural
from credjournal.model.propositions import OPEN

if TYPE_CHECKING:
    from credjournal.gui.review import ReviewPage

_CHORES_AFTER_MILLISECONDS = 1500
_SAMPLE_NOTICE = "This is a sample journal. Everyone and everything in it is invented, and changes to it are not kept."


class Window(QMainWindow):
    open_wanted = Signal(object)
    """The path of another journal, or None for the sample."""
    closed = Signal()

    def __init__(self, journal: Journal, *, is_sample: bool = False) -> None:
        super().__init__()
        self.session = session = Session(self, journal)
        self.is_sample = is_sample
        self.place = places.OPEN
        self.reviews: dict[Place, ReviewPage] = {}
        self._came_from: Place | None = None
        self.setWindowTitle(f"{'Sample journal (invented)' if is_sample else journal.path.stem} – credjournal")
        self.setMinimumSize(1024, 640)
        self.setAcceptDrops(True)

        self.errands = Errands(self, session)
        self.entry, self.search = EntryLine(session), Line("Search", "Search")
        self.sidebar, self.pane, self.page = Sidebar(), ListPane(session, self.errands.empty_bin), Page(session)
        self.status = StatusLine(self.errands.undo)
        self.selection = Selection(session, self.pane, self.page)
        self.reminders = Reminders(self, session)
        self._lay_out()
        self._connect()
        add_menus(self)
        self._restore_layout()
        self.go_to(places.DUE if journal.counts().states["due"] else places.OPEN)
        self.sidebar.show_counts(journal.counts())
        self.entry.line.setFocus()
        if not is_sample:
            QTimer.singleShot(_CHORES_AFTER_MILLISECONDS, self, self._do_chores)

    def go_to(self, place: Place, select: int | None = None) -> None:
        self._came_from = self.place if place.ids is not None and self.place.ids is None else None
        self.place = place
        self.sidebar.mark(place)
        self.status.offer_keys(place not in (places.REVIEW, places.PEERS))
        self._show_place(select)

    def focus_content(self) -> None:
        shown = self._stack.currentWidget()
        target = self.pane.list if shown is self._splitter else self.entry.line if shown is self._welcome else shown
        if target:
            target.setFocus()

    def reveal(self, number: int) -> None:
        """Select a proposition, going somewhere that lists it if this place does not."""
        journal, place = self.session.journal, self.place
        is_list = place not in (places.REVIEW, places.PEERS) and (place.ids is None or number in place.ids)
        if not (is_list and number in journal.find(f"{place.search} {self.search.text()}")):
            found = journal.show(number)
            self.search.blockSignals(True)
            self.search.clear()
            self.search.blockSignals(False)
            place = places.BIN if found.binned else places.OPEN if found.outcome == OPEN else places.RESOLVED
        self.go_to(place, number)

    def show_behind(self, behind: Sequence[int] | str, words: str) -> None:
        """List the propositions behind a point, a row or a finding. Escape goes back."""
        journal, review = self.session.journal, self.reviews.get(self.place)
        ids = journal.find(f"{review.search if review else ''} {behind}") if isinstance(behind, str) else behind
        self.go_to(Place(words.partition("\n")[0], ids=tuple(map(int, ids))))
        self.pane.list.setFocus()
        self.status.say("Esc goes back.", can_undo=False)

    def current_search(self) -> str:
        """What is on screen as a search, where one can say it."""
        review = self.reviews.get(self.place)
        return review.search if review else self.pane.search if self.place.ids is None else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.page.charts is None:
            # Only once the window is on screen: the charts take longer to load than all the rest.
            QTimer.singleShot(0, self, self.page.load_charts)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.page.form and self.page.form.isVisible():
            self.page.form.closed.emit()
        elif self._came_from:
            self.go_to(self._came_from)
            self.focus_content()
        else:
            self.search.clear()
            self.focus_content()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText() or event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        self.errands.import_data(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("panes", self._splitter.saveState())
        self.session.close()
        self.closed.emit()

    def _lay_out(self) -> None:
        self.sidebar.setFixedWidth(self.fontMetrics().averageCharWidth() * 18 + 30)
        self.search.setProperty("role", "search")
        self.search.setFixedWidth(self.fontMetrics().averageCharWidth() * 28)
        self.search.complete_from(self.session.search_terms, last_word=True)
        self.pane.setMinimumWidth(300)
        self._page_scroller = scrolling(self.page, "Proposition")
        self._page_scroller.setMinimumWidth(500)
        self._page_scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(self.pane)
        self._splitter.addWidget(self._page_scroller)
        self._splitter.setStretchFactor(1, 1)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._splitter)
        self._welcome: QWidget | None = None
        top = row(self.entry, self.search, spacing=10, margins=(12, 10, 12, 10))
        top.setAlignment(self.search, Qt.AlignmentFlag.AlignTop)
        notice = [label(_SAMPLE_NOTICE, "banner", wrap=True)] if self.is_sample else []
        body = row(self.sidebar, column(self._stack, self.status, spacing=0), spacing=0)
        self.setCentralWidget(frame(column(*notice, frame(top, "top"), body, spacing=0)))
        lists = (self.entry.line, self.search, self.sidebar, self.pane.list, self.pane.everywhere, self.pane.blind)
        tab_through(*lists, *self.selection.buttons.values(), self.selection.more, self.page.tabs, self.page.log)

    def _connect(self) -> None:
        session, page = self.session, self.page
        session.changed.connect(self._refresh)
        session.told.connect(self.status.say)
        session.refused.connect(self.errands.explain)
        self.entry.pasted_table.connect(self._import_pasted)
        for line in (self.entry.line, self.search):
            line.setAcceptDrops(False)  # A file that is dropped anywhere is imported.
            line.went_down.connect(self.focus_content)
        self.search.returnPressed.connect(self.focus_content)
        self.search.textChanged.connect(lambda: self._show_place())
        self.sidebar.chosen.connect(self.go_to)
        self.pane.selection_changed.connect(self._show_selection)
        self.pane.wants_everywhere.connect(lambda: self.go_to(places.ALL))
        page.form_closed.connect(self.focus_content)
        page.form_resized.connect(self._show_whole_form)
        page.log.focused.connect(lambda: QTimer.singleShot(0, self, self._show_log))
        self.pane.list.focused.connect(lambda: self._page_scroller.ensureVisible(0, 0))
        page.behind_wanted.connect(self.show_behind)
        page.links.opened.connect(self.reveal)
        self.reminders.reminded.connect(lambda text: self.status.say(text, can_undo=False))
        self.reminders.clicked.connect(self._show_due)

    def _restore_layout(self) -> None:
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() * 0.95))
        self._splitter.setSizes([340, 780])
        settings = QSettings()
        for key, restore in (("geometry", self.restoreGeometry), ("panes", self._splitter.restoreState)):
            if isinstance(saved := settings.value(key), QByteArray):
                restore(saved)

    def _refresh(self, focus: int | None) -> None:
        self.sidebar.show_counts(self.session.journal.counts())
        if focus and self.session.journal.summaries([focus]):
            self.reveal(focus)
        else:
            self._show_place()

    def _show_place(self, select: int | None = None) -> None:
        """Only what is on screen is brought up to date."""
        typed = self.search.text().strip()
        if self.place in (places.REVIEW, places.PEERS):
            self.selection.show_selected([])
            review = self._review(self.place)
            self._stack.setCurrentWidget(review)
            review.show_search(typed)
            return
        self._stack.setCurrentWidget(self._splitter)
        self.pane.show_place(self.place, typed, select)
        if (
            not len(self.pane.list.ids)
            and self.place is not places.BIN
            and not self.session.journal.counts().states["all"]
        ):
            if self._welcome is None:
                self._welcome = welcome(
                    lambda: self.open_wanted.emit(None), self.errands.import_file, self.errands.show_help
                )
                self._stack.addWidget(self._welcome)
            self._stack.setCurrentWidget(self._welcome)

    def _review(self, place: Place) -> "ReviewPage":
        from credjournal.gui.review import ReviewPage

        if place not in self.reviews:
            self.reviews[place] = ReviewPage(self.session, of_peers=place is places.PEERS)
            self.reviews[place].behind_wanted.connect(self.show_behind)
            self._stack.addWidget(self.reviews[place])
        return self.reviews[place]

    def _show_selection(self) -> None:
        ids = self.pane.list.selected_ids()
        if len(ids) == 1:
            try:
                self.page.show_proposition(self.session.journal.show(ids[0]), hidden=self.pane.hides_numbers)
            except JournalError as error:
                self.page.show_instead(str(error))
                self.session.could_not_read(error)
                ids = []
        else:
            self.page.show_instead(f"{plural(len(ids), 'proposition')} selected" if ids else "")
        self.selection.show_selected(ids)

    def _show_log(self) -> None:
        bar = self._page_scroller.verticalScrollBar()
        bar.setValue(bar.maximum())

    def _show_whole_form(self) -> None:
        if form := self.page.form:
            self._page_scroller.ensureVisible(0, form.geometry().bottom(), 0, 10)
            self._page_scroller.ensureWidgetVisible(form.focusWidget() or form, 0, 30)

    def _import_pasted(self, text: str) -> None:
        self.entry.line.undo()
        self.errands.import_text(text)

    def _show_due(self) -> None:
        self.go_to(places.DUE)
        self.raise_()
        self.activateWindow()

    def _do_chores(self) -> None:
        self.reminders.remind()
        self.errands.back_up_daily()
        self.session.changed_outside.connect(self.errands.back_up_daily)
