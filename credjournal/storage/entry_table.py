"""Reading and appending entries."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

import orjson
from sqlite_utils import Database

from credjournal.model.entries import Draft, Entry, Kind

IN_LIST = "in (select value from json_each(?))"
"""Matches any of a list, which is passed as one `as_json` parameter, so that it can be of any length."""

_ROWS_PER_STATEMENT = 100
_WIDTH, _INPUTS = len(Entry._fields), Entry._fields.index("inputs")


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def insert(db: Database, into: str, rows: Iterable[Sequence[object]]) -> None:
    """Many rows to a statement, which takes a third less time than one each."""
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_PER_STATEMENT)):
        _insert_flat(db, into, list(chain.from_iterable(batch)), len(batch[0]))


def numbers_of(db: Database, uids: Iterable[str]) -> dict[str, int]:
    return dict(db.execute(f"select id, number from numbers where id {IN_LIST}", [as_json(list(uids))]))


def uids_of(db: Database, numbers: Iterable[int]) -> dict[int, str]:
    return dict(db.execute(f"select number, id from numbers where number {IN_LIST}", [as_json(list(numbers))]))


def all_uids(db: Database) -> list[str]:
    return [uid for (uid,) in db.execute("select id from numbers order by number")]


def next_numbers(db: Database, uids: Sequence[str]) -> dict[str, int]:
    (last,) = db.execute("select coalesce(max(number), 0) from numbers").fetchone()
    return {uid: number for number, uid in enumerate(uids, last + 1)}


def add_numbers(db: Database, numbers: Mapping[str, int]) -> None:
    insert(db, "insert into numbers (id, number)", numbers.items())


def read(db: Database, numbers: Mapping[str, int]) -> dict[str, list[Entry]]:
    """The whole log of each of these propositions."""
    uids = {number: uid for uid, number in numbers.items()}
    logs: dict[str, list[Entry]] = {uid: [] for uid in numbers}
    rows = db.execute(f"select * from entries where proposition {IN_LIST}", [as_json(list(uids))])
    make, loads = Entry._make, orjson.loads
    for number, action, position, kind, believed, recorded, inputs, note, origin, via in rows:
        uid = uids[number]
        logs[uid].append(make((uid, action, position, kind, believed, recorded, loads(inputs), note, origin, via)))
    return logs


def append(db: Database, entries: Sequence[Entry], numbers: Mapping[str, int]) -> None:
    """An entry that is already here can only come again with a new merge, after its first one was undone."""
    for start in range(0, len(entries), _ROWS_PER_STATEMENT):
        values: list[Any] = list(chain.from_iterable(entries[start : start + _ROWS_PER_STATEMENT]))
        values[::_WIDTH] = map(numbers.__getitem__, values[::_WIDTH])
        values[_INPUTS::_WIDTH] = map(bytes.decode, map(orjson.dumps, values[_INPUTS::_WIDTH]))
        _insert_flat(db, "insert or replace into entries", values, _WIDTH)


def erase(db: Database, numbers: Collection[int]) -> None:
    db.execute(f"delete from entries where proposition {IN_LIST}", [as_json(list(numbers))])


def linked_pairs(entries: Iterable[Entry | Draft]) -> list[tuple[str, str]]:
    return [(entry.proposition, entry.inputs["parent"]) for entry in entries if entry.kind == Kind.LINK]


def add_linked_pairs(db: Database, pairs: Sequence[tuple[str, str]]) -> None:
    db.conn.executemany("insert or ignore into ever_linked values (?, ?)", [*pairs, *(pair[::-1] for pair in pairs)])


def pairs_reaching(db: Database, uids: Iterable[str]) -> list[tuple[str, str]]:
    """Every pair ever linked that can be reached from these propositions."""
    if not db.execute("select 1 from ever_linked limit 1").fetchone():
        return []
    query = """with recursive reached(id) as (
            select value from json_each(?) union select far from ever_linked join reached on near = id
        ) select near, far from ever_linked join reached on near = id"""
    return db.execute(query, [as_json(list(uids))]).fetchall()


def _insert_flat(db: Database, into: str, values: Sequence[object], width: int) -> None:
    db.conn.execute(_insertion(into, width, len(values) // width), values)


@cache
def _insertion(into: str, width: int, rows: int) -> str:
    return f"{into} values " + ",".join([f"({','.join('?' * width)})"] * rows)
