"""Seven bookies who bet against the person at the person's own prices, each on one kind of mistake.

Against sound credences each wealth is a martingale that starts at 1, so by Ville's inequality their mean ever reaches
20 with chance at most 1 in 20. All wealth here is a natural logarithm, and lower is better for the person.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Values, floored_log, log_mean_exp
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.paths import Paths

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
LEANINGS = ("leans_yes", "leans_no")
EVIDENT = 20
"""The wealth that counts as evidence."""
LOG_EVIDENT = math.log(EVIDENT)
RECENT = 100

_LOG_MOST = math.log(1e300)
_PAYERS = 10
_STEPS_AT_ONCE = 16_384


class Standings(NamedTuple):
    """The bookies over the counted propositions."""

    indexes: Indexes
    """An index for each bet, in due order. A tree of links is one bet, at its last counted member."""
    bets: Values
    """Bookies × strengths × bets: what each won."""
    history: Values
    """Each bookie's wealth at the start and after each bet."""

    @property
    def recent(self) -> Values:
        """Each bookie's wealth had it started 100 bets ago."""
        return of_bookies(self.bets[..., -RECENT:].sum(axis=-1))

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
    for bookie, tilt in tilts(dataset, paths):
        yield bet(bookie, tilt, paths, after)


@cached
def winnings(dataset: Dataset) -> Values:
    """Bookies × strengths × propositions, each on its own steps and its resolution."""
    table = np.zeros((len(BOOKIES), 3, dataset.size))
    for paths in dataset.paths:
        for row, steps in zip(table, step_winnings(dataset, paths), strict=True):
            row[:, paths.members] = paths.sums(steps)
    return table


@cached
def standings(dataset: Dataset) -> Standings:
    indexes, bets = _bets(dataset, dataset.due_order, winnings(dataset))
    history = np.zeros((len(BOOKIES), len(indexes) + 1))
    history[:, 1:] = of_bookies(np.cumsum(bets, axis=-1))
    return Standings(indexes, bets, history)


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


def tilts(dataset: Dataset, paths: Paths) -> Iterator[tuple[str, Values]]:
    """Each bookie's t at each step. Only differences matter, so each is relative to the last outcome, left out."""
    logs = floored_log(paths.credences)
    z = logs[:-1] - logs[-1]
    last_move = z - paths.previous(z)
    since_first = z - np.repeat(z[:, paths.first], paths.lengths, axis=1)
    if len(paths.before_correction):
        # A correction answers no news, so it is no move to overdo or to reverse.
        corrected = np.cumsum(last_move * paths.is_correction, axis=1)
        since_first -= corrected - np.repeat(corrected[:, paths.first], paths.lengths, axis=1)
        last_move[:, paths.is_correction] = 0
    yes = np.broadcast_to(dataset.is_yes_no[paths.indexes].astype(np.float64), z.shape)
    return zip(BOOKIES, (-z, z, -since_first, since_first, -last_move, -yes, yes), strict=True)


def bet(bookie: str, tilt: Values, paths: Paths, after: Values) -> Values:
    """Strengths × steps. Nobody bets across a correction."""
    strengths, before = np.array(STRENGTHS[bookie])[:, None, None], paths.credences
    won = np.empty((len(strengths), before.shape[1]))
    # A slice at a time stays in the processor's cache.
    for start in range(0, before.shape[1], _STEPS_AT_ONCE):
        part = slice(start, start + _STEPS_AT_ONCE)
        stakes = np.exp(strengths * tilt[:, part])
        value, price = ((stakes * each[:-1, part]).sum(axis=1) + each[-1, part] for each in (after, before))
        np.log(value / price, out=won[:, part])
    won[:, paths.before_correction] = 0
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
