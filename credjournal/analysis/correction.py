"""How correcting by the estimate would have done, had it been used all along."""

from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Mean, Values, mean_with_margin
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.estimate import TYPICAL, Normal, fit
from credjournal.analysis.forecasts import Forecasts, forecasts
from credjournal.analysis.walk_forward import Refits

_MOST_REFITS = 12
_POINTS = 60
"""A mean needs far fewer than an interval does."""


class Replayed(NamedTuple):
    """Mean Brier scores of the dated first credences."""

    stated: float
    corrected: float
    gain: Mean


@cached
def replayed(dataset: Dataset) -> Replayed | None:
    first, corrected = corrected_in_turn(dataset, _MOST_REFITS)
    if not len(corrected):
        return None
    before, after = np.square(first.credences - first.happened), np.square(corrected - first.happened)
    return Replayed(float(before.mean()), float(after.mean()), mean_with_margin(before - after))


def corrected_in_turn(dataset: Dataset, refits: int, prior: tuple[Normal, ...] = TYPICAL) -> tuple[Forecasts, Values]:
    """The dated first credences, and what each was worth by only what had come to count before it was made."""
    first = forecasts(dataset, "first")
    first = first.where(~np.isnan(dataset.made_at[first.indexes]))
    _, joins, uses = Refits.of(dataset.made_at[first.indexes], dataset.counted_at[first.indexes], 1, refits)
    corrected = np.zeros(len(uses))
    for refit in np.unique(uses):
        said, each = np.unique(first.credences[uses == refit].round(3), return_inverse=True)
        corrected[uses == refit] = fit(first.where(joins <= refit), prior=prior, size=_POINTS).happens(said)[each]
    return first, corrected
