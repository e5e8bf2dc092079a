"""Records with keys, as the rows of a table: YAML, JSON, and notes with front matter."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from credjournal.importing.limits import check_size
from credjournal.importing.tables.columns import fields_called
from credjournal.importing.tables.grids import LINE_END, TOP_ROWS, Grid
from credjournal.model.errors import JournalError

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=\s*[\w\"'][^\n:]{0,60}:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_KEY = re.compile(r"""\s*(?:- +)?\{?["']?([^\W\d][\w ()%?-]{0,40})["']?:(?: |$)""")
_DEEPEST = 12


class Record(NamedTuple):
    line: int
    cells: dict[str, str]


class _Mapping(list[tuple[str, Any, int]]):
    """Keys with their values and lines. A key may come again."""


def is_yaml(text: str) -> bool:
    """Whether the first lines are keys, of which one names the credence and another the proposition."""
    lines = list(islice((line for line in LINE_END.split(text[:20_000]) if line.strip(" -.")), TOP_ROWS))
    keys = [match[1] for line in lines if (match := _KEY.match(line))]
    lines = [line for line in lines if _KEY.match(line) or not line.startswith((" ", "#"))]
    credences, titles = ({key for key in keys if field in fields_called(key)} for field in ("credence", "proposition"))
    is_regular = len(keys) >= 2 * len(set(keys)) > 2
    is_named = len(credences | titles) > 1 and credences and titles
    return len(keys) > 0.8 * len(lines) and bool(is_named or (is_regular and (credences or "" in keys)))


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Its keys, and the text with blank lines in its place. Front matter that is not sound YAML has no keys."""
    if text.lstrip()[:3] == "---":
        text = LINE_END.sub("\n", text)
    if not (match := _FRONT_MATTER.match(text)) or re.search(r"(?m)^[-*\d].*\d%", match[1]):
        return {}, text
    try:
        cells = next((record.cells for record in yaml_records(match[1])), {})
    except JournalError:
        cells = {}
    return cells, "\n" * match[0].count("\n") + text[match.end() :]


def note_record(number: int, name: str, cells: Mapping[str, str], body: str) -> Record:
    """The note's name is its title and its text its note, unless its keys say otherwise."""
    fields = {field for key in cells for field in fields_called(key)[:1]}
    added = {key: text for key, text in (("proposition", name), ("note", body.strip())) if key not in fields and text}
    return Record(number, {**cells, **added})


def yaml_records(text: str) -> list[Record]:
    """Only text, lists and mappings are built, whatever tags the file has. So `no` and `1:3` stay as written."""
    import yaml

    stack: list[list[Any]] = [[]]
    keys: list[tuple[str, int] | None] = [None]
    try:
        for event in yaml.parse(text.replace("\xa0", " "), getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            line = event.start_mark.line + 1 if event.start_mark else 0
            if isinstance(event, yaml.AliasEvent) or len(stack) > _DEEPEST:
                raise JournalError(f"Line {line}: YAML with aliases (*name) or deep nesting is not read.")
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Mapping() if isinstance(event, yaml.MappingStartEvent) else [])
                keys.append(None)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                value: Any = stack.pop()
                keys.pop()
            elif isinstance(event, yaml.ScalarEvent):
                value = "" if event.value in ("~", "null") and not event.style else event.value
            else:
                continue
            if not isinstance(stack[-1], _Mapping):
                stack[-1].append(value)
            elif key := keys[-1]:
                stack[-1].append((key[0], value, key[1]))
                keys[-1] = None
            else:
                keys[-1] = str(value), line
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"Line {mark.line + 1}: the" if mark else "The"
        raise JournalError(f"{place} YAML is broken. Put quotes round text that has a colon in it.") from None
    return list(_records(stack[0]))


def json_records(document: object) -> list[Record]:
    """Numbered from 1, since the JSON parser tells no lines."""

    def converted(value: object, depth: int) -> Any:
        if depth > _DEEPEST:
            raise JournalError("The JSON is nested too deeply.")
        if isinstance(value, dict):
            return _Mapping((key, converted(each, depth + 1), 0) for key, each in value.items())
        if isinstance(value, list):
            return [converted(each, depth + 1) for each in value]
        return "" if value is None else str(value)

    return [Record(number, cells) for number, (_, cells) in enumerate(_records(converted(document, 0)), 1)]


def grid_of(records: list[Record]) -> Grid:
    spellings: dict[str, str] = {}
    for record in records:
        for key in record.cells:
            spellings.setdefault(key.casefold(), key)
    check_size(rows=len(records), columns=len(spellings), cells=len(records) * len(spellings))
    folded = ({key.casefold(): text for key, text in record.cells.items()} for record in records)
    rows = [[cells.get(key, "") for key in spellings] for cells in folded]
    # Records that share a line, as in flow style, must still be told apart.
    lines = [record.line for record in records]
    return Grid([[*spellings.values()], *rows], [0, *lines] if len(set(lines)) == len(lines) else range(len(rows) + 1))


def _records(value: Any, inherited: Mapping[str, str] = {}) -> Iterator[Record]:
    """A list of records inside a record, such as its updates, gives a row for each, with the keys of both."""
    if not isinstance(value, _Mapping):
        for each in value if isinstance(value, list) else ():
            yield from _records(each, inherited)
        return
    for pairs in _split_at_repeats(value):
        cells = {key: _text(each) for key, each, _ in pairs if not _holds_records(each)}
        nested = [each for _, each, _ in pairs if _holds_records(each)]
        is_a_record = _names_a_forecast(cells, "proposition") and not any(_has_titles(each) for each in nested)
        if not is_a_record and nested:
            yield from _records(nested, inherited)
            continue
        for inner in (each for each in nested if isinstance(each, _Mapping)):
            cells = {key: _text(each) for key, each, _ in inner if not _holds_records(each)} | cells
        updates = [each for each in nested if not isinstance(each, _Mapping)]
        rows = [row for row in _records(updates, {**inherited, **cells}) if _names_a_forecast(row.cells, "credence")]
        yield from (
            rows if rows and not _names_a_forecast(cells, "credence") else [Record(pairs[0][2], {**inherited, **cells})]
        )


def _split_at_repeats(pairs: _Mapping) -> Iterator[_Mapping]:
    """People write one record after another with only a blank line between."""
    record, seen = _Mapping(), set[str]()
    for pair in pairs:
        if pair[0] in seen:
            yield record
            record, seen = _Mapping(), set()
        record.append(pair)
        seen.add(pair[0])
    if record:
        yield record


def _names_a_forecast(keys: Iterable[str], field: str) -> bool:
    return any(field in fields_called(key) for key in keys)


def _has_titles(value: list[Any]) -> bool:
    first = value if isinstance(value, _Mapping) else next(each for each in value if isinstance(each, _Mapping))
    return any(fields_called(key)[:1] == ["proposition"] for key, _, _ in first)


def _holds_records(value: Any) -> bool:
    return isinstance(value, _Mapping) or (
        isinstance(value, list) and any(isinstance(each, _Mapping) for each in value)
    )


def _text(value: Any) -> str:
    return ", ".join(map(_text, value)) if isinstance(value, list) else str(value)
