"""What the no-news update gains on real forecasts: `uv run python -m tests.studies.no_news [population.csv]`.

At a share of the way from a forecast's first credence to the end of its due day, if it is still open, its standing
credence is scored beside the same after “not yet”. The file has no titles, so claims that must hold are lowered too.
"""

import csv
import sys
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import numpy as np

from credjournal.model.no_news import WORTH_OFFERING, after_no_news
from tests.studies.tables import print_table

DEFAULT = Path(__file__).resolve().parents[3] / "shared" / "data" / "population.csv"


def forecasts(path):
    """The rows of each that was resolved to yes or no, and due by the end of the record."""
    with path.open(newline="", encoding="utf-8") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["date"])
    found = defaultdict(list)
    for row in rows:
        if row["outcome"] in ("yes", "no") and row["resolved"] and row["due"] <= rows[-1]["date"][:10]:
            found[row["person"], row["question"]].append(row)
    return list(found.values())


def scored(every, has_deadline, gone):
    """A row for each that is still open: its person, its credence, that after no news, and the outcome."""
    results = []
    for rows in every:
        first = rows[0]
        made = datetime.fromisoformat(first["date"])
        end = datetime.combine(date.fromisoformat(first["due"]) + timedelta(1), time.min, UTC)
        now = made + (end - made) * gone
        if (first["deadline"] == "1") == has_deadline and made < now < datetime.fromisoformat(first["resolved"]):
            last = [row for row in rows if datetime.fromisoformat(row["date"]) <= now][-1]
            credence, left = float(last["credence"]), (end - now) / (end - datetime.fromisoformat(last["date"]))
            after = after_no_news(credence, left, holding=False)
            results.append((int(first["person"]), credence, after, first["outcome"] == "yes"))
    return np.array(results)


def summary(results):
    """The 90% interval resamples people. Those who share a question share its luck, so it is somewhat narrow."""
    person, before, after, outcome = results.T
    old, new = (before - outcome) ** 2, (after - outcome) ** 2
    members = np.unique(person, return_inverse=True)[1]
    gains, counts = np.bincount(members, old - new), np.bincount(members)
    drawn = np.random.default_rng(1).integers(len(counts), size=(2000, len(counts)))
    low, high = np.percentile(gains[drawn].sum(1) / counts[drawn].sum(1), [5, 95])
    gain = f"{(old - new).mean():+.3f} ({low:+.3f} to {high:+.3f})"
    return f"{len(old):,}", f"{old.mean():.3f}", f"{new.mean():.3f}", gain


def main(path):
    every, table = forecasts(path), []
    for name, has_deadline in (("With a deadline", True), ("Others", False)):
        for gone in (0.25, 0.5, 0.75, 0.9) if has_deadline else (0.5, 0.9):
            results = scored(every, has_deadline, gone)
            table.append((name, f"{gone:.0%}", *summary(results)))
            if has_deadline:
                offered = results[results[:, 1] - results[:, 2] >= WORTH_OFFERING]
                table.append(("… moved by 10 points or more", f"{gone:.0%}", *summary(offered)))
    print_table(("Forecasts", "Time gone", "Count", "Brier as it stood", "After “not yet”", "Gain (90%)"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT)
