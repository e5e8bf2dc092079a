"""One proposition's charts, figures and measures."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from credjournal.analysis import bookies, scores
from credjournal.analysis.convergence import not_settling, steady_from, swings
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.drift import total_drift
from credjournal.explain.proposition import calibration, convergence, history
from credjournal.explain.proposition.chart_data import ChartData
from credjournal.explain.proposition.drift import drift_charts
from credjournal.explain.proposition.quantity import QuantityCharts
from credjournal.explain.shapes import Chart, Figure
from credjournal.explain.words import score
from credjournal.model.errors import JournalError
from credjournal.model.propositions import Proposition


def charts(
    proposition: Proposition,
    subject: str,
    *,
    now: datetime,
    dataset: Dataset | None = None,
    series: Sequence[int] = (),
    outcome: int | None = None,
    log_odds: bool = False,
) -> list[Chart]:
    """The views of history, drift, convergence or calibration, main one first.

    Calibration needs the journal's dataset, and uses the ids of its series. With several outcomes, `outcome` is the
    one to follow: by default what happened, or else the leader. A quantity shows its curve instead.
    """
    if outcome is not None and not 0 <= outcome < len(proposition.outcomes):
        raise JournalError(f"“{proposition.title}” has no such outcome.", "outcome")
    if not proposition.track.steps:
        return [_without_credence(proposition, subject)]
    data = ChartData(proposition, now, outcome, log_odds)
    if not (proposition.scale and proposition.curve) or outcome is not None or log_odds:
        return _of_outcomes(data, subject, dataset, series)
    quantity = QuantityCharts(data, proposition.scale)
    if subject == "history":
        return [*quantity.history(), history.distribution(data)]
    if subject == "calibration":
        return [quantity.calibration(dataset or Dataset([]))]
    return [
        quantity.drift() if subject == "drift" else quantity.convergence(),
        *_of_outcomes(data, subject, dataset, series),
    ]


def _of_outcomes(data: ChartData, subject: str, dataset: Dataset | None, series: Sequence[int]) -> list[Chart]:
    if subject == "history":
        return history.history_charts(data)
    if subject == "drift":
        return [replace(chart, behind="steps") for chart in drift_charts(data)]
    if subject == "convergence":
        return [replace(chart, behind="steps") for chart in convergence.convergence_charts(data)]
    return calibration.calibration_charts(data, dataset or Dataset([]), series)


def figures(proposition: Proposition) -> list[Figure]:
    """Its scores, once it has any, to be read along one line."""
    dataset = Dataset([proposition.track])
    if not dataset.scored[0]:
        return []
    first, last, averaged = (score(each[0]) for each in scores.brier_scores(dataset))
    listed = [Figure("Brier", first)]
    if dataset.paths[0].lengths[0] > 1:
        listed = [Figure("Brier: first", first), Figure("last", last), Figure("over time", averaged)]
    if dataset.is_ordered[0]:
        listed.append(Figure("Ranked score (near misses cost less)", score(scores.ranked_scores(dataset).first[0])))
    return listed


def measures(proposition: Proposition, now: datetime) -> dict[str, object]:
    """As plain values for JSON, with None for what has no data."""
    dataset = Dataset([proposition.track])
    wealth = bookies.of_bookies(bookies.winnings(dataset))[:, 0]
    paths = dataset.paths[0] if dataset.paths else None
    rules = {"brier": scores.brier_scores, "log": scores.log_scores}
    if dataset.is_ordered[0]:
        rules["ranked"] = scores.ranked_scores
    return {
        "drift": {
            "movement": float(total_drift(dataset).movement[0]),
            "resolved": float(total_drift(dataset).resolved[0]),
            "pooled": bookies.dollars(float(bookies.pooled(wealth))),
            "wealth": dict(zip(bookies.BOOKIES, map(bookies.dollars, wealth.tolist()), strict=True)),
        },
        "convergence": {
            "not_settling": bool(not_settling(dataset)[0]),
            "moves": len(paths.times) - 1 if paths else 0,
            "settled_from_move": _settled_from(proposition, now) if paths else None,
            "swings": swings(paths).max(axis=(1, 2)).astype(int).tolist() if paths else None,
        },
        "scores": {
            name: {which: float(values[0]) for which, values in rule(dataset)._asdict().items()}
            for name, rule in rules.items()
        }
        if dataset.scored[0]
        else None,
    }


def _settled_from(proposition: Proposition, now: datetime) -> int | None:
    """The move from which every outcome has settled."""
    data = ChartData(proposition, now, None, log_odds=False)
    latest = max(map(steady_from, data.steps.credences))
    return latest if data.has_settled_from(latest) else None


def _without_credence(proposition: Proposition, subject: str) -> Chart:
    when = " before it was resolved" if proposition.resolution else " yet"
    how = "The charts follow your own credences, up to the resolution."
    return Chart(subject.capitalize(), f"You gave no credence of your own{when}, so there is nothing to chart.", how)
