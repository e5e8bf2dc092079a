"""Which fault made the bookies rich. They overlap: whoever overreacts also ends up too sure, and pays both."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.arrays import Values, log_mean_exp
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.paths import Paths

_LARGEST_SIZE = {
    "overconfident": 0.9,
    "underconfident": 2.4,
    "overreacts": 0.9,
    "underreacts": 2.4,
    "leans_yes": 3.0,
    "leans_no": 3.0,
}
"""At 1, undoing the first would leave every credence even, and undoing the third would leave no moves."""
_DISTINCT_TILTS = ("underconfident", "underreacts", "jittery", "leans_no")
"""The other three are these, negated."""
_RICHEST_HEAD_START = 2.0
"""In units of misfit. Simulated, it names overconfidence first 2 points more often, and overreacting 1.5 less."""
_CLEAR_REVERSAL = 2.0
"""Standard errors."""
_MOST_STEPS = 6_000
"""An even sample of this size tells faults apart, and keeps a large journal quick."""


def distinct_faults(dataset: Dataset, *groups: Sequence[str]) -> list[str]:
    """Of these rich bookies, the fault that explains most, then each that stays rich once those before are undone.

    Each group is richest first, and has its turn before the next.
    """
    if sum(map(len, groups)) < 2:
        return [bookie for group in groups for bookie in group]
    sample, named = _sample(dataset), list[str]()
    for group in groups:
        left = list(group)
        while left := [bookie for bookie in left if not named or _stays_rich(dataset, sample, bookie, named)]:
            if "jittery" in left and (left == ["jittery"] or _moves_reverse(dataset, sample)):
                fault = "jittery"
            else:
                left = [bookie for bookie in left if bookie != "jittery"]
                fault, sample = _best_explanation(dataset, sample, left)
            named.append(fault)
            left.remove(fault)
    return named


def _sample(dataset: Dataset) -> list[Paths]:
    steps = sum(int(paths.lengths[dataset.counted[paths.members]].sum()) for paths in dataset.paths)
    chosen = np.zeros(dataset.size, bool)
    chosen[dataset.due_order[:: math.ceil(steps / _MOST_STEPS)]] = True
    return [paths.of_members(chosen[paths.members]) for paths in dataset.paths if chosen[paths.members].any()]


def _stays_rich(dataset: Dataset, sample: list[Paths], bookie: str, named: list[str]) -> bool:
    """Jitter can't be undone. It is allowed for by betting on the tilt of the step before, which has other noise."""
    wealth = np.zeros(3)
    for paths in sample:
        tilt = dict(bookies.tilts(dataset, paths))[bookie]
        if "jittery" in named and bookie not in bookies.LEANINGS:
            tilt = paths.previous(tilt)
            tilt[:, paths.first] = 0
        wealth += bookies.bet(bookie, tilt, paths, dataset.next_credences(paths)).sum(axis=1)
    return bool(log_mean_exp(wealth, axis=0) >= bookies.LOG_EVIDENT)


def _moves_reverse(dataset: Dataset, sample: list[Paths]) -> bool:
    """Whether Σ Δzₜ Δzₜ₋₁ over the person's own moves is clearly below 0. No other fault does that."""
    products = []
    for paths in sample:
        moves = dict(bookies.tilts(dataset, paths))["jittery"]
        products.append(paths.sums((moves * paths.previous(moves)).sum(axis=0)))
    each = np.concatenate(products)
    return bool(each.sum() < -_CLEAR_REVERSAL * math.sqrt(each @ each))


def _best_explanation(dataset: Dataset, sample: list[Paths], faults: list[str]) -> tuple[str, list[Paths]]:
    """The fault whose undoing leaves the least to predict, and the paths with it undone."""
    tilts = [dict(bookies.tilts(dataset, paths)) for paths in sample]

    def undone(fault: str, size: float) -> list[Paths]:
        return [_tilted(paths, size * tilt[fault]) for paths, tilt in zip(sample, tilts, strict=True)]

    def best_fit(fault: str) -> tuple[float, float]:
        """The least misfit and its size: on a grid, then twice on a finer one."""
        step = _LARGEST_SIZE[fault] / 6

        def tried(sizes: Sequence[float]) -> tuple[float, float]:
            return min((_misfit(dataset, undone(fault, size), tilts), size) for size in sizes)

        best = tried([step * (number + 0.5) for number in range(6)])
        for reach in (step / 3, step / 9):
            best = min(best, tried([best[1] - reach, best[1] + reach]))
        return best

    fits = {fault: best_fit(fault) for fault in faults}
    fault = min(faults, key=lambda each: fits[each][0] + (0 if each == faults[0] else _RICHEST_HEAD_START))
    return fault, undone(fault, fits[fault][1])


def _tilted(paths: Paths, tilt: Values) -> Paths:
    """pᵢ exp(tᵢ), normalised: what the bookie takes the credences to be worth."""
    credences = paths.credences.copy()
    credences[:-1] *= np.exp(tilt)
    return replace(paths, credences=credences / credences.sum(axis=0))


def _misfit(dataset: Dataset, sample: list[Paths], tilts: list[dict[str, Values]]) -> float:
    """Hansen's J = mᵀ (Σ uuᵀ)⁻¹ m, with m = Σ u over propositions.

    A proposition's u holds Σ t · (p′ − p) for each tilt, once over its own moves and once for the jump to its outcome.
    """
    columns = []
    for paths, tilt in zip(sample, tilts, strict=True):
        moves = (dataset.next_credences(paths) - paths.credences)[:-1]
        moves[:, paths.before_correction] = 0
        gains = np.array([(tilt[name] * moves).sum(axis=0) for name in _DISTINCT_TILTS])
        jumps = gains[:, paths.last]
        columns.append(np.vstack((paths.sums(gains) - jumps, jumps)))
    u = np.hstack(columns)
    total = u.sum(axis=1)
    return float(total @ np.linalg.lstsq(u @ u.T, total, rcond=1e-10)[0])
