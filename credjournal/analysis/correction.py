"""The fitted calibration correction, and how it would have done had it been used all along."""

from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Mean, Values, expit, logit, mean_with_margin, totals
from credjournal.analysis.calibration import Tally
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset, cached
from credjournal.analysis.forecasts import Forecasts, forecasts
from credjournal.analysis.walk_forward import Refits

FEWEST_FOR_TAG = 100
"""The priors weigh about as much as this many propositions, so a smaller tag would say less than the whole journal."""

_PRIOR_PRECISION = 1 / 0.2**2
_NEAREST_END = 0.01
_LEAST_SLOPE = 0.05
_MOST_REFITS = 100
_MOST_ITERATIONS = 100


class Replayed(NamedTuple):
    """Mean Brier scores of the first credences made once there was enough to fit on."""

    stated: float
    corrected: float
    gain: Mean


class Correction(NamedTuple):
    slope: float
    shift: float
    size: int
    replayed: Replayed | None


@cached
def fitted_correction(dataset: Dataset, tag: str | None, with_shift: bool) -> Correction | None:
    """Logistic regression of the outcome on the first log-odds, priors slope 1 ± 0.2, shift 0 ± 0.2."""
    first = forecasts(dataset, "first")
    first = first.where(dataset.tagged(tag)[first.indexes])
    if len(first.indexes) < FEWEST_COUNTED:
        return None
    tally = Tally.of(first)
    slopes, shifts = _fit(tally.credences, tally.counts[None], tally.hits[None], with_shift)
    return Correction(float(slopes[0]), float(shifts[0]), len(first.indexes), _replay(dataset, first, with_shift))


def corrected(credences: Values, slope: Values | float, shift: Values | float) -> Values:
    """slope × log-odds + shift. Nothing moves a certainty."""
    return np.where((credences > 0) & (credences < 1), expit(slope * logit(credences, 1e-15) + shift), credences)


def _fit(credences: Values, counts: Values, hits: Values, with_shift: bool) -> tuple[Values, Values]:
    """Newton's method, on a data set in each row of `counts` and `hits`."""
    x = logit(credences, _NEAREST_END)
    slope, shift = np.ones(len(counts)), np.zeros(len(counts))
    for _ in range(_MOST_ITERATIONS):
        fitted = expit(slope[:, None] * x + shift[:, None])
        surprise, spread = hits - counts * fitted, counts * fitted * (1 - fitted)
        slope_pull = (surprise * x).sum(axis=1) - _PRIOR_PRECISION * (slope - 1)
        shift_pull = (surprise.sum(axis=1) - _PRIOR_PRECISION * shift) * with_shift
        slope_stiffness = (spread * x * x).sum(axis=1) + _PRIOR_PRECISION
        shift_stiffness = spread.sum(axis=1) + _PRIOR_PRECISION
        coupling = (spread * x).sum(axis=1) * with_shift
        steps = np.array(
            [slope_pull * shift_stiffness - shift_pull * coupling, shift_pull * slope_stiffness - slope_pull * coupling]
        ) / (slope_stiffness * shift_stiffness - coupling**2)
        # Far from the optimum a full step overshoots, so no log-odds may move by more than 1 at a time.
        reach = np.abs(steps[0]) * np.abs(x).max() + np.abs(steps[1])
        slope, shift = np.array([slope, shift]) + steps / np.maximum(reach, 1)
        if reach.max() < 1e-9:
            break
    return np.maximum(slope, _LEAST_SLOPE), shift


def _replay(dataset: Dataset, first: Forecasts, with_shift: bool) -> Replayed | None:
    refits = Refits.of(dataset.made_at[first.indexes], dataset.counted_at[first.indexes], _MOST_REFITS)
    tested = refits.uses >= 0
    if not tested.any():
        return None
    # Whole percents keep a hundred refits to one small table.
    slots = refits.joins * 101 + np.rint(first.credences * 100).astype(np.intp)
    counts, hits = (
        totals(slots, weights, (refits.size + 1) * 101).reshape(-1, 101)[:-1].cumsum(axis=0)
        for weights in (None, first.happened)
    )
    slopes, shifts = _fit(np.arange(101) / 100, counts, hits, with_shift)
    stated, happened, uses = first.credences[tested], first.happened[tested], refits.uses[tested]
    before, after = np.square(stated - happened), np.square(corrected(stated, slopes[uses], shifts[uses]) - happened)
    return Replayed(float(before.mean()), float(after.mean()), mean_with_margin(before - after))
