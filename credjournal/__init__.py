"""A private journal of personal beliefs. See docs/commands.md for the API."""

from typing import TYPE_CHECKING

from credjournal.model.errors import JournalError
from credjournal.model.propositions import Proposition

if TYPE_CHECKING:
    from credjournal.journal import Journal

__all__ = ["Journal", "JournalError", "Proposition"]


def __getattr__(name: str) -> object:
    """`Journal` brings numpy along, which must wait until `__main__` has set it up."""
    if name != "Journal":
        raise AttributeError(f"module 'credjournal' has no attribute '{name}'")
    from credjournal.journal import Journal

    return Journal
