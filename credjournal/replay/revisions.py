"""The first pass of replay: what a proposition is now, and which of its entries still count."""

import math
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from credjournal.model.entries import EVENTS, Entry, Inputs, Kind
from credjournal.model.names import merged_tags
from credjournal.model.propositions import Status, Step

by_recording = attrgetter("recorded", "action", "position")

_Key = tuple[str, int]
"""An entry's action and position."""


class Revised(NamedTuple):
    definition: Inputs | None
    """The `create` inputs with every edit applied. None if it was never created, or that was undone."""
    binned: bool
    events: list[Entry]
    """The entries to replay, as amended. The resolution is not among them."""
    resolution: Entry | None
    asides: list[Step]
    changed_late: int

    def with_undone(self, entries: Iterable[Entry]) -> "Revised":
        """With later entries that are all undone, and the undos among them."""
        asides = sorted(self.asides + revise(entries).asides, key=_was_not_undoing)
        return self._replace(asides=asides)


def revise(entries: Iterable[Entry]) -> Revised:
    """Entries that revise others hold in the order of recording, whenever they say they were believed."""
    asides: list[Step] = []
    definition: Inputs | None = None
    edits: list[Inputs] = []
    events: dict[_Key, Entry] = {}
    origins: dict[str, Entry] = {}
    repeats: dict[_Key, _Key] = {}
    revisions: list[int] = []
    binned, first_resolved = False, math.inf
    for entry in _not_undone(sorted(entries, key=by_recording), asides):
        kind = entry.kind
        if entry.origin and origins.setdefault(entry.origin, entry) is not entry:
            asides.append(Step(entry, kind, status=Status.REPEATED))
            repeats[entry[1:3]] = origins[entry.origin][1:3]
            continue
        if kind in EVENTS:
            events[entry[1:3]] = entry
            if kind == Kind.RESOLVE:
                first_resolved = min(first_resolved, entry.recorded)
            continue
        status = Status.COUNTS
        if kind == Kind.CREATE:
            status = Status.REPEATED if definition else Status.COUNTS
            definition = definition or entry.inputs
        elif kind == Kind.EDIT:
            edits.append(entry.inputs)
        elif kind in (Kind.BIN, Kind.ERASE, Kind.RESTORE):
            binned = kind != Kind.RESTORE
        elif kind == Kind.REOPEN:
            _set_aside_resolutions(events, asides, keep=0)
        elif kind == Kind.RENAME_PEER:
            _rename_peer(events, entry.inputs["old"], entry.inputs["new"])
        elif _amend_or_strike(entry, events, repeats, asides):
            revisions.append(entry.recorded)
        asides.append(Step(entry, kind, None, None, status))
    resolution = _set_aside_resolutions(events, asides, keep=1)
    # Reopening does not make what came out unknown again.
    changed_late = sum([time > first_resolved for time in revisions]) if revisions else 0
    if resolution:
        del events[resolution[1:3]]
        knew, recorded = resolution.believed, resolution.recorded
        changed_late += sum(
            [event.recorded > recorded and event.believed <= knew and not event.origin for event in events.values()]
        )
    for edit in edits:
        definition = definition and _edited(definition, edit)
    return Revised(definition, binned, list(events.values()), resolution, asides, changed_late)


def _not_undone(entries: list[Entry], asides: list[Step]) -> list[Entry]:
    switches = [entry for entry in entries if entry.kind in (Kind.UNDO, Kind.REDO)]
    if not switches:
        return entries
    undone: set[str] = set()
    for switch in switches:
        # A merge can bring an undo along, and undoing that merge takes it away again.
        if not switch.via:
            _flip(undone, switch)
    merges_undone, undone = undone, set()
    for switch in switches:
        if switch.via not in merges_undone:
            _flip(undone, switch)
    live = []
    for entry in entries:
        if entry.action in undone or entry.via in undone:
            asides.append(Step(entry, entry.kind, status=Status.UNDONE))
        elif entry.kind in (Kind.UNDO, Kind.REDO):
            asides.append(Step(entry, entry.kind))
        else:
            live.append(entry)
    return live


def _was_not_undoing(step: Step) -> bool:
    """`revise` sets the others aside first."""
    return step.status != Status.UNDONE and step.kind not in (Kind.UNDO, Kind.REDO)


def _flip(undone: set[str], switch: Entry) -> None:
    (undone.add if switch.kind == Kind.UNDO else undone.discard)(switch.inputs["action"])


def _amend_or_strike(revision: Entry, events: dict[_Key, Entry], repeats: dict[_Key, _Key], asides: list[Step]) -> bool:
    """Whether that changed more than a note. Revising a row that was imported twice revises the copy that counts."""
    action, _, position = revision.inputs["target"].rpartition("-")
    key = (action, int(position))
    key = repeats.get(key, key)
    if (original := events.get(key)) is None:
        return False
    if revision.kind == Kind.STRIKE:
        asides.append(Step(events.pop(key), original.kind, status=Status.STRUCK))
        return True
    inputs, believed = revision.inputs["inputs"], revision.inputs["believed"]
    asides.append(Step(original, original.kind, status=Status.AMENDED))
    events[key] = original._replace(inputs=inputs, believed=believed, note=revision.note)
    return bool(inputs != original.inputs or believed != original.believed)


def _set_aside_resolutions(events: dict[_Key, Entry], asides: list[Step], keep: int) -> Entry | None:
    """Only a merge leaves two resolutions standing. The later recorded one holds."""
    resolutions = [entry for entry in events.values() if entry.kind == Kind.RESOLVE]
    for replaced in resolutions[: len(resolutions) - keep]:
        asides.append(Step(events.pop(replaced[1:3]), Kind.RESOLVE, status=Status.REPLACED))
    return resolutions[-1] if resolutions else None


def _rename_peer(events: dict[_Key, Entry], old: str, new: str) -> None:
    for key, entry in events.items():
        if entry.kind == Kind.PEER and entry.inputs["peer"].casefold() == old.casefold():
            events[key] = entry._replace(inputs={**entry.inputs, "peer": new})


def _edited(definition: Inputs, edit: Inputs) -> Inputs:
    changes: Inputs = {field: edit[field] for field in ("title", "due", "notes") if field in edit}
    if "outcomes" in edit and len(edit["outcomes"]) == len(definition.get("outcomes", ())):
        changes["outcomes"] = edit["outcomes"]
    tags = merged_tags(definition.get("tags", ()), edit.get("add_tags", ()), edit.get("remove_tags", ()))
    return {**definition, **changes, "tags": tags}
