"""Quantities and dates: outcomes that are ordered ranges."""

from bisect import bisect_right
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from credjournal.model import moments
from credjournal.model.entries import Inputs
from credjournal.model.units import quantity_text

_LAST_LIKELY_YEAR = 2200


class Scale(NamedTuple):
    """Each range holds its lower cut point. An interval holds both of its ends."""

    cuts: tuple[float, ...]
    dates: bool = False
    """Whether the cut points are day numbers, as `date.toordinal` gives them."""
    interval: bool = False
    unit: str = ""

    @classmethod
    def from_inputs(cls, stored: Inputs) -> "Scale":
        return cls(
            tuple(stored["cuts"]), bool(stored.get("dates")), bool(stored.get("interval")), stored.get("unit", "")
        )

    def as_inputs(self) -> Inputs:
        stored = {"cuts": list(self.cuts), "dates": self.dates, "interval": self.interval}
        return stored | {"unit": self.unit} if self.unit else stored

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
