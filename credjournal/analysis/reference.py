"""A proposition's reference class: the counted yes/no propositions of its tag, or else of the whole record."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Values
from credjournal.analysis.calibration import Band, Tally, consistency_band
from credjournal.analysis.dataset import FEWEST_COUNTED, Record, remembered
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


def reference_for(record: Record, id: int, tags: Sequence[str]) -> Reference:
    """The proposition itself is left out of the counts and the curve. The band uses no outcomes, and is shared."""
    whole = members(record, None)
    is_member = bool((record.ids[whole.places] == id).any())
    reference = whole_class(record, best_tag(record, tags, FEWEST_COUNTED + is_member))
    if not is_member:
        return reference
    within = members(record, reference.tag)
    tally = reference.tally.without(within.where(record.ids[within.places] == id))
    band = reference.band if tally.counts.sum() >= FEWEST_COUNTED else None
    return Reference(reference.tag, tally, tally.curve() if band else np.zeros(0), band)


def best_tag(record: Record, tags: Sequence[str], fewest: int) -> str | None:
    """Of these tags, the one with the most counted yes/no propositions, if that is enough."""
    known = [record.tags[tag.casefold()].name for tag in tags if tag.casefold() in record.tags]
    best = max(known, key=lambda tag: len(members(record, tag).places), default=None)
    return best if best and len(members(record, best).places) >= fewest else None


@remembered
def members(record: Record, tag: str | None) -> Forecasts:
    first = forecasts(record, "first")
    return first.where(record.tagged(tag)[first.places])


@remembered
def whole_class(record: Record, tag: str | None) -> Reference:
    tally = Tally.of(members(record, tag))
    if tally.counts.sum() < FEWEST_COUNTED:
        return Reference(tag, tally, np.zeros(0), None)
    return Reference(tag, tally, tally.curve(), consistency_band(tally))
