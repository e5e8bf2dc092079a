"""Whether beliefs settle, and whether they settle on the truth."""

from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import FEWEST_FOR_MARGIN, ROUNDING, Indexes, Mask, Values, totals
from credjournal.analysis.bookies import EVIDENT, LOG_EVIDENT, open_wealth
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.paths import Paths
from credjournal.analysis.scores import brier
from credjournal.model.moments import DAY_SECONDS

SWING_BANDS = ((0.35, 0.65), (0.2, 0.8), (0.05, 0.95))
SETTLED_WITHIN = 0.05
LEAD_DAYS = (730, 365, 180, 90, 30, 14, 7, 3, 1, 0)

_SETTLED_SHARE = 0.1
_NOT_SETTLING = 60
"""1 in 20, shared by three bands."""
_LATEST_MOVE = 20


class ScoresByLead(NamedTuple):
    """The same counted propositions, scored at each of several times before their clocks stopped."""

    indexes: Indexes
    days: list[int]
    """Longest lead first."""
    briers: Values
    """Leads × propositions."""


class Restless(NamedTuple):
    """The open beliefs that their own bookies or their swings flag, richest bookies first."""

    indexes: Indexes
    wealth: Values
    tested: int
    """How many open beliefs have moved at all."""

    @property
    def by_chance(self) -> float:
        """The most that sound beliefs would give on average: 1 in 20 for each of the two tests."""
        return 2 * self.tested / EVIDENT


class MoveSizes(NamedTuple):
    """Mean sizes of first moves, second moves and so on, up to the twentieth."""

    counts: Values
    means: Values


def move_sizes(paths: Paths) -> Values:
    """½ Σ |Δpᵢ| into each step, which for yes/no is |Δp|. A first step's is 0."""
    sizes: Values = np.abs(paths.credences - paths.previous(paths.credences)).sum(axis=0) / 2
    return sizes


def later_range(credences: Values) -> tuple[Values, Values]:
    """The lowest and highest of each credence and all that came after it."""
    return np.minimum.accumulate(credences[::-1])[::-1], np.maximum.accumulate(credences[::-1])[::-1]


def steady_from(credences: Values) -> int:
    """The first step from which the credence has stayed within a range of five points.

    The end of a climb always lies in such a range. So it is the last step if three or more moves, from the one into
    the range on, all went one way without shrinking to half their mean.
    """
    low, high = later_range(credences)
    start = int(np.argmax(high - low <= SETTLED_WITHIN + ROUNDING))
    moves = np.diff(credences[max(start - 1, 0) :])
    is_run = len(moves) >= 3 and ((moves > 0).all() or (moves < 0).all())
    return len(credences) - 1 if start and is_run and moves[-1] / moves.mean() >= 0.5 else start


def has_settled(steady_seconds: float, life_seconds: float) -> bool:
    """Whether it was seen to be steady for a day, and for a tenth of its life. With unknown times it was not."""
    return bool(steady_seconds >= DAY_SECONDS and steady_seconds >= _SETTLED_SHARE * life_seconds)


def swings(paths: Paths) -> Values:
    """Bands × outcomes × members: passages from at or below a band to at or above it, or back."""
    counts = np.zeros((len(SWING_BANDS), paths.outcome_count, len(paths.members)))
    owners = np.repeat(np.arange(len(paths.members)), paths.lengths)
    for band, (low, high) in zip(counts, SWING_BANDS, strict=True):
        for row, credences in zip(band, paths.credences, strict=True):
            above = credences >= high - ROUNDING
            outside = np.flatnonzero(above | (credences <= low + ROUNDING))
            side, owner = above[outside], owners[outside]
            row += totals(owner[1:], (side[1:] != side[:-1]) & (owner[1:] == owner[:-1]), len(row))
    return counts


def swings_too_often(counts: Values) -> Mask:
    """Where (b/a)^swings reaches 60, times k with more than two outcomes. Shaped like the result of `swings`."""
    outcome_count = counts.shape[1]
    limit = _NOT_SETTLING * (outcome_count if outcome_count > 2 else 1)
    needed = np.log(limit) / np.log([high / low for low, high in SWING_BANDS])
    too_often: Mask = counts >= needed[:, None, None] - ROUNDING
    return too_often


@cached
def not_settling(dataset: Dataset) -> Mask:
    flagged = np.zeros(dataset.size, bool)
    for paths in dataset.paths:
        flagged[paths.members] = swings_too_often(swings(paths)).any(axis=(0, 1))
    return flagged


@cached
def restless(dataset: Dataset) -> Restless:
    indexes, wealth = open_wealth(dataset)
    order = np.argsort(-wealth, kind="stable")
    flagged = order[((wealth >= LOG_EVIDENT) | not_settling(dataset)[indexes])[order]]
    return Restless(indexes[flagged], wealth[flagged], len(indexes))


def scores_by_lead(dataset: Dataset) -> ScoresByLead:
    """From the longest lead reached by most of those open for a day. Younger propositions are left out altogether."""
    table = np.full((len(LEAD_DAYS), dataset.size), np.nan)
    for then, days in zip(table, LEAD_DAYS, strict=True):
        moments = np.where(dataset.counted, dataset.ended_at - days * DAY_SECONDS, np.nan)
        for paths in dataset.paths:
            steps = paths.standing(moments[paths.members])
            steps = steps[steps >= 0]
            then[paths.indexes[steps]] = brier(paths.at(steps), dataset.outcome[paths.indexes[steps]])
    reached = np.count_nonzero(~np.isnan(table), axis=1)
    enough = max(reached[-2] // 2 + 1, min(reached[-2], FEWEST_FOR_MARGIN))
    start = int(np.argmax(reached >= enough)) if reached[-2] else len(LEAD_DAYS) - 2
    indexes = np.flatnonzero(~np.isnan(table[start]))
    return ScoresByLead(indexes, list(LEAD_DAYS[start:]), table[start:, indexes])


def moves_in_turn(dataset: Dataset) -> MoveSizes:
    table = np.zeros((2, _LATEST_MOVE + 2))
    for paths in dataset.paths:
        turns = np.minimum(np.arange(len(paths.times)) - np.repeat(paths.first, paths.lengths), _LATEST_MOVE + 1)
        table += [totals(turns, weights, _LATEST_MOVE + 2) for weights in (None, move_sizes(paths))]
    counts, sizes = table[:, 1:-1]
    return MoveSizes(counts[counts > 0], sizes[counts > 0] / counts[counts > 0])
