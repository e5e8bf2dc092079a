import math

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from credjournal.analysis import quantities


def estimates(journal, values, interval="80% between 2 and 8 hours", **options):
    for value in values:
        journal.resolve(journal.add("A task", interval, **options).id, value)


def headlines(journal, title="Quantities"):
    return [finding.headline for section in journal.review() if section.title == title for finding in section.findings]


def test_ten_overruns_in_eleven_are_a_finding(journal):
    estimates(journal, ["5 hours", *["600 min"] * 10])
    report = journal.report()
    assert (report["quantities"]["findings"], report["quantities"]["typical_ratio"]) == (["too_low"], approx(2.5))
    assert report["intervals"] == {"expected": approx(8.8), "held": 1, "below": 0, "above": 10}
    assert headlines(journal) == headlines(journal, "Overview") == ["Your tasks take 2.5 times your estimate."]


def test_a_bookie_is_paid_its_chance_over_yours(journal):
    estimates(journal, [9, 5])
    chances = [np.diff(stats.logistic(shift).cdf(special.logit([0.1, 0.9, 1]))) for shift in (0.75, 1.75, 3.5)]
    expected = np.mean([inside / 0.8 * above / 0.1 for inside, above in chances])
    assert journal.report()["quantities"]["wealth"]["too_low"] == approx(expected)


@pytest.mark.parametrize("bookie", quantities.BOOKIES)
def test_no_bookie_can_expect_to_gain(journal, bookie):
    estimates(journal, [1, 3, 5, 20], "2 (p25), 4 (p50), 10 (p95)")
    placings = quantities.counted(journal.record())
    for strength in quantities.STRENGTHS[bookie]:
        assert np.exp(quantities.winnings(placings, *strength)) @ [0.25, 0.25, 0.45, 0.05] == approx(1)


@pytest.mark.parametrize(
    ("values", "interval", "headline"),
    [
        ([1, 20] * 5 + [4], "80% between 2 and 8", "Your intervals are too narrow."),
        ([4] * 60, "80% between 2 and 8", "Your intervals are too wide."),
        (["$100"] * 8, "80% between $200 and $800", "Sums of money come to 0.25 times your estimate."),
        (["2025-01-14"] * 8, "80% between 2025-01-01 and 2025-01-05", "Your dates come 11 days late."),
        ([4, 3, 9, 5, 1, 6, 4, 3, 5, 7], "80% between 2 and 8", "No verdict on your estimates yet."),
        ([4, 5, 900, 900, 900], "99.9% between 2 and 8", "No verdict on your estimates yet."),
        ([4] * 60, "4 (p50), 8 (p90)", "Your intervals are too wide."),
    ],
)
def test_what_review_says(journal, values, interval, headline):
    estimates(journal, values, interval)
    assert headlines(journal) == [headline]


def test_a_tag_can_have_a_finding_of_its_own(journal):
    estimates(journal, [3, 4, 5, 6] * 15, tags=["home"])
    estimates(journal, [10] * 7, tags=["code"])
    assert headlines(journal) == [
        "Your intervals on #home are too wide.",
        "Your tasks on #code take 2.5 times your estimate.",
    ]
    assert journal.report()["quantities"]["tags"]["code"]["findings"] == ["too_low"]


def test_what_is_overdue_may_have_overrun(journal):
    estimates(journal, [4] * 60)
    for _ in range(8):
        journal.add("Not done yet", "80% between 2 and 8 hours", due="2025-01-10")
    assert journal.report()["quantities"]["findings"] == []


def test_cut_points_give_the_ranges_that_hold_the_middle(journal):
    journal.resolve(journal.add("A", "10/30/55/5", cuts="1, 2, 3").id, "2 to under 3")
    journal.resolve(journal.add("Can't miss", "30/40/30", cuts="1, 2").id, 0)
    assert journal.report()["intervals"] == {"expected": approx(0.85), "held": 1, "below": 0, "above": 0}


def test_an_amended_first_interval_is_the_one_judged(journal):
    estimates(journal, [30])
    journal.amend(1, 2, "80% between 20 and 80")
    assert journal.report()["intervals"] == {"expected": approx(0.8), "held": 1, "below": 0, "above": 0}


def test_the_fitted_correction_finds_a_known_fault(journal):
    truth = stats.logistic(math.log(4 * 1.8), 2 * math.log(2) / math.log(9))
    estimates(journal, np.exp(truth.ppf(np.linspace(0.01, 0.99, 60))).round(2).tolist())
    estimates(journal, [1] * 9, "80% between $2 and $8")
    corrected = journal.correct(journal.add("Next", "80% between 1 and 4 days").id)
    assert corrected.curve.interval == approx((3.6 / 4, 3.6 * 4), rel=0.12)


def test_each_chart_says_something_true(journal, clock):
    journal.add("The report", "80% between 2 and 8 hours")
    for interval in ("4 to 9", "8 to 18"):
        clock.advance(days=1)
        journal.update(1, interval)
    journal.resolve(1, "16 hours")
    # 12 hours is log2(3) half-widths above the median of 4, where the odds are 9^log2(3) = 32.5 to 1.
    assert [
        journal.charts(subject, 1)[0].sentence for subject in ("history", "drift", "convergence", "calibration")
    ] == [
        "Your middle 80% went from 2 to 8 hours at first, to 8 to 18 hours after 2 updates.",
        "Your median went from 4 hours to 12 hours in 2 moves: 2 up. It left your first 80% interval: a sound estimate "
        "goes that far that way at most 6% of the time.",
        "Your middle 80% narrowed to 58% of its first width, as a ratio of its ends: 8 to 18 hours. Your median ended "
        "nearer to the value. 1 of your 3 intervals held it, and the last did.",
        "It was 16 hours, and your first curve gave 1% to anything so high. No other time estimate of yours counts "
        "yet, so there is no record to go by.",
    ]
