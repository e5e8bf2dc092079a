"""Which of a proposition's entries another journal gets to see."""

from collections.abc import Sequence

from credjournal.model.entries import Entry, Kind
from credjournal.replay.revisions import by_recording

_SWITCHES = (Kind.UNDO, Kind.REDO)


def travelling(log: Sequence[Entry]) -> list[Entry]:
    """A log as another journal should see it. Merging is local, so an undone merge leaves nothing behind."""
    switches = sorted((entry for entry in log if entry.kind in _SWITCHES and not entry.via), key=by_recording)
    is_undone = {switch.inputs["action"]: switch.kind == Kind.UNDO for switch in switches}
    entries = [entry for entry in log if not is_undone.get(entry.via)]
    actions = {entry.action for entry in entries}
    if all(entry.kind != Kind.CREATE for entry in entries):
        return [entry for entry in entries if entry.kind == Kind.ERASE]
    return [entry for entry in entries if entry.kind not in _SWITCHES or entry.inputs["action"] in actions]


def is_erased(log: Sequence[Entry]) -> bool:
    return {entry.kind for entry in travelling(log)} == {Kind.ERASE}
