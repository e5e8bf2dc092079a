"""Quantities and dates: outcomes that are ordered ranges."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

from credjournal.model import dates, moments
from credjournal.model.credences import MOST_OUTCOMES, Credence, parse_number, parse_probability, tidy
from credjournal.model.errors import JournalError

_INTERVAL = re.compile(r"(.+?)\s+(?:between|from)\s+(.+?)\s+(?:and|to)\s+(.+)", re.IGNORECASE)
_CURRENCY_OR_PERCENT = "$€£¥% "


class Scale(NamedTuple):
    """Each range holds its lower cut point. An interval holds both of its ends."""

    cuts: tuple[float, ...]
    dates: bool = False
    """Whether the cut points are day numbers, as `date.toordinal` gives them."""
    interval: bool = False

    def outcome_of(self, value: float) -> int:
        return 1 if self.interval and value == self.cuts[-1] else bisect_right(self.cuts, value)

    def text(self, value: float) -> str:
        return moments.day_text(date.fromordinal(int(value))) if self.dates else f"{value:,.12g}"

    def read(self, value: str | float | date, today: date) -> float:
        if not self.dates:
            return parse_number(str(value).strip(_CURRENCY_OR_PERCENT), "outcome")
        if isinstance(value, date):
            return value.toordinal()
        text = str(value)
        readings = {dates.read_period(text, today, past=past) for past in (True, False)}
        days = [period[0].toordinal() for period in readings if period and period[0] == period[1]]
        if not days:
            raise JournalError(f"“{value}” is not a day. Try yesterday or {today:%Y-%m-%d}.", "outcome")
        # Without a year it is the one nearest to today, unless the ranges point to the other.
        centres = (today.toordinal(), (self.cuts[0] + self.cuts[-1]) / 2)
        nearest = {min(days, key=lambda day: abs(day - centre)) for centre in centres}
        if len(nearest) > 1 or (len(days) > 1 and max(days) - min(days) < 365):
            options = " or ".join(self.text(day) for day in sorted(days))
            raise JournalError(f"“{value}” could be {options}. Give the date in full.", "outcome")
        return nearest.pop()

    def labels(self) -> list[str]:
        low, high = self.text(self.cuts[0]), self.text(self.cuts[-1])
        if self.interval:
            below, above = ("before", "after") if self.dates else ("under", "over")
            return [f"{below} {low}", f"{low} to {high}", f"{above} {high}"]
        if self.dates:
            between = [f"{self.text(start)} to {self.text(end - 1)}" for start, end in pairwise(self.cuts)]
            return [f"before {low}", *between, f"{high} or later"]
        between = [f"{self.text(start)} to under {self.text(end)}" for start, end in pairwise(self.cuts)]
        return [f"under {low}", *between, f"{high} or more"]


def parse_cuts(cuts: str | Sequence[str | float | date], today: date, *, interval: bool = False) -> Scale:
    """Cut points such as `10, 20, 50` or `1 March, 1 April`. A month cuts at its start, unless it ends an interval."""
    parts = [
        str(cut.date() if isinstance(cut, datetime) else cut)
        for cut in (_split(cuts) if isinstance(cuts, str) else cuts)
    ]
    if not 1 <= len(parts) < MOST_OUTCOMES:
        raise JournalError(f"Give 1 to {MOST_OUTCOMES - 1} cut points, such as 10, 20, 50.", "cuts")
    periods = [dates.read_period(part, today) for part in parts]
    # A year on its own is a number.
    are_dates = any(period and not part.isdecimal() for part, period in zip(parts, periods, strict=True))
    if are_dates:
        days = [
            period[interval and place == 1] if period else dates.parse_day(parts[place], today, "cuts")
            for place, period in enumerate(periods)
        ]
        values = tuple(float(day.toordinal()) for day in days)
    else:
        values = tuple(parse_number(part.strip(_CURRENCY_OR_PERCENT), "cuts") for part in parts)
    if any(low >= high for low, high in pairwise(values)):
        raise JournalError("Each cut point must be above the one before it.", "cuts")
    return Scale(values, are_dates, interval)


def is_interval(text: object) -> bool:
    return isinstance(text, str) and _INTERVAL.fullmatch(text.strip()) is not None


def parse_interval(text: str, today: date) -> tuple[Scale, Credence]:
    """`80% between 10 and 20` is three ranges, with the rest split evenly between the two tails."""
    match = _INTERVAL.fullmatch(text.strip())
    if not match:
        raise JournalError("Write an interval like this: 80% between 10 and 20.", "credence")
    inside = parse_probability(match[1])
    tail = tidy(round(1 - inside, 15) / 2)
    return parse_cuts([match[2], match[3]], today, interval=True), (tail, inside, tail)


def _split(text: str) -> list[str]:
    text = re.sub(r"(?i)([a-z] \d\d?(?:st|nd|rd|th)?), (\d{4})\b", r"\1 \2", text)  # March 1, 2026
    # A comma with a space after it separates; where there is one, 1,500 is a single number.
    separator = r";|,\s" if re.search(r";|,\s", text) else ","
    return [part.strip() for part in re.split(separator, text) if part.strip()]
