"""What each kind of entry must hold. An export can be edited, and replay trusts the log."""

import math
import re
from collections.abc import Callable
from datetime import date
from itertools import pairwise
from typing import Any

from credjournal.model.credences import MOST_OUTCOMES
from credjournal.model.entries import EVENTS, Inputs, Kind, Rule
from credjournal.model.errors import JournalError
from credjournal.model.moments import SECOND
from credjournal.model.names import clean_line, clean_note, clean_outcomes
from credjournal.model.units import LONGEST_UNIT

Check = Callable[[Any], object]

LASTING_ID = re.compile(r"[a-z][0-9a-f]{16}")
ENTRY_ID = re.compile(rf"({LASTING_ID.pattern})-(0|[1-9][0-9]{{0,11}})")
MOMENTS = range(-2_209_075_200 * SECOND, 32_503_680_000 * SECOND)
"""From the last day of 1899 up to the year 3000."""


def check_inputs(kind: str, inputs: Any) -> None:
    if kind not in _SHAPES:
        raise JournalError(f"“{kind[:40]}” is not a kind of entry.")
    if not isinstance(inputs, dict):
        raise JournalError("The inputs are not a JSON object.")
    required, optional = _SHAPES[kind]
    if kind == Kind.PEER:
        required = required | _POOLING.get(str(inputs.get("rule")), {})
    for name in required:
        if name not in inputs:
            raise JournalError(f"A {kind} entry needs “{name}”.")
    for name, value in inputs.items():
        check = required.get(name) or optional.get(name) or (_FLAGS.get(name) if kind in EVENTS else None)
        if check is None:
            raise JournalError(f"A {kind} entry has no “{name[:40]}”.")
        if not check(value):
            raise JournalError(f"The “{name}” of this {kind} entry is not a possible one.")
    if "scale" in inputs and len(inputs["scale"]["cuts"]) + 1 != len(inputs.get("outcomes", ())):
        raise JournalError("There must be one outcome more than there are cut points.")


def check_value(resolution: Inputs, definition: Inputs) -> None:
    if "value" in resolution and definition.get("scale", {}).get("dates") and not _is_day(resolution["value"]):
        raise JournalError("The value is not a day number.")


def _number(least: float, most: float) -> Check:
    return lambda value: type(value) in (int, float) and least <= value <= most


def _list_of(check: Check, fewest: int = 0, most: float = math.inf) -> Check:
    return lambda values: isinstance(values, list) and fewest <= len(values) <= most and all(map(check, values))


def _is_line(text: Any) -> bool:
    return isinstance(text, str) and clean_line(text, "text") == text


def _is_note(text: Any) -> bool:
    return isinstance(text, str) and clean_note(text) == text


def _is_due(text: Any) -> bool:
    try:
        return text is None or date.fromisoformat(text).isoformat() == text
    except (TypeError, ValueError):
        return False


def _is_index(value: Any) -> bool:
    return type(value) is int and 0 <= value < MOST_OUTCOMES


def _is_credence(shares: Any) -> object:
    return _are_shares(shares) and abs(sum(shares) - 1) < 1e-6


def _is_scale(scale: Any) -> object:
    return (
        isinstance(scale, dict)
        and all(name in ("cuts", "unit") or isinstance(value, bool) for name, value in scale.items())
        and ("unit" not in scale or (_is_line(scale["unit"]) and len(scale["unit"]) <= LONGEST_UNIT))
        and _list_of(_is_day if scale.get("dates") else _is_finite, 1)(scale.get("cuts"))
        and all(low < high for low, high in pairwise(scale["cuts"]))
        and (len(scale["cuts"]) == 2 or not scale.get("interval"))
    )


def _matching(pattern: re.Pattern[str]) -> Check:
    return lambda text: isinstance(text, str) and pattern.fullmatch(text)


_is_probability, _is_day = _number(0, 1), _number(2, date.max.toordinal())
_is_finite, _is_weight = _number(-math.inf, math.inf), _number(0, 100)
_is_id, _is_entry = _matching(LASTING_ID), _matching(ENTRY_ID)
_are_shares, _are_lines = _list_of(_is_probability, 2, MOST_OUTCOMES), _list_of(_is_line)
_are_likelihoods, _are_indexes = _list_of(_number(0, math.inf), 2, MOST_OUTCOMES), _list_of(_is_index, 1)

_FLAGS: dict[str, Check] = {"undated": lambda flag: flag is True, "spread": lambda flag: flag is False}
_DETAILS: dict[str, Check] = {
    "title": _is_line,
    "due": _is_due,
    "notes": _is_note,
    "outcomes": lambda names: _are_lines(names) and clean_outcomes(names),
}
_POOLING: dict[str, dict[str, Check]] = {
    Rule.MULTIPLY: {"weight": _is_weight, "overlap": _is_probability},
    Rule.LINEAR: {"weight": _is_weight},
    Rule.RECORD: {},
}
_SHAPES: dict[str, tuple[dict[str, Check], dict[str, Check]]] = {
    Kind.CREATE: ({"title": _is_line}, _DETAILS | {"tags": _are_lines, "scale": _is_scale}),
    Kind.EDIT: ({}, _DETAILS | {"add_tags": _are_lines, "remove_tags": _are_lines}),
    Kind.STATEMENT: ({"credence": _is_credence}, {}),
    Kind.EVIDENCE: ({"likelihoods": lambda weights: _are_likelihoods(weights) and max(weights) > 0}, {}),
    Kind.PEER: (
        {"peer": _is_line, "credence": _is_credence, "rule": lambda rule: str(rule) in _POOLING},
        {"shared_start": _is_credence},
    ),
    Kind.CORRECTION: ({"slope": _number(0, 10), "shift": _number(-10, 10)}, {}),
    Kind.JEFFREY: (
        {"outcomes": lambda group: _are_indexes(group) and len(set(group)) == len(group), "total": _is_probability},
        {},
    ),
    Kind.WITHDRAW: ({"target": _is_entry}, {}),
    Kind.LINK: ({"parent": _is_id, "if_yes": _is_probability, "if_no": _is_probability}, {}),
    Kind.UNLINK: ({"other": _is_id}, {}),
    Kind.RESOLVE: ({"outcome": lambda index: index is None or _is_index(index)}, {"value": _is_finite}),
    Kind.AMEND: (
        {"target": _is_entry, "inputs": lambda _: True, "believed": lambda at: type(at) is int and at in MOMENTS},
        {},
    ),
    Kind.STRIKE: ({"target": _is_entry}, {}),
    Kind.RENAME_PEER: ({"old": _is_line, "new": _is_line}, {}),
    Kind.UNDO: ({"action": _is_id}, {}),
    Kind.REDO: ({"action": _is_id}, {}),
    **{kind: ({}, {}) for kind in (Kind.REAFFIRM, Kind.REOPEN, Kind.BIN, Kind.RESTORE, Kind.ERASE)},
}
"""Each kind's required inputs, and its optional ones. An amendment's inputs are checked as its target's are."""
