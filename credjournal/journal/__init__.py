"""The public API."""

from credjournal.journal.api import Journal

__all__ = ["Journal"]
