"""A private journal of personal beliefs. See docs/commands.md for the API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from credjournal.journal import Journal
    from credjournal.model.errors import JournalError
    from credjournal.model.propositions import Proposition

__all__ = ["Journal", "JournalError", "Proposition"]
__version__ = "0.2.0"

_HOMES = {"Journal": "journal", "JournalError": "model.errors", "Proposition": "model.propositions"}


def __getattr__(name: str) -> object:
    """`Journal` brings numpy along, which must wait until `__main__` has set it up. Quick capture waits for none."""
    if name not in _HOMES:
        raise AttributeError(f"module 'credjournal' has no attribute '{name}'")
    return getattr(import_module(f"credjournal.{_HOMES[name]}"), name)
