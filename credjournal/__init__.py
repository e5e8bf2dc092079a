"""A private journal of personal beliefs. See docs/commands.md for the API."""

from credjournal.journal import Journal
from credjournal.model.errors import JournalError
from credjournal.model.propositions import Proposition

__all__ = ["Journal", "JournalError", "Proposition"]
