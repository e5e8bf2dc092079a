"""Import and export. The readers are loaded on first use, so that adding a forecast never waits for them."""

from credjournal.journal.base import Base


class Transferring(Base):
    pass
