"""The calibration curve with its 1,000-draw band, side by side with other libraries. Needs the `rivals` group.

python -m tests.benchmarks.calibration [--only band|chart] [--sizes N ...] [--credjournal PROGRAM]

The rivals take minutes on large inputs. Their cost is linear in the draws, so from 10,000 forecasts they are timed on
fewer and scaled up, unless --in-full is given.
"""

import argparse
import compileall
import csv
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import matplotlib.figure
import numpy as np
from model_diagnostics.calibration import plot_reliability_diagram
from scores.probability import isotonic_fit
from sklearn.isotonic import isotonic_regression

import credjournal
from credjournal.analysis.calibration import DRAWS, Tally, consistency_band
from credjournal.analysis.forecasts import Forecasts
from tests import simulate_journal

CHART_PROPOSITIONS = 25_000
RIVAL_SCRIPT = """
import sys
import matplotlib.figure, pandas
from scores.probability import isotonic_fit

first = pandas.read_csv(sys.argv[1]).groupby("proposition", sort=False).first()
fit = isotonic_fit(first.credence.to_numpy(), (first.outcome == "yes").to_numpy(float), bootstraps=1000)
figure = matplotlib.figure.Figure()
axes = figure.subplots()
axes.fill_between(fit["fcst_sorted"], fit["confidence_band_lower_values"], fit["confidence_band_upper_values"])
axes.plot(fit["fcst_sorted"], fit["regression_values"])
figure.savefig(sys.argv[2])
"""


def ours(credences, happened, _draws):
    tally = Tally.of(Forecasts(credences, happened, np.arange(len(credences))))
    return tally.curve(), consistency_band(tally)


def with_scores(credences, happened, draws):
    return isotonic_fit(credences, happened.astype(float), bootstraps=draws)


def with_model_diagnostics(credences, happened, draws):
    axes = matplotlib.figure.Figure().subplots()
    return plot_reliability_diagram(happened.astype(float), credences, n_bootstrap=draws, ax=axes)


def with_scikit_learn(credences, happened, draws):
    """The quickest plain loop: one sort, then the bare solver on each redraw."""
    order, rng = np.argsort(credences), np.random.default_rng(0)
    ranked = credences[order]
    grid = np.searchsorted(ranked, np.linspace(0, 1, 101)).clip(max=len(ranked) - 1)
    curves = [isotonic_regression((rng.random(len(ranked)) < ranked).astype(float))[grid] for _ in range(draws)]
    return isotonic_regression(happened[order].astype(float)), np.quantile(curves, [0.05, 0.95], axis=0)


RIVALS = {"scores": with_scores, "model-diagnostics": with_model_diagnostics, "scikit-learn": with_scikit_learn}


def seconds(work, *arguments, repeats=1):
    def once():
        start = time.perf_counter()
        work(*arguments)
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def rival_seconds(rival, credences, happened, draws):
    """Only the cost of the draws is scaled, and not that of the fit or the figure."""
    measured = seconds(rival, credences, happened, draws, repeats=2)
    if draws == DRAWS:
        return measured
    setting_up = seconds(rival, credences, happened, 2, repeats=2)
    return setting_up + (measured - setting_up) * (DRAWS - 2) / (draws - 2)


def race_bands(sizes, in_full):
    print(
        f"| Credences | Forecasts | credjournal | {' | '.join(RIVALS)} | Against the fastest |",
        "|---" * 7 + "|",
        sep="\n",
    )
    for name, decimals in (("whole percent", 2), ("continuous", 15)):
        for size in sizes:
            rng = np.random.default_rng(size)
            credences = rng.beta(1.5, 1.5, size).round(decimals)
            happened = rng.random(size) < credences
            draws = DRAWS if in_full else min(DRAWS, max(1_000_000 // size, 30))
            own = seconds(ours, credences, happened, DRAWS, repeats=15)
            theirs = [rival_seconds(rival, credences, happened, draws) for rival in RIVALS.values()]
            times = " | ".join(f"{each * 1e3:,.0f} ms" for each in theirs)
            print(f"| {name} | {size:,} | {own * 1e3:.1f} ms | {times} | {min(theirs) / own:.1f}x |", flush=True)


def race_charts(program):
    """Whole processes, from a saved record to a PNG."""
    compileall.compile_dir(Path(credjournal.__file__).parent, quiet=1)

    def run(*command):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    with tempfile.TemporaryDirectory() as folder:
        table, journal, picture = (Path(folder) / name for name in ("rows.csv", "journal.db", "chart.png"))
        with table.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["proposition", "credence", "date", "due", "outcome", "resolved", "tags"])
            writer.writerows(simulate_journal.rows("rational", CHART_PROPOSITIONS, 3, 0))
        run(program, "--journal", journal, "import", table)
        own = seconds(run, program, "--journal", journal, "chart", "calibration", "--output", picture, repeats=5)
        theirs = seconds(run, sys.executable, "-c", RIVAL_SCRIPT, table, picture, repeats=2)
    print(
        f"chart calibration, {CHART_PROPOSITIONS:,}: {own:.2f} s; pandas + scores {theirs:.2f} s; {theirs / own:.1f}x"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=("band", "chart"))
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--in-full", action="store_true", help="give the rivals all 1,000 draws at every size")
    parser.add_argument(
        "--credjournal",
        default=shutil.which("credjournal"),
        required=not shutil.which("credjournal"),
        help="the program to race, installed without pandas, which sqlite-utils would load",
    )
    options = parser.parse_args()
    if options.only != "chart":
        race_bands(options.sizes, options.in_full)
    if options.only != "band":
        race_charts(options.credjournal)


if __name__ == "__main__":
    main()
