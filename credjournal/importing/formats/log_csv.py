"""Our own export, read back as the entries that it was written from."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

import orjson

from credjournal.exporting.cells import unguarded
from credjournal.exporting.log_csv import VERSION
from credjournal.importing.context import Inquiry
from credjournal.importing.formats.entry_checks import ENTRY_ID, LASTING_ID, MOMENTS, check_inputs, check_value
from credjournal.importing.quoting import quoted
from credjournal.importing.tables.grids import Table
from credjournal.model.entries import EVENTS, Entry, Inputs, Kind
from credjournal.model.errors import JournalError
from credjournal.model.moments import to_moment
from credjournal.model.names import clean_note

FORMAT = "credjournal export"
COLUMNS = {"format", "propositionid", "entryid"}
SUMMARY_COLUMNS = {"propositionid", "brierfirst"}

_NEEDED = ("kind", "believed", "recorded", "inputs", "note", "origin")
_DISPLAY_ROUNDING = 0.0051
_ONLY_SHOWN = "This column only shows what is in “inputs”, and it has been changed. Make the change in credjournal."


def refuse_summary(inquiry: Inquiry, table: Table) -> None:
    raise JournalError("That is a summary, which lacks the history. Import the complete export instead.")


def read(inquiry: Inquiry, table: Table) -> None:
    inquiry.found.format = FORMAT
    if missing := [name for name in _NEEDED if not table.has(name)]:
        raise JournalError(f"This export has lost its column “{missing[0]}”.")
    for version in set(table.named("format")):
        if version.isdecimal() and len(version) < 9 and int(version) > VERSION:
            raise JournalError(f"A newer credjournal wrote this export (format {version}). Please upgrade.")
    logs: dict[str, dict[tuple[str, int], tuple[int, Entry]]] = {}
    for line, entry in _entries(inquiry, _without_derived(table)):
        if logs.setdefault(entry.proposition, {}).setdefault(entry[1:3], (line, entry))[1] != entry:
            inquiry.problem(line, "entry_id", "An earlier row has the same id.")
    for uid, log in logs.items():
        if entries := _coherent(inquiry, list(log.values())):
            inquiry.found.logs[uid] = entries
    for line, uid, outcome in zip(table.lines, table.named("proposition_id"), table.named("outcome"), strict=True):
        if outcome and (log := logs.pop(uid, {})) and all(entry.kind != Kind.RESOLVE for _, entry in log.values()):
            inquiry.problem(line, "outcome", "No row resolves this proposition. Resolve it in credjournal.")


def _without_derived(table: Table) -> Table:
    cells = zip(*map(table.named, ("entry_id", "inputs", "recorded", "counts")), strict=True)
    is_derived = [not (entry or inputs) and bool(recorded and counts) for entry, inputs, recorded, counts in cells]
    return table.where([not each for each in is_derived])


def _entries(inquiry: Inquiry, table: Table) -> list[tuple[int, Entry]]:
    cells = partial(inquiry.named_cells, table)
    columns: list[Sequence[Any]] = [
        table.lines,
        cells("proposition_id", _lasting_id),
        cells("entry_id", _entry_id),
        table.named("kind"),
        cells("believed", _moment),
        cells("recorded", _moment),
        table.named("inputs"),
        cells("note", lambda text: clean_note(unguarded(text))),
        cells("origin", lambda text: clean_note(unguarded(text), "origin")),
        table.named("credence"),
    ]
    refused = inquiry.refused_lines()
    entries: list[tuple[int, Entry]] = []
    checked = lru_cache(maxsize=4096)(_inputs)
    for line, uid, key, kind, believed, recorded, text, note, origin, shown in zip(*columns, strict=True):
        if line % 20_000 == 0:
            inquiry.tick(len(entries), len(table.rows))
        try:
            inputs = checked(kind, text)
        except JournalError as error:
            inquiry.problem(line, "inputs", error)
            continue
        if kind == Kind.STATEMENT and _was_edited(shown, inputs):
            inquiry.problem(line, "credence", _ONLY_SHOWN)
        elif line not in refused:
            entries.append((line, Entry._make((uid, *key, kind, believed, recorded, inputs, note, origin, ""))))
    return entries


def _coherent(inquiry: Inquiry, log: list[tuple[int, Entry]]) -> list[Entry]:
    """The entries that fit the rest of their proposition's log."""
    created = [entry.inputs for _, entry in log if entry.kind == Kind.CREATE]
    if not created and any(entry.kind != Kind.ERASE for _, entry in log):
        inquiry.problem(log[0][0], "", "The row that creates this proposition is missing.")
        return []
    entries: list[Entry] = []
    kinds: dict[str, str] = {}
    for line, entry in log:
        kind, inputs = entry.kind, entry.inputs
        try:
            if kind == Kind.AMEND:
                kinds = kinds or {each.id: each.kind for _, each in log}
                kind, inputs = kinds.get(inputs["target"], ""), inputs["inputs"]
                if kind not in EVENTS:
                    raise JournalError("The entry that this amends is missing.")
                check_inputs(kind, inputs)
            for definition in created if kind == Kind.RESOLVE else ():
                check_value(inputs, definition)
            entries.append(entry)
        except JournalError as error:
            inquiry.problem(line, "inputs", error)
    return entries


def _inputs(kind: str, text: str) -> Inputs:
    try:
        inputs: Inputs = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise JournalError(f"{quoted(text)} is not JSON.") from None
    check_inputs(kind, inputs)
    return inputs


def _was_edited(shown: str, inputs: Inputs) -> bool:
    with suppress(ValueError):
        number = float(shown.replace(",", ".").removesuffix("%")) / (100 if shown.endswith("%") else 1)
        return bool(abs(number - inputs["credence"][0]) > _DISPLAY_ROUNDING)
    return False


def _lasting_id(text: str) -> str:
    if not LASTING_ID.fullmatch(text):
        raise JournalError(f"{quoted(text)} is not a proposition's id.")
    return text


def _entry_id(text: str) -> tuple[str, int]:
    if not (match := ENTRY_ID.fullmatch(text)):
        raise JournalError(f"{quoted(text)} is not an entry's id.")
    return match[1], int(match[2])


def _moment(text: str) -> int:
    with suppress(ValueError):
        when = datetime.fromisoformat(text)
        if when.tzinfo and (moment := to_moment(when)) in MOMENTS:
            return moment
    raise JournalError(f"{quoted(text)} is not a time as exported, such as 2025-03-31T09:30:00.000000Z.")
