"""Which of a log's entries are undone. Undoing and redoing are entries too, which name an action."""

from collections.abc import Iterable

from credjournal.model.entries import Entry
from credjournal.model.kinds import Bin, Create, Erase, Redo, Switch, Undo
from credjournal.model.propositions import Status, Step

_SWITCHES = frozenset({Undo, Redo})


def not_undone(entries: list[Entry], asides: list[Step]) -> list[Entry]:
    """Of entries in the order of recording, those that stand. The rest, and the switches, are added to `asides`."""
    switches = [entry for entry in entries if type(entry.inputs) in _SWITCHES]
    if not switches:
        return entries
    # A merge can bring an undo along, and undoing that merge takes it away again.
    merges = undone_here(switches)
    undone = _undone_by(switch for switch in switches if switch.via not in merges)
    undone -= _revived(entries, undone)
    live = []
    for entry in entries:
        if entry.action in undone or entry.via in undone:
            asides.append(Step(entry, status=Status.UNDONE))
        elif type(entry.inputs) in _SWITCHES:
            asides.append(Step(entry))
        else:
            live.append(entry)
    return live


def undone_here(entries: Iterable[Entry]) -> set[str]:
    """The actions that this journal's own switches leave undone, given entries in the order of recording."""
    return _undone_by(entry for entry in entries if not entry.via)


def _revived(entries: list[Entry], undone: set[str]) -> set[str]:
    """An adding that was undone on one machine stands after all, if another has worked on the proposition."""
    here = [entry for entry in entries if entry.via not in undone]
    work = {type(entry.inputs) for entry in here if entry.action not in undone} - {Undo, Redo, Bin, Erase}
    if not work or Create in work:
        return set()
    return set([entry.action for entry in here if isinstance(entry.inputs, Create)][-1:])


def _undone_by(entries: Iterable[Entry]) -> set[str]:
    last = {entry.inputs.action: entry.inputs for entry in entries if isinstance(entry.inputs, Switch)}
    return {action for action, switch in last.items() if isinstance(switch, Undo)}
