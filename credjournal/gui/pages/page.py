"""All that the window knows of a page."""

from typing import Protocol

from PySide6.QtWidgets import QWidget

from credjournal.gui.places import Place


class Page(Protocol):
    key_hint: str
    """For the status line."""

    @property
    def root(self) -> QWidget: ...

    @property
    def search(self) -> str:
        """What is on screen as a search, where one can say it."""

    def show_place(self, place: Place, typed: str, select: int | None = None) -> None:
        """Called on arrival, and again whenever the journal or the text in the search field changes."""

    def leave(self) -> None:
        """Another page has taken its place."""

    def lists(self, number: int) -> bool:
        """Whether this proposition could be selected here."""

    def take_focus(self) -> None: ...

    def turn(self, step: int) -> None:
        """Go to the next tab, or with -1 to the one before."""

    def escape(self) -> bool:
        """Close what Escape closes here, and say whether there was anything."""
