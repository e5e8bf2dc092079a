import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from credjournal.analysis.arrays import mean_with_margin, wilson_interval
from credjournal.analysis.comparisons import by_horizon, by_tag, trailing_windows
from credjournal.analysis.scores import (
    base_rate_brier,
    brier_scores,
    certain_and_wrong,
    log_scores,
    ranked_scores,
)
from credjournal.model.kinds import Cause
from credjournal.model.propositions import VOID
from tests.analysis.building import NO, TODAY, YES, dataset, track

approx = pytest.approx
UNDATED = math.nan


def briers(*arguments, **named):
    return [each[0] for each in brier_scores(dataset(track(*arguments, **named)))]


def test_three_days_at_90_and_four_at_95():
    assert briers([0.9, 0.95], YES, days=[0, 3], resolved=7) == approx([0.01, 0.0025, 0.0057143], abs=1e-7)


def test_the_time_average_is_the_last_score_when_no_time_passed_or_none_is_known():
    assert briers([0.5, 0.8], YES, days=[2, 2], resolved=2)[2] == approx(0.04)
    assert briers([0.5, 0.8], YES, days=[UNDATED] * 2, resolved=9)[2] == approx(0.04)
    assert briers([0.5, 0.8], YES, resolved_at=None)[2] == approx(0.04)


def test_an_undated_entry_is_held_for_no_time():
    assert briers([0.5, 0.1, 0.8], YES, days=[0, UNDATED, 1], resolved=4)[2] == approx((0.25 + 3 * 0.04) / 4)
    two = dataset(track([0.5, 0.9], YES, days=[0, UNDATED], resolved=4), track([0.3], NO, days=[1], resolved=2))
    assert brier_scores(two).time_averaged == approx([0.25, 0.09])


def test_brier_is_half_the_squared_errors_of_several_outcomes():
    assert briers([(0.5, 0.3, 0.2)], 1)[0] == approx((0.25 + 0.49 + 0.04) / 2)


def test_what_is_open_void_or_without_a_credence_has_no_score():
    unscored = dataset(track([0.7]), track([0.7], VOID), track([0.7], YES, steps=b""), track([0.7], YES))
    assert np.isnan(brier_scores(unscored).first).tolist() == [True, True, True, False]


def test_the_log_score_floors_certainty_and_lists_it():
    bold = dataset(track([1.0], NO), track([0.999], NO), track([0.5, 0.0, 0.5], YES), track([1.0], YES))
    assert log_scores(bold).first == approx([math.log(1000), math.log(1000), math.log(2), 0])
    assert certain_and_wrong(bold).tolist() == [True, False, True, False]


def test_the_ranked_score_forgives_a_near_miss():
    near, far = (0.5, 0.4, 0.1), (0.5, 0.1, 0.4)
    ordered = dataset(*(track([each], 0, ordered=1) for each in ((0.8, 0.1, 0.1), near, far)), track([near], 0))
    assert ranked_scores(ordered).first == approx([0.025, 0.13, 0.205, math.nan], nan_ok=True)


def test_a_correction_is_a_step_at_its_own_time():
    corrected = briers([0.9, 0.31], NO, days=[0, 9], resolved=10, kinds=[Cause.STATEMENT, Cause.CORRECTION])
    assert corrected == approx([0.81, 0.0961, (9 * 0.81 + 0.0961) / 10])


@pytest.mark.parametrize("resolved", [10, 11, 400])
def test_the_clock_stops_at_the_end_of_the_due_day(move_to_zone, resolved):
    move_to_zone("UTC")
    scores = briers([0.5, 0.9], YES, days=[0, 6], resolved=resolved, due=719_163 + 9)
    assert scores[2] == approx((6 * 0.25 + 4 * 0.01) / 10, abs=1e-5)


def test_a_due_date_stops_no_clock_that_had_not_started_or_had_stopped():
    assert briers([0.5, 0.9], YES, days=[20, 26], resolved=30, due=719_163 + 9)[2] == approx(0.154)
    assert briers([0.5, 0.9], YES, days=[0, 6], resolved=10, due=719_163 + 90)[2] == approx(0.154)


def test_a_credence_given_after_the_due_day_is_held_for_no_time():
    assert briers([0.5, 1.0], YES, days=[0, 20], resolved=30, due=719_163 + 9) == approx([0.25, 0, 0.25])


def test_an_early_answer_waits_for_its_due_date():
    today = TODAY.toordinal()
    mixed = dataset(*(track([0.5], YES, due=due) for due in (0, today, today + 1)), track([0.5], due=today))
    assert mixed.counted.tolist() == [True, True, False, False]
    assert (mixed.waiting.tolist(), mixed.overdue.tolist()) == ([0, 0, 1, 0], [0, 0, 0, 1])


def test_the_base_rate_is_the_share_of_yes_or_an_even_guess():
    four = dataset(track([0.5], YES), track([0.5], NO), track([0.5], NO), track([(0.4, 0.3, 0.2, 0.1)], 2))
    assert base_rate_brier(four, np.arange(4)) == approx([4 / 9, 1 / 9, 1 / 9, 0.375])


def test_tags_are_compared_whatever_their_case():
    tagged = dataset(track([0.9], YES, tags="Work\thome"), track([0.7], YES, tags="work"), track([0.1], tags="idle"))
    assert {name: each.brier for name, each in by_tag(tagged, 9).items()} == approx({"Work": 0.05, "home": 0.01})


def test_the_horizon_runs_to_the_due_date_however_early_the_answer():
    epoch = 719_163
    dated = dataset(*(track([0.5], YES, resolved=1, due=due) for due in (epoch + 7, epoch + 8, epoch + 400, 0)))
    assert {horizon: each.indexes.tolist() for horizon, each in by_horizon(dated).items()} == {0: [0], 1: [1], 4: [2]}


def test_trailing_windows_are_of_whole_days():
    starts, ends = trailing_windows(np.array([1, 2, 2, 2, 3, 4, 5]), 2)
    assert (starts.tolist(), ends.tolist()) == ([1, 1, 4, 5], [4, 5, 6, 7])


@given(st.integers(10, 300), st.integers(0, 2**32))
def test_margins_are_students(size, seed):
    values = np.random.default_rng(seed).normal(size=size)
    low, high = stats.ttest_1samp(values, 0).confidence_interval(0.9)
    assert mean_with_margin(values).margin == approx((high - low) / 2, rel=1e-3)


@given(st.integers(1, 200), st.floats(0, 1))
def test_wilsons_interval_is_scipys(trials, share):
    hits = round(share * trials)
    expected = stats.binomtest(hits, trials).proportion_ci(0.9, "wilson")
    assert np.ravel(wilson_interval(np.array([hits / trials]), np.array([trials]))) == approx(expected, abs=1e-12)
