"""One proposition beside the others like it."""

import numpy as np

from credjournal.analysis.arrays import FEWEST_FOR_MARGIN, Values
from credjournal.analysis.correction import corrected
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.reference import Reference, members, reference_for
from credjournal.analysis.scores import brier, brier_scores
from credjournal.explain.advice import correction_for, fit_for
from credjournal.explain.chart_parts import (
    BRIER,
    CREDENCE,
    DIAGONAL,
    HAPPENED,
    SAID,
    band_series,
    bucket_series,
    curve_series,
    from_zero,
)
from credjournal.explain.proposition.chart_data import ChartData
from credjournal.explain.shapes import Axis, Chart, Guide
from credjournal.explain.words import BRIER_SCALE, COUNTED, happened, scope, score, share, stretch_name
from credjournal.model.credences import percent
from credjournal.model.names import plural

_OTHERS = HAPPENED._replace(label="Others happened")
_MOST_DISAGREEMENT = 0.05
_HOW_TO_READ = (
    "One proposition can't be calibrated or not, so this places it among your other yes/no propositions: those of its "
    f"tag if {FEWEST_COUNTED} count, else all. The curve is how often things happened at each first credence; were you "
    f"calibrated it would lie in the band 9 times in 10. “About” is within 5 points. {COUNTED}"
)


def calibration_charts(data: ChartData, dataset: Dataset) -> list[Chart]:
    charts = [_among_others(data, dataset)]
    advice = correction_for(dataset, data.of)
    if advice.available and not data.entered.builds_on_correction():
        charts.append(_corrected(data, advice.slope, advice.shift, _caveat(data, dataset)))
    if data.is_scored:
        charts.append(_score(data))
    return charts


def _among_others(data: ChartData, dataset: Dataset) -> Chart:
    reference, first = reference_for(dataset, data.of.id, data.of.tags), float(data.credences[0])
    if not reference.size:
        missing = "No other yes/no proposition counts yet. Resolve some to see how credences like this one turn out."
        return Chart("Among others", missing, _HOW_TO_READ)
    sentence = _how_it_went(reference, first)
    if reference.band:
        curve = curve_series(reference.tally, reference.curve, f"Your record{scope(reference.tag)}")
        series = [band_series(reference.band, "Chance"), DIAGONAL, curve]
    else:
        others = members(dataset, None)
        series = [DIAGONAL, bucket_series(dataset, others.where(dataset.ids[others.indexes] != data.of.id))]
        sentence += f" A curve needs {FEWEST_COUNTED - reference.size} more."
    return Chart(
        "Among others", sentence, _HOW_TO_READ, SAID, _OTHERS, series, [Guide("x", first, "This one began", "own")]
    )


def _how_it_went(reference: Reference, credence: float) -> str:
    tally, curve = reference.tally, reference.curve
    (hits, count), said = tally.near(credence), f"about {share(credence)}"
    if not count:
        return f"There is nothing to compare with: no other counted proposition{scope(reference.tag)} began at {said}."
    sentence = f"When you first said {said}{scope(reference.tag)}, it happened {plural(hits, 'time')} of {count:,}"
    if reference.band and abs(hits / count - np.interp(credence, tally.credences, curve)) > _MOST_DISAGREEMENT:
        # The curve pools a wider stretch, or has a step within five points, and would seem to contradict that.
        stretch = tally.stretch(curve, int(np.abs(tally.credences - credence).argmin()))
        return f"{sentence}. The curve there is for {stretch_name(stretch)}: {happened(stretch.hits, stretch.size)}."
    return sentence + (", too few to go by." if count < FEWEST_FOR_MARGIN else f" ({share(hits / count)}).")


def _caveat(data: ChartData, dataset: Dataset) -> str:
    _, fit = fit_for(dataset, data.of)
    if fit and fit.replayed and fit.replayed.gain.sign > 0:
        return "It would have helped so far, which alone does not show a bias."
    return "It has not clearly helped so far, so this may be only chance."


def _corrected(data: ChartData, slope: float, shift: float, caveat: str) -> Chart:
    timeline, stated = data.timeline, _uncorrected(data)
    if data.of.is_yes_no:
        adjusted = corrected(stated[data.outcome], slope, -shift if data.outcome else shift)
    else:
        adjusted = stated[data.outcome] ** slope / (stated**slope).sum(axis=0)
    before, after = percent(stated[data.outcome, -1]), percent(adjusted[-1])
    verb = f"leaves your {before}{data.in_outcome} about as it is"
    if before != after:
        verb = f"turns your {before}{data.in_outcome} into {after}"
    return Chart(
        "Corrected",
        f"The fitted correction {verb}. {caveat}",
        "Each credence that you gave, beside what today's fitted correction would make of it. Nothing is changed until "
        "you apply a correction, and its form says whether correcting would have helped you so far.",
        timeline.axis,
        CREDENCE,
        [timeline.held(adjusted, "Corrected", 1), timeline.held(stated[data.outcome], "Stated")],
        timeline.guides,
        "steps",
    )


def _uncorrected(data: ChartData) -> Values:
    """At each step, the latest credence that was not a correction."""
    steps = data.steps
    return steps.at(np.maximum.accumulate(np.where(steps.is_correction, 0, np.arange(len(steps.times)))))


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
