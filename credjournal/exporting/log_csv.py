"""The complete export: an entry a row, beside what replay made of it."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

import orjson

from credjournal.exporting.cells import credence_cells, json_cell, note_cell, text_cell, time_cells
from credjournal.model.credences import YES_NO
from credjournal.model.entries import EVENTS, Entry, Inputs, Kind
from credjournal.model.propositions import OPEN, VOID, Status, Step
from credjournal.replay.engine import Replay
from credjournal.replay.revisions import by_recording, revise
from credjournal.replay.sharing import travelling

VERSION = 1
HEADER = (
    "format", "id", "proposition_id", "title", "outcomes", "due", "tags", "outcome", "entry_id", "kind", "believed",
    "recorded", "credence", "credences", "peer", "peer_credence", "counts", "status", "note", "inputs", "origin",
)  # fmt: skip
AS_AMENDED = "as amended"

_NOT_COUNTING = (Status.STRUCK, Status.AMENDED, Status.UNDONE, Status.REPLACED, Status.REPEATED, Status.SKIPPED)
_EMPTY = ","
"""Two empty cells."""


def plain_lines(propositions: Iterable[Sequence[Any]], columns: Sequence[Sequence[Any]]) -> list[str]:
    """A line for each entry of yes/no logs that need no replay, since every entry counts and states its own result.

    Both arguments are as storage keeps them, and the entries are in the order of replay.
    """
    starts = {
        number: _proposition_cells(number, uid, title, None, _day(due), tags, outcome)
        for number, uid, title, due, tags, outcome in propositions
    }
    numbers, actions, positions, kinds, believed, recorded, stored, notes, origins = columns
    recordings = dict(zip(distinct := list(set(recorded)), time_cells(distinct), strict=True))
    times = time_cells(believed), map(recordings.get, recorded)
    notes = list(map(note_cell, notes)) if any(notes) else notes
    origins = origins if "".join(origins).isalnum() else list(map(text_cell, origins))
    rows = zip(numbers, actions, positions, kinds, *times, stored, notes, origins, strict=True)
    lines, start, credence = [], "", ""
    for number, action, position, kind, when, recording, inputs, note, origin in rows:
        if kind == Kind.STATEMENT:
            inputs, credence, peer = _stored_cells(inputs)
        elif kind == Kind.CREATE:
            start, inputs, credence, peer = starts[number], text_cell(inputs), _EMPTY, _EMPTY
        else:
            inputs, _, peer = _stored_cells(inputs)
        lines.append(
            f"{start},{action}-{position},{kind},{when},{recording},{credence},{peer},true,,{note},{inputs},{origin}\r\n"
        )
    return lines


def replayed_lines(replay: Replay, uid: str, number: int, among: Container[str] | None) -> list[str]:
    """Given `among`, links to any other proposition are left out."""
    entries = {entry.id: entry for entry in travelling(_without_links(replay.logs[uid], among))}
    belief = replay.beliefs.get(uid)
    revised = belief.revised if belief else revise(replay.logs[uid])
    created = next((entry.inputs for entry in entries.values() if entry.kind == Kind.CREATE), {})
    defined = revised.definition or created
    outcomes, outcome = defined.get("outcomes"), belief.outcome if belief else OPEN
    outcomes = None if tuple(outcomes or YES_NO) == YES_NO else outcomes
    title, due, tags = defined.get("title", ""), defined.get("due") or "", "\t".join(defined.get("tags", ()))
    start = _proposition_cells(number, uid, title, outcomes, due, tags, outcome)
    rows = list(_rows(entries, belief.steps if belief else [], revised.asides))
    times = time_cells([moment for step, _ in rows for moment in (step.entry.believed, step.entry.recorded)])
    return [
        f"{start},{_step_cells(step, is_entry, f'{believed},{recorded}', not outcomes)}\r\n"
        for (step, is_entry), believed, recorded in zip(rows, times[::2], times[1::2], strict=True)
    ]


def _rows(entries: Mapping[str, Entry], steps: Sequence[Step], asides: Sequence[Step]) -> Iterator[tuple[Step, bool]]:
    """Each row, and whether it is an entry or only shows a credence that no entry holds.

    First the creation, then the history in the order of replay, then the rest in the order of recording.
    """
    statuses = {step.entry.id: step.status for step in reversed(asides)}
    rest = dict(sorted(entries.items(), key=lambda item: (item[1].kind != Kind.CREATE, by_recording(item[1]))))
    for first in list(rest.values())[:1]:
        if first.kind == Kind.CREATE:
            yield Step(rest.pop(first.id), first.kind, status=statuses.get(first.id, "")), True
    for step in steps:
        key = step.entry.id
        if step.kind == Kind.SPREAD or key not in rest:
            if step.credence != step.before:
                yield step._replace(kind=Kind.SPREAD), False
        elif statuses.get(key) == Status.AMENDED:
            yield step._replace(status=step.status or AS_AMENDED), False
        else:
            # The step's own entry shows a renamed peer, but the log holds the name that was typed.
            yield step._replace(entry=rest.pop(key)), True
    for key, entry in rest.items():
        yield Step(entry, entry.kind, status=statuses.get(key, Status.SKIPPED if entry.kind in EVENTS else "")), True


def _step_cells(step: Step, is_entry: bool, times: str, is_yes_no: bool) -> str:
    entry, counts = step.entry, step.status not in _NOT_COUNTING
    cells = (
        entry.id if is_entry else "",
        step.kind,
        times,
        credence_cells(step.credence if counts else None, is_yes_no),
        _peer_cells(entry.inputs, is_yes_no) if step.kind == Kind.PEER else _EMPTY,
        "true" if counts else "false",
        step.status,
        note_cell(step.note),
        json_cell(entry.inputs) if is_entry else "",
        text_cell(entry.origin) if is_entry else "",
    )
    return ",".join(cells)


def _without_links(entries: Sequence[Entry], among: Container[str] | None) -> Sequence[Entry]:
    if among is None:
        return entries
    far_ends = {
        e.id: e.inputs.get("parent") or e.inputs["other"] for e in entries if e.kind in (Kind.LINK, Kind.UNLINK)
    }
    outward = {key for key, uid in far_ends.items() if uid not in among}
    return [entry for entry in entries if entry.id not in outward and entry.inputs.get("target") not in outward]


def _proposition_cells(
    number: int, uid: str, title: str, outcomes: Sequence[str] | None, due: str, tags: str, outcome: int
) -> str:
    """`outcomes` is None for yes/no, and `tags` are joined by tabs."""
    ending = "" if outcome == OPEN else "void" if outcome == VOID else (outcomes or YES_NO)[outcome]
    named, ending = (json_cell(outcomes), text_cell(ending)) if outcomes else ("", ending)
    return f"{VERSION},{number},{uid},{text_cell(title)},{named},{due},{_tags(tags)},{ending}"


@lru_cache(maxsize=4096)
def _tags(tags: str) -> str:
    return text_cell(tags.replace("\t", "; "))


@lru_cache(maxsize=16384)
def _day(number: int) -> str:
    return date.fromordinal(number).isoformat() if number else ""


def _peer_cells(inputs: Inputs, is_yes_no: bool) -> str:
    return f"{text_cell(inputs['peer'])},{repr(float(inputs['credence'][0])) if is_yes_no else ''}"


@lru_cache(maxsize=4096)
def _stored_cells(stored: str) -> tuple[str, str, str]:
    """The cells for the inputs, the credence in them, and the peer."""
    inputs = orjson.loads(stored)
    peer = _peer_cells(inputs, True) if "peer" in inputs else _EMPTY
    return text_cell(stored), credence_cells(inputs.get("credence"), True), peer
