"""Quantities and dates: outcomes that are ordered ranges."""

from bisect import bisect_right
from datetime import date
from itertools import pairwise

from msgspec import Struct

from credjournal.model import moments
from credjournal.model.errors import JournalError
from credjournal.model.names import clean_line
from credjournal.model.units import LONGEST_UNIT, quantity_text

_LAST_LIKELY_YEAR = 2200


class Scale(Struct, frozen=True, omit_defaults=True, gc=False):
    """Each range holds its lower cut point. An interval holds both of its ends."""

    cuts: tuple[float, ...]
    dates: bool = False
    """Whether the cut points are day numbers, as `date.toordinal` gives them."""
    interval: bool = False
    unit: str = ""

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

    def admits(self, value: float) -> bool:
        return not self.dates or 2 <= value <= date.max.toordinal()

    def outcome_of(self, value: float) -> int:
        return 1 if self.interval and value == self.cuts[-1] else bisect_right(self.cuts, value)

    def text(self, value: float) -> str:
        if self.dates:
            return moments.day_text(date.fromordinal(int(value)))
        may_be_years = not self.unit and self.cuts[0] >= moments.EARLIEST_YEAR and self.cuts[-1] < _LAST_LIKELY_YEAR
        return f"{value:.12g}" if may_be_years else quantity_text(value, self.unit)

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
