"""How often things happened at each credence: the isotonic (CORP) curve, its band, and ten-point buckets."""

from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import FLOOR, ROUNDING, Indexes, Mask, Values, run_starts, totals, wilson_interval
from credjournal.analysis.forecasts import Forecasts
from credjournal.analysis.isotonic import isotonic

DRAWS = 1_000
_SEED = 0
_GRID = 100
_DEVIATIONS = 5
_PROPOSITIONS_AT_ONCE = 4_096
_NEAR = 0.05


class Stretch(NamedTuple):
    """A flat stretch of the curve, whose height is hits / size."""

    low: float
    high: float
    hits: int
    size: int


class Tally(NamedTuple):
    """Forecasts grouped by credence, in rising order."""

    credences: Values
    counts: Values
    hits: Values

    @staticmethod
    def of(forecasts: Forecasts) -> "Tally":
        credences, counts = np.unique(forecasts.credences, return_counts=True)
        lucky, hits = np.unique(forecasts.credences[forecasts.happened], return_counts=True)
        all_hits = np.zeros(len(credences))
        all_hits[np.searchsorted(credences, lucky)] = hits
        return Tally(credences, counts.astype(np.float64), all_hits)

    def without(self, one: Forecasts) -> "Tally":
        groups, size = np.searchsorted(self.credences, one.credences), len(self.credences)
        counts, hits = self.counts - totals(groups, None, size), self.hits - totals(groups, one.happened, size)
        return Tally(self.credences[counts > 0], counts[counts > 0], hits[counts > 0])

    def curve(self) -> Values:
        """For each credence, the share that happened, pooled with its neighbours until it never falls."""
        return isotonic(self.hits, self.counts)

    def stretch(self, curve: Values, group: int) -> Stretch:
        """The one that a group lies in."""
        start, end = np.searchsorted(curve, [curve[group] - ROUNDING, curve[group] + ROUNDING])
        low, high = self.credences[[start, end - 1]].tolist()
        return Stretch(low, high, int(self.hits[start:end].sum()), int(self.counts[start:end].sum()))

    def surprises(self, curve: Values) -> Values:
        """For each group, by how many standard deviations its stretch's hits exceed what the credences expected."""
        stretches = _stretch_numbers(curve)
        expected = self.counts * self.credences
        excess, variance = (totals(stretches, each) for each in (self.hits - expected, expected * (1 - self.credences)))
        surprises: Values = (excess / np.sqrt(variance + FLOOR))[stretches]
        return surprises

    def costs(self, curve: Values) -> Values:
        """For each group, how much Brier score its whole stretch lost against the curve: Σ (p − y)² − (curve − y)²."""
        stretches = _stretch_numbers(curve)
        lost = self.counts * (self.credences**2 - curve**2) - 2 * self.hits * (self.credences - curve)
        return totals(stretches, lost)[stretches]

    def is_near(self, credences: Values) -> Mask:
        """Where some forecast lies within five points."""
        starts, ends = self._around(credences)
        found: Mask = ends > starts
        return found

    def near(self, credence: float) -> tuple[int, int]:
        """How many happened, of how many, within five points of a credence."""
        start, end = self._around(credence)
        return int(self.hits[start:end].sum()), int(self.counts[start:end].sum())

    def brier(self, credences: Values | float) -> float:
        """The mean Brier score, had each group been given these credences."""
        errors = self.hits * np.square(1 - credences) + (self.counts - self.hits) * np.square(credences)
        return float(errors.sum() / self.counts.sum())

    def _around(self, credences: Values | float) -> Indexes:
        return np.searchsorted(self.credences, np.array([credences - _NEAR - ROUNDING, credences + _NEAR + ROUNDING]))


class Decomposition(NamedTuple):
    """brier = miscalibration − discrimination + uncertainty."""

    brier: float
    miscalibration: float
    """The score less the curve's score. Lower is better."""
    discrimination: float
    """The base rate's score less the curve's. Higher is better."""
    uncertainty: float
    """The base rate's score."""


class Band(NamedTuple):
    credences: Values
    low: Values
    high: Values

    def excess(self, credences: Values, heights: Values) -> Values:
        """How far outside the band each point lies; 0 inside."""
        low, high = (np.interp(credences, self.credences, edge) for edge in (self.low, self.high))
        gaps = np.maximum(low - heights, heights - high)
        return np.where(gaps > ROUNDING, gaps, 0.0)


class Buckets(NamedTuple):
    """Those that hold anything. Bucket n runs from 10n% up to, but without, 10(n + 1)%; the last includes 100%."""

    numbers: Indexes
    credences: Values
    counts: Values
    hits: Values
    low: Values
    high: Values


