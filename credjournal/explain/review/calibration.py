"""How often things happened when the person said they would."""

from dataclasses import replace

import numpy as np

from credjournal.analysis.arrays import Values
from credjournal.analysis.calibration import Band, Tally, buckets, consistency_band, decomposition, shared_outcome_band
from credjournal.analysis.forecasts import Forecasts, forecasts
from credjournal.analysis.record import FEWEST_COUNTED, Record
from credjournal.explain.series import DIAGONAL, HAPPENED, SAID, band_series, bucket_series, curve_series
from credjournal.explain.shapes import Chart, Figure, Section
from credjournal.explain.words import COUNTED, agreeing, bucket_name, score, share
from credjournal.model.names import plural

CREDENCE_CHOICES = {
    "first": "First credence",
    "every": "Every entry",
    "week": "A week before due",
    "month": "A month before due",
    "outcomes": "Several outcomes",
}
_NEEDS = {
    "first": "yes/no proposition",
    "every": "yes/no proposition",
    "week": "yes/no proposition that was open a week before its due date",
    "month": "yes/no proposition that was open a month before its due date",
    "outcomes": "proposition with named outcomes or ranges",
}
_MOSTLY_INSIDE = 0.7
_CURVE = (
    "The curve is how often things happened at each credence, smoothed only so far that it never falls. On the "
    "diagonal you are calibrated; below it things happened less often than you said. Were you calibrated, the curve "
    f"would be inside the band at any one credence 9 times in 10, so expect it to stray here and there. {COUNTED}"
)
_STANDING = (
    " These are the credences that stood on that day, on what was still open. One that you had not lowered as time ran "
    "out will look too high."
)
_BUCKETS = (
    "Credences are grouped in tens. Each dot stands at its group's mean credence and grows with its count, and its "
    "whisker is a 90% interval. A whisker that crosses the diagonal fits being calibrated, and about 1 in 10 misses "
    f"by chance. Click a dot to list its propositions. {COUNTED}"
)


def section(record: Record, choice: str) -> Section:
    views, chosen, figures = charts(record, choice), forecasts(record, choice), []
    if chosen.propositions >= FEWEST_COUNTED:
        tally = Tally.of(chosen)
        parts = decomposition(tally, tally.curve())
        figures = [
            Figure("Brier", score(parts.brier), f"of {plural(len(chosen.places), 'credence')}"),
            Figure("Miscalibration", score(parts.miscalibration), "adds to it; some is chance"),
            Figure("Discrimination", score(parts.discrimination), "takes from it"),
            Figure("Uncertainty", score(parts.uncertainty), "the base rate's score"),
        ]
    return Section("Calibration", figures=figures, charts=views, footnote=_what_counts(record))


def charts(record: Record, choice: str) -> list[Chart]:
    chosen = forecasts(record, choice)
    if not chosen.propositions:
        return [Chart("Buckets", f"There is no counted {_NEEDS[choice]} yet.", _BUCKETS)]
    dots = [DIAGONAL, bucket_series(record, chosen)]
    if chosen.propositions < FEWEST_COUNTED:
        sentence = (
            f"With {plural(chosen.propositions, 'proposition')}, these dots say little. A curve needs {FEWEST_COUNTED}."
        )
        return [Chart("Buckets", sentence, _BUCKETS, SAID, HAPPENED, dots)]
    in_buckets = Chart("Buckets", _fullest(chosen), _BUCKETS, SAID, HAPPENED, dots)
    return [_curve(record, chosen, choice), in_buckets]


def _curve(record: Record, chosen: Forecasts, choice: str) -> Chart:
    tally = Tally.of(chosen)
    curve = tally.curve()
    band = shared_outcome_band(chosen) if choice == "every" else consistency_band(tally)
    sentence = _fit_sentence(tally, band, curve)
    line = curve_series(tally.credences, curve, "You")

    def behind(point: int) -> list[int]:
        """Those of the point's flat stretch."""
        stretch = tally.credences[curve == line.y[point]]
        within = (chosen.credences >= stretch[0]) & (chosen.credences <= stretch[-1])
        return record.ids_of(np.unique(chosen.places[within]))

    series = [band_series(band, "Chance"), DIAGONAL, replace(line, behind=behind)]
    how_to_read = _CURVE + _STANDING * (choice in ("week", "month"))
    return Chart("Calibration curve", sentence, how_to_read, SAID, HAPPENED, series)


def _fit_sentence(tally: Tally, band: Band, curve: Values) -> str:
    excess, count = band.excess(tally.credences, curve), int(tally.counts.sum())
    inside = float(tally.counts[excess == 0].sum() / count)
    if inside == 1:
        return f"The curve is inside the band at all {count:,} of your credences."
    sentence = (
        f"The curve is inside the band at {share(inside)} of your {count:,} credences; calibrated ones average 90%."
    )
    if inside >= _MOSTLY_INSIDE:
        return sentence
    furthest = float(tally.credences[np.argmax(excess * np.sqrt(tally.counts))])
    hits, near = tally.near(furthest)
    return f"{sentence} Near {share(furthest)}, {hits:,} of {near:,} happened ({share(hits / near)})."


def _fullest(chosen: Forecasts) -> str:
    of = buckets(chosen)
    at = int(of.counts.argmax())
    return (
        f"Your fullest bucket is {bucket_name(of.numbers[at])}: you said {share(of.credences[at])} on average, and "
        f"{of.hits[at]:,.0f} of {of.counts[at]:,.0f} happened ({share(of.hits[at] / of.counts[at])})."
    )


def _what_counts(record: Record) -> str:
    counted, waiting, overdue = (int(each.sum()) for each in (record.counted, record.waiting, record.overdue))
    parts = [f"{agreeing(counted, 'proposition counts', 'propositions count')}."]
    if waiting:
        parts.append(
            f"{waiting:,} resolved early and {'waits for its' if waiting == 1 else 'wait for their'} due date, since "
            "early answers are mostly yes."
        )
    if overdue:
        parts.append(f"{agreeing(overdue, 'is', 'are')} due and unresolved.")
    return " ".join(parts) if counted or waiting or overdue else COUNTED
