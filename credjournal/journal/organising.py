"""Editing, tagging, renaming and the bin. Several propositions at once are one undo step."""

from collections.abc import Iterable
from datetime import date

from credjournal.journal.backing_up import BackingUp
from credjournal.model.entries import Draft, Inputs, Kind
from credjournal.model.errors import JournalError
from credjournal.model.names import clean_line, clean_note, clean_tags, plural
from credjournal.model.propositions import OPEN, Proposition, Summary
from credjournal.parsing import inputs as drafts
from credjournal.parsing.dates import parse_day
from credjournal.storage import entry_table

Several = int | Iterable[int]

BACKUPS_KEEP_IT = "Backups made before now still hold what is erased."


class Organising(BackingUp):
    def edit(
        self,
        id: int,
        *,
        title: str | None = None,
        due: str | date | None = None,
        tags: Iterable[str] | None = None,
        outcomes: Iterable[str] | str | None = None,
        notes: str | None = None,
    ) -> Proposition:
        """Change what is given, and leave the rest. `due=""` removes the due date."""
        on = self.show(id)
        changes: Inputs = {}
        if title is not None and (title := clean_line(title, "title")) != on.title:
            changes["title"] = title
        if due is not None and (day := parse_day(due, self.today()) if due else None) != on.due:
            changes["due"] = day and day.isoformat()
        if tags is not None and set(wanted := clean_tags(tags)) != set(on.tags):
            changes["add_tags"] = [tag for tag in wanted if tag not in on.tags]
            changes["remove_tags"] = [tag for tag in on.tags if tag not in wanted]
        if outcomes is not None and tuple(names := drafts.renamed_outcomes(on, outcomes)) != on.outcomes:
            changes["outcomes"] = names
        if notes is not None and (notes := clean_note(notes)) != on.notes:
            changes["notes"] = notes
        return self._enter("Edit", on, Kind.EDIT, changes) if changes else on

    def tag(self, ids: Several, add: Iterable[str] = (), remove: Iterable[str] = ()) -> int:
        changes = {"add_tags": clean_tags(add), "remove_tags": clean_tags(remove)}
        if not any(changes.values()):
            raise JournalError("Name a tag to add or remove.", "tag")
        return self._each("Tag", self._chosen(ids), Kind.EDIT, changes)

    def postpone(self, ids: Several, due: str | date) -> int:
        return self._each("Postpone", self._chosen(ids), Kind.EDIT, {"due": parse_day(due, self.today()).isoformat()})

    def resolve_all(self, ids: Several, outcome: str) -> int:
        """Resolve those that are open to yes, no or void."""
        with self._file.writing():
            chosen = {uid: each for uid, each in self._chosen(ids).items() if each.outcome == OPEN and not each.binned}
            listed = [
                Draft(uid, Kind.RESOLVE, drafts.resolution(each, None, outcome, self.today()))
                for uid, each in chosen.items()
            ]
            return self._act_on_many(f"Resolve {plural(len(listed), 'proposition')}", listed)

    def rename_tag(self, old: str, new: str) -> int:
        """Renaming to a tag that exists merges the two."""
        (old,), added = clean_tags(old), clean_tags(new)
        if not (ids := self._catalogue.tagged(old)):
            raise JournalError(f"No proposition has the tag “{old}”.", "tag")
        return self._each("Rename tag on", self._chosen(ids), Kind.EDIT, {"add_tags": added, "remove_tags": [old]})

    def rename_peer(self, old: str, new: str) -> int:
        """Renaming to a peer who exists merges the two."""
        names = {"old": clean_line(old, "name"), "new": clean_line(new, "name")}
        if not (ids := self._catalogue.heard_from(names["old"])):
            raise JournalError(f"No peer is called “{old}”.", "name")
        return self._each("Rename peer on", self._chosen(ids), Kind.RENAME_PEER, names)

    def delete(self, ids: Several) -> int:
        """Move to the bin. A linked proposition takes along what it had spread."""
        return self._each("Bin", [uid for uid, each in self._chosen(ids).items() if not each.binned], Kind.BIN, {})

    def undelete(self, ids: Several) -> int:
        binned = [uid for uid, each in self._chosen(ids).items() if each.binned]
        return self._each("Put back", binned, Kind.RESTORE, {})

    def empty_bin(self) -> int:
        """Erase what is in the bin, for good. Backups still hold it."""
        if not len(self.find("is:binned")):
            return 0
        self._back_up_before("erasing")
        return self._ledger.erase_bin()

    def _chosen(self, ids: Several) -> dict[str, Summary]:
        numbers = [int(each) for each in (ids if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids])]
        with self._file.reading() as db:
            found = {each.id: each for each in self.summaries([n for n in numbers if 0 < n < 2**63])}
            uids = entry_table.uids_of(db, found)
        if missing := [number for number in numbers if number not in found]:
            raise JournalError(f"There is no proposition {missing[0]}.", "id")
        return {uids[number]: each for number, each in found.items()}

    def _each(self, verb: str, chosen: Iterable[str], kind: str, inputs: Inputs) -> int:
        listed = [Draft(uid, kind, inputs) for uid in chosen]
        return self._act_on_many(f"{verb} {plural(len(listed), 'proposition')}", listed)
