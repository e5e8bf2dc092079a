"""Editing, tagging, renaming and the bin. Several propositions at once are one undo step."""

from collections.abc import Iterable
from datetime import date

from msgspec.structs import replace

from credjournal.journal.actions.building import Several, chosen, on_each, on_one
from credjournal.journal.actions.updates import resolution
from credjournal.journal.reader import Reader
from credjournal.model.actions import Action
from credjournal.model.entries import Draft
from credjournal.model.errors import JournalError
from credjournal.model.kinds import Bin, Edit, RenamePeer, Restore
from credjournal.model.names import clean_line, clean_note, clean_outcomes, clean_tags, plural
from credjournal.model.propositions import OPEN, Summary
from credjournal.parsing.dates import parse_day


def edit(
    journal: Reader,
    id: int,
    *,
    title: str | None = None,
    due: str | date | None = None,
    tags: Iterable[str] | None = None,
    outcomes: Iterable[str] | str | None = None,
    notes: str | None = None,
) -> Action:
    """Change what is given, and leave the rest. `due=""` removes the due date."""
    on, changes = journal.show(id), Edit()
    if title is not None and (title := clean_line(title, "title")) != on.title:
        changes = replace(changes, title=title)
    if due is not None and (day := parse_day(due, journal.today()) if due else None) != on.due:
        changes = replace(changes, due=day)
    if tags is not None:
        wanted = clean_tags(tags)
        added = tuple(tag for tag in wanted if tag not in on.tags)
        changes = replace(changes, add_tags=added, remove_tags=tuple(tag for tag in on.tags if tag not in wanted))
    if outcomes is not None and (names := _renamed_outcomes(on, outcomes)) != on.outcomes:
        changes = replace(changes, outcomes=names)
    if notes is not None and (notes := clean_note(notes)) != on.notes:
        changes = replace(changes, notes=notes)
    return Action("Edit", [], on.uid) if changes == Edit() else on_one("Edit", on, changes)


def tag(journal: Reader, ids: Several, add: Iterable[str] = (), remove: Iterable[str] = ()) -> Action:
    changes = Edit(add_tags=tuple(clean_tags(add)), remove_tags=tuple(clean_tags(remove)))
    if changes == Edit():
        raise JournalError("Name a tag to add or remove.", "tag")
    return on_each("Tag", chosen(journal, ids), changes)


def postpone(journal: Reader, ids: Several, due: str | date) -> Action:
    return on_each("Postpone", chosen(journal, ids), Edit(due=parse_day(due, journal.today())))


def resolve_all(journal: Reader, ids: Several, outcome: str) -> Action:
    """Resolve those that are open to yes, no or void."""
    today = journal.today()
    drafts = [
        Draft(uid, resolution(each, None, outcome, today))
        for uid, each in chosen(journal, ids).items()
        if each.outcome == OPEN and not each.binned
    ]
    return Action(f"Resolve {plural(len(drafts), 'proposition')}", drafts)


def rename_tag(journal: Reader, old: str, new: str) -> Action:
    """Renaming to a tag that exists merges the two."""
    (old,), added = clean_tags(old), clean_tags(new)
    if not (ids := journal.index.tagged(old)):
        raise JournalError(f"No proposition has the tag “{old}”.", "tag")
    return on_each("Rename tag on", chosen(journal, ids), Edit(add_tags=tuple(added), remove_tags=(old,)))


def rename_peer(journal: Reader, old: str, new: str) -> Action:
    """Renaming to a peer who exists merges the two."""
    names = RenamePeer(clean_line(old, "name"), clean_line(new, "name"))
    if not (ids := journal.index.heard_from(names.old)):
        raise JournalError(f"No peer is called “{old}”.", "name")
    return on_each("Rename peer on", chosen(journal, ids), names)


def delete(journal: Reader, ids: Several) -> Action:
    """Move to the bin. A linked proposition takes along what it had spread."""
    return on_each("Bin", [uid for uid, each in chosen(journal, ids).items() if not each.binned], Bin())


def undelete(journal: Reader, ids: Several) -> Action:
    return on_each("Put back", [uid for uid, each in chosen(journal, ids).items() if each.binned], Restore())


def _renamed_outcomes(of: Summary, outcomes: Iterable[str] | str) -> tuple[str, ...]:
    names = clean_outcomes(outcomes)
    if of.is_yes_no:
        raise JournalError("Yes and no can't be renamed. Edit the title instead.", "outcome")
    if len(names) != len(of.outcomes):
        raise JournalError(f"Outcomes can be renamed, but not added or removed: give {len(of.outcomes)}.", "outcome")
    return tuple(names)
