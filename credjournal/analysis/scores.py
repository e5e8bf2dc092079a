"""Proper scores. For all of them lower is better, and 0 is perfect."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import FLOOR, Indexes, Mask, Values, floored_log
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.paths import Paths, certainty

Rule = Callable[[Values, Indexes], Values]
"""Scores each column of credences against its outcome."""


class Scores(NamedTuple):
    """For each proposition of a dataset; NaN where it is not scored."""

    first: Values
    last: Values
    time_averaged: Values
    """From the first credence until the clock stopped. Where no time passed, or it is unknown, the last credence's."""


def brier(credences: Values, outcomes: Indexes) -> Values:
    """½ Σ (pᵢ − yᵢ)², from 0 to 1. For yes/no it is (p − y)²."""
    scores: Values = np.square(credences - certainty(outcomes, len(credences))).sum(axis=0) / 2
    return scores


def log_loss(credences: Values, outcomes: Indexes) -> Values:
    """−ln p of what happened, with p at least 0.1%: from 0 to 6.9."""
    return 0.0 - floored_log(credence_in_truth(credences, outcomes))


def ranked_probability(credences: Values, outcomes: Indexes) -> Values:
    """Σ (Pᵢ − Yᵢ)² / (k − 1) over the cumulative credences, from 0 to 1. A near miss costs less than a far one."""
    gaps = np.cumsum(credences - certainty(outcomes, len(credences)), axis=0)[:-1]
    scores: Values = np.square(gaps).mean(axis=0)
    return scores


def credence_in_truth(credences: Values, outcomes: Indexes) -> Values:
    return credences[np.maximum(outcomes, 0), np.arange(len(outcomes))]


@cached
def brier_scores(dataset: Dataset) -> Scores:
    return _scores(dataset, brier, dataset.scored, dataset.ended_at)


@cached
def log_scores(dataset: Dataset) -> Scores:
    return _scores(dataset, log_loss, dataset.scored, dataset.ended_at)


@cached
def ranked_scores(dataset: Dataset) -> Scores:
    """NaN also where the outcomes have no order."""
    return _scores(dataset, ranked_probability, dataset.scored & dataset.is_ordered, dataset.ended_at)


def brier_until_resolved(dataset: Dataset) -> Values:
    """The time average as other tools take it, with a clock that runs on past the due date."""
    return _scores(dataset, brier, dataset.scored, dataset.resolved_at).time_averaged


def base_rate_brier(dataset: Dataset, indexes: Indexes) -> Values:
    """The Brier scores of always giving these propositions' share of yes; with other outcomes, of equal credences."""
    is_yes_no, happened = dataset.is_yes_no[indexes], dataset.outcome[indexes] == 0
    base_rate = happened[is_yes_no].mean() if is_yes_no.any() else 0.0
    return np.where(is_yes_no, np.square(base_rate - happened), (1 - 1 / dataset.outcome_count[indexes]) / 2)


def certain_and_wrong(dataset: Dataset) -> Mask:
    """Where some credence gave what happened less than the log score's floor."""

    def least_in_truth(paths: Paths) -> Values:
        return np.minimum.reduceat(credence_in_truth(paths.credences, dataset.outcome[paths.indexes]), paths.first)

    return dataset.scored & (dataset.gather(least_in_truth) < FLOOR * 0.999)


def _scores(dataset: Dataset, rule: Rule, wanted: Mask, ends: Values) -> Scores:
    table = np.full((3, dataset.size), np.nan)
    for paths in dataset.paths:
        if not wanted[paths.members].any():
            continue
        scores = rule(paths.credences, dataset.outcome[paths.indexes])
        held = _seconds_held(paths, ends[paths.members])
        last, span = scores[paths.last], paths.sums(held)
        averaged = np.divide(paths.sums(scores * held), span, out=last.copy(), where=span > 0)
        table[:, paths.members] = scores[paths.first], last, averaged
    table[:, ~wanted] = np.nan
    return Scores(*table)


def _seconds_held(paths: Paths, ends: Values) -> Values:
    """An undated credence is held for no time, just before the next dated one or the end."""
    times = paths.times
    if (undated := np.isnan(times)).any():
        count = len(times)
        next_dated = np.minimum.accumulate(np.where(undated, count, np.arange(count))[::-1])[::-1]
        is_own = next_dated <= np.repeat(paths.last, paths.lengths)
        times = np.where(is_own, times[np.minimum(next_dated, count - 1)], np.repeat(ends, paths.lengths))
    times = np.minimum(times, np.repeat(ends, paths.lengths))
    return np.maximum(paths.following(times, ends) - times, 0)
