"""One action, one transaction: append its entries, replay what they touch, and keep the results."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from sqlite_utils import Database

from credjournal.model.entries import UPDATES, Draft, Entry, Kind, new_id
from credjournal.model.errors import JournalError
from credjournal.model.moments import to_moment
from credjournal.model.propositions import OPEN, Proposition
from credjournal.replay.engine import Logs, Replay
from credjournal.replay.results import proposition_of
from credjournal.storage import entry_table, projection, undo_stack
from credjournal.storage.connection import JournalFile, Stamp

Clock = Callable[[], datetime]
Progress = Callable[[int, int], None]
"""Told how much is done, and of how much. It may raise to cancel, which changes nothing."""

_NEEDS_OPEN = UPDATES | {Kind.RESOLVE, Kind.LINK}
_QUICK_UNDOS = 10
_PROPOSITION = attrgetter("proposition")
_PROGRESS_EVERY, _ENTRIES_BETWEEN_CANCELS = 2_000, 20_000


class Tree(NamedTuple):
    """Propositions that replay together, with their short ids."""

    replay: Replay
    numbers: Mapping[str, int]
    earlier: tuple[tuple[str, Replay], ...] = ()
    """The last few actions on it, each with the replay from before, which makes undoing them quick."""

    def proposition(self, uid: str) -> Proposition:
        return proposition_of(self.replay, self.replay.beliefs[uid], self.numbers)


class Ledger:
    def __init__(self, file: JournalFile, clock: Clock) -> None:
        self.file = file
        self.clock = clock
        # The tree last used, so that working on one long log or large tree does not replay it each time.
        self._remembered: tuple[Stamp, Tree] | None = None

    def proposition(self, number: int) -> Proposition:
        with self.file.reading() as db:
            uid = entry_table.uids_of(db, [number]).get(number) if 0 < number < 2**63 else None
            if uid is None or uid not in (tree := self.tree(uid)).replay.beliefs:
                raise JournalError(f"There is no proposition {number}.", "id")
            return tree.proposition(uid)

    def tree(self, uid: str) -> Tree:
        with self.file.reading() as db:
            stamp = self.file.stamp()
            if self._remembered and self._remembered[0] == stamp and uid in self._remembered[1].numbers:
                return self._remembered[1]
            with paused_collector():
                numbers = entry_table.numbers_of(db, _groups([uid], entry_table.pairs_reaching(db, [uid]))[0])
                self._remembered = stamp, Tree(Replay(entry_table.read(db, numbers)), numbers)
            return self._remembered[1]

    def trees(self, uids: Sequence[str]) -> Iterator[Tree]:
        """The replay of each of these that the journal holds, with all that were ever linked to it."""
        with self.file.reading() as db:
            groups = _groups(uids, entry_table.pairs_reaching(db, uids))
            numbers = entry_table.numbers_of(db, (uid for group in groups for uid in group))
            logs = entry_table.read(db, numbers)
        return (Tree(Replay({uid: logs[uid] for uid in group if uid in logs}), numbers) for group in groups)

    def rehearse(self, drafts: Sequence[Draft]) -> Tree:
        """What drafts on one tree would lead to. Nothing is written."""
        with self.file.reading() as db:
            return self._tried(db, drafts)[1]

    def act(self, label: str, drafts: Sequence[Draft]) -> Tree:
        """Save drafts on one tree, unless replay refuses one of them."""
        with self.file.writing() as db:
            entries, tree, fresh = self._tried(db, drafts)
            undo_stack.push(db, entries[0].action, label, {tree.numbers[entry.proposition]: None for entry in entries})
            remembered = self._keep(db, entries, tree, fresh)
        self._remembered = remembered
        return tree

    def act_on_many(
        self,
        label: str | None,
        drafts: Sequence[Draft],
        merged: Sequence[Entry] = (),
        *,
        strict: bool = True,
        progress: Progress | None = None,
    ) -> list[int]:
        """Save drafts, and entries from another journal, on any number of propositions, and give their short ids.

        Unless strict, what replay can't apply is kept and flagged. Without a label the action can't be undone.
        """
        with self.file.writing() as db, paused_collector():
            action = new_id("a")
            touched = list(dict.fromkeys(map(_PROPOSITION, chain(drafts, merged))))
            groups, numbers, fresh, logs = _gathered(db, touched, entry_table.linked_pairs(chain(drafts, merged)))
            entries = self._stamped(action, drafts, logs.values())
            if merged:
                # An entry whose first merge was undone comes again, and replaces itself.
                again = {entry[:3] for entry in merged}
                logs = {uid: [entry for entry in old if entry[:3] not in again] for uid, old in logs.items()}
                entries += [Entry._make((*entry[:-1], action)) for entry in merged]
            for uid, run in groupby(entries, _PROPOSITION):
                logs[uid] += run
            revision = _save(db, entries, numbers, fresh, progress)

            def rows() -> Iterator[projection.Row]:
                for done, group in enumerate(groups):
                    if progress and done % _PROGRESS_EVERY == 0:
                        progress(done, len(groups))
                    is_imported = not (strict or merged) and len(group) == 1 and group[0] in fresh
                    if is_imported and (row := projection.imported_row(logs[group[0]], fresh[group[0]], revision)):
                        yield row
                        continue
                    replay = Replay({uid: logs[uid] for uid in group if uid in logs})
                    if strict:
                        _raise_refusals(
                            replay, [e for log_ in replay.logs.values() for e in log_ if e.action == action]
                        )
                    yield from projection.rows_of(replay, numbers, revision)

            projection.write(db, rows())
            ids = [numbers[uid] for uid in touched]
            if label:
                undo_stack.push(db, action, label, ids)
            return ids

    def next_action(self, state: str) -> undo_stack.Action | None:
        with self.file.reading() as db:
            return undo_stack.top(db, state)

    def step(self, kind: str) -> tuple[str, list[int]]:
        """Undo or redo one action, and give its label and the propositions that it touched."""
        was, becomes = (
            (undo_stack.DONE, undo_stack.UNDONE) if kind == Kind.UNDO else (undo_stack.UNDONE, undo_stack.DONE)
        )
        nothing = JournalError(f"There is nothing to {kind}.")
        if self.next_action(was) is None:
            raise nothing
        with self.file.writing() as db:
            if (action := undo_stack.top(db, was)) is None:
                raise nothing
            uids = entry_table.uids_of(db, undo_stack.propositions_of(db, action))
            drafts = [Draft(uid, kind, {"action": action.id}) for uid in uids.values()]
            undo_stack.mark(db, action, becomes)
            if len(drafts) != 1:
                return action.label, self.act_on_many(None, drafts, strict=False)
            remembered = self._keep(db, *self._stepped(drafts[0]), {})
        self._remembered = remembered
        return action.label, [*uids]

    def erase_bin(self) -> int:
        """The one exception to appending. Each keeps an `erase` entry, so that no merge brings it back."""
        with self.file.writing() as db:
            uids = entry_table.uids_of(db, projection.binned(db))
            entry_table.erase(db, uids)
            undo_stack.forget(db, uids)
            self.act_on_many(None, [Draft(uid, Kind.ERASE, {}) for uid in uids.values()], strict=False)
        return len(uids)

    def rebuild(self) -> None:
        """Replay the whole log into the kept tables."""
        with self.file.writing() as db, paused_collector():
            revision = _save(db, [], {}, {})
            for replay, numbers, _ in self.trees(entry_table.all_uids(db)):
                projection.write(db, projection.rows_of(replay, numbers, revision))

    def _tried(self, db: Database, drafts: Sequence[Draft]) -> tuple[list[Entry], Tree, dict[str, int]]:
        """The drafts as entries, the tree after them, and the short ids that are new."""
        first = drafts[0]
        fresh: dict[str, int] = {}
        earlier = None
        if len(drafts) == 1 and first.kind not in (Kind.CREATE, Kind.LINK):
            before, numbers, earlier = self.tree(first.proposition)
            logs = before.logs
        else:
            touched = list(dict.fromkeys(draft.proposition for draft in drafts))
            _, numbers, fresh, logs = _gathered(db, touched, entry_table.linked_pairs(drafts))
            before = Replay(logs)
        for draft in drafts:
            if draft.proposition not in fresh:
                _check_target(before, draft)
        entries = self._stamped(new_id("a"), drafts, logs.values())
        after = before.extended(entries[0]) if len(entries) == 1 else None
        if after is None:
            with paused_collector():
                after = Replay(_with(logs, entries))
        _raise_refusals(after, entries)
        trail = () if earlier is None else (*earlier[1 - _QUICK_UNDOS :], (entries[0].action, before))
        return entries, Tree(after, numbers, trail), fresh

    def _stepped(self, draft: Draft) -> tuple[list[Entry], Tree]:
        """An undo or redo on one proposition, and its tree after that."""
        now, numbers, earlier = self.tree(draft.proposition)
        entries = self._stamped(new_id("a"), [draft], now.logs.values())
        logs = _with(now.logs, entries)
        if draft.kind == Kind.UNDO and earlier and earlier[-1][0] == draft.inputs["action"]:
            return entries, Tree(earlier[-1][1].with_undone(logs), numbers, earlier[:-1])
        with paused_collector():
            return entries, Tree(Replay(logs), numbers)

    def _keep(self, db: Database, entries: list[Entry], tree: Tree, fresh: Mapping[str, int]) -> tuple[Stamp, Tree]:
        """Gives what to remember, once the transaction has committed."""
        revision = _save(db, entries, tree.numbers, fresh)
        projection.write(db, projection.rows_of(tree.replay, tree.numbers, revision))
        return self.file.stamp(), tree

    def _stamped(self, action: str, drafts: Sequence[Draft], logs: Iterable[Sequence[Entry]]) -> list[Entry]:
        # Later than all that it follows, even if the clock was set back or another machine's runs ahead.
        recorded = max([to_moment(self.clock()), *[entry.recorded + 1 for entries in logs for entry in entries]])
        new, at = tuple.__new__, recorded  # Entry(...) takes three times as long.
        return [
            new(Entry, (uid, action, place, kind, at if believed is None else believed, at, inputs, note, origin, ""))
            for place, (uid, kind, inputs, note, believed, origin) in enumerate(drafts)
        ]


@contextmanager
def paused_collector() -> Iterator[None]:
    """Bulk work makes millions of tuples and no cycles, and looking for cycles would take half of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _with(logs: Logs, entries: Sequence[Entry]) -> Logs:
    return {uid: [*old, *(entry for entry in entries if entry.proposition == uid)] for uid, old in logs.items()}


