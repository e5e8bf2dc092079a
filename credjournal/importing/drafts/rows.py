"""Gathering the rows of a sheet or list into propositions."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from credjournal.importing.cells.dates import When
from credjournal.importing.context import Inquiry
from credjournal.importing.drafts.history import definition, lasting_id, story
from credjournal.importing.drafts.options import Offer, option_stories
from credjournal.importing.plan import Problem
from credjournal.importing.quoting import quoted
from credjournal.model.kinds import Statement
from credjournal.model.moments import DAY
from credjournal.model.names import merged_tags
from credjournal.model.propositions import OPEN


class Row(NamedTuple):
    peer: str
    inputs: Statement
    when: When | None
    note: str
    line: int
    title: str
    id: str
    due: str | None
    outcome: int
    resolved: When | None
    tags: Sequence[str]
    option: str


class _Ending(NamedTuple):
    outcome: int
    resolved: When | None
    clashes: Sequence[Problem] = ()


_DETAILS = itemgetter(slice(Row._fields.index("title"), None))
_WHEN = attrgetter("when")
_SAID = itemgetter(slice(Row._fields.index("line")))


def add_rows(inquiry: Inquiry, rows: list[Row]) -> None:
    groups, varied = _grouped(rows, by_date=False)
    if clash := next((groups[key] for key in varied if not groups[key][0].id and _ending(groups[key]).clashes), None):
        choices = [("together", "updates of one proposition"), ("separate", "a new proposition on each date")]
        text = f"The rows for {quoted(clash[0].title)} end differently. What are rows with one title?"
        if inquiry.ask("repeats", text, choices, "together") == "separate":
            groups, varied = _grouped(rows, by_date=True)
    stories = inquiry.found.stories
    for done, (key, group) in enumerate(groups.items()):
        if done % 2_000 == 0:
            inquiry.tick(done, len(groups))
        _, _, _, _, line, title, id, due, outcome, resolved, tags, option = group[0]
        if key in varied:
            title, due, tags = _details(inquiry, group)
            outcome, resolved, clashes = _ending(group)
            if clashes:
                inquiry.found.problems += clashes
                continue
        if not title:
            inquiry.problem(line, "proposition", "The title is missing.")
            continue
        uid, defined = lasting_id(f"{key}\n{title}" if id else key), definition(title, due, tags)
        if option:
            offers = [Offer(r.line, r.option, r.peer, r.inputs.credence[0], r.when, r.note, r.outcome) for r in group]
            stories |= option_stories(inquiry, uid, defined, offers, resolved)
        else:
            stories[uid] = story(uid, defined, map(_SAID, group), outcome, resolved)


def _grouped(rows: list[Row], *, by_date: bool) -> tuple[dict[str, list[Row]], dict[str, None]]:
    """Each proposition's rows by its identity, and the identities of those whose rows differ in their details."""
    groups: dict[str, list[Row]] = {}
    varied: dict[str, None] = {}
    occurrences: dict[tuple[str, str, str], int] = {}

    def add(key: str, alike: list[Row]) -> None:
        if (group := groups.setdefault(key, alike)) is not alike:
            if _DETAILS(group[0]) != _DETAILS(alike[0]):
                varied[key] = None
            group += alike

    for (title, id, due, _, _, _, option), run in groupby(rows, _DETAILS):
        alike = list(run)
        if id or (not by_date and all(map(_WHEN, alike))):
            add(f"id\n{id}" if id else f"dated\n{title}\n{due}", alike)
            continue
        for row in alike:
            if row.when:
                add(f"dated\n{title}\n{due}" + f"\n{row.when.written}" * by_date, [row])
            else:
                speaker = (title, row.peer.casefold(), option.casefold())
                occurrences[speaker] = occurrence = occurrences.get(speaker, 0) + 1
                add(f"undated\n{title}\n{occurrence}", [row])
    return groups, varied


def _ending(group: list[Row]) -> _Ending:
    """The outcome, when it was known, and the problems if rows disagree about either."""
    first = group[0]
    clashes = [
        Problem(row.line, "option", f"Either this row or line {first.line} lacks its option.")
        for row in group
        if bool(row.option) != bool(first.option)
    ]
    ended = [row for row in group if row.outcome != OPEN]
    timed = next((row for row in ended if row.resolved), first)
    for row in ended:
        if row.outcome != ended[0].outcome and not row.option:
            clashes.append(
                Problem(row.line, "outcome", f"Line {ended[0].line} gives {quoted(row.title)} another outcome.")
            )
        elif row.resolved and timed.resolved and abs(row.resolved.moment - timed.resolved.moment) > DAY // 2:
            clashes.append(
                Problem(row.line, "resolved", f"Line {timed.line} resolves {quoted(row.title)} on another day.")
            )
    return _Ending(ended[0].outcome if ended else OPEN, timed.resolved, clashes)


def _details(inquiry: Inquiry, group: list[Row]) -> tuple[str, str | None, list[str]]:
    """The first title, the last due date, and every tag."""
    title = next((row.title for row in group if row.title), "")
    if other := next((row for row in group if row.title not in ("", title)), None):
        inquiry.found.left_out.append(f"Line {other.line} shares the id of {quoted(title)}, and takes that title.")
    due = next((row.due for row in reversed(group) if row.due), None)
    return title, due, merged_tags((), (tag for row in group for tag in row.tags))
