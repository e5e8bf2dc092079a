"""Does the estimate of what a person's numbers mean help them, and is its interval honest?

python -m tests.studies.estimate [--population FILE.csv] [--runs N]
"""

import argparse
from pathlib import Path

import numpy as np
from scipy import optimize, special

from credjournal.analysis.correction import corrected_in_turn
from credjournal.analysis.estimate import TYPICAL, Normal, fit
from credjournal.analysis.forecasts import Forecasts, forecasts
from tests.analysis.building import dataset, one_a_day
from tests.studies.population import datasets
from tests.studies.tables import print_table

FEWEST = 10
EVERY_REFIT = 100_000


def briers(of, prior=TYPICAL, moves_certainties=True):
    """Of each first credence as said, and as corrected by what had come to count before it."""
    first, corrected = corrected_in_turn(of, EVERY_REFIT, prior)
    if not moves_certainties:
        corrected = np.where(np.isin(first.credences, (0, 1)), first.credences, corrected)
    return np.square([first.credences - first.happened, corrected - first.happened])


def prior_from(others):
    """The prior of the same shape under which these people's records are likeliest."""
    slopes, shifts = (each.ravel() for each in np.meshgrid(np.arange(-0.5, 2.51, 0.1), np.arange(-2.5, 2.01, 0.1)))

    def likelihoods(first):
        z = np.outer(special.logit(first.credences.clip(0.01, 0.99)), np.append(slopes, 1)) + np.append(shifts, 0)
        logs = first.happened @ z - np.logaddexp(0, z).sum(axis=0)
        return np.exp(logs - logs.max())

    table = np.array([likelihoods(forecasts(each, "first")) for each in others])

    def cost(guess):
        same, slope, shift, slope_sd, shift_sd = guess
        density = np.exp(-(((slopes - slope) / slope_sd) ** 2 + ((shifts - shift) / shift_sd) ** 2) / 2)
        return -np.log(table @ np.append((1 - same) * density / density.sum(), same)).sum()

    bounds = [(0.001, 0.999), (0, 2), (-2, 2), (0.1, 1), (0.1, 1)]
    same, slope, shift, *spread = optimize.minimize(cost, [0.25, 1, 0, 0.3, 0.3], bounds=bounds).x
    return TYPICAL[0]._replace(weight=same), Normal(1 - same, np.array([slope, shift]), np.diag(np.square(spread)))


def real_people(path):
    people = [each for each in datasets(path) if len(forecasts(each, "first").indexes) >= FEWEST]
    sizes = np.array([len(forecasts(each, "first").indexes) for each in people])
    scores = np.array([briers(each).mean(axis=1) for each in people])
    priors = prior_from(people[1::2]), prior_from(people[::2])
    refitted = np.array([briers(each, priors[number % 2]).mean(axis=1) for number, each in enumerate(people)])

    def row(name, table):
        said, corrected = table.T
        draws = np.random.default_rng(0).integers(len(table), size=(2_000, len(table)))
        low, high = np.quantile(corrected[draws].mean(axis=1) / said[draws].mean(axis=1) - 1, [0.05, 0.95])
        change, worst = corrected.mean() / said.mean() - 1, (corrected - said).argmax()
        worst_off = f"{said[worst]:.3f} to {corrected[worst]:.3f}"
        return [
            name,
            len(table),
            f"{change:+.1%} ({low:+.1%} to {high:+.1%})",
            f"{np.mean(corrected < said):.0%}",
            worst_off,
        ]

    rows = [
        row(f"{FEWEST} or more counted", scores),
        row("Under 50", scores[sizes < 50]),
        row("100 or more", scores[sizes >= 100]),
        row(
            "All, leaving 0% and 100% as they are",
            np.array([briers(each, TYPICAL, False).mean(axis=1) for each in people]),
        ),
        row("All, with a prior fitted to the other half of them", refitted),
    ]
    print_table(["People", "Count", "Change in mean Brier score", "Helped", "The worst off"], rows)


def said_and_happened(rng, count, slope=1.0, shift=0.0):
    said = rng.beta(1.5, 1.5, count).round(2).clip(0.01, 0.99)
    return said, rng.random(count) < special.expit(slope * special.logit(said) + shift)


def cost_to_the_sound(runs):
    journals = (one_a_day(*said_and_happened(np.random.default_rng(seed), 300)) for seed in range(runs))
    said, corrected = np.mean([briers(dataset(*each)) for each in journals], axis=0)
    changes = [f"{corrected[:count].sum() / said[:count].sum() - 1:+.1%}" for count in (20, 100, 300)]
    print_table(["A sound forecaster's first", 20, 100, 300], [["Change in Brier score", *changes]])


def typical(rng):
    part = TYPICAL[int(rng.random() > TYPICAL[0].weight)]
    return rng.multivariate_normal(part.mean, part.covariance)


def covers(rng, count, person):
    """Whether the interval at 20%, 50%, 80% and 95% holds the truth."""
    slope, shift = person(rng)
    said = np.array([0.2, 0.5, 0.8, 0.95])
    _, low, high = fit(Forecasts(*said_and_happened(rng, count, slope, shift), np.arange(count))).worth(said)
    truth = special.expit(slope * special.logit(said) + shift)
    return (low - 1e-4 <= truth) & (truth <= high + 1e-4)


def coverage(runs):
    kinds = {
        "Drawn from the prior": typical,
        "Calibrated": lambda rng: (1, 0),
        "Twice as varied as the prior": lambda rng: rng.normal([0.75, -0.4], 0.6),
        "Hedgers: slope 1.5": lambda rng: (1.5, 0),
    }
    counts = (0, 5, 20, 100, 1_000)
    rows = [
        [
            name,
            *(f"{np.mean([covers(np.random.default_rng(seed), n, kind) for seed in range(runs)]):.0%}" for n in counts),
        ]
        for name, kind in kinds.items()
    ]
    print_table(["The 90% interval holds the truth, after", *counts], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--population", type=Path, help="many real records, as population.py describes")
    parser.add_argument("--runs", type=int, default=1_000, help="simulated people of each kind")
    options = parser.parse_args()
    if options.population:
        real_people(options.population)
    cost_to_the_sound(options.runs // 5)
    coverage(options.runs)


if __name__ == "__main__":
    main()