def _gathered(
    db: Database, touched: Sequence[str], new_pairs: Sequence[tuple[str, str]]
) -> tuple[list[list[str]], dict[str, int], dict[str, int], dict[str, list[Entry]]]:
    """The groups that must replay, all their short ids, those ids that are new, and their logs so far."""
    reached = [*touched, *(parent for _, parent in new_pairs)]
    groups = _groups(touched, [*entry_table.pairs_reaching(db, reached), *new_pairs])
    numbers = entry_table.numbers_of(db, (uid for group in groups for uid in group))
    fresh = entry_table.next_numbers(db, [uid for uid in touched if uid not in numbers])
    return groups, numbers | fresh, fresh, entry_table.read(db, numbers) | {uid: [] for uid in fresh}


def _groups(uids: Iterable[str], pairs: Sequence[tuple[str, str]]) -> list[list[str]]:
    if not pairs:
        return [[uid] for uid in dict.fromkeys(uids)]
    neighbours = defaultdict(list)
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    groups, seen = [], set()
    for uid in uids:
        if uid in seen:
            continue
        seen.add(uid)
        group = [uid]
        for member in group:
            for neighbour in neighbours.get(member, ()):
                if neighbour not in seen:
                    seen.add(neighbour)
                    group.append(neighbour)
        groups.append(group)
    return groups


