"""Columns of dates. Whether day or month comes first is decided once, from whole columns."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from msgspec import Struct

from credjournal.importing.context import ImportContext
from credjournal.importing.quoting import quoted
from credjournal.model import moments
from credjournal.model.errors import JournalError
from credjournal.model.moments import EARLIEST_YEAR
from credjournal.parsing.dates import read_deadline

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day", "month", "year"

_NUMERIC = re.compile(
    r"(?:[^\W\d]+\.?,? )?(\d{1,4})([./ -]) ?(\d\d?)[./ -] ?(\d{1,4})(?![\d:])\.?(?:,? (?:at )?|T|$)(.*)"
)
_NOT_YEAR_FIRST = re.compile(r"\n(?![0-9]{3})(.{5,80})")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d?))?(?: ?([AaPp])\.?[Mm]\.?)?")
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11}
_ZONE_HOURS |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_EPOCH, _UTC_EPOCH = datetime(1970, 1, 1), datetime(1970, 1, 1, tzinfo=UTC)
_SECOND, _MICROSECOND = timedelta(seconds=1), timedelta(microseconds=1)
_TWO_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
_LONGEST = 80
_NO_DATE = frozenset(["", "-", "–", "—", "?", "n/a", "na", "none", "null", "nan", "nat", "tbd", "tba", "unknown"])


class When(Struct, frozen=True, order=True, gc=False):
    moment: int
    written: int
    """Seconds as the file's own clock shows them, so that it is the same in any time zone."""


