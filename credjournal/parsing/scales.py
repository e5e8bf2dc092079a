"""Cut points, intervals and the values that resolve them, as people type them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import pairwise

from credjournal.model.credences import MOST_OUTCOMES, Credence, tidy
from credjournal.model.errors import JournalError
from credjournal.model.scales import Scale
from credjournal.parsing import dates
from credjournal.parsing.credences import parse_probability
from credjournal.parsing.quantities import parse_quantities, parse_value

_INTERVAL = re.compile(r"(.+?)\s+(?:between|from)\s+(.+?)\s+(?:and|to)\s+(.+)", re.IGNORECASE)


def parse_cuts(cuts: str | Sequence[str | float | date], today: date, *, interval: bool = False) -> Scale:
    """Cut points such as `10, 20, 50` or `1 March, 1 April`. A month cuts at its start, unless it ends an interval."""
    parts = [
        str(cut.date() if isinstance(cut, datetime) else cut)
        for cut in (_split(cuts) if isinstance(cuts, str) else cuts)
    ]
    if not 1 <= len(parts) < MOST_OUTCOMES:
        raise JournalError(f"Give 1 to {MOST_OUTCOMES - 1} cut points, such as 10, 20, 50.", "cuts")
    periods = [dates.read_period(part, today) for part in parts]
    # A year on its own is a number, and 4th may be a place.
    are_dates = any(
        period and not re.fullmatch(r"\d+(?:st|nd|rd|th)?", part) for part, period in zip(parts, periods, strict=True)
    )
    if are_dates:
        days = [
            period[interval and place == 1] if period else dates.parse_day(parts[place], today, "cuts")
            for place, period in enumerate(periods)
        ]
        values, unit = tuple(float(day.toordinal()) for day in days), ""
    else:
        values, unit = parse_quantities(parts, "cuts")
    if any(low >= high for low, high in pairwise(values)):
        rule = "The lower end comes first." if interval else "Each cut point must be above the one before it."
        raise JournalError(rule, "cuts")
    return Scale(values, are_dates, interval, unit)


def is_interval(text: object) -> bool:
    return isinstance(text, str) and _INTERVAL.fullmatch(text.strip()) is not None


def parse_interval(text: str, today: date) -> tuple[Scale, Credence]:
    """`80% between 10 and 20` is three ranges, with the rest split evenly between the two tails."""
    match = _INTERVAL.fullmatch(text.strip())
    if not match:
        raise JournalError("Write an interval like this: 80% between 10 and 20.", "credence")
    inside = parse_probability(match[1])
    tail = tidy(round(1 - inside, 15) / 2)
    try:
        scale = parse_cuts([_in_year_of(match[3], match[2], today), match[3]], today, interval=True)
    except JournalError as error:
        raise JournalError(f"The interval's ends can't be read. {error}", "credence") from None
    return scale, (tail, inside, tail)


def read_interval(text: object, today: date) -> Scale | None:
    with suppress(JournalError):
        return parse_interval(str(text), today)[0]
    return None


def interval_due(text: object, today: date) -> date | None:
    """An interval of dates falls due on its last day, unless that is past."""
    scale = read_interval(text, today)
    return (
        date.fromordinal(int(scale.cuts[-1])) if scale and scale.dates and scale.cuts[-1] >= today.toordinal() else None
    )


def with_full_dates(credence: str, today: date) -> str:
    """An interval of dates, written so that it reads the same on any other day. Anything else is left as it is."""
    scale, match = read_interval(credence, today), _INTERVAL.fullmatch(credence.strip())
    if not (scale and scale.dates and match):
        return credence
    return "{} between {} and {}".format(match[1], *(date.fromordinal(int(cut)) for cut in scale.cuts))


def _in_year_of(end: str, start: str, today: date) -> str:
    """In `March and June 2030` the year belongs to both."""
    if re.search(r"(?i)\d{4}|year", end) and (last := dates.read_period(end, today)):
        for year in (last[1].year, last[1].year - 1):
            if (first := dates.read_period(f"{start} {year}", today)) and first[0] < last[1]:
                return first[0].isoformat()
    return start


def _split(text: str) -> list[str]:
    text = re.sub(r"(?i)([a-z] \d\d?(?:st|nd|rd|th)?), (\d{4})\b", r"\1 \2", text)  # March 1, 2026
    # A comma with a space after it separates; where there is one, 1,500 is a single number.
    separator = r";|,\s" if re.search(r";|,\s", text) else ","
    return [part.strip() for part in re.split(separator, text) if part.strip()]


def parse_scale_value(scale: Scale, value: str | float | date, today: date) -> float:
    if not scale.dates:
        return parse_value(str(value), scale.unit, "outcome")
    if isinstance(value, date):
        return value.toordinal()
    text = str(value)
    readings = {dates.read_period(text, today, past=past) for past in (True, False)}
    days = [period[0].toordinal() for period in readings if period and period[0] == period[1]]
    if not days:
        raise JournalError(f"“{value}” is not a day. Try yesterday or {today:%Y-%m-%d}.", "outcome")
    # Without a year it is the one nearest to today, unless the ranges point to the other.
    centres = (today.toordinal(), (scale.cuts[0] + scale.cuts[-1]) / 2)
    nearest = {min(days, key=lambda day: abs(day - centre)) for centre in centres}
    if len(nearest) > 1 or (len(days) > 1 and max(days) - min(days) < 365):
        options = " or ".join(scale.text(day) for day in sorted(days))
        raise JournalError(f"“{value}” could be {options}. Give the date in full.", "outcome")
    return nearest.pop()
