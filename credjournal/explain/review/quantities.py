"""How often the person's intervals held."""

import numpy as np

from credjournal.analysis.arrays import wilson_interval
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.intervals import Intervals, intervals
from credjournal.analysis.scores import ranked_scores
from credjournal.explain.chart_parts import DIAGONAL, SAID, WHOLE, bucket_series
from credjournal.explain.shapes import Axis, Chart, Figure, Section
from credjournal.explain.words import score, share
from credjournal.model.names import plural

_HOW_TO_READ = (
    "How often the value fell inside your first interval, against the credence that you gave it. Below the diagonal "
    "your intervals are too narrow, and above it too wide. Cut points give the ranges that hold your middle 80%, at "
    "whatever credence those add up to. Whiskers are 90% intervals."
)


def section(dataset: Dataset) -> Section | None:
    if not dataset.is_ordered.any():
        return None
    held, figures = intervals(dataset), []
    ranked = ranked_scores(dataset).first[dataset.scored & dataset.is_ordered]
    if len(ranked):
        figures.append(
            Figure("Ranked score", score(ranked.mean()), f"of {len(ranked):,}; 0 is best, near misses cost less")
        )
    if not len(held.indexes):
        missing = "No interval counts yet. Resolve a quantity to see whether yours hold."
        return Section("Quantities", figures=figures, charts=[Chart("Intervals", missing, _HOW_TO_READ)])
    below, inside, above = held.tallies
    figures += [
        Figure("Intervals held", f"{inside:,} of {len(held.indexes):,}", f"you expected {held.credences.sum():,.1f}"),
        Figure("Value was lower", f"{below:,}", "than your interval"),
        Figure("Value was higher", f"{above:,}", "than your interval"),
    ]
    series = [DIAGONAL, bucket_series(dataset, held.forecasts, verb="held")]
    chart = Chart("Intervals", _sentence(held), _HOW_TO_READ, SAID, Axis("It held", "percent", WHOLE), series)
    return Section("Quantities", figures=figures, charts=[chart])


def _sentence(held: Intervals) -> str:
    count, said, rate = len(held.indexes), float(held.credences.mean()), float(np.mean(held.sides == 0))
    if count < FEWEST_COUNTED:
        return f"With {plural(count, 'interval')}, it is too early to say whether yours are too narrow or too wide."
    low, high = (float(each[0]) for each in wilson_interval(np.array([rate]), np.array([float(count)])))
    reading = "which hints that they are too " + ("narrow" if said > high else "wide")
    reading = "a gap that could be chance" if low <= said <= high else reading
    return f"You gave your intervals {share(said)} on average and {share(rate)} held, {reading}."