def decomposition(tally: Tally, curve: Values) -> Decomposition:
    brier, recalibrated = tally.brier(tally.credences), tally.brier(curve)
    uncertainty = tally.brier(tally.hits.sum() / tally.counts.sum())
    return Decomposition(brier, max(brier - recalibrated, 0.0), max(uncertainty - recalibrated, 0.0), uncertainty)


def consistency_band(tally: Tally) -> Band:
    """Where the curve lies 90% of the time when outcomes are redrawn from the credences themselves."""
    _, credences, counts = _on_grid(tally.credences, tally.counts)
    hits = np.random.default_rng(_SEED).permuted(binomial_quantiles(counts, credences), axis=1)
    return _middle(credences, isotonic(hits.T, counts))


def binomial_quantiles(trials: Values, chances: Values) -> Values:
    """A row of 1,000 evenly spaced quantiles for each binomial.

    Shuffled, they are a Latin hypercube sample: quicker to make than independent draws, and steadier.
    """
    chances = chances.clip(ROUNDING, 1 - ROUNDING)
    reach = np.ceil(_DEVIATIONS * (np.sqrt(trials * chances * (1 - chances)).max() + 1))
    hits = np.maximum(np.floor(trials * chances) - reach, 0)[:, None] + np.arange(2 * reach + 1)
    # P(h) / P(h − 1) = (n − h + 1) / h × the odds.
    ratios = (trials[:, None] - hits + 1) / np.maximum(hits, 1) * (chances / (1 - chances))[:, None]
    ratios[:, 0] = 1
    logs = np.cumsum(np.log(np.maximum(ratios, 1e-300)), axis=1)
    below = np.cumsum(np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -50)), axis=1)
    repeats = np.diff(np.rint(below / below[:, -1:] * DRAWS).astype(np.intp), prepend=0)
    return np.repeat(hits.ravel(), repeats.ravel()).reshape(-1, DRAWS)


def shared_outcome_band(forecasts: Forecasts) -> Band:
    """The consistency band where a proposition's credences share one outcome, and so count for less than their number.

    A whole proposition is redrawn at once: one uniform number u, with yes wherever u < p. Two of its credences then
    have the covariance min(p, q) − pq, and the totals are drawn from the normal distribution that this gives.
    """
    cells, credences, counts = _on_grid(forecasts.credences, np.ones(len(forecasts.indexes)))
    size, owners = len(counts), np.cumsum(run_starts(forecasts.indexes)) - 1
    pairs = np.zeros((size, size))
    cuts = np.searchsorted(owners, np.arange(_PROPOSITIONS_AT_ONCE, owners[-1] + 1, _PROPOSITIONS_AT_ONCE))
    for slots in np.split(owners % _PROPOSITIONS_AT_ONCE * size + cells, cuts):
        table = totals(slots, None, (int(slots.max()) // size + 1) * size).reshape(-1, size)
        pairs += table.T @ table
    covariance = pairs * (np.minimum.outer(credences, credences) - np.outer(credences, credences))
    root = np.linalg.cholesky(covariance + np.diag(np.diag(covariance) * ROUNDING + ROUNDING**2))
    noise = np.random.default_rng(_SEED).standard_normal((DRAWS, size)) @ root.T
    return _middle(credences, isotonic(counts * credences + noise, counts))


def bucket_of(credences: Values) -> Indexes:
    return np.minimum((credences * 10 + ROUNDING).astype(np.intp), 9)


def buckets(forecasts: Forecasts) -> Buckets:
    """Each interval is Wilson's, on the number of propositions in the bucket, however many points each gave."""
    groups = bucket_of(forecasts.credences)
    numbers = np.flatnonzero(np.bincount(groups))
    counts, hits, stated = (totals(groups, each)[numbers] for each in (None, forecasts.happened, forecasts.credences))
    present = np.zeros((10, forecasts.indexes.max(initial=0) + 1), bool)
    present[groups, forecasts.indexes] = True
    propositions = present.sum(axis=1, dtype=np.float64)[numbers]
    return Buckets(numbers, stated / counts, counts, hits, *wilson_interval(hits / counts, propositions))


def _stretch_numbers(curve: Values) -> Indexes:
    return np.append(0, np.cumsum(np.diff(curve) > ROUNDING))


def _on_grid(credences: Values, counts: Values) -> tuple[Indexes, Values, Values]:
    """Each credence's whole-percent cell among those in use, then the cells' mean credences and counts."""
    percents = np.rint(credences * _GRID).astype(np.intp)
    cells = (np.cumsum(np.bincount(percents) > 0) - 1)[percents]
    cell_counts = totals(cells, counts)
    return cells, np.minimum(totals(cells, counts * credences) / cell_counts, 1), cell_counts


def _middle(credences: Values, curves: Values) -> Band:
    ranked = np.sort(curves.T, axis=1)
    tail = DRAWS // 20
    return Band(credences, ranked[:, tail - 1].clip(0, 1), ranked[:, -tail].clip(0, 1))
