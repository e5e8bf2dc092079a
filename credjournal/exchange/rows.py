"""Gathering the rows of a sheet or list into propositions."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from credjournal.exchange.date_cells import When
from credjournal.exchange.inquiry import Inquiry, quoted
from credjournal.exchange.options import Offer, option_stories
from credjournal.exchange.stories import definition, lasting_id, story
from credjournal.model.entries import Inputs
from credjournal.model.moments import DAY
from credjournal.model.names import merged_tags
from credjournal.model.propositions import OPEN


class Row(NamedTuple):
    peer: str
    inputs: Inputs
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


Groups = dict[tuple[str, ...], list[Row]]
"""Each proposition's rows, by its identity."""


def add_rows(inquiry: Inquiry, rows: list[Row]) -> None:
    groups = _grouped(rows, by_date=False)
    endings = {key: _ending(group) for key, group in groups.items()}
    clash = next((key for key, (_, _, clashes) in endings.items() if clashes and not groups[key][0].id), None)
    if clash:
        choices = [("together", "updates of one proposition"), ("separate", "a new proposition on each date")]
        text = f"The rows for {quoted(groups[clash][0].title)} end differently. What are rows with one title?"
        if inquiry.ask("repeats", text, choices, "together") == "separate":
            groups = _grouped(rows, by_date=True)
            endings = {key: _ending(group) for key, group in groups.items()}
    stories = inquiry.found.stories
    for done, (key, group) in enumerate(groups.items()):
        if done % 2_000 == 0:
            inquiry.tick(done, len(groups))
        outcome, resolved, clashes = endings[key]
        if clashes:
            for line, column, cause in clashes:
                inquiry.problem(line, column, cause)
        elif defined := _definition(inquiry, group):
            uid = lasting_id(*key, defined["title"]) if group[0].id else lasting_id(*key)
            if group[0].option:
                offers = [
                    Offer(r.line, r.option, r.peer, r.inputs["credence"][0], r.when, r.note, r.outcome) for r in group
                ]
                stories |= option_stories(inquiry, uid, defined, offers, resolved)
            else:
                stories[uid] = story(uid, defined, [row[:4] for row in group], outcome, resolved)


def _grouped(rows: list[Row], *, by_date: bool) -> Groups:
    groups: Groups = {}
    occurrences: Counter[tuple[str, ...]] = Counter()
    key: tuple[str, ...]
    for row in rows:
        peer, _, when, _, _, title, id, due, _, _, _, option = row
        if id:
            key = ("id", id)
        elif when is None:
            occurrences[speaker := (title, peer.casefold(), option.casefold())] += 1
            key = ("undated", title, str(occurrences[speaker]))
        else:
            key = ("dated", title, due or "", str(when.written)) if by_date else ("dated", title, due or "")
        if key in groups:
            groups[key].append(row)
        else:
            groups[key] = [row]
    return groups


def _ending(group: list[Row]) -> tuple[int, When | None, list[tuple[int, str, str]]]:
    """The outcome, when it was known, and the problems if rows disagree about either."""
    ended: Row | None = None
    timed: Row | None = None
    clashes = []
    for row in group:
        if bool(row.option) != bool(group[0].option):
            clashes.append((row.line, "option", f"Either this row or line {group[0].line} lacks its option."))
        if row.outcome == OPEN:
            continue
        ended = ended or row
        if row.outcome != ended.outcome and not row.option:
            clashes.append((row.line, "outcome", f"Line {ended.line} gives {quoted(row.title)} another outcome."))
        elif row.resolved and not (timed and timed.resolved):
            timed = row
        elif row.resolved and timed and timed.resolved and abs(row.resolved[0] - timed.resolved[0]) > DAY // 2:
            clashes.append((row.line, "resolved", f"Line {timed.line} resolves {quoted(row.title)} on another day."))
    return ended.outcome if ended else OPEN, timed.resolved if timed else None, clashes


def _definition(inquiry: Inquiry, group: list[Row]) -> Inputs | None:
    first = group[0]
    title, due, tags = first.title, first.due, first.tags
    for row in group:
        if row.tags is not tags and row.tags:
            tags = merged_tags(tags, row.tags)
        title, due = title or row.title, row.due or due
        if row.title and row.title != title:
            inquiry.found.left_out.append(f"Line {row.line} shares the id of {quoted(title)}, and takes that title.")
    if not title:
        inquiry.problem(first.line, "proposition", "The title is missing.")
        return None
    return definition(title, due, tags)
