"""Where values fell in the person's first estimates, and four bookies who bet on that.

A bookie thinks that the log-odds z of each stated level should have been (z − shift) / widen, and is paid its chance of
the value's range over the person's. It bets only on stated quantiles, so the curve's shape can accuse nobody: against
anyone whose quantiles are right, each wealth is a martingale. All wealth here is a natural logarithm.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import FLOOR, Indexes, Mask, Values, expit, log_mean_exp
from credjournal.analysis.bookies import LOG_EVIDENT
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.findings import MUST_KEEP
from credjournal.model.propositions import Placing
from credjournal.model.scales import Family

STRENGTHS = {
    "too_low": ((0.75, 1), (1.75, 1), (3.5, 1)),
    "too_high": ((-0.75, 1), (-1.75, 1), (-3.5, 1)),
    "too_narrow": ((0, 1.5), (0, 2.5), (0, 5)),
    "too_wide": ((0, 0.7), (0, 0.5), (0, 0.3)),
}
"""Shifts and widenings."""
BOOKIES = tuple(STRENGTHS)

_TAGS_SHARE = 0.25
"""Of the one dollar that all bets start from."""
_BEST_BETS = 3
_UNDONE_BY_OVERRUNS = ("too_high", "too_wide")
_SHIFTS, _WIDENINGS = np.linspace(-6, 6, 17), np.geomspace(0.2, 8, 11)
_LATEST_FITTED = 300
_FURTHEST = 8


class Placings(NamedTuple):
    """Columns of `Placing`, with NaN for None."""

    indexes: Indexes
    families: np.ndarray[tuple[int], np.dtype[np.str_]]
    lower: Values
    upper: Values
    held: Values
    sides: Values
    is_log: Mask
    spreads: Values
    misses: Values
    levels: Values

    @staticmethod
    def of(indexes: Indexes, placings: Sequence[Placing]) -> "Placings":
        rows = [
            (*each.levels, each.held, each.side, each.is_log, each.spread, each.miss, each.level) for each in placings
        ]
        lower, upper, held, sides, is_log, *rest = np.array(rows, np.float64).reshape(-1, 8).T
        families = np.array([each.family for each in placings], np.str_)
        return Placings(indexes, families, lower, upper, held, sides, is_log > 0, *rest)

    @property
    def size(self) -> int:
        return len(self.indexes)

    def where(self, chosen: Mask) -> "Placings":
        return Placings._make(column[chosen] for column in self)

    @property
    def intervals(self) -> "Placings":
        """An interval that takes in every range can't miss, and is left out."""
        return self.where(~np.isnan(self.held))

    @property
    def valued(self) -> "Placings":
        return self.where(~np.isnan(self.misses))

    @property
    def tallies(self) -> list[int]:
        """How many fell below, inside and above their intervals."""
        return [int(np.count_nonzero(self.intervals.sides == side)) for side in (-1, 0, 1)]

    @property
    def typical_ratio(self) -> float | None:
        """The median of value over estimate, where that means something."""
        misses = self.misses[self.is_log]
        return math.exp(np.clip(np.median(misses), -700, 700)) if len(misses) else None

    @property
    def typical_days_late(self) -> float | None:
        misses = self.valued.misses[self.valued.families == "date"]
        return float(np.median(misses)) if len(misses) else None


class Verdict(NamedTuple):
    tag: str | None
    placings: Placings
    wealth: Values
    """Each bookie's."""
    needed: float
    """What their average must reach."""
    findings: list[str]
    """The one that explains most comes first."""

    @property
    def pooled(self) -> float:
        return float(log_mean_exp(self.wealth, axis=0))


class Fit(NamedTuple):
    """What first estimates should have been."""

    tag: str | None
    placings: Placings
    move: float
    """On a log axis the logarithm of a factor, and otherwise a number of spreads."""
    widen: float


@cached
def counted(dataset: Dataset) -> Placings:
    """In due order."""
    return _placings(dataset, dataset.due_order)


@cached
def verdicts(dataset: Dataset) -> list[Verdict]:
    """The whole's, then each tag's. The kth tag to be used has 1/(k(k + 1)) of the tags' share, so all add up to 1."""
    whole, overdue = counted(dataset), _placings(dataset, np.flatnonzero(dataset.overdue))
    found = [_verdict(None, whole, overdue, 1 - _TAGS_SHARE)]
    used = [
        (int(dataset.ids[own].min()), tag.name)
        for tag in (dataset.tags.values() if whole.size else ())
        if len(own := tag.indexes[dataset.is_ordered[tag.indexes]])
    ]
    for rank, (_, name) in enumerate(sorted(used), 1):
        tagged = dataset.tagged(name)
        if (part := whole.where(tagged[whole.indexes])).size:
            found.append(_verdict(name, part, overdue.where(tagged[overdue.indexes]), _TAGS_SHARE / rank / (rank + 1)))
    return found


