"""One proposition beside the others like it."""

import numpy as np

from credjournal.analysis.arrays import Values
from credjournal.analysis.correction import corrected
from credjournal.analysis.record import FEWEST_COUNTED, Record
from credjournal.analysis.reference import Reference, members, reference_for
from credjournal.analysis.scores import brier, brier_scores
from credjournal.explain.advice import correction_for
from credjournal.explain.proposition.course import Course
from credjournal.explain.series import (
    DIAGONAL,
    HAPPENED,
    SAID,
    WHOLE,
    band_series,
    bucket_series,
    curve_series,
    from_zero,
    thinned,
)
from credjournal.explain.shapes import Axis, Chart, Guide, Series
from credjournal.explain.words import BRIER_SCALE, COUNTED, scope, score, share
from credjournal.model.names import plural

_MOST_DOTS = 60
_HOW_TO_READ = (
    "One proposition can't be calibrated or not, so this places it among your other yes/no propositions: those of its "
    f"tag if {FEWEST_COUNTED} count, else all. The curve is how often things happened at each first credence; were you "
    f"calibrated it would lie in the band 9 times in 10. “About” is within 5 points. {COUNTED}"
)


def calibration_charts(course: Course, record: Record) -> list[Chart]:
    charts = [_among_others(course, record)]
    advice = correction_for(record, course.of)
    if advice.available and not course.entered.builds_on_correction():
        charts.append(_corrected(course, advice.slope, advice.shift))
    if course.is_scored:
        charts.append(_score(course))
    return charts


def _among_others(course: Course, record: Record) -> Chart:
    reference, latest = reference_for(record, course.of.id, course.of.tags), float(course.credences[-1])
    if not reference.size:
        missing = "No other yes/no proposition counts yet. Resolve some to see how credences like this one turn out."
        return Chart("Among others", missing, _HOW_TO_READ)
    hits, count = reference.tally.near(latest)
    said = f"about {share(latest)}{scope(reference.tag)}"
    if count:
        sentence = f"When you said {said}, it happened {plural(hits, 'time')} of {count:,}."
    else:
        sentence = f"None of your {plural(reference.size, 'other counted proposition')} began at {said}."
    if reference.band:
        curve = curve_series(reference.tally.credences, reference.curve, f"Your record{scope(reference.tag)}")
        series = [band_series(reference.band, "Chance"), DIAGONAL, curve, _own_dots(course, reference)]
    else:
        others = members(record, None)
        series = [DIAGONAL, bucket_series(record, others.where(record.ids[others.places] != course.of.id))]
        sentence += f" A curve needs {FEWEST_COUNTED - reference.size} more."
    return Chart(
        "Among others", sentence, _HOW_TO_READ, SAID, HAPPENED, series, [Guide("x", latest, "This one", "own")]
    )


def _own_dots(course: Course, reference: Reference) -> Series:
    x = course.credences
    y = np.interp(x, reference.tally.credences, reference.curve)

    def hover(point: int) -> str:
        return f"{course.step_label(point)}\nAt {share(x[point])}, things happened about {share(y[point])} of the time"

    return thinned(Series("dots", x, y, "Its credences", 1, hover=hover), _MOST_DOTS)


def _corrected(course: Course, slope: float, shift: float) -> Chart:
    timeline, stated = course.timeline, _uncorrected(course)
    if course.of.is_yes_no:
        adjusted = corrected(stated[course.outcome], slope, -shift if course.outcome else shift)
    else:
        adjusted = stated[course.outcome] ** slope / (stated**slope).sum(axis=0)
    before, after = share(stated[course.outcome, -1]), share(adjusted[-1])
    verb = f"leaves your {before}{course.in_outcome} about as it is"
    if before != after:
        verb = f"turns your {before}{course.in_outcome} into {after}"
    return Chart(
        "Corrected",
        f"The correction fitted to your record {verb}.",
        "Each credence that you gave, beside what today's fitted correction would make of it. Nothing is changed until "
        "you apply a correction, and its form says whether correcting would have helped you so far.",
        timeline.axis,
        Axis("Credence", "percent", WHOLE),
        [timeline.held(adjusted, "Corrected", 1), timeline.held(stated[course.outcome], "Stated")],
        timeline.guides,
        "steps",
    )


def _uncorrected(course: Course) -> Values:
    """Each step as it was entered, before any correction took its place."""
    return course.entered.at(course.steps.rows)


def _score(course: Course) -> Chart:
    timeline, steps = course.timeline, course.steps
    scores = brier(steps.credences, course.record.outcome[steps.places])
    first, last, averaged = (score(each[0]) for each in brier_scores(course.record))
    sentence = f"Your Brier score went from {first} to {last}, and averaged {averaged} over time."
    even = (1 - 1 / steps.outcome_count) / 2
    return Chart(
        "Score",
        sentence if course.moves else f"Your one credence scored {first}; an even guess scores {score(even)}.",
        f"What each of your credences scored, now that the outcome is known. {BRIER_SCALE}",
        timeline.axis,
        Axis("Brier (lower is better)", "number", from_zero(scores, even * 1.2)),
        [timeline.held(scores, "Brier", text="{:.3f}")],
        [*timeline.guides, Guide("y", even, "Even guess")],
        "steps",
    )
