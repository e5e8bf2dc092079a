"""Import and export. The readers are loaded on first use, so that adding a forecast never waits for them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from credjournal.exchange.plans import Changes, Findings, ImportOptions, ImportPlan, ImportSummary, Progress, Source
from credjournal.journal.backing_up import BackingUp
from credjournal.model.errors import JournalError
from credjournal.storage.ledger import paused_collector
from credjournal.updating.replay import Replay

_NO_OPTIONS = ImportOptions()


class Transferring(BackingUp):
    def plan_import(
        self, source: Source, options: ImportOptions = _NO_OPTIONS, progress: Progress | None = None
    ) -> ImportPlan:
        """Read a file or pasted text, and work out what it would add. Nothing is written."""
        from credjournal.exchange import previews, reading

        with paused_collector():
            found = reading.read(source, options, self.clock(), progress)
            with self._file.reading():
                changes, stamp = self._changes(found, options), self.stamp()
        return ImportPlan(options, found, changes, previews.HEADER, previews.preview_of(found), stamp)

    def apply_import(self, plan: ImportPlan, progress: Progress | None = None) -> ImportSummary:
        """Save all of a plan or none of it, as one undo step."""
        if not plan.ready:
            raise JournalError(plan.refusal)
        with self._file.writing(), paused_collector():
            if self.stamp() != plan.stamp:
                plan = replace(plan, changes=self._changes(plan.findings, plan.options))
            ids = self._ledger.act_on_many("Import", plan.changes.drafts, strict=False, progress=progress)
        return ImportSummary([plan.sentence], ids)

    def import_file(
        self,
        source: Source,
        *,
        columns: Mapping[str, int | None] | None = None,
        skip_problems: bool = False,
        **answers: str | None,
    ) -> ImportSummary:
        """Plan and apply. Each other keyword answers a question: `me="Ada"`, `dates="day"`, `encoding="cp1252"`."""
        given = {key: answer for key, answer in answers.items() if answer is not None}
        return self.apply_import(self.plan_import(source, ImportOptions(given, columns or {}, skip_problems)))

    def _changes(self, found: Findings, options: ImportOptions) -> Changes:
        from credjournal.exchange.reconciling import reconcile

        return reconcile(found.stories, self._replays, options)

    def _replays(self, uids: Sequence[str]) -> Iterator[Replay]:
        return (tree.replay for tree in self._ledger.trees(uids))
