"""What a person's numbers mean: P(yes) = logistic(slope × log-odds + shift), learned from their first credences.

It starts from what is typical of forecasters, so it has something to say at once. Part of a journal, such as a tag,
starts in the same way from the rest of that journal.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Values, expit, logit, totals
from credjournal.analysis.calibration import Tally
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.forecasts import Forecasts, forecasts

NEAREST_END = 0.01

_SAME = 0.25
"""The prior chance that a person is exactly calibrated, or that a tag is exactly like the rest of their journal."""
_SPREAD = np.eye(2) * 0.3**2
_POINTS = 1_000
_WIDER = 1.15
"""The points reach a little further than a normal curve would, as the posterior's tails do."""
_MOST_ITERATIONS = 100


class Normal(NamedTuple):
    """One part of a mixture over slope and shift. With a covariance of 0 it is a point."""

    weight: float
    mean: Values
    covariance: Values


TYPICAL = (Normal(_SAME, np.array([1.0, 0.0]), np.zeros((2, 2))), Normal(1 - _SAME, np.array([0.75, -0.4]), _SPREAD))


class Worth(NamedTuple):
    """The posterior mean of P(yes), and its 90% interval."""

    happens: Values
    low: Values
    high: Values


@dataclass(frozen=True, eq=False)
class Estimate:
    """The posterior, as weighted points."""

    counted: int
    points: Values
    """Slopes, then shifts."""
    weights: Values
    prior: tuple[Normal, ...]
    posterior: tuple[Normal, ...]
    """Each part of the prior, updated. In both the widest comes last."""
    rest: "Estimate | None"
    """That of the rest of the journal, where it started from one."""

    @cached_property
    def slope(self) -> float:
        return float(self.points[0] @ self.weights)

    @cached_property
    def shift(self) -> float:
        return float(self.points[1] @ self.weights)

    def happens(self, said: Values) -> Values:
        chances: Values = expit(_design(said) @ self.points) @ self.weights
        return chances

    def worth(self, said: Values) -> Worth:
        return self._summary(expit(_design(said) @ self.points))

    def worth_of_outcomes(self, credence: Values) -> Worth:
        """Other than for yes/no there is no side to shift toward, so each becomes p^slope, normalised."""
        powers = credence[:, None] ** self.points[0].clip(0.05)
        return self._summary(powers / powers.sum(axis=0))

    def own_share(self, said: float) -> float:
        """The share of the prior's variance, in this credence's log-odds, that its own forecasts have removed."""
        x = _design(np.array([said]))[0]
        after, before = (float(x @ each[-1].covariance @ x) for each in (self.posterior, self.prior))
        return max(1 - after / before, 0.0) if self.counted else 0.0

    def _summary(self, chances: Values) -> Worth:
        order, rows = np.argsort(chances, axis=1), np.arange(len(chances))
        below = np.cumsum(self.weights[order], axis=1)
        low, high = (chances[rows, order[rows, (below < level).sum(axis=1)]] for level in (0.05, 0.95))
        happens = chances @ self.weights
        # Nearly all the weight can lie on one point, whose interval would just miss the mean.
        return Worth(happens, np.minimum(low, happens), np.maximum(high, happens))


@cached
def estimate_of(dataset: Dataset, tag: str | None) -> Estimate:
    """Of a dataset, or one of its tags."""
    return estimate_among(dataset.journal or dataset, dataset.ids[dataset.tagged(tag)])


def estimate_among(journal: Dataset, ids: Indexes) -> Estimate:
    """Of some propositions, starting from whatever else the journal holds."""
    first = forecasts(journal, "first")
    is_within = np.isin(journal.ids[first.indexes], ids)
    rest = None if is_within.all() else fit(first.where(~is_within))
    return fit(first.where(is_within), rest)


