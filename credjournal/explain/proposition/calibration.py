"""One proposition beside the others like it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from credjournal.analysis.arrays import FEWEST_FOR_MARGIN
from credjournal.analysis.calibration import Band
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.reference import Reference, reference_for
from credjournal.analysis.scores import brier, brier_scores
from credjournal.explain.advice import Basis, basis_for, worth_and_source
from credjournal.explain.chart_parts import (
    BRIER,
    DIAGONAL,
    HAPPENED,
    SAID,
    band_series,
    curve_series,
    from_zero,
)
from credjournal.explain.estimate import estimate_chart, forecast_dots
from credjournal.explain.proposition.chart_data import ChartData
from credjournal.explain.shapes import Axis, Chart, Guide, Series
from credjournal.explain.words import BRIER_SCALE, COUNTED, happened, scope, score, share, stretch_name
from credjournal.model.credences import percent
from credjournal.model.names import plural

_OTHERS = HAPPENED._replace(label="Others happened")
_MOST_DISAGREEMENT = 0.05
_WORTH = "Its worth"
_HOW_TO_READ_OUTCOMES = (
    "Each bar is your first credence in one outcome. Its diamond is what that is worth, with a 90% interval, if you "
    "are as much too sure here as on yes/no questions. That is an estimate of calibration, which starts from typical "
    "forecasters and learns from your record."
)
_HOW_TO_READ = (
    "One forecast can't be calibrated or not, so this places it among your other yes/no forecasts: those of its "
    f"tag if {FEWEST_COUNTED} count, else all. The curve is how often things happened at each first credence; were you "
    f"calibrated it would lie in the band 9 times in 10. “About” is within 5 points. {COUNTED}"
)


def calibration_charts(data: ChartData, dataset: Dataset, series: Sequence[int]) -> list[Chart]:
    """Its first credence is what is placed, since the others are first credences too."""
    charts = [_worth(data, dataset, basis_for(dataset, data.of, series))]
    reference = reference_for(dataset, data.of.id, data.of.tags)
    if reference.band and data.of.is_yes_no:
        charts.append(_among_others(reference, reference.band, float(data.credences[0])))
    if data.is_scored:
        charts.append(_score(data))
    return charts


def _worth(data: ChartData, dataset: Dataset, basis: Basis) -> Chart:
    (estimate, where, others), first = basis, data.steps.credences[:, 0]
    if data.of.is_yes_no:
        dots = forecast_dots(dataset, others)
        chart = estimate_chart(estimate, first[0], where, dots, "This one began" if data.moves else "This one")
        return replace(chart, title=_WORTH)
    happens, low, high = estimate.worth_of_outcomes(first)
    x = np.arange(len(first), dtype=np.float64)

    def hover(point: int) -> str:
        return f"{data.of.outcomes[point]}: you first said {percent(first[point])}, worth about {share(happens[point])}"

    series = [
        Series("bars", x, first, "You first said", hover=hover),
        Series("dots", x, happens, "Worth", 1, low, high, "diamond", hover=hover),
    ]
    sentence = worth_and_source(estimate, data.of, tuple(first), where)
    height = Axis("Credence", "percent", from_zero(np.maximum(first, high), 0.1, 1))
    return Chart(_WORTH, sentence, _HOW_TO_READ_OUTCOMES, data.outcome_axis(), height, series)


def _among_others(reference: Reference, band: Band, first: float) -> Chart:
    curve = curve_series(reference.tally, reference.curve, f"Your record{scope(reference.tag)}")
    sentence, series = _how_it_went(reference, first), [band_series(band, "Chance"), DIAGONAL, curve]
    return Chart(
        "Among others", sentence, _HOW_TO_READ, SAID, _OTHERS, series, [Guide("x", first, "This one began", "own")]
    )


def _how_it_went(reference: Reference, credence: float) -> str:
    tally, curve = reference.tally, reference.curve
    (hits, count), said = tally.near(credence), f"about {share(credence)}"
    if not count:
        return f"There is nothing to compare with: no other counted forecast{scope(reference.tag)} began at {said}."
    sentence = f"When you first said {said}{scope(reference.tag)}, it happened {plural(hits, 'time')} of {count:,}"
    if abs(hits / count - np.interp(credence, tally.credences, curve)) > _MOST_DISAGREEMENT:
        # The curve pools a wider stretch, or has a step within five points, and would seem to contradict that.
        stretch = tally.stretch(curve, int(np.abs(tally.credences - credence).argmin()))
        return f"{sentence}. The curve there is for {stretch_name(stretch)}: {happened(stretch.hits, stretch.size)}."
    return sentence + (", too few to go by." if count < FEWEST_FOR_MARGIN else f" ({share(hits / count)}).")


def _score(data: ChartData) -> Chart:
    timeline, steps = data.timeline, data.steps
    scores = brier(steps.credences, data.dataset.outcome[steps.indexes])
    first, last, averaged = (score(each[0]) for each in brier_scores(data.dataset))
    even = (1 - 1 / steps.outcome_count) / 2
    sentence = f"Your Brier score went from {first} to {last}, and averaged {averaged} over time."
    if first == last:
        sentence = (
            f"Your Brier score was {first} both at first and at the end."
            if data.moves
            else f"Your Brier score was {first}."
        )
    return Chart(
        "Score",
        f"{sentence} Lower is better, and an even guess scores {score(even)}.",
        f"What each of your credences scored, now that the outcome is known. {BRIER_SCALE}",
        timeline.axis,
        Axis(BRIER, "number", from_zero(scores, even * 1.2)),
        [timeline.held(scores, "Brier", text=score)],
        [*timeline.guides, Guide("y", even, "Even guess")],
        "steps",
    )
