"""A belief about a quantity or a date: a curve through quantiles.

The log-odds z of “at most x” run straight from knot to knot, and on beyond the ends. So two knots give a logistic
distribution, whose tails are heavier than a normal's, and a log-logistic one on a log axis.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

from credjournal.model.credences import Credence, normalised, tidy
from credjournal.model.errors import JournalError

Quantiles = tuple[tuple[float, float], ...]
"""Pairs of a level and its value, both rising."""

LARGEST = 1e300
SURE = 40.0
"""The log-odds that stand for certainty, since a knot can't be infinite."""

_LOG_LARGEST = math.log(LARGEST)
_LEAST_MASS = 1e-300
_LEAST_SHARE = 1e-12
_LEAST_LOG_RATIO = 1e-6
_SMOOTH_KNOTS = 64


class Curve(Struct, frozen=True, gc=False):
    is_log: bool
    positions: tuple[float, ...]
    """The knots' values, or their logarithms."""
    log_odds: tuple[float, ...]

    @staticmethod
    def through(values: Sequence[float], log_odds: Sequence[float], may_be_log: bool) -> "Curve":
        """Smoothed, so that the density has no step at a stated quantile."""
        is_log = may_be_log and values[0] > 0 and math.log(values[-1]) - math.log(values[0]) > _LEAST_LOG_RATIO
        return Curve(is_log, *_smoothed([position_of(value, is_log) for value in values], log_odds))

    @staticmethod
    def of_masses(is_log: bool, edges: Sequence[float], masses: Sequence[float]) -> "Curve":
        """There is a mass between each two edges, and one beyond either end."""
        log_odds = cumulative_log_odds(masses)
        first, last = max(bisect_right(log_odds, -SURE) - 1, 0), bisect_left(log_odds, SURE)
        positions, log_odds = edges[first : last + 1], log_odds[first : last + 1]
        if len(positions) < 2 or log_odds[0] == log_odds[-1]:
            raise JournalError("That lies too far from your estimate to be weighed. State a new interval instead.")
        return Curve(is_log, tuple(positions), tuple(log_odds))

    def log_odds_at(self, value: float) -> float:
        return _along(position_of(value, self.is_log), self.positions, self.log_odds)

    def under(self, value: float) -> float:
        return logistic(self.log_odds_at(value))

    def over(self, value: float) -> float:
        return logistic(-self.log_odds_at(value))

    def value_at(self, log_odds: float) -> float:
        return value_of(_along(log_odds, self.log_odds, self.positions), self.is_log)

    def quantile(self, level: float) -> float:
        """Without the dust of going through logarithms, so that a stated one reads back exactly."""
        value = self.value_at(logit(level))
        return float(f"{value:.13g}") if self.is_log else round(value, 13 - math.floor(math.log10(self.spread)))

    @property
    def median(self) -> float:
        return self.quantile(0.5)

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 80%."""
        return self.quantile(0.1), self.quantile(0.9)

    @property
    def spread(self) -> float:
        """On its axis: the scale of a logistic distribution with the same middle 80%."""
        low, high = (_along(logit(level), self.log_odds, self.positions) for level in (0.1, 0.9))
        return max((high - low) / (2 * logit(0.9)), _LEAST_MASS)

    def masses(self, edges: Iterable[float]) -> list[float]:
        """Below, between and above these values. None is quite 0, and each is exact however far out it lies."""
        log_odds = [-math.inf, *map(self.log_odds_at, edges), math.inf]
        return [
            max(logistic(high) * logistic(-low) * -math.expm1(min(low - high, 0)), _LEAST_MASS)
            for low, high in pairwise(log_odds)
        ]

    def shares(self, cuts: Sequence[float]) -> Credence:
        """The credence in each range. A curve's tails rule nothing out."""
        return tuple(map(tidy, normalised(max(mass, _LEAST_SHARE) for mass in self.masses(cuts))))

    def reshaped(self, times: float, plus: float, widen: float) -> "Curve":
        """With its median multiplied and added to, and every distance from the median widened."""
        median = self.median * times + plus
        if abs(median) > LARGEST or (self.is_log and median <= 0):
            raise JournalError("That moves the estimate past what it can be. State a new interval instead.", "move")
        old, new = position_of(self.median, self.is_log), position_of(median, self.is_log)
        positions = tuple([new + (position - old) * widen for position in self.positions])
        if not 0 < positions[-1] - positions[0] < math.inf:
            raise JournalError("That leaves the estimate no width that can be worked with.", "move")
        return Curve(self.is_log, positions, self.log_odds)


def position_of(value: float, is_log: bool) -> float:
    if is_log:
        return math.log(value) if value > 0 else -2 * _LOG_LARGEST
    return min(max(value, -1e3 * LARGEST), 1e3 * LARGEST)


def value_of(position: float, is_log: bool) -> float:
    if is_log:
        return math.exp(min(max(position, -_LOG_LARGEST - 7), _LOG_LARGEST + 7))
    return position_of(position, is_log)


def logit(level: float) -> float:
    return math.log(level / (1 - level))


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds)) if log_odds > -700 else 0.0


def shares_between(quantiles: Quantiles) -> Credence:
    return tuple(tidy(round(high - low, 15)) for low, high in pairwise([0, *(level for level, _ in quantiles), 1]))


def cumulative_log_odds(masses: Sequence[float]) -> list[float]:
    """At each edge between masses. Summed from both ends, so that the upper tail is as exact as the lower."""
    below, above = accumulate(masses[:-1]), reversed(list(accumulate(reversed(masses[1:]))))
    return [
        min(max(math.log(under or _LEAST_MASS) - math.log(over or _LEAST_MASS), -SURE), SURE)
        for under, over in zip(below, above, strict=True)
    ]


def _along(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    """The straight line through the two nearest knots."""
    at = min(max(bisect_left(xs, x), 1), len(xs) - 1)
    run, rise = xs[at] - xs[at - 1], ys[at] - ys[at - 1]
    if x == xs[at] or not run or not rise:
        return ys[at] if x >= xs[at] else ys[at - 1]
    return min(max(ys[at - 1] + (x - xs[at - 1]) / run * rise, -1e305), 1e305)


def _smoothed(xs: Sequence[float], ys: Sequence[float]) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Points on a rising cubic, whose slope at a knot is the harmonic mean of the slopes on either side."""
    runs = [(x1 - x0) / (y1 - y0) if y1 > y0 else 0 for (x0, y0), (x1, y1) in pairwise(zip(xs, ys, strict=True))]
    if len(xs) == 2 or not all(0 < run < math.inf for run in runs):
        return tuple(xs), tuple(ys)
    at_knots = [runs[0], *((before + after) / 2 for before, after in pairwise(runs)), runs[-1]]
    parts = max(_SMOOTH_KNOTS // len(runs), 1)
    points = []
    for at, run in enumerate(runs):
        start, end = run / at_knots[at], run / at_knots[at + 1]
        for t in (part / parts for part in range(parts)):
            risen = t * t * (3 - 2 * t) + t * (1 - t) * (start * (1 - t) - end * t)
            points.append((xs[at] + (xs[at + 1] - xs[at]) * t, ys[at] + (ys[at + 1] - ys[at]) * risen))
    return (*(x for x, _ in points), xs[-1]), (*(y for _, y in points), ys[-1])
