"""Reading and appending entries, and the short ids of their propositions."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlite_utils import Database

from credjournal.model.entries import Entry
from credjournal.model.errors import JournalError
from credjournal.model.kinds import from_json, to_json
from credjournal.storage.errors import BadRowError
from credjournal.storage.rows import IN_LIST, as_json, insert


def numbers_of(db: Database, uids: Iterable[str]) -> dict[str, int]:
    return dict(db.execute(f"select id, number from numbers where id {IN_LIST}", [as_json(list(uids))]))


def uids_of(db: Database, numbers: Iterable[int]) -> dict[int, str]:
    possible = [number for number in numbers if 0 < number < 2**63]
    return dict(db.execute(f"select number, id from numbers where number {IN_LIST}", [as_json(possible)]))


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
    try:
        for number, action, position, kind, believed, recorded, inputs, note, origin, via in rows:
            uid = uids[number]
            logs[uid].append(
                Entry(uid, action, position, believed, recorded, from_json(kind, inputs), note, origin, via)
            )
    except JournalError as error:
        raise BadRowError from error
    return logs


def append(db: Database, entries: Iterable[Entry], numbers: Mapping[str, int]) -> None:
    """An entry that is already here can only come again with a new merge, after its first one was undone."""
    rows = (
        (
            numbers[e.proposition],
            e.action,
            e.position,
            e.inputs.kind,
            e.believed,
            e.recorded,
            to_json(e.inputs).decode(),
            e.note,
            e.origin,
            e.via,
        )
        for e in entries
    )
    insert(db, "insert or replace into entries", rows)


def erase(db: Database, numbers: Collection[int]) -> None:
    db.execute(f"delete from entries where proposition {IN_LIST}", [as_json(list(numbers))])
