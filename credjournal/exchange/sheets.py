"""A spreadsheet as people keep it: a row for each credence."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple

from credjournal.exchange import columns, outcome_cells
from credjournal.exchange.credence_cells import credence_reader
from credjournal.exchange.date_cells import When, date_orders, read_due, read_when
from credjournal.exchange.inquiry import Inquiry, Value, quoted, some
from credjournal.exchange.options import Offer, option_stories
from credjournal.exchange.outcome_cells import NO, RIGHT, YES
from credjournal.exchange.stories import definition, lasting_id, stated, story
from credjournal.exchange.tables import Grid, Table
from credjournal.model.credences import yes_no
from credjournal.model.entries import Inputs
from credjournal.model.moments import DAY
from credjournal.model.names import clean_line, clean_note, clean_tags, merged_tags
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


def read_sheet(inquiry: Inquiry, grid: Grid, header_at: int | None, *, percent_cells: bool = False) -> None:
    table = grid.table(header_at)
    mapped = columns.map_columns(inquiry, table)
    table = _without_asides(inquiry, table, mapped, grid.delimiter)
    unread = [name for at, name in enumerate(table.header) if at not in mapped.values() and any(table.column(at))]
    if unread:
        inquiry.found.left_out.append(f"Columns that are not read: {some([name or 'unnamed' for name in unread], 12)}.")
    add_rows(inquiry, _rows(inquiry, table, mapped, percent_cells))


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


def _without_asides(inquiry: Inquiry, table: Table, mapped: dict[str, int], delimiter: str) -> Table:
    """Deal with cells beyond the header, and set aside headings and footnotes, which fill a single cell."""
    width = len(table.header)
    last_is_text = width - 1 in (mapped.get(field) for field in ("proposition", "note", "tags"))
    credence, rows, lines = mapped["credence"], [], []
    if max(map(len, table.rows), default=0) <= width and all(table.column(credence)):
        return table
    for line, row in zip(table.lines, table.rows, strict=True):
        beyond = [cell for cell in row[width:] if cell.strip()]
        filled = [cell for cell in row if cell.strip()]
        if len(filled) == 1 and not row[credence].strip() and _is_aside(filled[0], row, mapped):
            inquiry.found.left_out.append(f"Line {line} is not a forecast: {quoted(filled[0])}.")
            continue
        if beyond and beyond[0][0].isdigit() and delimiter == ",":
            inquiry.problem(line, "", "The row has more cells than the header. Put quotes round a cell with a comma.")
            continue
        if beyond and last_is_text:
            row = [*row[: width - 1], f"{delimiter} ".join([row[width - 1], *beyond])]
        elif beyond:
            inquiry.found.left_out.append(f"Line {line} has a cell under no header: {quoted(beyond[0])}.")
        rows.append(row)
        lines.append(line)
    return Table(table.header, rows, lines)


def _is_aside(cell: str, row: list[str], mapped: dict[str, int]) -> bool:
    """A title alone may be a forecast whose credence was forgotten, unless it is marked as a comment."""
    return cell != row[mapped["proposition"]] or cell.startswith("#")


def _rows(inquiry: Inquiry, table: Table, mapped: dict[str, int], percent_cells: bool) -> list[Row]:
    texts = {field: table.column(index) for field, index in mapped.items()}
    names = {field: table.header[index] or f"Column {index + 1}" for field, index in mapped.items()}
    orders = date_orders(
        inquiry, {names[field]: texts[field] for field in ("date", "due", "resolved") if field in texts}
    )

    def cells(field: str, read: Callable[[str], Value]) -> Any:
        if field not in texts:
            return repeat(read(""))
        return inquiry.cells(names[field], texts[field], table.lines, read)

    def order(field: str) -> str:
        return orders.get(names.get(field, ""), "")

    probability = credence_reader(inquiry, names["credence"], texts["credence"], percent_cells=percent_cells)
    outcomes = cells("outcome", outcome_cells.read_outcome)
    if "resolved" in texts:
        # Beside an open forecast it is a hope, and may well be in the future.
        pairs = zip(texts["resolved"], outcomes, strict=False)
        texts["resolved"] = ["" if outcome == OPEN else text for text, outcome in pairs]
    fields = zip(
        _peers(inquiry, cells("forecaster", partial(_line, "name"))) if "forecaster" in texts else repeat(""),
        cells("credence", lambda text: stated(yes_no(probability(text)))),
        cells("date", partial(read_when, now=inquiry.now, order=order("date"))),
        cells("note", clean_note),
        table.lines,
        cells("proposition", partial(_line, "title")),
        cells("id", partial(_line, "id")),
        cells("due", partial(read_due, order=order("due"))),
        outcomes,
        cells("resolved", partial(read_when, now=inquiry.now, order=order("resolved"), end_of_day=True)),
        cells("tags", split_tags),
        cells("option", partial(_line, "option")),
        strict=False,
    )
    rows: list[Row] = list(map(tuple.__new__, repeat(Row), fields))
    if not all(texts["proposition"]):
        for row in rows:
            if row.title == "" and not row.id:
                inquiry.problem(row.line, names["proposition"], "The title is missing.")
    if refused := {problem.line for problem in inquiry.found.problems}:
        rows = [row for row in rows if row.line not in refused]
    says_right = columns.plain_name(names.get("outcome", "")) in ("right", "correct")
    if says_right or ("outcome" in texts and any(outcome and outcome >= RIGHT for outcome in set(outcomes))):
        rows = list(_settled(inquiry, rows, says_right))
    return rows


def split_tags(text: str) -> list[str]:
    return clean_tags(tag for tag in re.split(r"[,;|\n]|\s(?=#)", text) if tag.strip().strip("#").strip())


def _line(field: str, text: str) -> str:
    return text and clean_line(text, field)


def _peers(inquiry: Inquiry, names: list[str | None]) -> list[str]:
    me = inquiry.ask_who(name for name in names if name is not None)
    return [name if name and name.casefold() != me else "" for name in names]


def _settled(inquiry: Inquiry, rows: list[Row], says_right: bool) -> Iterator[Row]:
    for row in rows:
        meaning = row.outcome + RIGHT if says_right and row.outcome in (YES, NO) else row.outcome
        yield row._replace(outcome=outcome_cells.settled(inquiry, meaning, row.inputs["credence"][0]))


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
