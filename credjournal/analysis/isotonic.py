"""Isotonic regression, for a thousand data sets at once."""

import numpy as np

from credjournal.analysis.arrays import Mask, Values


def isotonic(sums: Values, weights: Values) -> Values:
    """Along the last axis, the never-falling values nearest to sums / weights in weighted least squares.

    Adjacent violators may be pooled in any order, so each pass pools every falling run of every row.
    """
    shape, size = sums.shape, sums.size
    pooled_sums, pooled_weights = np.cumsum(sums, axis=-1).ravel(), np.cumsum(weights, axis=-1)
    pooled_weights = np.broadcast_to(pooled_weights, shape).ravel()
    ends, ends_row = np.arange(size), np.zeros(size, bool)
    ends_row[shape[-1] - 1 :: shape[-1]] = True
    while True:
        means = _within_pools(pooled_sums, ends_row) / _within_pools(pooled_weights, ends_row)
        stays = ends_row.copy()
        stays[:-1] |= means[:-1] < means[1:]
        kept = np.flatnonzero(stays)
        if len(kept) == len(ends):
            return np.repeat(means, np.diff(ends, prepend=-1)).reshape(shape)
        pooled_sums, pooled_weights, ends, ends_row = (
            pooled_sums[kept],
            pooled_weights[kept],
            ends[kept],
            ends_row[kept],
        )


def _within_pools(running: Values, ends_row: Mask) -> Values:
    """Each pool's own total, from the running totals at the pools' ends, which start again in each row."""
    own = running.copy()
    own[1:] -= running[:-1] * ~ends_row[:-1]
    return own
