"""Joining two journals: the union of their logs."""

from collections.abc import Iterable, Sequence

from credjournal.importing.plan import Changes, Lookup
from credjournal.importing.quoting import some
from credjournal.model.entries import Entry
from credjournal.model.kinds import Create, Erase
from credjournal.replay.revisions import revise
from credjournal.replay.sharing import is_erased, travelling


def merge(logs: dict[str, list[Entry]], lookup: Lookup) -> Changes:
    changes = Changes()
    here = {uid: replay for replay in lookup(list(logs)) for uid in replay.logs}
    erased, edited, binned = list[str](), list[str](), list[str]()
    for uid, theirs in logs.items():
        replay = here.get(uid)
        if not (replay and (ours := travelling(replay.logs[uid]))):
            changes.merged += theirs
            changes.new += revise(theirs).definition is not None
            continue
        title = replay.beliefs[uid].title if uid in replay.beliefs else _title(theirs)
        known = {entry.id: entry for entry in ours}
        arriving = [entry for entry in theirs if entry.id not in known]
        if is_erased(ours):
            erased += [title] * bool(title)
        elif any(_facts(known[entry.id]) != _facts(entry) for entry in theirs if entry.id in known):
            edited.append(title)
        elif not arriving:
            changes.already_here += uid in replay.beliefs
        else:
            changes.merged += arriving
            changes.extended += 1
            sent = {entry.id for entry in theirs}
            if any(isinstance(entry.inputs, Erase) for entry in arriving):
                binned.append(title)
            elif _has_news(arriving, ours) and _has_news((e for e in ours if e.id not in sent), theirs):
                changes.conflicts.append(title)
    for titles, remark in (
        (erased, "Erased from this journal, and not brought back"),
        (edited, "Left as they are, since the file's copy of an entry has been edited"),
        (binned, "Erased in the other journal, so in the bin here"),
    ):
        changes.left_out += [f"{remark}: {some(titles)}."] * bool(titles)
    changes.omitted = len(erased) + len(edited)
    return changes


def _facts(entry: Entry) -> object:
    return entry.believed, entry.recorded, entry.inputs


def _title(log: Sequence[Entry]) -> str:
    return next((entry.inputs.title for entry in log if isinstance(entry.inputs, Create)), "")


def _has_news(entries: Iterable[Entry], other: Sequence[Entry]) -> bool:
    """Importing the same file into both journals changes neither behind the other's back."""
    imported = {entry.origin: entry.inputs for entry in other if entry.origin}
    return any(not isinstance(entry.inputs, Create) and imported.get(entry.origin) != entry.inputs for entry in entries)
