"""Adding propositions."""

from collections.abc import Iterable, Sequence
from datetime import date

from credjournal.journal.actions.building import When, moment
from credjournal.journal.reader import Reader
from credjournal.model.actions import Action
from credjournal.model.credences import YES_NO, as_outcomes
from credjournal.model.entries import Draft, new_id
from credjournal.model.errors import JournalError
from credjournal.model.kinds import Create, Statement
from credjournal.model.names import clean_line, clean_note, clean_outcomes, clean_tags, plural
from credjournal.parsing import scales
from credjournal.parsing.credences import CredenceInput, parse_credence
from credjournal.parsing.dates import parse_day
from credjournal.parsing.readings import Reading

Cuts = str | Sequence[str | float | date]


def add(
    journal: Reader,
    title: str,
    credence: CredenceInput,
    *,
    due: str | date | None = None,
    tags: Iterable[str] = (),
    outcomes: Iterable[str] | str | None = None,
    cuts: Cuts | None = None,
    note: str = "",
    at: When = None,
) -> Action:
    """Yes/no, unless given `outcomes`, `cuts` between ranges, or a credence like `80% between 10 and 20`."""
    today, title = journal.today(), clean_line(title, "title")
    scale, first = scales.parse_interval(str(credence), today) if scales.is_interval(credence) else (None, None)
    if sum(given is not None for given in (outcomes, cuts, scale)) > 1:
        raise JournalError("Give named outcomes, cut points or an interval: only one of them.", "outcome")
    if cuts is not None:
        scale = scales.parse_cuts(cuts, today)
    names = scale.labels() if scale else YES_NO if outcomes is None else clean_outcomes(outcomes)
    due = scales.interval_due(credence, today) if due is None else due
    create = Create(title, as_outcomes(names), scale, parse_day(due, today) if due else None, tuple(clean_tags(tags)))
    statement = Statement(first or parse_credence(credence, len(names)))
    uid, believed = new_id("p"), moment(journal, at)
    return Action("Add", [Draft(uid, create, "", believed), Draft(uid, statement, clean_note(note), believed)], uid)


def add_readings(journal: Reader, readings: Iterable[Reading]) -> Action:
    """Add what `read_sentence` made of several lines, as one undo step."""
    added = [
        add(
            journal,
            each.title,
            each.credence,
            due=each.due or "",
            tags=each.tags,
            outcomes=each.outcomes or None,
            note=each.note,
        )
        for each in readings
    ]
    return Action(f"Add {plural(len(added), 'proposition')}", [draft for each in added for draft in each.drafts])
