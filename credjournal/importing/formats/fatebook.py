"""Fatebook's CSV, in any of the headers that it has had. A row is a forecast, and times are in UTC."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from credjournal.importing.cells.credences import read_credence
from credjournal.importing.cells.dates import When, date_orders, read_due, read_when
from credjournal.importing.cells.outcomes import NO, RIGHT, YES, read_outcome
from credjournal.importing.context import Inquiry
from credjournal.importing.drafts import options
from credjournal.importing.drafts.history import definition, lasting_id, stated, story
from credjournal.importing.drafts.options import Offer
from credjournal.importing.quoting import some
from credjournal.importing.tables.grids import Table
from credjournal.model.credences import yes_no
from credjournal.model.entries import Draft
from credjournal.model.errors import JournalError
from credjournal.model.kinds import Create
from credjournal.model.moments import SECOND
from credjournal.model.names import clean_line, clean_note, clean_tags, plural
from credjournal.model.propositions import OPEN, VOID
from credjournal.parsing.credences import parse_number

COLUMNS = {"questiontitle", "forecastscale01", "forecastcreatedat"}

_ONE_SITTING = 300 * SECOND
_CLEARLY_OVER = 1.02
_FORECAST = "Forecast (scale = 0-1)"


class _Row(NamedTuple):
    line: int
    title: str
    creator: str
    created: When | None
    option: str
    name: str
    probability: float
    when: When | None
    due: str | None
    outcome: int
    resolved: When | None
    score: str
    notes: str
    comments: str
    tags: Sequence[str]


def read(inquiry: Inquiry, table: Table) -> None:
    inquiry.found.format = "Fatebook"
    rows = _rows(inquiry, _without_hidden(inquiry, table))
    me = inquiry.ask_who(row.name for row in rows)
    questions: dict[str, list[_Row]] = {}
    for row in rows:
        uid = lasting_id("fatebook", row.title, row.creator, str(row.created and row.created.written))
        questions.setdefault(uid, []).append(row._replace(name="") if row.name.casefold() == me else row)
    separated, scaled = list[str](), list[str]()
    for uid, asked in questions.items():
        first = asked[0]
        try:
            notes = "\n\n".join(filter(None, [first.notes, first.comments and f"Comments: {first.comments}"]))
            defined = definition(first.title, first.due, first.tags, clean_note(notes))
            if any(row.option for row in asked):
                inquiry.found.stories |= _multiple_choice(uid, defined, asked, separated, scaled)
            else:
                _add_yes_no(inquiry, uid, defined, asked)
        except JournalError as error:
            inquiry.problem(first.line, "", error)
    if separated:
        inquiry.found.left_out.append(f"Not exclusive, so each option is a proposition of its own: {some(separated)}.")
    if scaled:
        inquiry.found.left_out.append(f"Options that total over 100% were scaled to it: {some(scaled)}.")


def _without_hidden(inquiry: Inquiry, table: Table) -> Table:
    shown = [any(cells) for cells in zip(table.named(_FORECAST), table.named("Forecast created by"), strict=True)]
    if hidden := shown.count(False):
        inquiry.leave_out(f"Fatebook hid the name and number of {plural(hidden, 'forecast')}.", hidden)
    return table.where(shown)


def _rows(inquiry: Inquiry, table: Table) -> list[_Row]:
    cells = partial(inquiry.named_cells, table)
    resolved_at = "Resolved at" if table.has("Resolved at") else "Question resolved at"
    timed = ("Question created at", "Forecast created at", "Question resolve by", resolved_at)
    orders = date_orders(inquiry, {name: table.named(name) for name in timed})

    def times(name: str) -> list[When | None]:
        return cells(name, partial(read_when, now=inquiry.now, order=orders[name], in_utc=True))

    columns: list[Sequence[Any]] = [
        table.lines,
        cells("Question title", partial(clean_line, field="title")),
        table.named("Question created by"),
        times("Question created at"),
        cells("Multiple choice option", lambda text: text and clean_line(text, "option")),
        cells("Forecast created by", lambda text: clean_line(text or "Anonymous", "name")),
        cells(_FORECAST, read_credence),
        times("Forecast created at"),
        cells("Question resolve by", partial(_due, order=orders["Question resolve by"])),
        cells("Resolution" if table.has("Resolution") else "Question resolution", _outcome),
        times(resolved_at),
        table.named("Your Brier score for this question"),
        table.named("Question notes"),
        table.named("Question comments"),
        cells("Question tags", lambda text: clean_tags(tag for tag in text.split("; ") if tag.strip("# "))),
    ]
    refused = inquiry.refused_lines()
    return [row for row in map(_Row, *columns) if row.line not in refused]


def _due(text: str, order: str) -> str | None:
    """It is the person's midnight in UTC, so twelve hours later it is their day wherever they live."""
    return read_due(text, order, hours_later=12 if re.search(r"\d:\d", text) else 0)


def _outcome(text: str) -> int:
    if (outcome := read_outcome(text)) >= RIGHT:
        raise JournalError("Fatebook resolves to YES, NO or AMBIGUOUS.")
    return outcome


def _add_yes_no(inquiry: Inquiry, uid: str, defined: Create, rows: list[_Row]) -> None:
    ended = [row for row in rows if row.outcome != OPEN] or rows[:1]
    if len({row.outcome for row in ended}) > 1:
        raise JournalError("The rows of this question have different resolutions.")
    said = [(row.name, stated(yes_no(row.probability)), row.when, "") for row in rows]
    inquiry.found.stories[uid] = story(uid, defined, said, ended[0].outcome, ended[0].resolved)
    with suppress(JournalError):
        inquiry.found.their_scores[uid] = parse_number(rows[0].score, "score")


def _multiple_choice(
    uid: str, defined: Create, rows: list[_Row], separated: list[str], scaled: list[str]
) -> dict[str, list[Draft]]:
    offers = [
        Offer(row.line, row.option or "Other", row.name, row.probability, row.when, "", row.outcome) for row in rows
    ]
    sat = list(options.sittings(offers, _ONE_SITTING))
    outcomes = list({offer.option.casefold(): offer.outcome for offer in offers}.values())
    own = [sitting for sitting in sat if not sitting.last.peer] or sat
    # Exclusive options are all resolved at once.
    is_piecemeal = len({outcome if outcome in (OPEN, VOID) else YES for outcome in outcomes}) > 1
    if outcomes.count(YES) > 1 or is_piecemeal or any(sitting.total > _CLEARLY_OVER for sitting in own):
        separated.append(defined.title)
        resolved = {offer.option.casefold(): row.resolved for offer, row in zip(offers, rows, strict=True)}
        return options.separate_stories(uid, defined, offers, resolved)
    if any(sitting.total > 1 + options.ROUNDING for sitting in sat):
        scaled.append(defined.title)
    # A void question shows NO on every option, as when "Other" won, but it has no score.
    if set(outcomes) == {NO} and not any(row.score for row in rows):
        offers = [offer._replace(outcome=VOID) for offer in offers]
    resolved_at = max((row.resolved for row in rows if row.resolved), default=None)
    return {uid: options.exclusive_story(uid, defined, offers, sat, resolved_at, with_other=True)}
