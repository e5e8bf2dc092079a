"""The undo stack. It is local: what undoing does to a proposition is an entry in that proposition's log."""

from collections.abc import Collection
from typing import NamedTuple

import orjson
from sqlite_utils import Database

from credjournal.storage.rows import IN_LIST, as_json

DONE, UNDONE, SPENT = "done", "undone", "spent"


class Action(NamedTuple):
    number: int
    id: str
    label: str


def push(db: Database, action: str, label: str, propositions: Collection[int]) -> None:
    db.execute("update actions set state = ? where state = ?", [SPENT, UNDONE])
    db.execute("insert into actions values (null, ?, ?, ?, ?)", [action, label, DONE, as_json(list(propositions))])


def top(db: Database, state: str) -> Action | None:
    """The next action to undo (`DONE`) or to redo (`UNDONE`)."""
    order = "desc" if state == DONE else "asc"
    query = f"select number, id, label from actions where state = ? order by number {order} limit 1"
    row = db.execute(query, [state]).fetchone()
    return Action(*row) if row else None


def propositions_of(db: Database, action: Action) -> list[int]:
    (listed,) = db.execute("select propositions from actions where number = ?", [action.number]).fetchone()
    return list(orjson.loads(listed))


def mark(db: Database, action: Action, state: str) -> None:
    db.execute("update actions set state = ? where number = ?", [state, action.number])


def forget(db: Database, erased: Collection[int]) -> None:
    """Take erased propositions out of every action, and drop the actions that touched nothing else."""
    listed = as_json(list(erased))
    db.execute(
        f"""update actions
        set propositions = (select json_group_array(value) from json_each(propositions) where value not {IN_LIST})
        where exists (select 1 from json_each(propositions) where value {IN_LIST})""",
        [listed, listed],
    )
    db.execute("delete from actions where propositions = '[]'")
