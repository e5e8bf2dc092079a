"""Ways of pooling with peers, tried on the person's own record, and the overlap and weights that it suggests."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import FLOOR, Indexes, Mask, Values, floored_log, run_starts, totals
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset, cached
from credjournal.analysis.paths import certainty
from credjournal.analysis.peer_reports import poolable_logs
from credjournal.analysis.peers import latest_by_peer, peer_table
from credjournal.analysis.walk_forward import Refits
from credjournal.model.kinds import DEFAULT_OVERLAP

_OVERLAP_PRECISION = 1 / 0.15**2
_LOG_WEIGHT_PRECISION = 1 / 0.5**2
_MOST_REFITS = 16
_MOST_ITERATIONS = 60
_CONVERGED = 1e-3
"""The gain in log posterior below which a fit stops."""


class Pooling(NamedTuple):
    overlap: float
    weights: Values
    """For each peer, in the order of `peer_table(dataset).numbers`."""

    @staticmethod
    def equal(peers: int, overlap: float = DEFAULT_OVERLAP) -> "Pooling":
        return Pooling(overlap, np.ones(peers))


@dataclass(frozen=True, eq=False)
class Cases:
    """Propositions as they stood at their last report: the own view and each peer's latest.

    Outcomes are laid end to end, a cell for each, so that cases of any size share the arrays.
    """

    indexes: Indexes
    """For each cell, like `own` and `happened`."""
    own: Values
    happened: Mask
    cells: Indexes
    """For each number that a peer gave, like `peers` and `said`."""
    peers: Indexes
    said: Values

    @cached_property
    def owners(self) -> Indexes:
        return np.cumsum(run_starts(self.indexes)) - 1

    @cached_property
    def starts(self) -> Indexes:
        return np.flatnonzero(run_starts(self.indexes))

    @cached_property
    def said_logs(self) -> Values:
        return poolable_logs(self.said)

    @cached_property
    def own_logs(self) -> Values:
        return np.log(np.where(self.own > 0, self.own, FLOOR))

    def where(self, wanted: Mask) -> "Cases":
        kept = wanted[self.owners]
        heard = kept[self.cells]
        cells = (np.cumsum(kept) - 1)[self.cells[heard]]
        return Cases(
            self.indexes[kept], self.own[kept], self.happened[kept], cells, self.peers[heard], self.said[heard]
        )

    def pool(self, pooling: Pooling) -> tuple[Values, Values, Values]:
        """For each cell: the pooled credence, (log b + Σ w log q) / (1 + r Σ w) before normalising, and Σ w."""
        weights, size = pooling.weights[self.peers], len(self.own)
        heard = totals(self.cells, weights, size)
        logs = (self.own_logs + totals(self.cells, weights * self.said_logs, size)) / (1 + pooling.overlap * heard)
        possible = np.where(self.own > 0, logs, -np.inf)
        shares = np.exp(possible - np.maximum.reduceat(possible, self.starts)[self.owners])
        return shares / totals(self.owners, shares)[self.owners], logs, heard

    def losses(self, credences: Values) -> Values:
        return 0.0 - floored_log(credences[self.happened])


class League(NamedTuple):
    indexes: Indexes
    losses: dict[str, Values]
    """Each rule's log score on each case. Lower is better."""
    learned_on: int
    """How many cases came late enough for anything to have been learned. The rest use the default."""


@cached
def learned_pooling(dataset: Dataset) -> Pooling | None:
    """The most probable values, under the priors overlap 0.75 ± 0.15 and log weight 0 ± 0.5."""
    cases, _ = cases_of(dataset)
    if len(cases.starts) < FEWEST_COUNTED:
        return None
    return _fit(cases, Pooling.equal(len(peer_table(dataset).numbers)))


def learned_weight(dataset: Dataset, peer: str) -> float | None:
    learned = learned_pooling(dataset)
    return learned and float(learned.weights[peer_table(dataset).numbers[peer.casefold()]])


@cached
def league(dataset: Dataset) -> League | None:
    cases, made_at = cases_of(dataset)
    if not len(made_at):
        return None
    peers = len(peer_table(dataset).numbers)
    losses = {"ignore": cases.losses(cases.own)}
    for rule, overlap in (("upco", 0.0), ("default", DEFAULT_OVERLAP), ("geometric", 1.0)):
        losses[rule] = cases.losses(cases.pool(Pooling.equal(peers, overlap))[0])
    losses["linear"] = cases.losses((cases.own + totals(cases.cells, cases.said)) / (1 + totals(cases.cells)))

    indexes = cases.indexes[cases.starts]
    refits = Refits.of(made_at, dataset.counted_at[indexes], FEWEST_COUNTED, _MOST_REFITS)
    losses["learned"], pooling = losses["default"].copy(), Pooling.equal(peers)
    for refit in np.unique(refits.uses[refits.uses >= 0]):
        pooling = _fit(cases.where(refits.joins <= refit), pooling)
        tried = cases.where(refits.uses == refit)
        losses["learned"][refits.uses == refit] = tried.losses(tried.pool(pooling)[0])
    return League(indexes, losses, int(np.count_nonzero(refits.uses >= 0)))