def fit(
    first: Forecasts, rest: Estimate | None = None, prior: tuple[Normal, ...] = TYPICAL, size: int = _POINTS
) -> Estimate:
    """Each part of the prior is integrated around its own mode. A fixed grid would be too coarse for a long record."""
    if rest:
        same = [each._replace(weight=each.weight * _SAME) for each in rest.posterior]
        other = [
            Normal(weight * (1 - _SAME), mean, covariance + _SPREAD) for weight, mean, covariance in rest.posterior
        ]
        prior = (*same, *other)
    tally = _grouped(first)
    points, logs = zip(*(_integrate(part, tally, _spiral(size)) for part in prior), strict=True)
    top = max(each.max() for each in logs)
    weights = [np.exp(each - top) for each in logs]
    total = sum(each.sum() for each in weights)
    posterior = tuple(_moments(*each, top + math.log(total)) for each in zip(points, logs, strict=True))
    return Estimate(len(first.indexes), np.hstack(points), np.concatenate(weights) / total, prior, posterior, rest)


def _grouped(first: Forecasts) -> Tally:
    """Close log-odds are taken together at their mean, so that a long record of unrounded numbers is no slower."""
    log_odds = logit(first.credences, NEAREST_END)
    groups = np.rint((log_odds - log_odds.min(initial=0)) * 20).astype(np.intp)
    counts, hits, sums = (totals(groups, each) for each in (None, first.happened, log_odds))
    used = counts > 0
    return Tally(expit(sums[used] / counts[used]), counts[used], hits[used])


def _design(said: Values) -> Values:
    return np.column_stack((logit(said, NEAREST_END), np.ones(len(said))))


def _integrate(part: Normal, tally: Tally, spiral: Values) -> tuple[Values, Values]:
    """Points, and the logarithms of their shares of prior × likelihood, by importance sampling."""
    x, log_weight = _design(tally.credences), math.log(max(part.weight, 1e-300))

    def log_likelihood(points: Values) -> Values:
        log_odds = x @ points
        logs: Values = tally.hits @ log_odds - tally.counts @ np.log1p(np.exp(log_odds))
        return logs

    if not part.covariance.any():
        return part.mean[:, None], log_weight + log_likelihood(part.mean[:, None])
    mode, precision = part.mean, np.linalg.inv(part.covariance)
    for _ in range(_MOST_ITERATIONS):
        chances = expit(x @ mode)
        curvature = precision + (x.T * tally.counts * chances * (1 - chances)) @ x
        step = np.linalg.solve(curvature, x.T @ (tally.hits - tally.counts * chances) - precision @ (mode - part.mean))
        # Far from the mode Newton's method overshoots, so no log-odds may move by more than 1 at a time.
        reach = float(np.abs(x @ step).max(initial=0))
        mode = mode + step / max(reach, 1)
        if reach < 1e-3:
            break
    root = np.linalg.cholesky(np.linalg.inv(curvature)) * _WIDER
    points = mode[:, None] + root @ spiral
    gaps = points - part.mean[:, None]
    prior = -((gaps * (precision @ gaps)).sum(axis=0) + math.log(np.linalg.det(part.covariance))) / 2
    drawn = -np.square(spiral).sum(axis=0) / 2 - math.log(np.linalg.det(root))
    return points, log_weight + log_likelihood(points) + prior - drawn - math.log(spiral.shape[1])


def _moments(points: Values, logs: Values, log_total: float) -> Normal:
    weights = np.exp(logs - logs.max())
    weight = math.exp(logs.max() - log_total) * weights.sum()
    return Normal(weight, np.average(points, axis=1, weights=weights), np.cov(points, aweights=weights, ddof=0))


@cache
def _spiral(size: int) -> Values:
    """Evenly spread points of the plane's standard normal distribution: a golden spiral, and its opposite."""
    numbers = np.arange(size // 2) + 0.5
    angles = numbers * math.pi * (3 - math.sqrt(5))
    half = np.sqrt(-2 * np.log(1 - numbers / len(numbers))) * np.array([np.cos(angles), np.sin(angles)])
    return np.hstack((half, -half))
