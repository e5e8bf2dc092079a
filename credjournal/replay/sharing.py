"""Which of a proposition's entries another journal gets to see."""

from collections.abc import Sequence

from credjournal.model.entries import Entry
from credjournal.model.kinds import Create, Erase, Switch
from credjournal.model.order import by_recording
from credjournal.replay.undoing import undone_here


def travelling(log: Sequence[Entry]) -> list[Entry]:
    """A log as another journal should see it. Merging is local, so an undone merge leaves nothing behind."""
    undone = undone_here(sorted(log, key=by_recording))
    entries = [entry for entry in log if entry.via not in undone]
    actions = {entry.action for entry in entries}
    if not any(isinstance(entry.inputs, Create) for entry in entries):
        return [entry for entry in entries if isinstance(entry.inputs, Erase)]
    return [entry for entry in entries if not isinstance(entry.inputs, Switch) or entry.inputs.action in actions]


def is_erased(log: Sequence[Entry]) -> bool:
    return {type(entry.inputs) for entry in travelling(log)} == {Erase}
