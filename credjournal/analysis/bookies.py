"""Seven bookies who bet against the person at the person's own prices, each on one kind of mistake.

Against sound credences each wealth is a martingale that starts at 1, so by Ville's inequality their mean ever reaches
20 with chance at most 1 in 20. All wealth here is a natural logarithm, and lower is better for the person.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Mask, Values, floored_log, log_mean_exp
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset, cached
from credjournal.analysis.paths import Paths, certainty

STRENGTHS = {
    "overconfident": (0.15, 0.3, 0.5),
    "underconfident": (0.2, 0.5, 1.0),
    "overreacts": (0.15, 0.3, 0.6),
    "underreacts": (0.2, 0.5, 1.0),
    "jittery": (0.15, 0.4, 0.8),
    "leans_yes": (0.2, 0.5, 1.0),
    "leans_no": (0.2, 0.5, 1.0),
}
BOOKIES = tuple(STRENGTHS)
EVIDENT = 20
"""The wealth that counts as evidence."""
LOG_EVIDENT = math.log(EVIDENT)
RECENT = 100

_LOG_MOST = math.log(1e300)
_TILT_ON_YES = {"leans_yes": -1.0, "leans_no": 1.0}
_PAYERS = 10
_STEPS_AT_ONCE = 16_384


class Verdict(NamedTuple):
    """The bookies over the counted propositions."""

    indexes: Indexes
    """A place for each bet, in due order. A tree of links is one bet, at its last counted member."""
    history: Values
    """Each bookie's wealth at the start and after each bet."""
    recent: Values
    """Each bookie's wealth had it started 100 bets ago."""
    findings: list[str]
    """Richest first."""
    withheld: list[str]
    """Leanings that would be findings, but that the overdue propositions could overturn."""

    @property
    def wealth(self) -> Values:
        return self.history[:, -1]

    @property
    def pooled(self) -> float:
        return float(pooled(self.wealth))


def dollars(wealth: float) -> float:
    return min(math.exp(min(wealth, _LOG_MOST + 1)), 1e300)


def of_bookies(by_strength: Values) -> Values:
    """A bookie splits its dollar between its three strengths."""
    return log_mean_exp(by_strength, axis=1)


def pooled(by_bookie: Values) -> Values:
    return log_mean_exp(by_bookie, axis=0)


def step_winnings(dataset: Dataset, paths: Paths) -> Iterator[Values]:
    """For each bookie, strengths × steps: ln (Σ exp(s tᵢ) p′ᵢ / Σ exp(s tᵢ) pᵢ) over the move from p to p′."""
    after = dataset.next_credences(paths)
    for bookie, tilt in zip(BOOKIES, _tilts(paths, dataset.is_yes_no[paths.indexes]), strict=True):
        yield _winnings(bookie, tilt, paths.credences, after)


@cached
def winnings(dataset: Dataset) -> Values:
    """Bookies × strengths × propositions, each on its own steps and its resolution."""
    table = np.zeros((len(BOOKIES), 3, dataset.size))
    for paths in dataset.paths:
        for row, steps in zip(table, step_winnings(dataset, paths), strict=True):
            row[:, paths.members] = paths.sums(steps)
    return table


@cached
def verdict(dataset: Dataset) -> Verdict:
    indexes, bets = _bets(dataset, dataset.due_order, winnings(dataset))
    history = np.zeros((len(BOOKIES), len(indexes) + 1))
    history[:, 1:] = of_bookies(np.cumsum(bets, axis=-1))
    wealth = history[:, -1]
    has_evidence = len(dataset.due_order) >= FEWEST_COUNTED and pooled(wealth) >= LOG_EVIDENT
    rich = [BOOKIES[index] for index in np.argsort(-wealth) if has_evidence and wealth[index] >= LOG_EVIDENT]
    withheld = [name for name in rich if name in _TILT_ON_YES and _if_overdue_go_against(dataset, name) < LOG_EVIDENT]
    recent = of_bookies(bets[..., -RECENT:].sum(axis=-1))
    return Verdict(indexes, history, recent, [name for name in rich if name not in withheld], withheld)


