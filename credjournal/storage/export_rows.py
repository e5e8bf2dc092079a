"""The log in bulk, for export."""

from collections.abc import Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any

import numpy as np
import orjson
from sqlite_utils import Database

from credjournal.model.kinds import Create, Resolve
from credjournal.storage.rows import IN_LIST, as_json

_COLUMNS = ("proposition", "action", "position", "kind", "believed", "recorded", "inputs", "note", "origin")
_STAGES = {Create.kind: -1, Resolve.kind: 1}


def all_numbers(db: Database) -> list[int]:
    """Erased and undone propositions too."""
    return [number for (number,) in db.execute("select number from numbers order by number")]


def plain_propositions(db: Database, numbers: Sequence[int]) -> list[Any]:
    """Of the yes/no ones whose export needs no replay: short id, lasting id, title, due, tags and outcome, as kept."""
    query = f"""select number, numbers.id, title, due, tags, outcome
        from numbers join propositions on propositions.id = number
        where plain and outcomes is null and number {IN_LIST}"""
    return db.execute(query, [as_json(numbers)]).fetchall()


def plain_entries(db: Database, numbers: Sequence[int]) -> list[Any]:
    """A list for each of `_COLUMNS`, as stored: by proposition, and within one in the order of replay."""
    # Whole columns cross from SQLite, and sort, in half the time that rows take.
    gathered = ", ".join(f"json_group_array({column})" for column in _COLUMNS)
    query = f"select {gathered} from entries where proposition {IN_LIST}"
    columns = list(map(orjson.loads, db.execute(query, [as_json(numbers)]).fetchone()))
    proposition, _, _, kinds, believed, recorded, *_ = columns
    # The sort is stable, and the table is in the order of action and position.
    keys = (recorded, believed, map(_STAGES.get, kinds, repeat(0)), proposition)
    order = np.lexsort([np.fromiter(key, np.int64, len(kinds)) for key in keys])
    if (order[1:] > order[:-1]).all():
        return columns
    return list(map(itemgetter(*order.tolist()), columns))
