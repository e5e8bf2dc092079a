"""The results of replay, kept so that lists and Review never have to replay."""

import math
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from operator import attrgetter
from typing import Any

import orjson
from sqlite_utils import Database

from credjournal.model.credences import YES_NO
from credjournal.model.kinds import Create, Peer, Resolve, Statement
from credjournal.model.moments import DAY, EPOCH_DAY, SECOND
from credjournal.model.names import folded
from credjournal.model.propositions import OPEN, Summary, Track
from credjournal.replay.belief_state import Belief
from credjournal.replay.engine import Replay
from credjournal.replay.results import track_of, tree_numbers
from credjournal.storage.rows import IN_LIST, as_json, insert

LISTED, BINNED, ABSENT = 0, 1, 2
"""A proposition's place. An undone or erased one keeps an empty row, so that a reader sees it go."""

Row = tuple[Any, ...]

_STALE_DAYS_WITHOUT_DUE, _STALE_DAYS_LEAST, _STALE_DAYS_MOST = 90, 3, 365
_SUMMARY = "select id, title, outcomes, credence, due, tags, outcome, place from propositions"
_NOTE = attrgetter("note")
_NO_TRACK = (2, 0, OPEN, None, 0, "", "", 0, 1, 0, 0, b"", b"")


def rows_of(replay: Replay, numbers: Mapping[str, int], revision: int) -> Iterator[Row]:
    trees = tree_numbers(replay, numbers) if len(replay.logs) > 1 else {}
    for uid, entries in replay.logs.items():
        belief = replay.beliefs.get(uid)
        if belief is None:
            yield (revision, ABSENT, "", None, None, None, None, None, 0, "", False, numbers[uid], *_NO_TRACK)
            continue
        # In a tree most steps are spreads, which have no notes.
        notes = [step.note for step in belief.steps if step.note] if any(map(_NOTE, entries)) else []
        yield _row(
            revision,
            BINNED if belief.revised.binned else LISTED,
            belief.definition,
            belief.standing(),
            (belief.steps[0].entry if belief.steps else entries[0]).believed,
            belief.revisited,
            notes,
            _is_plain(belief),
            track_of(belief, numbers[uid], trees.get(uid, (0, 1))),
        )


def write(db: Database, rows: Iterable[Row]) -> None:
    insert(db, "insert or replace into propositions", rows)


def summaries(db: Database, ids: Sequence[int]) -> list[Summary]:
    """In the order asked for."""
    rows = db.execute(f"{_SUMMARY} where id {IN_LIST} and place != {ABSENT}", [as_json(ids)])
    found = {row[0]: _summary(*row) for row in rows}
    return [found[number] for number in ids if number in found]


def due_by(db: Database, day: date) -> list[Summary]:
    query = f"{_SUMMARY} where place = {LISTED} and outcome = {OPEN} and headline is not null"
    query += " and due between 1 and ? order by due, id"
    return [_summary(*row) for row in db.execute(query, [day.toordinal()])]


def binned(db: Database) -> list[int]:
    return [number for (number,) in db.execute(f"select id from propositions where place = {BINNED}")]


def tracks(db: Database, ids: Sequence[int] | None = None) -> list[Track]:
    """Those asked for, or all outside the bin, in the order of their ids."""
    query = f"select {', '.join(Track._fields)} from propositions where"
    if ids is None:
        return list(map(Track._make, db.execute(f"{query} place = {LISTED}")))
    return list(map(Track._make, db.execute(f"{query} id {IN_LIST} order by id", [as_json(ids)])))


def sparklines(db: Database, ids: Sequence[int], most: int = 24) -> dict[int, list[float]]:
    """Up to `most` of each proposition's credences, in the outcome that leads now, first and last included."""
    lines = {}
    query = f"select id, outcome_count, steps from propositions where id {IN_LIST}"
    for number, outcomes, steps in db.execute(query, [as_json(ids)]):
        values = array("d", steps)
        last = values[-outcomes:]
        leader = last.index(max(last)) if last and outcomes > 2 else 0
        line = values[2 + leader :: 2 + outcomes]
        lines[number] = line[: -1 : math.ceil(len(line) / most) or 1].tolist() + line[-1:].tolist()
    return lines


def _summary(
    number: int, title: str, outcomes: str | None, credence: str | None, due: int, tags: str, outcome: int, place: int
) -> Summary:
    return Summary(
        number,
        title,
        tuple(orjson.loads(outcomes)) if outcomes else YES_NO,
        tuple(orjson.loads(credence)) if credence else None,
        date.fromordinal(due) if due else None,
        tuple(tags.split("\t")) if tags else (),
        outcome,
        place == BINNED,
    )


def _row(
    revision: int,
    place: int,
    definition: Create,
    credence: Sequence[float] | None,
    made: int,
    revisited: int,
    notes: list[str],
    is_plain: bool,
    track: Track,
) -> Row:
    title, outcomes = definition.title, () if definition.is_yes_no else definition.outcomes
    return (
        revision,
        place,
        title,
        as_json(outcomes) if outcomes else None,
        credence and as_json(credence),
        credence and (credence[0] if len(credence) == 2 else max(credence)),
        made / SECOND,
        revisited / SECOND if credence else None,
        _stale_on(revisited, track.due) if credence and track.outcome == OPEN else 0,
        folded("\n".join([title, track.tags, definition.notes, *outcomes, *notes])),
        int(is_plain),
        *track,
    )


def _stale_on(revisited: int, due: int) -> int:
    """An open belief goes stale after a third of the time that was left at its last visit."""
    visited = EPOCH_DAY + revisited // DAY
    wait = min(max((due - visited) // 3, _STALE_DAYS_LEAST), _STALE_DAYS_MOST) if due else _STALE_DAYS_WITHOUT_DUE
    return visited + wait


def _is_plain(belief: Belief) -> bool:
    """Whether every entry counts and states its own result, so that an export need not replay it."""
    if len(belief.revised.asides) > 1:
        return False
    for step in belief.steps:
        if (
            step.status
            or step.is_spread
            or not (
                isinstance(inputs := step.entry.inputs, Statement | Resolve)
                or (isinstance(inputs, Peer) and inputs.rule == "record")
            )
        ):
            return False
    return True