@cached
def cases_of(dataset: Dataset) -> tuple[Cases, Values]:
    """The cases, and the moment of each."""
    indexes, values = np.zeros(0, np.intp), np.zeros(0)
    parts = [(indexes, values, np.zeros(0, bool), indexes, indexes, values, values)]
    for heard in peer_table(dataset).groups:
        size, cells_so_far = len(heard.said), sum(len(part[0]) for part in parts)
        last = np.flatnonzero(np.append(run_starts(heard.indexes)[1:], True))
        indexes, latest = heard.indexes[last], latest_by_peer(heard, np.arange(len(heard.indexes)))
        cells = cells_so_far + np.add.outer(np.searchsorted(indexes, heard.indexes[latest]) * size, np.arange(size))
        parts.append(
            (
                np.repeat(indexes, size),
                heard.own[:, last].T.ravel(),
                certainty(dataset.outcome[indexes], size).T.ravel() > 0,
                cells.ravel(),
                np.repeat(heard.peers[latest], size),
                heard.said[:, latest].T.ravel(),
                heard.times[last],
            )
        )
    *columns, moments = map(np.concatenate, zip(*parts, strict=True))
    return Cases(*columns), moments


def _fit(cases: Cases, start: Pooling) -> Pooling:
    """Fisher scoring with a diagonal information matrix, halving any step that does not help."""
    # No pooling rescues an own view that ruled out the truth, and none can improve on one that was certain of it.
    in_truth = cases.own[cases.happened]
    cases = cases.where((in_truth > 0) & (in_truth < 1))
    if not len(cases.own):
        return start
    pooling, cost = start, _cost(cases, start)
    for _ in range(_MOST_ITERATIONS):
        overlap_step, weight_steps = _steps(cases, pooling)
        for scale in 0.5 ** np.arange(8):
            overlap = min(max(pooling.overlap + scale * overlap_step, 0.0), 1.0)
            trial = Pooling(float(overlap), pooling.weights * np.exp(scale * weight_steps))
            if (gain := cost - _cost(cases, trial)) > 0:
                pooling, cost = trial, cost - gain
                break
        if gain < _CONVERGED:
            break
    return pooling


def _cost(cases: Cases, pooling: Pooling) -> float:
    """The negative log posterior."""
    surprise = -np.log(np.maximum(cases.pool(pooling)[0][cases.happened], 1e-300)).sum()
    overlap = _OVERLAP_PRECISION * (pooling.overlap - DEFAULT_OVERLAP) ** 2
    return float(surprise + (overlap + _LOG_WEIGHT_PRECISION * np.square(np.log(pooling.weights)).sum()) / 2)


def _steps(cases: Cases, pooling: Pooling) -> tuple[float, Values]:
    """For the overlap, and for each log weight."""
    credences, logs, heard = cases.pool(pooling)
    surprise, divisor, cells = cases.happened - credences, 1 + pooling.overlap * heard, cases.cells

    by_overlap = -logs * heard / divisor
    by_overlap -= totals(cases.owners, credences * by_overlap)[cases.owners]
    pull = (surprise * by_overlap).sum() - _OVERLAP_PRECISION * (pooling.overlap - DEFAULT_OVERLAP)
    overlap_step = pull / ((credences * by_overlap**2).sum() + _OVERLAP_PRECISION)

    by_weight = pooling.weights[cases.peers] * (cases.said_logs - pooling.overlap * logs[cells]) / divisor[cells]
    reports = np.cumsum(run_starts(cases.owners[cells] * len(pooling.weights) + cases.peers)) - 1
    by_weight -= totals(reports, credences[cells] * by_weight)[reports]
    pulls, information = (
        totals(cases.peers, each, len(pooling.weights))
        for each in (surprise[cells] * by_weight, credences[cells] * by_weight**2)
    )
    pulls -= _LOG_WEIGHT_PRECISION * np.log(pooling.weights)
    return float(overlap_step), np.clip(pulls / (information + _LOG_WEIGHT_PRECISION), -1, 1)
