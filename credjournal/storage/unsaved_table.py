"""What was typed in the window and not saved. It is no part of the log, and leaves the stamp alone."""

from collections.abc import Iterable, Sequence

import msgspec
from sqlite_utils import Database

from credjournal.storage import rows

Form = tuple[str, str, dict[str, str]]
"""Its name, what in the subject it is about, and its fields."""


def read(db: Database, subject: str) -> list[Form]:
    for _, forms in rows.select(db, "unsaved", "where subject = ?", [subject]):
        return msgspec.json.decode(forms, type=list[Form])
    return []


def write(db: Database, subject: str, forms: Sequence[Form]) -> None:
    if forms:
        rows.insert(db, "unsaved", [(subject, rows.as_json(forms))])
    else:
        delete(db, [subject])


def delete(db: Database, subjects: Iterable[str]) -> None:
    db.execute(f"delete from unsaved where subject {rows.IN_LIST}", [rows.as_json(list(subjects))])
