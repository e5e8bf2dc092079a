"""Backups, and restoring from them."""

from credjournal.journal.base import Base


class BackingUp(Base):
    pass
