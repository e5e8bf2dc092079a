"""A proposition's reference class: the counted yes/no propositions of its tag, or else of the whole dataset."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Values
from credjournal.analysis.calibration import Band, Tally, consistency_band
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset, cached
from credjournal.analysis.forecasts import Forecasts, forecasts


class Reference(NamedTuple):
    tag: str | None
    tally: Tally
    curve: Values
    band: Band | None
    """None with too few propositions for a curve."""

    @property
    def size(self) -> int:
        return int(self.tally.counts.sum())


def reference_for(dataset: Dataset, id: int, tags: Sequence[str]) -> Reference:
    """The proposition itself is left out of the counts and the curve. The band uses no outcomes, and is shared."""
    whole = members(dataset, None)
    is_member = bool((dataset.ids[whole.indexes] == id).any())
    reference = whole_class(dataset, best_tag(dataset, tags, FEWEST_COUNTED + is_member))
    if not is_member:
        return reference
    within = members(dataset, reference.tag)
    tally = reference.tally.without(within.where(dataset.ids[within.indexes] == id))
    band = reference.band if tally.counts.sum() >= FEWEST_COUNTED else None
    return Reference(reference.tag, tally, tally.curve() if band else np.zeros(0), band)


def best_tag(dataset: Dataset, tags: Sequence[str], fewest: int) -> str | None:
    """Of these tags, the one with the most counted yes/no propositions, if that is enough."""
    known = [dataset.tags[tag.casefold()].name for tag in tags if tag.casefold() in dataset.tags]
    best = max(known, key=lambda tag: len(members(dataset, tag).indexes), default=None)
    return best if best and len(members(dataset, best).indexes) >= fewest else None


@cached
def members(dataset: Dataset, tag: str | None) -> Forecasts:
    first = forecasts(dataset, "first")
    return first.where(dataset.tagged(tag)[first.indexes])


@cached
def whole_class(dataset: Dataset, tag: str | None) -> Reference:
    tally = Tally.of(members(dataset, tag))
    if tally.counts.sum() < FEWEST_COUNTED:
        return Reference(tag, tally, np.zeros(0), None)
    return Reference(tag, tally, tally.curve(), consistency_band(tally))
