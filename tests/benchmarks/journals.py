"""The journals that the benchmark runs on."""

import csv
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from credjournal import Journal
from tests import simulate_journal

HEADER = ["proposition", "credence", "date", "due", "outcome", "resolved", "tags"]
OPEN_ONE_IN = 10
TREE_SIZE = 200
TREE = f"Tree of {TREE_SIZE}"


def simulated_rows(propositions, updates):
    """A tenth are left open, so that there is something to update."""
    for row in simulate_journal.rows("overconfident", propositions, updates, seed=propositions):
        if int(row[0].split()[1].rstrip(":")) % OPEN_ONE_IN == 0:
            row[3:6] = ["", "", ""]
        yield row


def long_log_rows(entries):
    walk = 1 / (1 + np.exp(-np.cumsum(np.random.default_rng(0).normal(0, 0.01, entries))))
    start = datetime.now(UTC) - timedelta(hours=entries + 1)
    for hour, credence in enumerate(walk):
        yield [
            "Proposition 0: one long log",
            f"{credence:.4f}",
            (start + timedelta(hours=hour)).isoformat(),
            "",
            "",
            "",
            "",
        ]


ROWS = {
    "1,000": lambda: simulated_rows(1_000, 3),
    "10,000": lambda: simulated_rows(10_000, 3),
    "100,000": lambda: simulated_rows(100_000, 9),
    "One of 50,000": lambda: long_log_rows(50_000),
}


def build_tree(path):
    """Each hangs from the one at half its number, and each has been updated once."""
    draw = np.random.default_rng(0)
    with Journal(path) as journal:
        for number in range(1, TREE_SIZE + 1):
            journal.add(f"Proposition {number}", "50%")
            if number > 1:
                journal.link(number // 2, number, "80%", "30%")
        for number in range(1, TREE_SIZE + 1):
            journal.evidence(number, draw.uniform(0.5, 2))


def build(name, path):
    if name == TREE:
        build_tree(path)
        return
    sheet = Path(path).with_suffix(".csv")
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([HEADER, *ROWS[name]()])
    with Journal(path) as journal:
        journal.import_file(sheet)


if __name__ == "__main__":
    build(*sys.argv[1:])
