"""A record's numbers as plain values for JSON, with None for what has no data."""

from typing import Any

import numpy as np

from credjournal.analysis import bookies, scores
from credjournal.analysis.arrays import Estimate, Values, estimate
from credjournal.analysis.calibration import Decomposition, Tally, buckets, decomposition
from credjournal.analysis.convergence import restless
from credjournal.analysis.correction import fitted_correction
from credjournal.analysis.dataset import Record
from credjournal.analysis.drift import total_drift
from credjournal.analysis.forecasts import Forecasts, forecasts
from credjournal.analysis.intervals import intervals
from credjournal.analysis.peers import peer_scores, update_gains
from credjournal.analysis.pooling import league, learned_pooling, learned_weight

Plain = dict[str, Any]


def report(record: Record, credences: str) -> Plain:
    scored, flagged = np.flatnonzero(record.scored), restless(record)
    movement, resolved = (float(each[record.counted].sum()) for each in total_drift(record))
    return {
        "propositions": record.size,
        **{state: int(getattr(record, state).sum()) for state in ("scored", "counted", "waiting", "overdue")},
        "backdated": int(record.backdated[scored].sum()),
        "changed_late": int(record.changed_late[scored].sum()),
        "brier": _means(scores.brier_scores(record)) | {"base_rate": _mean(scores.base_rate_brier(record, scored))},
        "log": _means(scores.log_scores(record)),
        "ranked": _means(scores.ranked_scores(record)),
        "certain_and_wrong": record.ids_of(scores.certain_and_wrong(record)),
        "calibration": _calibration(forecasts(record, credences)),
        "correction": _correction(record),
        "drift": {"movement": movement, "resolved": resolved} if record.counted.any() else None,
        "bookies": _bookies(record),
        "restless": {"ids": record.ids_of(flagged.places), "tested": flagged.tested, "by_chance": flagged.by_chance},
        "intervals": _intervals(record),
    }


def peer_report(record: Record) -> Plain:
    table, learned = league(record), learned_pooling(record)
    return {
        "propositions": len(table.places) if table else 0,
        "overlap": learned and learned.overlap,
        "rules": table
        and {
            rule: {"log": _mean(losses), "gain": _plain(estimate(table.losses["ignore"] - losses))}
            for rule, losses in table.losses.items()
        },
        "peers": [
            {
                "name": name,
                "theirs": theirs,
                "yours": yours,
                "lead": _plain(lead),
                "weight": learned_weight(record, name),
            }
            for name, theirs, yours, lead in peer_scores(record).values()
        ],
        "updates": {kind: _plain(each.gain) for kind, each in update_gains(record).items()},
    }


def _plain(of: Estimate) -> Plain:
    return of._asdict()


def _mean(values: Values) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


def _means(of: scores.Scores) -> Plain:
    return {which: _mean(values) for which, values in of._asdict().items()}


def _calibration(chosen: Forecasts) -> Plain:
    if not len(chosen.places):
        return {**dict.fromkeys(Decomposition._fields), "buckets": []}
    tally, grouped = Tally.of(chosen), buckets(chosen)
    rows = zip(*(each.tolist() for each in grouped), strict=True)
    return decomposition(tally, tally.curve())._asdict() | {
        "buckets": [
            {"from": number / 10, "credence": said, "count": int(count), "happened": int(hits), "interval": interval}
            for number, said, count, hits, *interval in rows
        ]
    }


def _correction(record: Record) -> Plain | None:
    fit = fitted_correction(record, None, True)
    if fit is None:
        return None
    replayed = fit.replayed and fit.replayed._asdict() | {"gain": _plain(fit.replayed.gain)}
    return {"slope": fit.slope, "shift": fit.shift, "replayed": replayed}


def _bookies(record: Record) -> Plain:
    verdict = bookies.verdict(record)
    return {
        "wealth": dict(zip(bookies.BOOKIES, map(bookies.dollars, verdict.wealth.tolist()), strict=True)),
        "pooled": bookies.dollars(verdict.pooled),
        "findings": verdict.findings,
        "withheld": verdict.withheld,
    }


def _intervals(record: Record) -> Plain | None:
    held = intervals(record)
    if not len(held.places):
        return None
    below, inside, above = held.tallies
    return {"expected": float(held.credences.sum()), "held": inside, "below": below, "above": above}
