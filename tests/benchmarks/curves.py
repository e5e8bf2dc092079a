"""Races the preview of a peer's interval against the same pool scripted with scipy. Prints a table."""

import math
import tempfile
from pathlib import Path

import numpy as np
from scipy import integrate, optimize, stats

from credjournal import Journal
from tests.benchmarks.features import median_ms

LEVELS = (0.1, 0.5, 0.9)


def pooled_density(x):
    own, theirs = (stats.logistic.pdf(x, math.log(a * b) / 2, math.log(b / a, 81)) for a, b in ((2, 4), (3, 9)))
    return (own * theirs) ** (1 / 1.75)


def by_quadrature():
    def below(x):
        return integrate.quad(pooled_density, -5, x, epsrel=1e-4)[0]

    total = below(8)
    return [math.exp(optimize.brentq(lambda x, at=level: below(x) / total - at, -4, 8, xtol=1e-3)) for level in LEVELS]


def on_a_grid():
    x = np.linspace(-5, 8, 1000)
    below = integrate.cumulative_trapezoid(pooled_density(x), x, initial=0)
    return np.exp(np.interp(LEVELS, below / below[-1], x))


def main(folder):
    with Journal(folder / "journal.db") as journal:
        journal.add("The report", "80% between 2 and 4 hours")

        def by_preview():
            curve = journal.preview(lambda: journal.peer(1, "Mira", "80% between 3 and 9")).proposition.curve
            return [curve.quantile(level) for level in LEVELS]

        print("| Pooling two intervals | ms |\n|---|--:|")
        ways = {"`preview`": by_preview, "scipy: quad and brentq": by_quadrature, "scipy: on a grid": on_a_grid}
        for name, work in ways.items():
            assert np.allclose(work(), by_preview(), rtol=0.005)
            print(f"| {name} | {median_ms(work, 9)[0]:.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
