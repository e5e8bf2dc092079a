"""How often Review accuses a sound estimator, and how soon it tells a biased one.

python -m tests.studies.quantities

Each record is looked at after every estimate. All state 80% intervals of ×/÷ 1.3, under three tags in turn.
"""

import math
from array import array

import numpy as np
from scipy import stats

from credjournal.analysis.bookies import pooled, standings
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.findings import verdict
from credjournal.analysis.quantities import STRENGTHS, counted, verdicts, winnings
from credjournal.model.propositions import Placing, Track

REACH = math.log(1.3)
NORMAL = stats.norm(0, REACH / stats.norm.ppf(0.9))
STUDENT = stats.t(2, 0, REACH / stats.t(2).ppf(0.9))
ESTIMATORS = {
    "Sound, normal errors": (NORMAL, 300, 1000),
    "Sound, Student's t with 2 degrees of freedom": (STUDENT, 300, 500),
    "Values 1.7 times the median": (stats.norm(math.log(1.7), NORMAL.std()), 12, 1000),
    "Values 1.3 times the median": (stats.norm(math.log(1.3), NORMAL.std()), 60, 200),
    "Errors 2.5 times as wide": (stats.norm(0, 2.5 * NORMAL.std()), 60, 200),
    "Errors half as wide": (stats.norm(0, NORMAL.std() / 2), 200, 100),
}
_STEPS = array("d", [0, 0, 0.1, 0.8, 0.1]).tobytes()
_LEVELS = ((0, 0.1), (0.1, 0.9), (0.9, 1))


def track(number, miss):
    side = int(miss > REACH) - int(miss < -REACH)
    placing = Placing("duration", _LEVELS[side + 1], 0.8, side, True, REACH / math.log(9), miss, 0.5)
    return Track(number, 3, 1, side + 1, 86_400.0 * number, 0, f"tag{number % 3}", "", 0, 1, 0, 0, _STEPS, b"", placing)


def first_finding(misses):
    """After how many estimates there first is one, from these bookies or from those that bet on any outcomes."""
    tracks = [track(number, miss) for number, miss in enumerate(misses, 1)]
    # To save time, only where some bet has made $20, on the whole or on a tag. Every finding needs that.
    placings = counted(whole := Dataset(tracks))
    bets = np.array([winnings(placings, *strength) for strengths in STRENGTHS.values() for strength in strengths])
    parts = [bets, *(bets * (np.arange(len(tracks)) % 3 == tag) for tag in range(3))]
    best = np.maximum(np.cumsum(parts, axis=-1).max(axis=(0, 1)), pooled(standings(whole).history)[1:])
    for count in np.flatnonzero(best >= math.log(20)) + 1:
        so_far = Dataset(tracks[:count])
        if any(each.findings for each in verdicts(so_far)) or verdict(so_far).findings:
            return count
    return None


def main():
    random = np.random.default_rng(7)
    print("| Estimator | Records | Estimates | Told | Median when told |\n|---|--:|--:|--:|--:|")
    for name, (errors, length, records) in ESTIMATORS.items():
        told = [found for _ in range(records) if (found := first_finding(errors.rvs(length, random_state=random)))]
        print(
            f"| {name} | {records} | {length} | {len(told) / records:.1%} | {np.median(told or [0]):g} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
