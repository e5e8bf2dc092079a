"""The menu bar, and with it every shortcut."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from credjournal.gui import places, theme
from credjournal.gui.dialogs.paths import ask_what_to_open, ask_where_to_save, recent_journals
from credjournal.gui.listing.pane import SORT_NAMES
from credjournal.gui.places import Place
from credjournal.gui.widgets.basic import without_mnemonics
from credjournal.gui.widgets.line_edit import Line

if TYPE_CHECKING:
    from credjournal.gui.window.main_window import Window

Keys = QKeySequence.StandardKey


def add_menus(window: "Window") -> None:
    bar = window.menuBar()
    _file_menu(bar.addMenu("&File"), window)
    _edit_menu(bar.addMenu("&Edit"), window)
    bar.addMenu(window.selection.menu)
    _view_menu(bar.addMenu("&View"), window)
    help_ = bar.addMenu("&Help")
    _add(help_, "&How it works", window.errands.show_help, "F1")
    _add(help_, "&Sample journal", lambda: window.open_wanted.emit(None))


def _file_menu(menu: QMenu, window: "Window") -> None:
    errands = window.errands

    def open_journal(path: Path | None) -> None:
        if path:
            window.open_wanted.emit(path)

    def list_recent() -> None:
        recent.clear()
        for path in recent_journals():
            _add(recent, without_mnemonics(str(path)), partial(open_journal, path))

    _add(menu, "&New forecast", partial(_focus, window.entry.line), Keys.New)
    _add(menu, "New with &several outcomes, or a quantity…", errands.add_with_outcomes, "Ctrl+Shift+N")
    menu.addSeparator()
    _add(
        menu,
        "New &journal…",
        lambda: open_journal(ask_where_to_save(window, "New journal", Path("journal.db"), may_exist=True)),
    )
    _add(menu, "&Open journal…", lambda: open_journal(ask_what_to_open(window, "Open", "Journals (*.db)")), Keys.Open)
    recent = menu.addMenu("Open &recent")
    recent.aboutToShow.connect(list_recent)
    menu.addSeparator()
    _add(menu, "&Import…", errands.import_file, "Ctrl+I")
    _add(
        menu,
        "Import from the &clipboard…",
        lambda: errands.import_data(QGuiApplication.clipboard().mimeData()),
        "Ctrl+Shift+V",
    )
    _add(menu, "&Export…", lambda: errands.export(window.current_search()), "Ctrl+Shift+E")
    menu.addSeparator()
    _add(menu, "&Back up now", errands.back_up)
    _add(menu, "Res&tore from a backup…", errands.restore)
    menu.addSeparator()
    _add(menu, "Close &window", window.close, "Ctrl+W")
    _add(menu, "&Quit", QApplication.closeAllWindows, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _edit_menu(menu: QMenu, window: "Window") -> None:
    errands = window.errands
    undo, redo = _add(menu, "&Undo", errands.undo, Keys.Undo), _add(menu, "&Redo", errands.redo, Keys.Redo)

    def name_steps() -> None:
        for action, verb, label in zip(
            (undo, redo), ("&Undo", "&Redo"), window.session.journal.undo_labels(), strict=True
        ):
            action.setText(f"{verb}: {without_mnemonics(label)}" if label else verb)

    menu.aboutToShow.connect(name_steps)
    menu.addSeparator()
    _add(menu, "&Find", partial(_focus, window.search), Keys.Find)
    menu.addSeparator()
    _add(menu, "Rename or merge a &tag…", errands.rename_tag)
    _add(menu, "Rename or merge a &peer…", errands.rename_peer)


def _view_menu(menu: QMenu, window: "Window") -> None:
    def go_to(place: Place) -> None:
        window.go_to(place)
        window.focus_content()

    def turn(step: int) -> None:
        bar = review.tabs if (review := window.reviews.get(window.place)) else window.page.tabs
        bar.setCurrentIndex((bar.currentIndex() + step) % max(bar.count(), 1))

    def choose_appearance(name: str) -> None:
        QSettings().setValue("appearance", name)
        theme.apply(name)

    for number, place in enumerate(places.FIXED, 1):
        _add(menu, place.name, partial(go_to, place), f"Ctrl+{number}")
    menu.addSeparator()
    _add(menu, "&Next chart", partial(turn, 1), "Ctrl+]")
    _add(menu, "&Previous chart", partial(turn, -1), "Ctrl+[")
    sorts = menu.addMenu("&Sort by")
    for key, name in SORT_NAMES.items():
        _add(sorts, name, partial(window.pane.sort_by, key))
    appearances, group = menu.addMenu("&Appearance"), QActionGroup(menu)
    for name in theme.APPEARANCES:
        action = group.addAction(_add(appearances, name, partial(choose_appearance, name)))
        action.setCheckable(True)
        action.setChecked(name == QSettings().value("appearance", "System"))


def _add(menu: QMenu, text: str, run: Callable[[], object], keys: str | QKeySequence.StandardKey = "") -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: run())
    if isinstance(keys, str):
        action.setShortcut(QKeySequence(keys))
    else:
        action.setShortcuts(keys)
    return action


def _focus(line: Line) -> None:
    line.setFocus()
    line.selectAll()
