"""A strip at the foot of the window that offers, until it is answered, to join the applications menu."""

from pathlib import Path

from PySide6.QtWidgets import QFrame, QMainWindow

from credjournal.desktop import menu
from credjournal.gui import settings
from credjournal.gui.widgets.basic import button, label, row, show_message
from credjournal.model.errors import JournalError


def offer_menu(window: QMainWindow, journal: Path) -> None:
    layout = (contents := window.centralWidget()) and contents.layout()
    if layout and menu.can_join() and not menu.is_in_menu() and not settings.has_answered_menu_offer():
        layout.addWidget(MenuOffer(journal))


class MenuOffer(QFrame):
    def __init__(self, journal: Path) -> None:
        super().__init__()
        self._journal = journal
        self.setProperty("role", "note")
        self.accept, self.decline = button("Add", self._add, "primary"), button("No thanks", self._close)
        question = label(f"Add credjournal to {menu.name()}, to start it like any other app?")
        self.setLayout(row(question, None, self.decline, self.accept, margins=(16, 6, 12, 6)))
        self.setFixedHeight(self.sizeHint().height())

    def _add(self) -> None:
        try:
            menu.set_in_menu(self._journal, True)
        except JournalError as error:
            show_message(self, str(error))
        else:
            self._close()

    def _close(self) -> None:
        settings.set_has_answered_menu_offer()
        self.hide()
