"""Does Review cry wolf, does it find real faults, and does its advice help? Prints the tables of docs/methods.md.

python -m tests.studies.honesty [--runs N] [--forecaster FILE.csv]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from credjournal import Journal
from credjournal.analysis import bookies
from credjournal.analysis.arrays import mean_with_margin, wilson_interval
from credjournal.analysis.calibration import Tally, consistency_band, shared_outcome_band
from credjournal.analysis.correction import fitted_correction
from credjournal.analysis.dataset import FEWEST_COUNTED
from credjournal.analysis.forecasts import forecasts
from credjournal.analysis.pooling import league, learned_pooling
from tests.analysis.building import simulated
from tests.simulate_journal import BIASED, SOUND

PROPOSITIONS = 300


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def rate(flags):
    share = np.mean(flags)
    low, high = wilson_interval(np.array([share]), np.array([len(flags)]))
    return f"{share:.1%} ({low[0]:.1%} to {high[0]:.1%})"


def ever_accused(verdict):
    """A look after each proposition. Nothing is overdue, so pooled wealth alone decides."""
    return bookies.pooled(verdict.history)[FEWEST_COUNTED:].max(initial=0) >= bookies.LOG_EVIDENT


def findings(runs):
    def verdicts(kind):
        return [bookies.verdict(simulated(kind, PROPOSITIONS, seed)) for seed in range(runs)]

    print_table(["Sound kind", "Ever accused"], [[kind, rate([*map(ever_accused, verdicts(kind))])] for kind in SOUND])
    rows = []
    for kind in BIASED:
        found = [verdict.findings for verdict in verdicts(kind)]
        named, first = np.mean([(kind in each, each[:1] == [kind]) for each in found], axis=0)
        rows.append([kind, rate([*map(bool, found)]), f"{named:.1%}", f"{first:.1%}"])
    print_table(["Biased kind", f"A finding at {PROPOSITIONS}", "Its own fault named", "Named first"], rows)


def band_coverage(dataset, choice):
    chosen = forecasts(dataset, choice)
    tally = Tally.of(chosen)
    band = shared_outcome_band(chosen) if choice == "every" else consistency_band(tally)
    return np.average(band.excess(tally.credences, tally.curve()) == 0, weights=tally.counts)


def bands(runs):
    rows = []
    for count in (20, 100, 300, 1_000):
        records = (simulated("rational", count, seed) for seed in range(runs))
        inside = np.mean([(band_coverage(each, "first"), band_coverage(each, "every")) for each in records], axis=0)
        rows.append([f"{count:,}", *(f"{share:.1%}" for share in inside)])
    print_table(["Propositions", "First credences", "Every entry"], rows)


def real_forecaster(path):
    with tempfile.TemporaryDirectory() as folder, Journal(Path(folder) / "journal.db") as journal:
        journal.import_file(path)
        dataset = journal.record()
    table = league(dataset)
    gains = {rule: mean_with_margin(table.losses["default"] - losses) for rule, losses in table.losses.items()}
    rows = [
        [rule, f"{table.losses[rule].mean():.4f}", f"{each.mean:+.4f} ± {each.margin:.4f}"]
        for rule, each in gains.items()
    ]
    print_table([f"Rule, on {len(table.indexes):,} propositions", "Log score", "Gain on the default"], rows)
    print(f"Overlap learned from the whole record: {learned_pooling(dataset).overlap:.2f}\n")
    slope, shift, _, (stated, corrected, gain) = fitted_correction(dataset, None, True)
    row = [f"{gain.size:,}", f"{stated:.4f}", f"{corrected:.4f}", f"{gain.mean:+.4f} ± {gain.margin:.4f}"]
    print_table(["First credences", "Brier as stated", "Corrected", "Gain"], [row])
    print(f"Correction fitted to the whole record: slope {slope:.2f}, shift {shift:+.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=1_000, help="simulated journals of each kind")
    parser.add_argument("--forecaster", type=Path, help="a real record with peers, to replay forward in time")
    options = parser.parse_args()
    findings(options.runs)
    bands(max(options.runs // 5, 1))
    if options.forecaster:
        real_forecaster(options.forecaster)


if __name__ == "__main__":
    main()
