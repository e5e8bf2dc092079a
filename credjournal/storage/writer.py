"""One action, one transaction: append its entries, replay what they touch, and keep the results."""

from collections.abc import Iterator

from sqlite_utils import Database

from credjournal.model.actions import Action, Result
from credjournal.model.entries import Draft
from credjournal.model.errors import FileError, JournalError
from credjournal.model.kinds import Erase, Redo, Undo
from credjournal.model.moments import Clock, to_moment
from credjournal.model.progress import Progress
from credjournal.storage import entry_table, link_table, projection, undo_stack
from credjournal.storage.bulk import paused_collector
from credjournal.storage.connection import JournalFile
from credjournal.storage.replay_cache import ReplayCache
from credjournal.storage.staging import Staged

_TREES_BETWEEN_REPORTS, _ENTRIES_BETWEEN_REPORTS = 2_000, 20_000


class Writer:
    def __init__(self, file: JournalFile, replays: ReplayCache, clock: Clock) -> None:
        self._file, self._replays, self._clock = file, replays, clock

    def preview(self, action: Action) -> Result:
        if not (action.drafts or action.merged):
            return self._unchanged(action)
        with self._file.reading() as db, paused_collector():
            staged = self._staged(db, action)
            for _ in staged.replays():
                pass
            return staged.result()

    def apply(self, action: Action, progress: Progress | None = None) -> Result:
        if not (action.drafts or action.merged):
            return self._unchanged(action)
        try:
            with self._file.writing() as db, paused_collector():
                staged = self._staged(db, action)
                _save(db, staged, progress)
                if action.label:
                    undo_stack.push(db, staged.id, action.label, staged.ids)
                if staged.tree:
                    self._replays.remember(staged.tree)
                return staged.result()
        except FileError:
            self._replays.forget()
            raise

    def step(self, switch: type[Undo | Redo]) -> Result:
        """Undo or redo one action. The result has that action's id and label."""
        was, becomes = ("done", "undone") if switch is Undo else ("undone", "done")
        nothing = JournalError(f"There is nothing to {switch.kind}.")
        with self._file.reading() as db:
            if undo_stack.top(db, was) is None:
                raise nothing
        with self._file.writing() as db:
            if (done := undo_stack.top(db, was)) is None:
                raise nothing
            uids = [*entry_table.uids_of(db, undo_stack.propositions_of(db, done)).values()]
            undo_stack.mark(db, done, becomes)
            drafts = [Draft(uid, switch(done.id)) for uid in uids]
            result = self.apply(Action("", drafts, uids[0] if len(uids) == 1 else "", strict=False))
        return Result(done.id, done.label, result.ids, [], [])

    def erase_bin(self) -> int:
        """The one exception to appending. Each keeps an `erase` entry, so that no merge brings it back."""
        with self._file.writing() as db:
            uids = entry_table.uids_of(db, projection.binned(db))
            entry_table.erase(db, uids)
            undo_stack.forget(db, uids)
            self.apply(Action("", [Draft(uid, Erase()) for uid in uids.values()], strict=False))
        return len(uids)

    def rebuild(self) -> None:
        """Replay the whole log into the projection."""
        with self._file.writing() as db, paused_collector():
            revision = _next_revision(db)
            for replay, numbers, _ in self._replays.trees(entry_table.all_uids(db)):
                projection.write(db, projection.rows_of(replay, numbers, revision))

    def _staged(self, db: Database, action: Action) -> Staged:
        return Staged(db, self._replays, action, to_moment(self._clock()))

    def _unchanged(self, action: Action) -> Result:
        return Result(
            subject=self._replays.tree(action.subject).proposition(action.subject) if action.subject else None
        )


def _save(db: Database, staged: Staged, progress: Progress | None) -> None:
    def rows() -> Iterator[projection.Row]:
        for done, replay in enumerate(staged.replays()):
            if progress and done % _TREES_BETWEEN_REPORTS == 0:
                progress(done, staged.tree_count)
            yield from projection.rows_of(replay, staged.numbers, revision)

    revision, entries = _next_revision(db), staged.entries
    projection.write(db, rows())
    entry_table.add_numbers(db, staged.fresh)
    for start in range(0, len(entries), _ENTRIES_BETWEEN_REPORTS):
        if progress:
            progress(staged.tree_count, staged.tree_count)
        entry_table.append(db, entries[start : start + _ENTRIES_BETWEEN_REPORTS], staged.numbers)
    link_table.add(db, link_table.pairs_in(entries))


def _next_revision(db: Database) -> int:
    db.execute("update stamp set revision = revision + 1")
    return int(db.execute("select revision from stamp").fetchone()[0])
