"""Whether the next move can be predicted. These describe; only the bookies give a verdict."""

import math
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import FEWEST_FOR_MARGIN, Z_90, Indexes, Values, totals
from credjournal.analysis.calibration import bucket_of
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.paths import Paths


class Drift(NamedTuple):
    """For sound credences the two are equal on average (Augenblick and Rabin). More movement suggests overreaction."""

    movement: Values
    """½ Σ (Δpᵢ)², which for yes/no is (Δp)²."""
    resolved: Values
    """The fall in ½ Σ pᵢ(1 − pᵢ), which for yes/no is p(1 − p)."""


class NextMoves(NamedTuple):
    """By ten-point bucket of the credence moved from. For sound credences each mean is 0."""

    numbers: Indexes
    credences: Values
    counts: Values
    means: Values
    margins: Values
    """1.645 √V / n, as a martingale's moves are uncorrelated.

    V is the larger of the movement and the uncertainty resolved. Both estimate the variance, and near 0% or 100% the
    first is far too small until a long shot comes in.
    """


def step_drift(dataset: Dataset, paths: Paths) -> Drift:
    """Over the move out of each step, the resolution included."""
    before, after = paths.credences, dataset.next_credences(paths)
    return Drift(np.square(after - before).sum(axis=0) / 2, (np.square(after) - np.square(before)).sum(axis=0) / 2)


@cached
def total_drift(dataset: Dataset) -> Drift:
    """For each proposition."""
    table = np.zeros((2, dataset.size))
    for paths in dataset.paths:
        table[:, paths.members] = [paths.sums(each) for each in step_drift(dataset, paths)]
    return Drift(*table)


def next_moves(dataset: Dataset) -> NextMoves:
    """Of counted yes/no propositions, in the buckets that hold enough moves for an interval.

    The resolution is a move too: without it, someone who logs only good news would seem to drift up.
    """
    credences = moves = np.zeros(0)
    for paths in dataset.paths:
        if paths.outcome_count == 2:
            wanted = (dataset.counted & dataset.is_yes_no)[paths.indexes]
            credences = paths.credences[0, wanted]
            moves = dataset.next_credences(paths)[0, wanted] - credences
    groups = bucket_of(credences)
    numbers = np.flatnonzero(np.bincount(groups) >= FEWEST_FOR_MARGIN)
    counts, stated, moved, movement, resolved = (
        totals(groups, each)[numbers]
        for each in (None, credences, moves, moves**2, moves * (2 * credences + moves - 1))
    )
    margins = Z_90 * np.sqrt(np.maximum(movement, resolved)) / counts
    return NextMoves(numbers, stated / counts, counts, moved / counts, margins)


def is_lopsided(ups: int, downs: int) -> bool:
    """Whether a fair coin splits this unevenly at most 1 time in 20: (|ups − downs| − 1) / √moves ≥ 1.96.

    That is no test of a martingale, whose many small moves one way can balance a rare large one the other.
    """
    return abs(ups - downs) - 1 >= 1.96 * math.sqrt(ups + downs)
