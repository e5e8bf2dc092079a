"""Does Review cry wolf, and does it find real faults? Prints the tables of docs/methods.md.

python -m tests.studies.honesty [--runs N] [--population FILE.csv] [--forecaster FILE.csv]
"""

import argparse
import tempfile
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np

from credjournal import Journal
from credjournal.analysis import bookies
from credjournal.analysis.arrays import mean_with_margin
from credjournal.analysis.calibration import Tally, consistency_band, shared_outcome_band
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.findings import verdict
from credjournal.analysis.forecasts import forecasts
from credjournal.analysis.pooling import league, learned_pooling
from tests.analysis.building import NOW, dataset, simulated, tracks_of
from tests.simulate_journal import BIASED, forgetting, night, stories, with_typos
from tests.studies.population import people
from tests.studies.tables import print_table, rate

PROPOSITIONS = 300
LOOK_EVERY = 5


def kind_of(kind, count=PROPOSITIONS):
    return lambda rng: stories(kind, count, 3, rng, NOW)


def typos(count, mistyped):
    return lambda rng: with_typos(kind_of("rational", count)(rng), count, mistyped, rng)


def nights(count):
    return lambda rng: chain(kind_of("rational", 30)(rng), *(night(35, 0.5, rng, NOW) for _ in range(count)))


def forgets(is_at_risk):
    return lambda rng: forgetting(kind_of("rational")(rng), is_at_risk, rng)


SOUND = {
    "Rational": kind_of("rational"),
    "Logs only good news": kind_of("silent_decay"),
    "A first year of “by that date” questions": kind_of("early_yes"),
    "2 typos of 0% in 25": typos(25, 2),
    "3 typos in 100": typos(100, 3),
    "3 typos in 300": kind_of("typos"),
    "30 propositions and an election night of 35": nights(1),
    "The same with three nights": nights(3),
    "Forgets half, at random": forgets(lambda story: True),
    "Forgets half of what did not happen": kind_of("forgetful"),
    "10 typos in 300": typos(300, 10),
    "Eight election nights": nights(8),
    "Forgets half of what happened": forgets(lambda story: story.true),
    "Forgets half of its misses": forgets(lambda story: story.true != (story.credences[-1] > 0.5)),
}


def ever_accused(tracks):
    """At a look after every fifth proposition. Only while the bookies are rich is there any need to look."""
    whole = dataset(*tracks)
    standings = bookies.standings(whole)
    is_rich = bookies.pooled(standings.history)[np.append(0, np.cumsum(whole.counted))] >= bookies.LOG_EVIDENT
    looks = [*range(FEWEST_COUNTED, len(tracks), LOOK_EVERY), len(tracks)]
    return any(is_rich[count] and verdict(dataset(*tracks[:count])).findings for count in reversed(looks))


def false_findings(runs):
    rows = [
        [name, rate([ever_accused(tracks_of(make(np.random.default_rng(seed)))) for seed in range(runs)])]
        for name, make in SOUND.items()
    ]
    print_table(["Sound forecaster", "Ever accused"], rows)


def true_findings(runs):
    rows = []
    for kind in BIASED:
        # Other seeds than the sound kinds', and than those on which the method was chosen.
        journals = (simulated(kind, PROPOSITIONS, 10_000 + seed) for seed in range(runs))
        found, rich = zip(*((verdict(each).findings, bookies.standings(each).pooled) for each in journals), strict=True)
        told = [each for each in found if each]
        first, several = np.mean([(each[0] == kind, len(each) > 1) for each in told], axis=0)
        is_rich = np.mean(np.array(rich) >= bookies.LOG_EVIDENT)
        rows.append([kind, f"{is_rich:.1%}", rate([*map(bool, found)]), f"{first:.1%}", f"{several:.1%}"])
    print_table(["Biased kind", "Bookies at $20", "A finding", "Of those, its own first", "Told of a second"], rows)


def real_findings(path):
    """Each record is also cut in two by due date. The second half bears a finding out if its bookie gains there."""
    everyone, today = people(path)
    verdicts, borne_out = [], []
    for tracks in everyone:
        whole = Dataset(tracks, today)
        verdicts.append(verdict(whole))
        if len(whole.due_order):
            middle = whole.due[whole.due_order[len(whole.due_order) // 2]]
            first = Dataset([each for each in tracks if each.due < middle], today)
            second = bookies.standings(Dataset([each for each in tracks if each.due >= middle], today))
            borne_out += [second.wealth[bookies.BOOKIES.index(each)] > 0 for each in verdict(first).findings]
    leading = Counter(each.findings[0] for each in verdicts if each.findings)
    rows = [
        ["People", len(verdicts)],
        ["With a finding", f"{leading.total()}: " + ", ".join(f"{n} {name}" for name, n in leading.most_common())],
        ["With a second one", sum(len(each.findings) > 1 for each in verdicts)],
        ["With only a notice", sum(not each.findings and bool(each.withheld or each.short_lived) for each in verdicts)],
        ["Findings from a first half that the second bore out", f"{sum(borne_out)} of {len(borne_out)}"],
    ]
    print_table(["Real records", "Count"], rows)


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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=1_000, help="simulated journals of each kind")
    parser.add_argument("--population", type=Path, help="many real records, as population.py describes")
    parser.add_argument("--forecaster", type=Path, help="a real record with peers, to replay forward in time")
    options = parser.parse_args()
    if options.runs:
        false_findings(options.runs)
        true_findings(options.runs)
        bands(max(options.runs // 5, 1))
    if options.population:
        real_findings(options.population)
    if options.forecaster:
        real_forecaster(options.forecaster)


if __name__ == "__main__":
    main()
