"""What the person changed in the preview. A proposition keeps its id, so importing the file again adds nothing."""

from collections.abc import Mapping
from datetime import date

from msgspec.structs import replace

from credjournal.importing.cells.outcomes import read_outcome
from credjournal.importing.context import ImportContext
from credjournal.importing.drafts.history import RESOLVED
from credjournal.model.credences import YES_NO
from credjournal.model.entries import Draft
from credjournal.model.errors import JournalError
from credjournal.model.kinds import Create, Peer, Resolve, Statement
from credjournal.model.moments import local_day
from credjournal.model.names import clean_line, clean_tags, merged_tags
from credjournal.model.propositions import OPEN, VOID
from credjournal.parsing.credences import parse_credence
from credjournal.parsing.dates import parse_day
from credjournal.parsing.estimates import parse_statement
from credjournal.parsing.outcome_marks import RIGHT, meaning_of
from credjournal.parsing.scales import parse_scale_value


def apply_edits(context: ImportContext) -> None:
    options, drafts, made = context.options, context.parsed.drafts, context.made()
    if context.parsed.logs and (options.made or options.due or options.tags):
        raise JournalError("Another journal's export is merged as it is, so it takes no date or tag for all.")
    # “End of year”, for a list that was made in 2024, is the end of 2024.
    due = parse_day(options.due, context.today if made is None else local_day(made)) if options.due else None
    tags = clean_tags(options.tags)
    if made is not None or due or tags:
        for uid, own in drafts.items():
            drafts[uid] = [_for_all(draft, made, due, tags) for draft in own]
    for (uid, origin), cells in options.edits.items():
        if uid in drafts:
            drafts[uid] = _edited(drafts[uid], origin, cells, context.today)


def _for_all(draft: Draft, made: int | None, due: date | None, tags: list[str]) -> Draft:
    """The dates fill in only what the file leaves out."""
    inputs = draft.inputs
    if isinstance(inputs, Create):
        inputs = replace(inputs, due=inputs.due or due, tags=tuple(merged_tags(inputs.tags, tags)))
        return replace(draft, inputs=inputs, believed=made if draft.believed is None else draft.believed)
    if made is not None and isinstance(inputs, Statement | Peer) and inputs.undated:
        return replace(draft, inputs=replace(inputs, undated=False), believed=made)
    return draft


def _edited(drafts: list[Draft], origin: str, cells: Mapping[str, str], today: date) -> list[Draft]:
    first, *events = drafts
    create = first.inputs
    assert isinstance(create, Create)
    if "proposition" in cells:
        first = replace(first, inputs=replace(create, title=clean_line(cells["proposition"], "title")))
    for at, draft in enumerate(events):
        if "credence" in cells and draft.origin == origin and isinstance(draft.inputs, Statement | Peer):
            said = create.scale and parse_statement(cells["credence"], create.scale, today)
            said = said or Statement(parse_credence(cells["credence"], len(create.outcomes)))
            events[at] = replace(draft, inputs=replace(draft.inputs, credence=said.credence, quantiles=said.quantiles))
    if "outcome" in cells:
        resolved = next((draft.believed for draft in events if draft.origin == RESOLVED), None)
        events = [draft for draft in events if draft.origin != RESOLVED]
        outcome, value = _outcome(create, cells["outcome"], today)
        if outcome != OPEN:
            ending = Resolve(None if outcome == VOID else outcome, value, undated=resolved is None)
            events.append(Draft(first.proposition, ending, "", resolved, RESOLVED))
    return [first, *events]


def _outcome(create: Create, text: str, today: date) -> tuple[int, float | None]:
    if create.outcomes == YES_NO:
        if (meaning := read_outcome(text)) >= RIGHT:
            raise JournalError("Write yes if it happened, and no if it did not.")
        return meaning, None
    names = [name.casefold() for name in create.outcomes]
    if (name := text.strip().casefold()) in names:
        return names.index(name), None
    if (unnamed := meaning_of(text)) is not None and unnamed in (OPEN, VOID):
        return unnamed, None
    if not create.scale:
        raise JournalError(f"The outcome is one of: {', '.join(create.outcomes[:8])}.")
    value = parse_scale_value(create.scale, text, today)
    return create.scale.outcome_of(value), value
