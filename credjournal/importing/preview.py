"""How rows were read, in words, for the person to check before anything is written."""

from collections.abc import Iterator, Sequence
from itertools import islice

from credjournal.importing.plan import Findings
from credjournal.model import moments
from credjournal.model.credences import credence_text
from credjournal.model.entries import Draft, Entry
from credjournal.model.kinds import Create, Event, Peer, Resolve, Statement

HEADER = ("Proposition", "Credence", "Forecaster", "Date", "Due", "Outcome", "Resolved", "Tags", "Note")
_MOST_ROWS = 200


def preview_of(found: Findings) -> list[list[str]]:
    stories: list[Sequence[Draft | Entry]] = [*islice(found.stories.values(), _MOST_ROWS)]
    stories += islice(found.logs.values(), _MOST_ROWS)
    return list(islice((row for story in stories for row in _rows(story)), _MOST_ROWS))


def _rows(story: Sequence[Draft | Entry]) -> Iterator[list[str]]:
    defined = next((each.inputs for each in story if isinstance(each.inputs, Create)), None)
    if defined is None:
        return
    due, tags = moments.day_text(defined.due) if defined.due else "", ", ".join(defined.tags)
    ending = ["", ""]
    for each in story:
        if isinstance(inputs := each.inputs, Resolve):
            names: dict[int | None, str] = dict(enumerate(defined.outcomes))
            ending = [names.get(inputs.outcome, "void"), _when(inputs, each.believed)]
    for each in story:
        if isinstance(inputs := each.inputs, Statement | Peer):
            credence, who = credence_text(inputs.credence), inputs.peer if isinstance(inputs, Peer) else "You"
            yield [defined.title, credence, who, _when(inputs, each.believed), due, *ending, tags, each.note]


def _when(event: Event, believed: int | None) -> str:
    if believed is None or event.undated:
        return "undated"
    return moments.moment_text(believed).removesuffix(" 00:00").removesuffix(" 23:59")
