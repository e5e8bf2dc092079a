"""Plain counts over the counted propositions, which show what a finding looks like. They test nothing."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import ROUNDING, Indexes, Values
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.forecasts import Forecasts
from credjournal.analysis.paths import Paths


class Reversals(NamedTuple):
    reversed: int
    moves: int
    """Those that followed another move."""


def favourites(dataset: Dataset) -> Forecasts:
    """The first credence in the outcome that then led, where one did."""
    return _leading(dataset, lambda paths: paths.first, lambda paths: paths.at(paths.first))


def moved_toward(dataset: Dataset) -> Forecasts:
    """The last credence in the outcome that had gained most since the first, where one had."""
    return _leading(dataset, lambda paths: paths.last, lambda paths: paths.at(paths.last) - paths.at(paths.first))


def reversals(dataset: Dataset) -> Reversals:
    """The jump to the outcome is no move here."""
    reversed = moves = 0
    for paths in dataset.paths:
        changes = paths.credences - paths.previous(paths.credences)
        agreement = (changes * paths.previous(changes)).sum(axis=0)[dataset.counted[paths.indexes]]
        reversed += int(np.count_nonzero(agreement < 0))
        moves += int(np.count_nonzero(agreement))
    return Reversals(reversed, moves)


def _leading(dataset: Dataset, steps_of: Callable[[Paths], Indexes], merit_of: Callable[[Paths], Values]) -> Forecasts:
    parts = []
    for paths in dataset.paths:
        merit = merit_of(paths)
        leaders, is_alone = merit.argmax(axis=0), (merit >= merit.max(axis=0) - ROUNDING).sum(axis=0) == 1
        every = Forecasts(
            paths.credences[leaders, steps_of(paths)], dataset.outcome[paths.members] == leaders, paths.members
        )
        parts.append(every.where(is_alone & dataset.counted[paths.members]))
    return Forecasts.joined(parts)