def open_wealth(dataset: Dataset) -> tuple[Indexes, Values]:
    """The open propositions that have moved, and the pooled wealth of each one's own bookies."""
    indexes = np.flatnonzero(dataset.open & (dataset.gather(lambda paths: paths.lengths.astype(np.float64)) > 1))
    return indexes, pooled(of_bookies(winnings(dataset).take(indexes, axis=-1)))


def paid_most(dataset: Dataset, bookie: str) -> Indexes:
    """The ten counted propositions on which a bookie won most, best first."""
    indexes = dataset.due_order
    won = log_mean_exp(winnings(dataset)[BOOKIES.index(bookie)], axis=0)[indexes]
    best = np.argpartition(-won, _PAYERS)[:_PAYERS] if len(won) > _PAYERS else np.arange(len(won))
    best = best[np.argsort(-won[best], kind="stable")]
    return indexes[best[won[best] > 0]]


def _tilts(paths: Paths, is_yes_no: Mask) -> Iterator[Values]:
    """In the order of BOOKIES. Only differences matter, so each is relative to the last outcome, left out."""
    logs = floored_log(paths.credences)
    z = logs[:-1] - logs[-1]
    since_first = z - np.repeat(z[:, paths.first], paths.lengths, axis=1)
    yield from (-z, z, -since_first, since_first, paths.previous(z) - z)
    for tilt in _TILT_ON_YES.values():
        yield np.broadcast_to(tilt * is_yes_no, z.shape)


def _winnings(bookie: str, tilt: Values, before: Values, after: Values) -> Values:
    strengths = np.array(STRENGTHS[bookie])[:, None, None]
    won = np.empty((len(strengths), before.shape[1]))
    # A slice at a time stays in the processor's cache.
    for start in range(0, before.shape[1], _STEPS_AT_ONCE):
        part = slice(start, start + _STEPS_AT_ONCE)
        stakes = np.exp(strengths * tilt[:, part])
        value, price = ((stakes * each[:-1, part]).sum(axis=1) + each[-1, part] for each in (after, before))
        np.log(value / price, out=won[:, part])
    return won


def _bets(dataset: Dataset, indexes: Indexes, won: Values) -> tuple[Indexes, Values]:
    """A tree of links gives one factor: the mean of its members', where a member that is not among these gives 1."""
    bets = won.take(indexes, axis=-1)
    linked = np.flatnonzero(dataset.tree[indexes])
    if not len(linked):
        return indexes, bets
    linked = linked[np.argsort(dataset.tree[indexes[linked]], kind="stable")]
    _, starts, present = np.unique(dataset.tree[indexes[linked]], return_index=True, return_counts=True)
    last = linked[starts + present - 1]
    sizes = dataset.tree_size[indexes[last]]
    with np.errstate(divide="ignore"):
        absent = np.log(sizes - present)
    total = np.logaddexp(np.logaddexp.reduceat(bets[..., linked], starts, axis=-1), absent)
    bets[..., last] = total - np.log(sizes)
    kept = dataset.tree[indexes] == 0
    kept[last] = True
    return indexes[kept], bets[..., kept]


def _if_overdue_go_against(dataset: Dataset, bookie: str) -> float:
    overdue = np.flatnonzero(dataset.overdue & dataset.is_yes_no)
    yes = dataset.gather(lambda paths: paths.credences[0, paths.last])[overdue]
    tilt = _TILT_ON_YES[bookie]
    worst = certainty(np.full(len(overdue), int(tilt > 0)), 2)
    won = winnings(dataset)[BOOKIES.index(bookie)].copy()
    won[:, overdue] += _winnings(bookie, np.full((1, len(overdue)), tilt), np.array([yes, 1 - yes]), worst)
    _, bets = _bets(dataset, np.concatenate((dataset.due_order, overdue)), won)
    return float(log_mean_exp(bets.sum(axis=-1), axis=0))
