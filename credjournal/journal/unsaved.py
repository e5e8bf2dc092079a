"""What was typed in the window and not saved."""

from collections.abc import Sequence

from credjournal.journal.reader import Reader
from credjournal.storage import entry_table, projection, unsaved_table
from credjournal.storage.unsaved_table import Form


def read(journal: Reader, subject: str) -> list[Form]:
    with journal.file.reading() as db:
        return unsaved_table.read(db, subject)


def write(journal: Reader, subject: str, forms: Sequence[Form]) -> None:
    """The subject is a lasting id, or any other text. Nothing is kept for a proposition that has been erased."""
    if list(forms) != read(journal, subject):
        with journal.file.writing() as db:
            numbers = list(entry_table.numbers_of(db, [subject]).values())
            is_gone = numbers and not projection.summaries(db, numbers)
            unsaved_table.write(db, subject, [] if is_gone else forms)
