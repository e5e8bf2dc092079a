"""A row for each preference that has been set."""

from collections.abc import Mapping

import msgspec
from sqlite_utils import Database

from credjournal.model.preferences import Preferences
from credjournal.storage import rows


def read(db: Database) -> Preferences:
    chosen = {name: msgspec.json.decode(value) for name, value in rows.select(db, "preferences")}
    return msgspec.convert(chosen, Preferences)


def write(db: Database, changes: Mapping[str, object]) -> None:
    rows.insert(db, "preferences", [(name, rows.as_json(value)) for name, value in changes.items()])
