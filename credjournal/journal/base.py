"""Opening a journal, reading from it, and the one path by which an action is saved or previewed."""

import builtins
import weakref
from collections.abc import Callable, Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

from credjournal.model import moments
from credjournal.model.entries import Draft, Inputs, Kind
from credjournal.model.errors import FileError, JournalError
from credjournal.model.names import clean_note
from credjournal.model.propositions import Proposition, Summary
from credjournal.parsing.dates import parse_past
from credjournal.parsing.search import parse_search
from credjournal.replay.effects import Effects, Move, effects_of
from credjournal.storage import backups, entry_table, projection
from credjournal.storage.connection import LOCK_WAIT_SECONDS, JournalFile, Stamp, WriteInsideReadError, default_path
from credjournal.storage.search_index import SORTS, Catalogue, Counts, Ids
from credjournal.storage.writer import Clock, Ledger

When = str | date | None
"""A moment that has passed, as text, a date or a datetime. None is now."""


class Preview(NamedTuple):
    proposition: Proposition
    spread: list[Move]
    """The linked propositions that would move too."""
    warnings: list[str]
    """Sentences about other entries that would no longer count."""


class Base:
    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        clock: Clock = moments.now,
        *,
        lock_wait: float = LOCK_WAIT_SECONDS,
    ) -> None:
        """Without a path: the file that CREDJOURNAL_FILE names, or else the one in the platform's data folder."""
        self.path = (default_path() if path is None else Path(path)).expanduser().absolute()
        self.clock = clock
        self.effects = Effects([], [])
        """What the last action here did besides: the linked propositions that moved, and warnings."""
        self._file = JournalFile(self.path, lock_wait)
        self._ledger = Ledger(self._file, clock)
        self._catalogue = Catalogue(self._file)
        self._previews: builtins.list[Preview] | None = None
        weakref.finalize(self, _finish, self._file, clock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """If anything was written, this also makes the day's backup, so that no action has to wait for it."""
        _finish(self._file, self.clock)

    def today(self) -> date:
        return self.clock().astimezone().date()

    def stamp(self) -> Stamp:
        """A value that differs whenever the journal has changed, whoever changed it."""
        return self._file.stamp()

    def show(self, id: int) -> Proposition:
        return self._ledger.proposition(int(id))

    def find(self, search: str = "", *, sort: str = "id", descending: bool = False) -> Ids:
        """The ids that a search matches, by id, title, credence, due or updated."""
        if sort not in SORTS:
            raise JournalError(f"Sort by one of: {', '.join(SORTS)}.", "sort")
        today = self.today()
        return self._catalogue.find(parse_search(search, today), today, sort, descending)

    def summaries(self, ids: Sequence[int]) -> builtins.list[Summary]:
        with self._file.reading() as db:
            return projection.summaries(db, [int(number) for number in ids])

    def list(self, search: str = "", *, sort: str = "id", descending: bool = False) -> builtins.list[Summary]:
        with self._file.reading():
            return self.summaries(self.find(search, sort=sort, descending=descending).tolist())

    def due(self) -> builtins.list[Summary]:
        """What is open and due today or earlier, oldest first."""
        with self._file.reading() as db:
            return projection.due_by(db, self.today())

    def sparklines(self, ids: Sequence[int]) -> dict[int, builtins.list[float]]:
        with self._file.reading() as db:
            return projection.sparklines(db, ids)

    def counts(self) -> Counts:
        return self._catalogue.counts(self.today())

    def peer_names(self) -> builtins.list[str]:
        """Most heard first."""
        return [*self._catalogue.peers()]

    def preview(self, action: Callable[[], object]) -> Preview:
        """What an action on one proposition would do, without saving: `j.preview(lambda: j.evidence(7, "3:1"))`."""
        self._previews = []
        try:
            with self._file.reading():
                result = action()
            if self._previews:
                return self._previews[-1]
            if isinstance(result, Proposition):  # an edit that changes nothing
                return Preview(result, [], [])
            raise WriteInsideReadError
        except WriteInsideReadError:
            raise JournalError("Only an action on one proposition can be previewed.") from None
        finally:
            self._previews = None

    def _moment(self, at: When, *, end_of_day: bool = False) -> int | None:
        """None for now, which the ledger puts after all that went before, even if the clock was set back."""
        now = self.clock()
        moment = parse_past(at, now, end_of_day=end_of_day) if at else None
        return None if moment == moments.to_moment(now) else moment

    def _enter(
        self,
        label: str,
        on: Proposition,
        kind: str,
        inputs: Inputs,
        note: str = "",
        at: When = None,
        spread: bool = True,
    ) -> Proposition:
        inputs = inputs if spread else {**inputs, "spread": False}
        return self._act(label, [Draft(on.uid, kind, inputs, clean_note(note), self._moment(at))])

    def _act(self, label: str, drafts: Sequence[Draft]) -> Proposition:
        """Save or preview drafts on one tree, and give the proposition of the last."""
        uid = drafts[-1].proposition
        before = self._ledger.tree(uid).replay
        tree = self._ledger.act(label, drafts) if self._previews is None else self._ledger.rehearse(drafts)
        effects = effects_of(before, tree.replay, tree.numbers, [uid])
        proposition = tree.proposition(uid)
        if self._previews is None:
            self.effects = effects
        else:
            self._previews.append(Preview(proposition, *effects))
        return proposition

    def _act_on_many(self, label: str, drafts: Sequence[Draft]) -> int:
        """Save drafts of one kind on any number of propositions as one undo step, and count those."""
        effects = Effects([], [])
        if drafts:
            uids = {draft.proposition for draft in drafts}
            with self._file.writing() as db:
                pairs = [] if drafts[0].kind == Kind.EDIT else entry_table.pairs_reaching(db, uids)
                linked = [near for near, _ in pairs]
                before = [*self._ledger.trees(linked)]
                self._ledger.act_on_many(label, drafts)
                for was, now in zip(before, self._ledger.trees(linked), strict=True):
                    spread, warnings = effects_of(was.replay, now.replay, now.numbers, uids)
                    effects = Effects(effects.spread + spread, effects.warnings + warnings)
        self.effects = effects
        return len(drafts)


def _finish(file: JournalFile, clock: Clock) -> None:
    file.close()
    if not file.has_written:
        return
    file.has_written = False
    try:
        backups.make_daily(file, clock())
    except FileError as error:
        import logging

        # What was asked for has been saved, so this must not look like its failure.
        logging.getLogger("credjournal").warning("Today's backup could not be made. %s", error)