def date_orders(context: ImportContext, columns: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """For each column, by name. One that could go either way follows the others, if they agree."""
    evidence = {name: _fitting_orders(texts) for name, texts in columns.items()}
    settled = {orders[0] for orders, _ in evidence.values() if len(orders) == 1}
    chosen = {}
    for name, (orders, example) in evidence.items():
        if example is None:
            chosen[name] = orders[0]
        elif len(settled) == 1 and settled <= set(orders) and "dates" not in context.options.answers:
            (chosen[name],) = settled
        else:
            choices = [(order, _reading(example, order)) for order in orders]
            text = f"Under {quoted(name)}, does the day or the month come first in {example[0]}?"
            chosen[name] = context.ask("dates", text, choices)
    return chosen


def read_when(
    text: str, now: int, order: str = YEAR_FIRST, *, end_of_day: bool = False, in_utc: bool = False
) -> When | None:
    """A moment that has passed. A date alone is the start of that day, or its end if asked."""
    when = read_date(text, order)
    if when is None:
        return None
    when = _as_datetime(when)
    if in_utc and not when.tzinfo:
        when = when.replace(tzinfo=UTC)
    if when.tzinfo:
        moment = earliest = (when - _UTC_EPOCH) // _MICROSECOND
        written = moment // moments.SECOND
    else:
        written = (when - _EPOCH) // _SECOND
        try:
            moment = earliest = moments.to_moment(when)
            # A spreadsheet writes a date alone as midnight.
            if end_of_day and when.time() == time.min:
                moment = min(moments.end_of(when.date()), now)
        except (ValueError, OverflowError, OSError):
            raise JournalError(f"{quoted(text)} is too far from today.") from None
    if earliest > now:
        raise JournalError(f"{quoted(text)} is in the future, where only a due date can be.")
    return When(moment, written)


def read_due(text: str, order: str = YEAR_FIRST, hours_later: int = 0) -> str | None:
    """As an ISO date. A month, quarter or year stands for its last day."""
    try:
        when = read_date(text, order)
    except JournalError:
        # A date in numbers has already failed in its column's order, and must not be read in another.
        names_a_year = len(text) < _LONGEST and "/" not in text and re.search(r"\b\d{4}$|^\d{4}-\d\d?$", text)
        if not (names_a_year and (when := read_deadline(text, date.min))):
            raise
    if when and hours_later and when.year < date.max.year:
        when = _as_datetime(when) + timedelta(hours=hours_later)
    return when.isoformat()[:10] if when else None


def is_date(text: str) -> bool:
    for order in (DAY_FIRST, MONTH_FIRST):
        with suppress(JournalError):
            return read_date(text, order) is not None
    return False


def read_date(text: str, order: str = YEAR_FIRST) -> date | None:
    """A `datetime` where the text has a time."""
    try:
        when = _iso(text) or _spelled(text, order)
    except (ValueError, ArithmeticError, OSError):
        raise JournalError(f"{quoted(text)} is not a date with a day, month and year, such as 2025-03-31.") from None
    if when and when.year < EARLIEST_YEAR:
        raise JournalError(f"{quoted(text)} is before {EARLIEST_YEAR}.")
    return when


def _as_datetime(when: date) -> datetime:
    return when if isinstance(when, datetime) else datetime.combine(when, time.min)


def _iso(text: str) -> date | None:
    try:
        return None if text[4:5] != "-" else (datetime if len(text) > 10 else date).fromisoformat(text)
    except ValueError:
        return None


def _spelled(text: str, order: str) -> date | None:
    if len(text) > _LONGEST:
        raise ValueError(text)
    text = _plain(text)
    if text.lower() in _NO_DATE:
        return None
    if re.fullmatch(r"\d+([.,]\d+)?", text):
        return _from_number(text)
    if not (match := _NUMERIC.fullmatch(text)):
        return _in_words(text)
    day = _day(match, order)
    if not match[5]:
        return day
    if not (clock := _CLOCK.fullmatch(match[5])):
        return _in_words(f"{day} {match[5]}")
    hour = int(clock[1]) % 12 + 12 * (clock[4] in "Pp") if clock[4] else int(clock[1])
    return datetime.combine(day, time(hour, int(clock[2]), int(clock[3] or 0)))


def _plain(text: str) -> str:
    if not text.isascii():
        text = _EAST_ASIAN.sub(r"\1-\2-\3 ", unicodedata.normalize("NFKC", text)).replace("–", "-")
    return " ".join(text.split()).removeprefix("'")


def _from_number(text: str) -> date:
    """20250331, a spreadsheet's day number, or Unix time in seconds or milliseconds."""
    number = float(text.replace(",", "."))
    if len(text) == 8 and text.isdecimal():
        return date.fromisoformat(text)
    if 20_000 <= number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if 1e9 <= number < 1e10 or 1e12 <= number < 1e13:
        return _UTC_EPOCH + timedelta(seconds=number if number < 1e10 else number / 1000)
    raise ValueError(text)


def _in_words(text: str) -> date:
    from dateutil import parser

    if not re.search(r"[^\W\d]{3}|^\d{4}", text):
        raise ValueError(text)
    # dateutil reads GMT+2 as two hours behind.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)| \([^)]*\)$", "", text)
    # It also fills in what is missing from a default, which two different defaults bring to light.
    one, other = (parser.parse(text, default=default, tzinfos=_zone) for default in _TWO_DEFAULTS)
    if one != other:
        raise ValueError(text)
    one.utcoffset()  # Raises for an offset of a day or more.
    return one


def _zone(name: str | None, offset: int | None) -> int | None:
    if offset is not None or name is None:
        return offset
    if name not in _ZONE_HOURS:
        raise ValueError(name)
    return _ZONE_HOURS[name] * 3600


def _day(match: re.Match[str], order: str) -> date:
    first, middle, last = match[1], match[3], match[4]
    if len(first) > 2 or (order == YEAR_FIRST and len(last) <= 2):
        year, month, day = first, middle, last
    else:
        year, month, day = (last, first, middle) if order == MONTH_FIRST else (last, middle, first)
    if len(year) not in (2, 4):
        raise ValueError(year)
    century = 0 if len(year) == 4 else 2000 if int(year) < 80 else 1900
    return date(century + int(year), int(month), int(day))


def _fitting_orders(texts: Iterable[str]) -> tuple[list[str], re.Match[str] | None]:
    """The orders that the column leaves possible, and a cell that they read differently."""
    # Most columns start with the year throughout, which one search over them all can tell.
    candidates = dict.fromkeys(_NOT_YEAR_FIRST.findall("\n" + "\n".join(texts)))
    matches = {m.group(1, 3, 4): m for text in candidates if (m := _NUMERIC.fullmatch(_plain(text))) and len(m[1]) <= 2}
    orders = [DAY_FIRST, MONTH_FIRST]
    if matches and all(m[2] == "-" and len(m[1]) == len(m[4]) == 2 for m in matches.values()):
        orders.append(YEAR_FIRST)
    readings = [(m, days) for m in matches.values() if any((days := _days(m, orders)).values())]
    # Where no order fits every cell, the file mixes them, and the person must say which is meant.
    fitting = [order for order in orders if all(days[order] for _, days in readings)] or orders
    differing = [(m, days) for m, days in readings if len({days[order] for order in fitting}) > 1]
    return fitting, max(differing, key=lambda each: all(each[1].values()))[0] if differing else None


def _days(match: re.Match[str], orders: Iterable[str]) -> dict[str, date | None]:
    days: dict[str, date | None] = dict.fromkeys(orders)
    for order in days:
        with suppress(ValueError):
            days[order] = _day(match, order)
    return days


def _reading(match: re.Match[str], order: str) -> str:
    day = _days(match, [order])[order]
    return f"{order} first: {moments.day_text(day)}" if day else f"{order} first"
