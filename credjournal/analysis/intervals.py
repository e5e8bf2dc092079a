"""How often the person's first intervals held the quantity."""

from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import ROUNDING, Indexes, Values
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.forecasts import Forecasts

_TAIL = 0.1


class Intervals(NamedTuple):
    """Of counted quantities. A stated interval is itself; cut points give the ranges that hold the middle 80%."""

    indexes: Indexes
    credences: Values
    """The credence that the value would fall inside."""
    sides: Indexes
    """−1 where it fell below, 0 inside and 1 above."""

    @property
    def tallies(self) -> list[int]:
        """How many fell below, inside and above."""
        return [int(np.count_nonzero(self.sides == side)) for side in (-1, 0, 1)]

    @property
    def forecasts(self) -> Forecasts:
        return Forecasts(self.credences, self.sides == 0, self.indexes)


def intervals(dataset: Dataset) -> Intervals:
    """An interval that takes in every range can't miss, and is left out."""
    parts = [Intervals(np.zeros(0, np.intp), np.zeros(0), np.zeros(0, np.intp))]
    for paths in dataset.paths:
        first = paths.first[(dataset.counted & dataset.is_ordered)[paths.members]]
        indexes, credences = paths.indexes[first], paths.at(first)
        below = np.cumsum(credences, axis=0)
        lowest = np.where(dataset.is_interval[indexes], 1, (below <= _TAIL + ROUNDING).sum(axis=0))
        highest = np.where(dataset.is_interval[indexes], 1, (below < 1 - _TAIL - ROUNDING).sum(axis=0))
        ranges = np.arange(paths.outcome_count)[:, None]
        inside = (ranges >= lowest) & (ranges <= highest)
        sides = np.sign(dataset.outcome[indexes] - np.clip(dataset.outcome[indexes], lowest, highest))
        can_miss = ~inside.all(axis=0)
        parts.append(Intervals(indexes[can_miss], (credences * inside).sum(axis=0)[can_miss], sides[can_miss]))
    return Intervals(*map(np.concatenate, zip(*parts, strict=True)))
