"""A record's numbers as plain values for JSON, with None for what has no data."""

from datetime import date
from typing import Any

import numpy as np

from credjournal.analysis import bookies, findings, quantities, scores
from credjournal.analysis.arrays import Mean, Values, mean_with_margin
from credjournal.analysis.calibration import Decomposition, Tally, buckets, decomposition
from credjournal.analysis.convergence import restless
from credjournal.analysis.correction import replayed
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.drift import total_drift
from credjournal.analysis.estimate import estimate_of
from credjournal.analysis.forecasts import Forecasts, forecasts
from credjournal.analysis.peers import everyone_heard, peer_scores, peer_table, update_gains
from credjournal.analysis.pooling import league, learned_pooling, learned_weight
from credjournal.explain.estimate import PERCENTS

Plain = dict[str, Any]


def report(dataset: Dataset, credences: str) -> Plain:
    scored, flagged = np.flatnonzero(dataset.scored), restless(dataset)
    movement, resolved = (float(each[dataset.counted].sum()) for each in total_drift(dataset))
    return {
        "propositions": dataset.size,
        **{state: int(getattr(dataset, state).sum()) for state in ("scored", "counted", "waiting", "overdue")},
        "backdated": int(dataset.backdated[scored].sum()),
        "changed_late": int(dataset.changed_late[scored].sum()),
        "brier": _means(scores.brier_scores(dataset)) | {"base_rate": _mean(scores.base_rate_brier(dataset, scored))},
        "log": _means(scores.log_scores(dataset)),
        "ranked": _means(scores.ranked_scores(dataset)),
        "certain_and_wrong": dataset.ids_of(scores.certain_and_wrong(dataset)),
        "calibration": _calibration(forecasts(dataset, credences)),
        "estimate": _estimate(dataset),
        "correction": _correction(dataset),
        "drift": {"movement": movement, "resolved": resolved} if dataset.counted.any() else None,
        "bookies": _bookies(dataset),
        "restless": {"ids": dataset.ids_of(flagged.indexes), "tested": flagged.tested, "by_chance": flagged.by_chance},
        "intervals": _intervals(quantities.counted(dataset).intervals),
        "quantities": _quantities(dataset),
    }


def peer_report(dataset: Dataset) -> Plain:
    table, learned = league(dataset), learned_pooling(dataset)
    return {
        "propositions": len(table.indexes) if table else 0,
        "untimely_reports": peer_table(dataset).untimely,
        "overlap": learned and learned.overlap,
        "rules": table
        and {
            rule: {"log": _mean(losses), "gain": _plain(mean_with_margin(table.losses["ignore"] - losses))}
            for rule, losses in table.losses.items()
        },
        "peers": [_peer(dataset, *each) for each in everyone_heard(dataset)],
        "updates": {kind: _plain(each.gain) for kind, each in update_gains(dataset).items()},
    }


def _peer(dataset: Dataset, name: str, heard: int) -> Plain:
    scores = peer_scores(dataset).get(name.casefold())
    return {
        "name": name,
        "heard": heard,
        "theirs": scores and scores.theirs,
        "yours": scores and scores.yours,
        "lead": scores and _plain(scores.lead),
        "weight": scores and learned_weight(dataset, name),
    }


def _plain(of: Mean) -> Plain:
    return of._asdict()


def _mean(values: Values) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


def _means(of: scores.Scores) -> Plain:
    return {which: _mean(values) for which, values in of._asdict().items()}


def _calibration(chosen: Forecasts) -> Plain:
    if not len(chosen.indexes):
        return {**dict.fromkeys(Decomposition._fields), "buckets": []}
    tally, grouped = Tally.of(chosen), buckets(chosen)
    rows = zip(*(each.tolist() for each in grouped), strict=True)
    return decomposition(tally, tally.curve())._asdict() | {
        "buckets": [
            {"from": number / 10, "credence": said, "count": int(count), "happened": int(hits), "interval": interval}
            for number, said, count, hits, *interval in rows
        ]
    }


def _estimate(dataset: Dataset) -> Plain:
    estimate = estimate_of(dataset, None)
    rows = zip(PERCENTS.tolist(), *(each.tolist() for each in estimate.worth(PERCENTS)), strict=True)
    return {
        "counted": estimate.counted,
        "counted_elsewhere": estimate.rest.counted if estimate.rest else 0,
        "slope": estimate.slope,
        "shift": estimate.shift,
        "curve": [
            {"said": said, "happens": happens, "low": low, "high": high, "own_share": estimate.own_share(said)}
            for said, happens, low, high in rows
        ],
    }


def _correction(dataset: Dataset) -> Plain:
    estimate, tried = estimate_of(dataset, None), replayed(dataset)
    plain = tried and tried._asdict() | {"gain": _plain(tried.gain)}
    return {"slope": estimate.slope, "shift": estimate.shift, "replayed": plain}


def _bookies(dataset: Dataset) -> Plain:
    standings, verdict = bookies.standings(dataset), findings.verdict(dataset)
    at_risk = [each for each in (*verdict.findings, *verdict.withheld) if each in findings.MADE_BY_FORGETTING]
    return {
        "wealth": dict(zip(bookies.BOOKIES, map(bookies.dollars, standings.wealth.tolist()), strict=True)),
        "pooled": bookies.dollars(standings.pooled),
        "findings": verdict.findings,
        "withheld": verdict.withheld,
        "short_lived": [
            {
                "bookie": each.bookie,
                "days": [date.fromordinal(day).isoformat() for day in each.days if day > 0],
                "slips": each.slips,
                "ids": dataset.ids_of(each.indexes),
                "wealth_without": bookies.dollars(each.wealth_without),
            }
            for each in verdict.short_lived
        ],
        "overdue": {each: findings.overdue_against(dataset, each)._asdict() for each in at_risk},
    }


def _quantities(dataset: Dataset) -> Plain:
    def plain(of: quantities.Verdict) -> Plain:
        return {
            "counted": of.placings.size,
            "typical_ratio": of.placings.typical_ratio,
            "typical_days_late": of.placings.typical_days_late,
            "findings": of.findings,
            "intervals": _intervals(of.placings.intervals),
            "wealth": dict(zip(quantities.BOOKIES, map(bookies.dollars, of.wealth.tolist()), strict=True)),
            "pooled": bookies.dollars(of.pooled),
            "needed": bookies.dollars(of.needed),
        }

    whole, *tags = quantities.verdicts(dataset)
    return plain(whole) | {"tags": {each.tag: plain(each) for each in tags}}


def _intervals(held: quantities.Placings) -> Plain | None:
    if not held.size:
        return None
    below, inside, above = held.tallies
    return {"expected": float(held.held.sum()), "held": inside, "below": below, "above": above}
