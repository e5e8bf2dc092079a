"""The log in bulk, for export."""

from collections.abc import Sequence
from typing import Any

from sqlite_utils import Database

from credjournal.model.entries import Kind
from credjournal.storage.log import IN_LIST, as_json


def all_numbers(db: Database) -> list[int]:
    """Erased and undone propositions too."""
    return [number for (number,) in db.execute("select number from numbers order by number")]


def plain_among(db: Database, numbers: Sequence[int]) -> list[int]:
    """Those whose export needs no replay."""
    query = f"select id from propositions where plain and id {IN_LIST} order by id"
    return [number for (number,) in db.execute(query, [as_json(numbers)])]


def plain_entries(db: Database, numbers: Sequence[int]) -> list[Any]:
    """As stored, by proposition, and within one in the order of replay."""
    query = f"""select proposition, action, position, kind, believed, recorded, inputs, note, origin from entries
        where proposition {IN_LIST}
        order by proposition, (kind = ?) - (kind = ?), believed, recorded, action, position"""
    return db.execute(query, [as_json(numbers), Kind.RESOLVE, Kind.CREATE]).fetchall()