def _save(
    db: Database,
    entries: Sequence[Entry],
    numbers: Mapping[str, int],
    fresh: Mapping[str, int],
    progress: Progress | None = None,
) -> int:
    """Append, and give the new revision."""
    entry_table.add_numbers(db, fresh)
    for start in range(0, len(entries), _ENTRIES_BETWEEN_CANCELS):
        if progress:
            progress(0, len(entries))
        entry_table.append(db, entries[start : start + _ENTRIES_BETWEEN_CANCELS], numbers)
    entry_table.add_linked_pairs(db, entry_table.linked_pairs(entries))
    db.execute("update stamp set revision = revision + 1")
    return int(db.execute("select revision from stamp").fetchone()[0])


def _check_target(before: Replay, draft: Draft) -> None:
    """Checked under the write lock, since another program may have resolved or deleted it a moment ago."""
    belief = before.beliefs.get(draft.proposition)
    if belief is None:
        raise JournalError("That proposition is no longer in the journal.", "id")
    if draft.kind in _NEEDS_OPEN and belief.revised.binned:
        raise JournalError(f"“{belief.title}” is in the bin. Put it back first.")
    if draft.kind in _NEEDS_OPEN and belief.outcome != OPEN:
        raise JournalError(f"“{belief.title}” is resolved. Reopen it first.")


def _raise_refusals(replay: Replay, entries: Iterable[Entry]) -> None:
    if replay.refusals:
        for entry in entries:
            if refusal := replay.refusals.get(entry.inputs["target"] if entry.kind == Kind.AMEND else entry.id):
                raise JournalError(str(refusal), refusal.field)
