"""Quantities and dates: outcomes that are ordered ranges."""

import math
from bisect import bisect_right
from datetime import date
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from credjournal.model import moments
from credjournal.model.errors import JournalError
from credjournal.model.names import clean_line
from credjournal.model.units import LONGEST_UNIT, SECONDS, is_currency, quantity_text, unit_of_time

Family = Literal["duration", "money", "date", "other"]

_LAST_LIKELY_YEAR = 2200
_SIZES = ((1e3, "k"), (1e6, "M"), (1e9, "B"), (1e12, "T"))
_SHORT_UNITS = dict(zip(SECONDS, ("s", "min", "h", "d", "wk", "mo", "yr"), strict=True))
_SIGNED_UNITS = ("%", "‰", "°", "degree", "pp", "point", "bp")


class Scale(Struct, frozen=True, omit_defaults=True, gc=False):
    """Each range holds its lower cut point. An interval holds both of its ends."""

    cuts: tuple[float, ...]
    dates: bool = False
    """Whether the cut points are day numbers, as `date.toordinal` gives them."""
    interval: bool = False
    unit: str = ""
    quantiles: bool = False
    """Whether the cut points were typed as quantiles."""

    def check(self) -> None:
        """Raise unless typing could have given it."""
        cuts = self.cuts
        if not (
            all(low < high for low, high in pairwise(cuts))
            and (len(cuts) == 2 or not self.interval)
            and all(map(self.admits, cuts))
            and len(self.unit) <= LONGEST_UNIT
            and (not self.unit or clean_line(self.unit, "unit") == self.unit)
        ):
            raise JournalError("That scale is not a possible one.")

    @property
    def family(self) -> Family:
        if self.dates:
            return "date"
        return "duration" if unit_of_time(self.unit) else "money" if is_currency(self.unit) else "other"

    @property
    def is_estimate(self) -> bool:
        """Whether it was first given as an interval or quantiles, and not as credences in ranges."""
        return self.interval or self.quantiles

    @property
    def may_be_years(self) -> bool:
        return not self.unit and self.cuts[0] >= moments.EARLIEST_YEAR and self.cuts[-1] < _LAST_LIKELY_YEAR

    @property
    def may_be_log(self) -> bool:
        """Whether it is taken to be something that can't be negative."""
        if self.dates or self.may_be_years or self.unit.lower().startswith(_SIGNED_UNITS):
            return False
        return self.cuts[0] > 0 or self.family == "duration"

    def admits(self, value: float) -> bool:
        return not self.dates or 2 <= value <= date.max.toordinal()

    def outcome_of(self, value: float) -> int:
        return 1 if self.interval and value == self.cuts[-1] else bisect_right(self.cuts, value)

    def text(self, value: float) -> str:
        if self.dates:
            return moments.day_text(day_of(value))
        return f"{value:.12g}" if self.may_be_years else quantity_text(value, self.unit)

    def brief(self, value: float) -> str:
        """For a narrow column: `3.4 h`, `$11k` or `12 Mar`."""
        if self.dates:
            return f"{day_of(value).day} {day_of(value):%b}"
        size, letter = next(((size, letter) for size, letter in _SIZES if size <= abs(value) < size * 1000), (1, ""))
        number = f"{value:.0f}" if self.may_be_years else f"{float(f'{value / size:.3g}'):g}{letter}"
        if self.family == "money":
            return f"{'-' if value < 0 else ''}{self.unit}{number.removeprefix('-')}"
        unit = _SHORT_UNITS.get(unit_of_time(self.unit) or "", self.unit if len(self.unit) < 4 else "")
        return f"{number} {unit}" if unit[:1].isalpha() else number + unit

    def rounded(self, value: float, width: float) -> float:
        """To the digits that an estimate this wide can mean. A value that was plainly typed stays as it is."""
        if self.dates:
            return float(day_of(round(value)).toordinal())
        if value == float(f"{value:.6g}"):
            return value
        step = min(width, abs(value) * 3) if self.may_be_log else width
        return round(value, 1 - math.floor(math.log10(max(step / 2, abs(value) * 1e-11, 1e-300)))) + 0.0

    def span(self, low: float, high: float) -> str:
        """`2 to 4 hours`, `$90 to $120` or `1 Mar to 4 Apr 2027`."""
        start, end = (self.text(self.rounded(value, high - low)) for value in (low, high))
        if self.dates and start[-4:] == end[-4:]:
            start = start[:-5]
        return f"{start.partition(' ')[0] if self.unit[:1].isalpha() and self.family != 'money' else start} to {end}"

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


def day_of(value: float) -> date:
    """A curve's tail can run past the calendar."""
    return date.fromordinal(int(min(max(value, 1), date.max.toordinal())))
