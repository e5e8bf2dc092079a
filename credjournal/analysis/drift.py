"""How far credences moved. These describe; only the bookies give a verdict."""

import math
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Values
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.paths import Paths


class Drift(NamedTuple):
    """For sound credences the two are equal on average (Augenblick and Rabin). More movement suggests overreaction."""

    movement: Values
    """½ Σ (Δpᵢ)², which for yes/no is (Δp)²."""
    resolved: Values
    """The fall in ½ Σ pᵢ(1 − pᵢ), which for yes/no is p(1 − p)."""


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


def is_lopsided(ups: int, downs: int) -> bool:
    """Whether a fair coin splits this unevenly at most 1 time in 20: (|ups − downs| − 1) / √moves ≥ 1.96.

    That is no test of a martingale, whose many small moves one way can balance a rare large one the other.
    """
    return abs(ups - downs) - 1 >= 1.96 * math.sqrt(ups + downs)
