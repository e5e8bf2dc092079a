"""Quantities and dates: outcomes that are ordered ranges."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, timedelta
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
        if isinstance(value, str) and value.strip().lower() == "yesterday":
            value = today - timedelta(days=1)
        # A date without a year is the one nearest to the ranges, not the next one from today.
        has_month_name = isinstance(value, str) and re.search(r"\d", value) and re.search(r"(?i)[a-z]{3}", value)
        start = date.fromordinal(int(self.cuts[0] + self.cuts[-1]) // 2 - 182) if has_month_name else today
        return dates.parse_day(value if isinstance(value, date) else str(value), start, "outcome").toordinal()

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


def parse_cuts(cuts: str | Sequence[str | float | date], today: date) -> Scale:
    """Cut points such as `10, 20, 50` or `1 March, 1 April`."""
    parts = [str(cut) for cut in (_split(cuts) if isinstance(cuts, str) else cuts)]
    if not 1 <= len(parts) < MOST_OUTCOMES:
        raise JournalError(f"Give 1 to {MOST_OUTCOMES - 1} cut points, such as 10, 20, 50.", "cuts")
    are_dates = any(re.search(r"(?i)[a-df-z]|\d-\d", part) for part in parts)
    values = tuple(
        float(dates.parse_day(part, today, "cuts").toordinal())
        if are_dates
        else parse_number(part.strip(_CURRENCY_OR_PERCENT), "cuts")
        for part in parts
    )
    if any(low >= high for low, high in pairwise(values)):
        raise JournalError("Each cut point must be above the one before it.", "cuts")
    return Scale(values, are_dates)


def is_interval(text: object) -> bool:
    return isinstance(text, str) and _INTERVAL.fullmatch(text.strip()) is not None


def parse_interval(text: str, today: date) -> tuple[Scale, Credence]:
    """`80% between 10 and 20` is three ranges, with the rest split evenly between the two tails."""
    match = _INTERVAL.fullmatch(text.strip())
    if not match:
        raise JournalError("Write an interval like this: 80% between 10 and 20.", "credence")
    inside = parse_probability(match[1])
    tail = tidy(round(1 - inside, 15) / 2)
    return parse_cuts([match[2], match[3]], today)._replace(interval=True), (tail, inside, tail)


def _split(text: str) -> list[str]:
    # A comma with a space after it always separates; where there is one, 1,500 is a single number.
    separator = r";|,\s" if re.search(r";|,\s", text) else ","
    return [part.strip() for part in re.split(separator, text) if part.strip()]
