"""Which credences calibration looks at. None is chosen or weighted by what happened later."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Mask, Values, run_starts
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.paths import Paths
from credjournal.model.errors import JournalError
from credjournal.model.moments import DAY_SECONDS


class Forecasts(NamedTuple):
    """Credences beside what happened. Those of one proposition lie together."""

    credences: Values
    happened: Mask
    indexes: Indexes

    @staticmethod
    def joined(parts: Sequence["Forecasts"]) -> "Forecasts":
        return Forecasts(*map(np.concatenate, zip(_NONE, *parts, strict=True)))

    @property
    def propositions(self) -> int:
        return int(np.count_nonzero(run_starts(self.indexes)))

    def where(self, wanted: Mask) -> "Forecasts":
        return Forecasts(self.credences[wanted], self.happened[wanted], self.indexes[wanted])


@cached
def forecasts(dataset: Dataset, choice: str) -> Forecasts:
    """Of the counted propositions, by a key of CHOICES."""
    if choice not in CHOICES:
        raise JournalError(f"Choose credences from: {', '.join(CHOICES)}.", "credences")
    return CHOICES[choice](dataset)


def _yes_no(dataset: Dataset, steps_of: Callable[[Paths], Indexes]) -> Forecasts:
    for paths in dataset.paths:
        if paths.outcome_count == 2:
            steps = steps_of(paths)
            steps = steps[(steps >= 0) & (dataset.counted & dataset.is_yes_no)[paths.indexes[steps]]]
            indexes = paths.indexes[steps]
            return Forecasts(paths.credences[0, steps], dataset.outcome[indexes] == 0, indexes)
    return _NONE


def _before_due(dataset: Dataset, days: int) -> Forecasts:
    """Of what was still open at the end of that day, which is something that was known then."""
    moments = dataset.due_at + (1 - days) * DAY_SECONDS
    moments[dataset.resolved_at <= moments] = np.nan
    return _yes_no(dataset, lambda paths: paths.standing(moments[paths.members]))


def _point_per_outcome(dataset: Dataset) -> Forecasts:
    parts = []
    for paths in dataset.paths:
        first = paths.first[(dataset.counted & ~dataset.is_yes_no)[paths.members]]
        indexes = np.repeat(paths.indexes[first], paths.outcome_count)
        happened = dataset.outcome[indexes] == np.tile(np.arange(paths.outcome_count), len(first))
        parts.append(Forecasts(paths.at(first).T.ravel(), happened, indexes))
    return Forecasts.joined(parts)


_NONE = Forecasts(np.zeros(0), np.zeros(0, bool), np.zeros(0, np.intp))

CHOICES: dict[str, Callable[[Dataset], Forecasts]] = {
    "first": lambda dataset: _yes_no(dataset, lambda paths: paths.first),
    "every": lambda dataset: _yes_no(dataset, lambda paths: np.arange(len(paths.times))),
    "week": partial(_before_due, days=7),
    "month": partial(_before_due, days=30),
    "outcomes": _point_per_outcome,
}
