"""Isotonic regression, for a thousand data sets at once."""

import numpy as np

from credjournal.analysis.arrays import Values

_ROWS_AT_ONCE = 125


def isotonic(sums: Values, weights: Values) -> Values:
    """For each row of sums, the never-falling values nearest to sums / weights in weighted least squares."""
    rows = np.atleast_2d(sums)
    fits = np.empty(rows.shape)
    # Each row is lifted clear above the one before, so that they can be fitted end to end as one.
    lifts = np.arange(min(len(rows), _ROWS_AT_ONCE))[:, None] * np.ceil(np.ptp(rows / weights) + 1)
    lifted_sums, running_weights = lifts * weights, _running(np.tile(weights, len(lifts)))
    # A slice at a time stays in the processor's cache.
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = rows[start : start + _ROWS_AT_ONCE]
        fit = _pool(_running((part + lifted_sums[: len(part)]).ravel()), running_weights[: part.size + 1])
        np.subtract(fit.reshape(part.shape), lifts[: len(part)], out=fits[start : start + len(part)])
    return fits.reshape(sums.shape)


def _running(values: Values) -> Values:
    running = np.zeros(len(values) + 1)
    np.cumsum(values, out=running[1:])
    return running


def _pool(sums: Values, weights: Values) -> Values:
    """From running totals. Adjacent violators may be pooled in any order, so each pass pools every falling run."""
    edges = np.arange(len(sums))
    while True:
        means = (sums[1:] - sums[:-1]) / (weights[1:] - weights[:-1])
        stays = np.ones(len(edges), bool)
        np.less(means[:-1], means[1:], out=stays[1:-1])
        (kept,) = stays.nonzero()
        if len(kept) == len(edges):
            return np.repeat(means, edges[1:] - edges[:-1])
        sums, weights, edges = sums[kept], weights[kept], edges[kept]
