"""Numbers with a unit, as people type them: `$1,200`, `81.5kg`, `3 hours`, `4%`, `$1.2k`."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from credjournal.model.credences import tidy
from credjournal.model.errors import JournalError
from credjournal.model.units import CURRENCY, LONGEST_UNIT, SECONDS, TIME_UNITS, is_currency, unit_of_time
from credjournal.parsing.credences import parse_number

_SIZES = {"k": 1e3, "thousand": 1e3, "million": 1e6, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
_SIZES_OF_MONEY = _SIZES | {"m": 1e6, "b": 1e9}
_QUANTITY = re.compile(
    rf"""(?x) (?P<sign>[-−+]?) (?P<currency>{CURRENCY})? \s? (?P<number>[-−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?)
    (?: \s? (?P<size>(?i:{"|".join(_SIZES_OF_MONEY)})) (?!\S) )?
    \s? (?P<unit> {CURRENCY} | [%‰] | (?:°|[^\W\d_])(?:[°/]|[^\W\d_]){{0,{LONGEST_UNIT - 1}}} )?"""
)
# Clock times and ordinals do not count up as their numbers do, and the rest are sizes that would be lost.
_NOT_UNITS = frozenset(
    "am pm st nd rd th dozen hundred grand mil mn mln millions billions thousands today tonight tomorrow".split()
)
_HOURS_AND_MINUTES = re.compile(r"(?i)(\d{1,4}) ?(?:h|hrs?|hours?) ?([0-5]?\d) ?(?:m|mins?|minutes)?")
_PART_OF_TIME = rf"(\d{{1,9}}(?:\.\d{{1,9}})?) ?((?:{'|'.join(TIME_UNITS)}|mo)s?|[smdw])(?![a-z/])"
_LENGTH_OF_TIME = re.compile(rf"(?i)(?<![\w.,]){_PART_OF_TIME}(?: ?{_PART_OF_TIME}){{0,3}}(?! ?\d)")
_IN_WORDS = {
    "half an hour": "30 minutes",
    "an hour and a half": "90 minutes",
    "half a day": "12 hours",
    "(?:an?|one) (?=second|minute|hour|day|week|month|year)": "1 ",
}


class Quantity(NamedTuple):
    number: float
    size: float
    """1,000 in `1.2k`."""
    unit: str

    @property
    def value(self) -> float:
        return self.number if self.size == 1 else tidy(self.number * self.size)


def parse_quantity(text: str, field: str) -> Quantity:
    if hours := _HOURS_AND_MINUTES.fullmatch(text.strip()):
        return Quantity(60.0 * int(hours[1]) + int(hours[2]), 1, "minutes")
    match = _QUANTITY.fullmatch(" ".join(text.replace("％", "%").split()))
    if not match or (match["currency"] and match["unit"]) or (match["unit"] or "").lower() in _NOT_UNITS:
        advice = "Write it like 12, 81.5 kg, 4% or $1,200."
        raise JournalError(f"“{text}” is not a number. {advice}" if text.strip() else "Type a number.", field)
    unit, size = match["currency"] or match["unit"] or "", (match["size"] or "").lower()
    if size and size not in (_SIZES_OF_MONEY if is_currency(unit) else _SIZES):
        advice = "Write the word out, such as metres, minutes or million."
        raise JournalError(f"“{text}” is not a number with a clear unit. {advice}", field)
    if is_currency(unit) and not size and re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", match["number"]):
        raise JournalError(f"The point in “{text}” may mark thousands. Leave it out, or drop the last zero.", field)
    number = parse_number(match["sign"] + match["number"], field)
    if size and abs(number) > 1e290:
        raise JournalError(f"“{text}” is too large.", field)
    return Quantity(number, _SIZES_OF_MONEY.get(size, 1), unit)


def parse_quantities(texts: Sequence[str], field: str) -> tuple[tuple[float, ...], str]:
    """Their values and their one unit, which need not be repeated: `2`, `3 hours`."""
    quantities = [parse_quantity(text, field) for text in texts]
    if any(_HOURS_AND_MINUTES.fullmatch(text.strip()) for text in texts):
        # In “2 and 2h30” the 2 is hours.
        quantities = [each if each.unit else each._replace(unit="hours") for each in quantities]
    quantities = _in_one_unit_of_time(quantities)
    units = [each.unit for each in quantities if each.unit]
    if other := next((unit for unit in units if not _is_same(unit, units[-1])), None):
        raise JournalError(f"Use one unit throughout, not both {other} and {units[-1]}.", field)
    last = quantities[-1]
    for text, each in zip(texts, quantities, strict=True):
        # "2 and 3 million" may start at two, or at two million.
        if each.size == 1 < last.size and each.number and each.number < last.number:
            raise JournalError(f"Beside “{texts[-1]}”, the size of “{text}” is unclear. Write it in full.", field)
    return tuple(each.value for each in quantities), units[-1] if units else ""


def _in_one_unit_of_time(quantities: list[Quantity]) -> list[Quantity]:
    """`20 min` and `2 hours` are 20 and 120 minutes."""
    units = [unit_of_time(each.unit) or "" for each in quantities]
    if not all(units) or len({each.unit for each in quantities}) == 1:
        return quantities
    least = min(units, key=SECONDS.__getitem__)
    pairs = zip(quantities, units, strict=True)
    return [Quantity(tidy(each.value * SECONDS[unit] / SECONDS[least]), 1, least) for each, unit in pairs]


def parse_value(text: str, unit: str, field: str) -> float:
    """A value in this unit."""
    given = parse_quantity(spelled_out(text) if unit_of_time(unit) else text, field)
    return converted(given.value, given.unit, unit, field)


def converted(value: float, given: str, unit: str, field: str = "") -> float:
    """Only units of time convert. A value without a unit is taken to be in this one."""
    if (old := unit_of_time(given)) and (new := unit_of_time(unit)):
        if not math.isfinite(value := tidy(value * SECONDS[old] / SECONDS[new])):
            raise JournalError("That number is too large.", field)
        return value
    is_harmless = not unit and (given == "%" or is_currency(given))
    if given and not (is_harmless or _is_same(given, unit)):
        raise JournalError(f"Give the value in {unit}, not {given}." if unit else "Give the number alone.", field)
    return value


def spelled_out(text: str) -> str:
    """With `90m`, `an hour` or `1 day 4 hours` as a number and a unit. They are clear only as lengths of time."""

    def in_words(match: re.Match[str]) -> str:
        parts = re.findall(_PART_OF_TIME, match[0].lower())
        units = [unit_of_time("min" if unit == "m" else unit) or "" for _, unit in parts]
        least = min(units, key=SECONDS.__getitem__)
        total = sum(float(number) * SECONDS[unit] for (number, _), unit in zip(parts, units, strict=True))
        return f"{tidy(total / SECONDS[least]):.15g} {least}"

    text = " ".join(text.split())
    for words, meaning in _IN_WORDS.items():
        text = re.sub(rf"(?i)\b{words}", meaning, text)
    return _LENGTH_OF_TIME.sub(in_words, text)


def _is_same(one: str, other: str) -> bool:
    """Whatever their case, and singular or plural."""
    return len({re.sub(r"(?<=\w\w)s$", "", unit.casefold()) for unit in (one, other)}) == 1
