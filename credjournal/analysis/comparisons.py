"""Scores through time, and by tag and horizon."""

from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Estimate, Indexes, estimate, run_starts
from credjournal.analysis.dataset import Record
from credjournal.analysis.scores import base_rate_brier, brier_scores
from credjournal.model.moments import DAY_SECONDS

HORIZON_DAYS = (7, 31, 92, 366)


class Comparison(NamedTuple):
    """Of the first credences of some scored propositions."""

    places: Indexes
    brier: float
    base_rate: float
    gain: Estimate
    """The base rate's Brier score less the person's. Higher is better."""


def compare(record: Record, places: Indexes) -> Comparison:
    own, base_rate = brier_scores(record).first[places], base_rate_brier(record, places)
    return Comparison(places, float(own.mean()), float(base_rate.mean()), estimate(base_rate - own))


def by_tag(record: Record, most: int) -> dict[str, Comparison]:
    """The tags with most scored propositions first."""
    scored = {name: places[record.scored[places]] for name, places in record.tags.values()}
    largest = sorted(scored, key=lambda name: -len(scored[name]))[:most]
    return {name: compare(record, scored[name]) for name in largest if len(scored[name])}


def by_horizon(record: Record) -> dict[int, Comparison]:
    """By place in HORIZON_DAYS, from the first credence to the due date, which unlike the resolution is known then."""
    days = (record.due_at - record.made_at) / DAY_SECONDS
    horizons = np.where(record.scored & ~np.isnan(days), np.searchsorted(HORIZON_DAYS, days), -1)
    groups = {horizon: np.flatnonzero(horizons == horizon) for horizon in range(len(HORIZON_DAYS) + 1)}
    return {horizon: compare(record, places) for horizon, places in groups.items() if len(places)}


def in_order_resolved(record: Record) -> Indexes:
    places = np.flatnonzero(record.scored)
    return places[np.argsort(record.resolved_at[places], kind="stable")]


def trailing_windows(days: Indexes, fewest: int) -> tuple[Indexes, Indexes]:
    """For sorted days, the starts and ends of the shortest runs that end with each day and hold `fewest` or more.

    Runs are of whole days, since the order within a day is only that in which things were typed or imported.
    """
    starts = np.flatnonzero(run_starts(days))
    ends = np.append(starts[1:], len(days))
    ends = ends[ends >= fewest]
    return starts[np.searchsorted(starts, ends - fewest, side="right") - 1], ends
