"""Which credences calibration looks at. None is chosen or weighted by what happened later."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Mask, Values, run_starts
from credjournal.analysis.dataset import Record, remembered
from credjournal.analysis.paths import Paths
from credjournal.model.errors import JournalError
from credjournal.model.moments import DAY_SECONDS


class Forecasts(NamedTuple):
    """Credences beside what happened. Those of one proposition lie together."""

    credences: Values
    happened: Mask
    places: Indexes

    @staticmethod
    def joined(parts: Sequence["Forecasts"]) -> "Forecasts":
        return Forecasts(*map(np.concatenate, zip(_NONE, *parts, strict=True)))

    @property
    def propositions(self) -> int:
        return int(np.count_nonzero(run_starts(self.places)))

    def where(self, wanted: Mask) -> "Forecasts":
        return Forecasts(self.credences[wanted], self.happened[wanted], self.places[wanted])


@remembered
def forecasts(record: Record, choice: str) -> Forecasts:
    """Of the counted propositions, by a key of CHOICES."""
    if choice not in CHOICES:
        raise JournalError(f"Choose credences from: {', '.join(CHOICES)}.", "credences")
    return CHOICES[choice](record)


def uncorrected_first(record: Record) -> Forecasts:
    return _yes_no(record, record.entered, lambda paths: paths.first)


def _yes_no(record: Record, groups: Sequence[Paths], steps_of: Callable[[Paths], Indexes]) -> Forecasts:
    for paths in groups:
        if paths.outcome_count == 2:
            steps = steps_of(paths)
            steps = steps[(steps >= 0) & (record.counted & record.is_yes_no)[paths.places[steps]]]
            places = paths.places[steps]
            return Forecasts(paths.credences[0, steps], record.outcome[places] == 0, places)
    return _NONE


def _before_due(record: Record, days: int) -> Forecasts:
    """Of what was still open at the end of that day, which is something that was known then."""
    moments = record.due_at + (1 - days) * DAY_SECONDS
    moments[record.resolved_at <= moments] = np.nan
    return _yes_no(record, record.paths, lambda paths: paths.standing(moments[paths.members]))


def _point_per_outcome(record: Record) -> Forecasts:
    parts = []
    for paths in record.paths:
        first = paths.first[(record.counted & ~record.is_yes_no)[paths.members]]
        places = np.repeat(paths.places[first], paths.outcome_count)
        happened = record.outcome[places] == np.tile(np.arange(paths.outcome_count), len(first))
        parts.append(Forecasts(paths.at(first).T.ravel(), happened, places))
    return Forecasts.joined(parts)


_NONE = Forecasts(np.zeros(0), np.zeros(0, bool), np.zeros(0, np.intp))

CHOICES: dict[str, Callable[[Record], Forecasts]] = {
    "first": lambda record: _yes_no(record, record.paths, lambda paths: paths.first),
    "every": lambda record: _yes_no(record, record.paths, lambda paths: np.arange(len(paths.times))),
    "week": partial(_before_due, days=7),
    "month": partial(_before_due, days=30),
    "outcomes": _point_per_outcome,
}
