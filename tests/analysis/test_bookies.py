import json
import math
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from credjournal.analysis import bookies
from credjournal.analysis.bookies import BOOKIES, STRENGTHS
from credjournal.model.kinds import Cause
from tests.analysis.building import NO, YES, dataset, one_a_day, track

approx = pytest.approx


def own_wealth(of):
    return np.exp(bookies.of_bookies(bookies.winnings(dataset(of))))[:, 0]


@pytest.mark.parametrize(
    ("of", "expected"),
    [
        (track([0.3, 0.6, 0.9], YES), [0.940517, 0.994866, 0.721763, 1.277341, 0.735147, 0.669164, 1.439709, 0.968358]),
        (track([0.2, 0.8] * 4), [8.373649, 0.125736, 6.624317, 0.169303, 199.045778, 0.732247, 1.413009, 30.926291]),
        (track([1.0], NO), [14.128147, 0.094604, 1, 1, 1, 1.862802, 0.597714, 2.811895]),
        (
            track([(0.5, 0.3, 0.2), (0.2, 0.5, 0.3)], 1),
            [0.946319, 1.050812, 0.873557, 1.138253, 0.831808, 1, 1, 0.977250],
        ),
    ],
)
def test_worked_values(of, expected):
    wealth = own_wealth(of)
    assert [*wealth, math.exp(bookies.pooled(np.log(wealth)))] == approx(expected, abs=1e-6)


def by_the_formula(path, is_yes_no):
    z, yes = np.log(np.maximum(path, 0.001)), np.eye(path.shape[1])[0] * is_yes_no
    wealth = np.ones((7, 3))
    for step in range(len(path) - 1):
        since, last = z[step] - z[0], z[step] - z[max(step - 1, 0)]
        for row, tilt in enumerate([-z[step], z[step], -since, since, -last, -yes, yes]):
            stakes = np.exp(np.outer(STRENGTHS[BOOKIES[row]], tilt))
            wealth[row] *= stakes @ path[step + 1] / (stakes @ path[step])
    return wealth


@given(st.lists(st.tuples(st.integers(2, 5), st.integers(1, 6)), min_size=1, max_size=6), st.integers(0, 2**32))
def test_a_mixed_journal_matches_the_formula_step_by_step(shapes, seed):
    rng = np.random.default_rng(seed)
    paths = [
        np.vstack((rng.dirichlet([0.3] * size, steps), np.eye(size)[rng.integers(size)])) for size, steps in shapes
    ]
    expected = np.prod([by_the_formula(path, path.shape[1] == 2) for path in paths], axis=0).mean(axis=1)
    standings = bookies.standings(dataset(*(track(path[:-1], int(path[-1].argmax())) for path in paths)))
    assert np.exp(standings.wealth) == approx(expected)


@given(st.floats(0.01, 0.99), st.floats(0.01, 0.99))
def test_no_bookie_can_expect_to_gain_from_a_sound_last_credence(first, last):
    expected = last * own_wealth(track([first, last], YES)) + (1 - last) * own_wealth(track([first, last], NO))
    assert expected == approx(own_wealth(track([first, last])))


def test_an_entry_that_changes_nothing_is_no_step():
    assert own_wealth(track([0.3, 0.6, 0.6, 0.9], YES)) == approx(own_wealth(track([0.3, 0.6, 0.9], YES)))


def test_the_leaning_bookies_sit_out_two_named_outcomes():
    assert own_wealth(track([0.9], 1, ordered=-1))[-2:] == approx([1, 1])


def test_a_tree_is_one_bet_with_the_mean_of_its_members():
    tree = {"tree": 1, "tree_size": 4}
    linked = dataset(track([0.9], NO, **tree), track([0.6], YES), track([0.3], YES, **tree), track([0.1, 0.9], **tree))
    first, alone, second = (
        by_the_formula(np.array([[p, 1 - p], [y, 1 - y]]), True) for p, y in ((0.9, 0), (0.6, 1), (0.3, 1))
    )
    standings = bookies.standings(linked)
    assert np.exp(standings.wealth) == approx((alone * (first + second + 2) / 4).mean(axis=1))
    assert standings.indexes.tolist() == [1, 2]


def test_the_last_hundred_show_improvement():
    mended = dataset(*one_a_day([0.99] * 30 + [0.5] * 100, [False] * 30 + [True, False] * 50))
    standings = bookies.standings(mended)
    assert standings.wealth[0] > bookies.LOG_EVIDENT
    assert standings.recent[0] == approx(0)
    assert set(bookies.paid_most(mended, "overconfident")) < set(range(30))


def test_wealth_is_capped_instead_of_overflowing():
    assert bookies.dollars(bookies.standings(dataset(*[track([1.0], NO)] * 500)).pooled) == 1e300


@pytest.mark.parametrize("later", [[], [0.7, 0.8]])
def test_nobody_bets_across_a_correction(later):
    said, fixed = Cause.STATEMENT, Cause.CORRECTION
    corrected = track([0.9, 0.6, *later], NO, kinds=[said, fixed, *[said] * len(later)])
    assert own_wealth(corrected) == approx(own_wealth(track([0.6, *later], NO)))


def test_a_real_forecaster(journal, clock, real_data):
    expected = json.loads(real_data("predictionbook_forecaster.json").read_text())
    clock.now = datetime.fromisoformat(expected["as_of"] + "T12:00").astimezone()
    journal.import_file(real_data("predictionbook_forecaster.csv"))
    report = journal.report()
    assert [report[key] for key in ("propositions", "scored", "counted")] == [
        2819,
        expected["scored"],
        expected["counted"],
    ]
    assert [report["brier"]["first"], report["brier"]["last"]] == approx(
        [expected["brier_first"], expected["brier_last"]]
    )
    assert report["bookies"]["wealth"] == approx(expected["wealth"], rel=1e-9, abs=0)
    assert report["bookies"]["findings"] == ["leans_yes"]
    assert report["bookies"]["overdue"]["leans_yes"] == approx(
        {"size": 484, "expected": 220, "break_even": 343}, abs=0.5
    )


def test_daily_election_forecasts(journal, real_data):
    journal.import_file(real_data("governors_538.csv"))
    brier = journal.report()["brier"]
    assert [brier["first"], brier["last"]] == approx([0.048509, 0.049625], abs=1e-6)
