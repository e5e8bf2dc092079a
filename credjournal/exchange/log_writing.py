"""The complete export: an entry a row, beside what replay made of it."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache

import orjson

from credjournal.exchange.merging import travelling
from credjournal.exchange.writing import credence_cells, json_cell, outcomes_cell, text_cell, time_cell
from credjournal.model.credences import YES_NO
from credjournal.model.entries import EVENTS, Entry, Inputs, Kind
from credjournal.model.propositions import OPEN, VOID, Status, Step, Summary
from credjournal.updating.replay import Replay
from credjournal.updating.revisions import by_recording, revise

VERSION = 1
HEADER = (
    "format", "id", "proposition_id", "title", "outcomes", "due", "tags", "outcome", "entry_id", "kind", "believed",
    "recorded", "credence", "credences", "peer", "peer_credence", "counts", "status", "note", "inputs", "origin",
)  # fmt: skip
AS_AMENDED = "as amended"

StoredEntry = tuple[int, str, int, str, int, int, str, str, str]
"""The proposition's short id, action, position, kind, believed, recorded, the inputs as JSON, note and origin."""

_NOT_COUNTING = (Status.STRUCK, Status.AMENDED, Status.UNDONE, Status.REPLACED, Status.REPEATED, Status.SKIPPED)
_NO_PEER = ","


def plain_lines(of: Summary, uid: str, entries: Iterable[StoredEntry]) -> list[str]:
    """For a log that needs no replay, since every entry counts and states its own result. It must come in order."""
    is_yes_no = of.is_yes_no
    start = _proposition_cells(of.id, uid, of.title, of.outcomes, of.due, of.tags, of.resolution)
    lines, credence = [], ","
    for _, action, position, kind, believed, recorded, inputs, note, origin in entries:
        peer = _NO_PEER
        if kind == Kind.CREATE:
            inputs = text_cell(inputs)
        elif kind == Kind.STATEMENT:
            inputs, credence, _ = _stored_cells(inputs, is_yes_no)
        else:
            inputs, _, peer = _stored_cells(inputs, is_yes_no)
        lines.append(
            f"{start},{action}-{position},{kind},{time_cell(believed)},{_recorded_cell(recorded)},{credence},{peer},"
            f"true,,{note and text_cell(note)},{inputs},{origin and text_cell(origin)}\r\n"
        )
    return lines


def replayed_lines(replay: Replay, uid: str, number: int, among: Container[str] | None) -> list[str]:
    """Given `among`, links to any other proposition are left out."""
    entries = {entry.id: entry for entry in _without_links(travelling(replay.logs[uid]), among)}
    belief = replay.beliefs.get(uid)
    revised = belief.revised if belief else revise(replay.logs[uid])
    created = next((entry.inputs for entry in entries.values() if entry.kind == Kind.CREATE), {})
    defined = revised.definition or created
    outcomes = tuple(defined.get("outcomes", YES_NO))
    outcome = belief.outcome if belief else OPEN
    resolution = None if outcome == OPEN else "void" if outcome == VOID else outcomes[outcome]
    due, tags = defined.get("due"), defined.get("tags", ())
    start = _proposition_cells(number, uid, defined.get("title", ""), outcomes, due, tags, resolution)
    rows = list(_rows(entries, belief.steps if belief else [], revised.asides))
    return [f"{start},{_step_cells(step, is_entry, outcomes == YES_NO)}\r\n" for step, is_entry in rows]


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


def _step_cells(step: Step, is_entry: bool, is_yes_no: bool) -> str:
    entry = step.entry
    cells = (
        entry.id if is_entry else "",
        step.kind,
        time_cell(entry.believed),
        _recorded_cell(entry.recorded),
        credence_cells(step.credence, is_yes_no),
        _peer_cells(entry.inputs, is_yes_no) if step.kind == Kind.PEER else _NO_PEER,
        "false" if step.status in _NOT_COUNTING else "true",
        step.status,
        text_cell(step.note),
        json_cell(entry.inputs) if is_entry else "",
        text_cell(entry.origin) if is_entry else "",
    )
    return ",".join(cells)


def _without_links(entries: list[Entry], among: Container[str] | None) -> list[Entry]:
    if among is None:
        return entries
    far_ends = {
        e.id: e.inputs.get("parent") or e.inputs["other"] for e in entries if e.kind in (Kind.LINK, Kind.UNLINK)
    }
    outward = {key for key, uid in far_ends.items() if uid not in among}
    return [entry for entry in entries if entry.id not in outward and entry.inputs.get("target") not in outward]


def _proposition_cells(
    number: int,
    uid: str,
    title: str,
    outcomes: Sequence[str],
    due: date | str | None,
    tags: Sequence[str],
    resolution: str | None,
) -> str:
    return (
        f"{VERSION},{number},{uid},{text_cell(title)},{outcomes_cell(outcomes)},{due or ''},"
        f"{text_cell('; '.join(tags))},{text_cell(resolution or '')}"
    )


def _peer_cells(inputs: Inputs, is_yes_no: bool) -> str:
    return f"{text_cell(inputs['peer'])},{repr(float(inputs['credence'][0])) if is_yes_no else ''}"


@lru_cache(maxsize=4096)
def _stored_cells(stored: str, is_yes_no: bool) -> tuple[str, str, str]:
    """The cells for the inputs, the credence in them, and the peer."""
    inputs = orjson.loads(stored)
    peer = _peer_cells(inputs, is_yes_no) if "peer" in inputs else _NO_PEER
    return text_cell(stored), credence_cells(inputs.get("credence"), is_yes_no), peer


_recorded_cell = lru_cache(maxsize=64)(time_cell)