def fit_for(
    dataset: Dataset, id: int, family: Family, is_log: bool, tags: Sequence[str], fewest_for_tag: int = 5
) -> Fit:
    """From the other estimates of its family, or of its largest tag among those.

    The posterior mean, from priors of 0 ± 0.5 on the logarithm of each factor, or ± 2 on a number of spreads.
    """
    like = counted(dataset).valued
    like = like.where((like.families == family) & (like.is_log == is_log) & (dataset.ids[like.indexes] != id))
    tagged = {tag: like.where(dataset.tagged(tag)[like.indexes]) for tag in tags if tag.casefold() in dataset.tags}
    tag = max(tagged, key=lambda name: tagged[name].size, default=None)
    tag, like = (tag, tagged[tag]) if tag and fewest_for_tag <= tagged[tag].size < like.size else (None, like)
    misses, spreads = like.misses[-_LATEST_FITTED:], like.spreads[-_LATEST_FITTED:]
    if not is_log:
        misses, spreads = np.clip(misses, -100 * spreads, 100 * spreads) / spreads, np.ones(len(misses))
    steps = np.linspace(-5, 5, 101)
    moves, widenings = steps[:, None] * (0.5 if is_log else 2), steps[None, 20:-10:2] * 0.5
    logs = -(steps[:, None] ** 2 + (widenings / 0.5) ** 2) / 2
    for miss, spread in zip(misses, spreads, strict=True):
        # Logistic, but one value far outside, which may be a typo, counts as only so far.
        z = np.minimum(np.abs(miss - moves) / (spread * np.exp(widenings)), _FURTHEST)
        logs = logs - z - 2 * np.log1p(np.exp(-z)) - widenings
    weights = np.exp(logs - logs.max())
    move, widen = (float((weights * each).sum() / weights.sum()) for each in (moves, widenings))
    return Fit(tag, like, move, math.exp(widen)) if like.size else Fit(None, like, 0.0, 1.0)


def winnings(placings: Placings, shift: float, widen: float) -> Values:
    """On each estimate. The person's chance counts as at least 0.1%, so that a certainty can't pay without limit."""
    levels = np.array([placings.lower, placings.upper])
    with np.errstate(divide="ignore"):
        lower, upper = expit((np.log(levels / (1 - levels)) - shift) / widen)
    theirs, yours = upper - lower, placings.upper - placings.lower
    won: Values = np.log(np.maximum(theirs, 1e-9) / np.maximum(yours, FLOOR))
    return won


def _placings(dataset: Dataset, indexes: Indexes) -> Placings:
    chosen = [index for index in indexes[dataset.is_ordered[indexes]].tolist() if index in dataset.placings]
    return Placings.of(np.array(chosen, np.intp), [dataset.placings[index] for index in chosen])


def _verdict(tag: str | None, placings: Placings, overdue: Placings, share: float) -> Verdict:
    bets = np.array([[winnings(placings, *each) for each in STRENGTHS[bookie]] for bookie in BOOKIES])
    verdict = Verdict(tag, placings, log_mean_exp(bets.sum(axis=2), axis=1), LOG_EVIDENT - math.log(share), [])
    if verdict.pooled < verdict.needed:
        return verdict

    def lasts(bookie: str) -> bool:
        """It keeps enough without its three best bets, and if all that is overdue turns out to have overrun."""
        won = bets[BOOKIES.index(bookie)]
        kept = won.sum(axis=1) - np.sort(won, axis=1)[:, -_BEST_BETS:].clip(0).sum(axis=1)
        if bookie in _UNDONE_BY_OVERRUNS:
            kept += [winnings(overdue, *each).sum() for each in STRENGTHS[bookie]]
        return bool(log_mean_exp(kept, axis=0) >= math.log(MUST_KEEP))

    rich = [BOOKIES[row] for row in np.argsort(-verdict.wealth) if verdict.wealth[row] >= LOG_EVIDENT]
    if not (rich and lasts(rich[0])):
        return verdict
    return verdict._replace(findings=[rich[0], *_remaining(placings, rich[0])])


def _remaining(placings: Placings, first: str) -> list[str]:
    """The other kind of fault, if betting on both beats the best that the first could have done with hindsight."""
    is_shift = first in BOOKIES[:2]
    both = np.array([[winnings(placings, shift, widen).sum() for widen in _WIDENINGS] for shift in _SHIFTS])
    alone = (
        [(shift, 1) for shift in np.linspace(-12, 12, 97)] if is_shift else [(0, w) for w in np.geomspace(0.1, 50, 60)]
    )
    best = max(winnings(placings, *each).sum() for each in alone)
    others = {"too_low": both[_SHIFTS > 0], "too_high": both[_SHIFTS < 0]}
    if is_shift:
        others = {"too_narrow": both[:, _WIDENINGS > 1], "too_wide": both[:, _WIDENINGS < 1]}
    return [name for name, won in others.items() if log_mean_exp(won.ravel(), axis=0) - best >= LOG_EVIDENT]
