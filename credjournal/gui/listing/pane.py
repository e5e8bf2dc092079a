"""The middle of the window: a place's propositions, their order, and the keys that clear them."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout

from credjournal.gui import places
from credjournal.gui.listing.proposition_list import PropositionList
from credjournal.gui.places import Place
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, column, frame, label, restyle, row, show_text
from credjournal.storage.search_index import Ids

SORT_NAMES = {"id": "Added", "title": "Title", "credence": "Credence", "due": "Due", "updated": "Updated"}

_KEYS = {
    places.DUE: (("Y", "It happened"), ("N", "It didn't"), ("V", "Void"), ("L", "A week later")),
    places.STALE: (("S", "Still the same"), ("U", "Update")),
}


class ListPane(QFrame):
    selection_changed = Signal()
    wants_everywhere = Signal()

    def __init__(self, session: Session, empty_bin: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self.place, self._search = places.OPEN, ""
        self._orders: dict[str, tuple[str, bool]] = {}
        self._is_refreshing = False
        self.list = PropositionList(session)
        self.list.selectionModel().selectionChanged.connect(self._on_selection)
        self._heading, self._count = label(role="large", wrap=True), label(role="small")
        self.sort_buttons = {key: button(name, partial(self.sort_by, key), "sort") for key, name in SORT_NAMES.items()}
        for key, each in self.sort_buttons.items():
            each.setAccessibleName(f"Sort by {SORT_NAMES[key].lower()}")
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The View menu sorts from the keyboard.
        self.nothing = label(role="muted", wrap=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.everywhere = button("", self.wants_everywhere.emit, "link")
        self.everywhere.setAccessibleName("Search all propositions")
        self.list.setLayout(column(None, self.nothing, row(None, self.everywhere, None), None, margins=(28, 0, 28, 60)))
        self.blind = QCheckBox("Hide numbers until I give a fresh one")
        self.blind.setAccessibleName(self.blind.text())
        self.blind.toggled.connect(lambda: self.refresh())
        self._footers = {place: self._key_bar(place) for place in _KEYS}
        self._footers[places.BIN] = frame(row(button("Empty the bin…", empty_bin), margins=(12, 8, 12, 8)), "footer")
        heading = row(self._heading, self._count, margins=(16, 10, 16, 0))
        heading.setStretch(0, 1)
        sorts = row(*self.sort_buttons.values(), None, spacing=0, margins=(11, 0, 4, 2))
        self.setLayout(column(heading, sorts, self.list, *self._footers.values(), spacing=2))

    @property
    def search(self) -> str:
        return f"{self.place.search} {self._search}".strip()

    @property
    def hides_numbers(self) -> bool:
        return self.place is places.STALE and self.blind.isChecked()

    def show_place(self, place: Place, search: str, select: int | None = None) -> None:
        is_elsewhere = (place, search) != (self.place, self._search)
        self.place, self._search = place, search
        self.refresh(select, from_top=is_elsewhere)

    def sort_by(self, key: str) -> None:
        was, descending = self._order()
        self._orders[self.place.name] = key, (not descending if key == was else key not in ("title", "due"))
        self.refresh(from_top=True)

    def refresh(self, select: int | None = None, *, from_top: bool = False) -> None:
        """The selection stays. If it has left the list, the row that took its place is selected."""
        journal, (sort, descending) = self._session.journal, self._order()
        was_selected = self.list.selected_ids() if select is None else [select]
        was_at = 0 if from_top else min(self.list.selected_rows(), default=0)
        scrolled = self.list.verticalScrollBar().value()
        ids = journal.find(self.search, sort=sort, descending=descending)
        if self.place.ids is not None:
            ids = ids[np.isin(ids, self.place.ids)]
        self._is_refreshing = True
        self.list.hides_numbers = self.hides_numbers
        self.list.show_ids(ids)
        self.list.verticalScrollBar().setValue(0 if from_top else scrolled)
        rows = np.flatnonzero(np.isin(ids, [] if from_top and select is None else was_selected))
        if len(rows) > 1:
            self.list.select_runs(_runs(rows))
        else:
            self.list.select_row(int(rows[0]) if len(rows) else min(was_at, len(ids) - 1) if len(ids) else None)
        self._is_refreshing = False
        self._describe(len(ids))
        self.selection_changed.emit()

    def _order(self) -> tuple[str, bool]:
        return self._orders.get(self.place.name, (self.place.sort, self.place.descending))

    def _describe(self, count: int) -> None:
        sort, descending = self._order()
        arrow = "↓" if descending else "↑"
        self._heading.setText(self.place.name)
        self._count.setText(f"{count:,}" if count else "")
        for key, each in self.sort_buttons.items():
            each.setText(f"{SORT_NAMES[key]} {arrow}" if key == sort else SORT_NAMES[key])
            restyle(each, "active", key == sort)
        for place, footer in self._footers.items():
            has_use = count or (place is self.place is places.BIN and self._session.journal.counts().undone)
            footer.setVisible(place is self.place and bool(has_use))
        show_text(self.nothing, "" if count else "Nothing here matches." if self._search else self.place.when_empty)
        elsewhere = len(self._session.journal.find(self._search)) if self._search and not count else 0
        self.everywhere.setText(f"Show {elsewhere:,} in All")
        self.everywhere.setVisible(elsewhere > 0)

    def _key_bar(self, place: Place) -> QFrame:
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, (key, name) in enumerate(_KEYS[place]):
            pressed = button(f"{name}  ·  {key}", partial(self.list.letter_pressed.emit, key))
            pressed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            if key == "S":
                self.blind.toggled.connect(pressed.setDisabled)
            grid.addWidget(pressed, *divmod(index, 2))
        hint = label("Press ↓ to reach the list. Then one key saves:", "small", wrap=True)
        layout = column(hint, grid, margins=(12, 10, 12, 10))
        if place is places.STALE:
            layout.addWidget(self.blind)
        return frame(layout, "footer")

    def _on_selection(self) -> None:
        if not self._is_refreshing:
            self.selection_changed.emit()


def _runs(rows: Ids) -> Iterator[tuple[int, int]]:
    breaks = np.flatnonzero(np.diff(rows) > 1)
    return zip(rows[np.r_[0, breaks + 1]].tolist(), rows[np.r_[breaks, -1]].tolist(), strict=True)
