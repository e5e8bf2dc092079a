"""Rows in and out of SQLite, in bulk."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

import msgspec
from sqlite_utils import Database

IN_LIST = "in (select value from json_each(?))"
"""Matches any of a list, which is passed as one `as_json` parameter, so that it can be of any length."""

_ROWS_PER_STATEMENT = 100


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def insert(db: Database, into: str, rows: Iterable[Sequence[object]]) -> None:
    """Many rows to a statement, which takes a third less time than one each."""
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_PER_STATEMENT)):
        places = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
        db.conn.execute(f"{into} values {places}", list(chain.from_iterable(batch)))
