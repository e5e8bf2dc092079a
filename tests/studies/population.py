"""Many real people's forecasts, from a CSV with a row for each credence.

Its columns are person, question, credence, date, due, outcome and resolved.
"""

import csv
from collections import defaultdict
from datetime import date, datetime

from credjournal.analysis.dataset import Dataset
from credjournal.model.propositions import OPEN, VOID
from tests.analysis.building import DAY, NO, YES, track

_OUTCOMES = {"yes": YES, "no": NO, "void": VOID, "": OPEN}


def people(path):
    """Each person's tracks, in the order made, and the last day of the record, which stands in for today."""
    questions = defaultdict(lambda: defaultdict(list))
    with path.open(newline="", encoding="utf-8") as file:
        for row in sorted(csv.DictReader(file), key=lambda row: row["date"]):
            if not row["resolved"] or row["date"] <= row["resolved"]:
                questions[row["person"]][row["question"]].append(row)
    everyone = [[_track(rows) for rows in each.values()] for each in questions.values()]
    return everyone, date.fromisoformat(row["date"][:10])


def datasets(path):
    everyone, today = people(path)
    return [Dataset(tracks, today) for tracks in everyone]


def _track(rows):
    last = rows[-1]
    return track(
        [float(row["credence"]) for row in rows],
        _OUTCOMES[last["outcome"]],
        days=[_day(row["date"]) for row in rows],
        resolved=_day(last["resolved"]) if last["resolved"] else None,
        due=date.fromisoformat(last["due"]).toordinal(),
        id=int(last["question"]),
    )


def _day(text):
    return datetime.fromisoformat(text).timestamp() / DAY
