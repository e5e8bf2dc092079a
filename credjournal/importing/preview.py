"""How rows were read, in words, for the person to check before anything is written."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice

from credjournal.importing.plan import Findings
from credjournal.model import moments
from credjournal.model.credences import YES_NO, credence_text
from credjournal.model.entries import Draft, Entry, Kind

HEADER = ("Proposition", "Credence", "Forecaster", "Date", "Due", "Outcome", "Resolved", "Tags", "Note")
_MOST_ROWS = 200


def preview_of(found: Findings) -> list[list[str]]:
    stories: list[Sequence[Draft | Entry]] = [*islice(found.stories.values(), _MOST_ROWS)]
    stories += islice(found.logs.values(), _MOST_ROWS)
    return list(islice((row for story in stories for row in _rows(story)), _MOST_ROWS))


def _rows(story: Sequence[Draft | Entry]) -> Iterator[list[str]]:
    defined = next((each.inputs for each in story if each.kind == Kind.CREATE), None)
    if defined is None:
        return
    outcomes = defined.get("outcomes", YES_NO)
    due = moments.day_text(date.fromisoformat(defined["due"])) if defined.get("due") else ""
    ending = ["", ""]
    for each in story:
        if each.kind == Kind.RESOLVE:
            ending = [dict(enumerate(outcomes)).get(each.inputs["outcome"], "void"), _when(each)]
    for each in story:
        if each.kind in (Kind.STATEMENT, Kind.PEER):
            credence, who = credence_text(each.inputs["credence"]), each.inputs.get("peer", "You")
            tags = ", ".join(defined.get("tags", ()))
            yield [defined["title"], credence, who, _when(each), due, *ending, tags, each.note]


def _when(event: Draft | Entry) -> str:
    if event.believed is None or "undated" in event.inputs:
        return "undated"
    return moments.moment_text(event.believed).removesuffix(" 00:00").removesuffix(" 23:59")
