"""What was typed in the window and not saved."""

from collections.abc import Sequence

from credjournal.journal.reader import Reader
from credjournal.storage import unsaved_table
from credjournal.storage.unsaved_table import Form


def read(journal: Reader, subject: str) -> list[Form]:
    with journal.file.reading() as db:
        return unsaved_table.read(db, subject)


def write(journal: Reader, subject: str, forms: Sequence[Form]) -> None:
    if list(forms) != read(journal, subject):
        with journal.file.writing() as db:
            unsaved_table.write(db, subject, forms)
