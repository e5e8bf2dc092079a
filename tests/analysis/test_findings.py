import math

import numpy as np
import pytest
from scipy import special

from credjournal.analysis import bookies
from credjournal.analysis.findings import best_days, overdue_against, verdict
from tests.analysis.building import NO, NOW, TODAY, YES, dataset, one_a_day, simulated, track, tracks_of
from tests.simulate_journal import BIASED, SOUND, stories, with_typos
from tests.studies.honesty import ever_accused

approx = pytest.approx
DUE = TODAY.toordinal() - 100
EVEN = one_a_day([0.5] * 20, [True, False] * 10)


def test_no_finding_below_twenty_however_rich_the_bookies():
    wrong = one_a_day([0.99, 0.01] * 10, [False, True] * 10)
    assert verdict(dataset(*wrong[:19])).findings == []
    assert verdict(dataset(*wrong)).findings == ["overconfident"]


@pytest.mark.parametrize(
    ("dated", "days"),
    [
        (lambda day: {"due": DUE + day}, [DUE, DUE + 1, DUE + 2]),
        (lambda day: {"resolved": 100.5 + day}, [719_263, 719_264, 719_265]),
    ],
)
def test_three_days_are_a_notice_and_six_a_finding(move_to_zone, dated, days):
    move_to_zone("UTC")

    def bad_days(count):
        return dataset(
            *EVEN,
            *(
                track([said], outcome, **dated(day))
                for day in range(count)
                for said, outcome in ((0.98, NO), (0.02, YES))
            ),
        )

    findings, _, (notice, *_) = verdict(bad_days(3))
    assert (findings, notice.days, notice.indexes.tolist()) == ([], days, list(range(20, 26)))
    assert verdict(bad_days(6)).findings == ["overconfident"]


def test_what_a_bookie_keeps_without_its_best_days():
    misses = dataset(*[track([0.9], NO, resolved=math.nan)] * 5)
    one_miss = [1 / (0.9 * 9**-strength + 0.1) for strength in (0.15, 0.3, 0.5)]
    best = best_days(misses, "overconfident")
    assert (sorted(best.days), math.exp(best.wealth_without)) == ([-5, -4, -3], approx(np.mean(np.square(one_miss))))


def test_many_typos_put_right_at_once_are_no_finding():
    rng = np.random.default_rng(0)
    mistyped = dataset(*tracks_of(with_typos(stories("rational", 100, 3, rng, NOW), 100, 15, rng)))
    findings, _, (notice, *_) = verdict(mistyped)
    assert (findings, notice.bookie) == ([], "overconfident")
    assert 3 < notice.slips <= 15


@pytest.mark.parametrize(
    ("bookie", "credences", "happened"),
    [
        ("leans_yes", [0.5] * 30, [False] * 30),
        ("leans_no", [0.5] * 30, [True] * 30),
        ("underconfident", [0.7, 0.3] * 20, [True, False] * 20),
    ],
)
def test_the_break_even_is_where_resolving_the_overdue_would_undo_it(bookie, credences, happened):
    resolved = one_a_day(credences, happened)
    size, expected, break_even = overdue_against(dataset(*resolved, *[track([0.6], due=DUE)] * 60), bookie)
    against, other = (YES, NO) if bookie == "leans_yes" else (NO, YES)

    def wealth(count):
        ended = dataset(*resolved, *[track([0.6], against)] * count, *[track([0.6], other)] * (60 - count))
        return bookies.standings(ended).wealth[bookies.BOOKIES.index(bookie)]

    assert (size, expected) == (60, approx(36 if against == YES else 24))
    assert wealth(break_even) < bookies.LOG_EVIDENT <= wealth(break_even - 1)


def test_only_a_lean_to_yes_lets_the_overdue_go_as_forecast():
    def told(happened, overdue):
        return verdict(dataset(*one_a_day([0.5] * 30, [happened] * 30), *[track([0.5], due=DUE)] * overdue))[:2]

    assert told(False, 20) == (["leans_yes"], [])
    assert told(False, 800) == ([], ["leans_yes"])
    assert told(True, 3) == (["leans_no"], [])
    assert told(True, 20) == ([], ["leans_no"])


@pytest.mark.parametrize("kind", BIASED)
def test_each_biased_kind_is_told_of_its_own_fault_alone(kind):
    assert verdict(simulated(kind, 1_000, 0)).findings == [kind]


def test_a_large_journal_is_judged_on_a_sample():
    assert verdict(simulated("overreacts", 2_000, 0, updates=12)).findings == ["overreacts"]


def test_two_real_faults_are_both_named():
    rng = np.random.default_rng(0)
    chances = rng.beta(1.5, 1.5, 600)
    said = special.expit(2 * special.logit(chances) + 1.2)
    assert set(verdict(dataset(*one_a_day(said, rng.random(600) < chances))).findings) == {"overconfident", "leans_yes"}


def test_one_fault_is_one_finding_with_several_outcomes():
    rng = np.random.default_rng(0)

    def overreaction():
        truth, first = rng.integers(3), np.ones(3) / 3
        signals = rng.normal(0, 1, (3, 3)) + 0.5 * np.eye(3)[truth]
        later = special.softmax(2 * 0.5 * np.cumsum(signals, axis=0), axis=1)
        return track([first, *later], int(truth), resolved=math.nan)

    assert len(verdict(dataset(*(overreaction() for _ in range(400)))).findings) == 1


@pytest.mark.parametrize("kind", SOUND)
def test_sound_kinds_are_rarely_accused_however_often_they_look(kind):
    journals = (tracks_of(stories(kind, 100, 3, np.random.default_rng(seed), NOW)) for seed in range(20))
    assert sum(map(ever_accused, journals)) <= 1
