"""Array types, and the small numerical tools that several statistics share."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]

FLOOR = 0.001
"""The least that a credence counts as wherever its logarithm is taken."""
ROUNDING = 1e-9
"""Slack in comparisons, so that 1 − 0.8 is at 20%."""
Z_90 = 1.6448536269514722
"""Standard errors either side of a 90% interval."""
FEWEST_FOR_MARGIN = 10


class Mean(NamedTuple):
    mean: float
    margin: float | None
    """Half the width of its 90% interval, or None with too few values to say."""
    size: int

    @property
    def sign(self) -> int:
        """1 or −1 where the whole interval lies on that side of zero, else 0."""
        is_clear = self.margin is not None and abs(self.mean) > max(self.margin, ROUNDING)
        return int(math.copysign(1, self.mean)) if is_clear else 0


def mean_with_margin(values: Values) -> Mean:
    """The mean of one or more independent values, ± t × sd / √n. Student's t is from Fisher's expansion."""
    size = len(values)
    if size < FEWEST_FOR_MARGIN:
        return Mean(float(values.mean()), None, size)
    z, freedom = Z_90, size - 1
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return Mean(float(values.mean()), t * float(values.std(ddof=1)) / math.sqrt(size), size)


def wilson_interval(share: Values, trials: Values) -> tuple[Values, Values]:
    """Wilson's 90% interval: (f + z²/2n ± z √(f(1 − f)/n + z²/4n²)) / (1 + z²/n)."""
    pull = Z_90**2 / trials
    centre, reach = share + pull / 2, np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return np.clip((centre - reach) / (1 + pull), 0, share), np.clip((centre + reach) / (1 + pull), share, 1)


def totals(groups: Indexes, weights: Values | Mask | None = None, size: int = 0) -> Values:
    """The sum of the weights in each group, or else its count."""
    return np.bincount(groups, weights, size).astype(np.float64, copy=False)


def floored_log(credences: Values) -> Values:
    return np.log(np.maximum(credences, FLOOR))


def logit(credences: Values, nearest_end: float) -> Values:
    clipped = np.clip(credences, nearest_end, 1 - nearest_end)
    return np.log(clipped / (1 - clipped))


def expit(log_odds: Values) -> Values:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def log_mean_exp(logs: Values, axis: int) -> Values:
    top = logs.max(axis, keepdims=True)
    means: Values = np.log(np.exp(logs - top).mean(axis)) + top.squeeze(axis)
    return means


def run_starts(keys: Indexes) -> Mask:
    """Where each run of equal keys begins."""
    starts = np.ones(len(keys), bool)
    starts[1:] = keys[1:] != keys[:-1]
    return starts
