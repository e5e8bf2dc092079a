"""How rows were read, in words, for the person to check before anything is written."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from credjournal.importing.plan import ParsedFile, PreviewRow
from credjournal.model import moments
from credjournal.model.credences import credence_text
from credjournal.model.entries import Draft, Entry
from credjournal.model.estimates import stated_text
from credjournal.model.kinds import Create, Event, Peer, Resolve, Statement

_MOST_ROWS = 1_000


def preview_of(parsed: ParsedFile) -> list[PreviewRow]:
    logs = chain[Sequence[Draft | Entry]](parsed.drafts.values(), parsed.logs.values())
    return list(islice((row for log in logs for row in _rows(log)), _MOST_ROWS))


def _rows(log: Sequence[Draft | Entry]) -> Iterator[PreviewRow]:
    create = next((each.inputs for each in log if isinstance(each.inputs, Create)), None)
    if create is None:
        return
    due, tags = moments.day_text(create.due) if create.due else "", ", ".join(create.tags)
    ending = ["", ""]
    for each in log:
        if isinstance(inputs := each.inputs, Resolve):
            names: dict[int | None, str] = dict(enumerate(create.outcomes))
            ending = [names.get(inputs.outcome, "void"), _when(inputs, each.believed)]
            if create.scale and inputs.value is not None:
                ending[0] = create.scale.text(inputs.value)
    for each in log:
        if isinstance(inputs := each.inputs, Statement | Peer):
            credence = (create.scale and stated_text(inputs, create.scale)) or credence_text(inputs.credence)
            who = inputs.peer if isinstance(inputs, Peer) else "You"
            cells = [create.title, credence, who, _when(inputs, each.believed), due, *ending, tags, each.note]
            yield PreviewRow(cells, (each.proposition, each.origin) if isinstance(each, Draft) else None)


def _when(event: Event, believed: int | None) -> str:
    if believed is None or event.undated:
        return "undated"
    return moments.moment_text(believed).removesuffix(" 00:00").removesuffix(" 23:59")
