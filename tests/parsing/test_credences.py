import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from credjournal import JournalError
from credjournal.model.credences import credence_text, editable_text, percent, ratio_text
from credjournal.parsing.credences import parse_credence, parse_likelihoods


@pytest.mark.parametrize(
    ("typed", "yes"),
    [
        *[(typed, 0.7) for typed in ("70", "70%", " 70 % ", "0.7", ".7", "0,7", "7:3", "70/30", "７０％", 0.7)],
        *[(typed, 0.005) for typed in ("0.5%", "0,5%", "1 in 200", "1 out of 200", "1:199")],
        *[(typed, 0) for typed in ("0", "0%", "-0", "0:1", 0)],
        *[(typed, 1) for typed in ("100", "100%", "1:0", 1)],
        ("1%", 0.01),
        ("1.5", 0.015),
        ("83.6%", 0.836),
        ("1 in 1,000", 0.001),
    ],
)
def test_a_credence_reads_exactly(typed, yes):
    credence = parse_credence(typed)
    assert credence[0] == yes
    assert credence[1] == pytest.approx(1 - yes, abs=1e-15)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(typed, "between 0") for typed in ("120%", "-5", "101", "3 in 2", "1 in 0", 70, -0.1, math.nan, math.inf)],
        *[(typed, "not a credence") for typed in ("nan", "inf", "1e999", "likely", "70%%", "60-70%", "7_0")],
        ("1", "1% or 100%"),
        ("1.0", "1% or 100%"),
        ("", "Type a credence"),
        ("1/3", "1 in 3"),
        ("0:0", "rules out every"),
        ("3:-1", "negative"),
        ("3:2:1", "2 outcomes"),
        ("80%:20", "percent sign"),
    ],
)
def test_a_bad_credence_is_refused_with_its_cause(typed, cause):
    with pytest.raises(JournalError, match=cause) as refusal:
        parse_credence(typed)
    assert refusal.value.field == "credence"


@pytest.mark.parametrize("typed", ["50/30/20", "50%/30%/20%", "0.5/0.3/0.2", "5:3:2", [0.5, 0.3, 0.2]])
def test_several_outcomes(typed):
    assert parse_credence(typed, 3) == (0.5, 0.3, 0.2)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("50/30/30", "110%"),
        ("33/33/33", "99%"),
        ([0.5, 0.3, 0.1], "90%"),
        ("50/50", "3 outcomes"),
        ("70", "3 outcomes"),
    ],
)
def test_shares_are_never_scaled_silently(typed, cause):
    with pytest.raises(JournalError, match=cause):
        parse_credence(typed, 3)


@pytest.mark.parametrize(
    ("typed", "ratio"),
    [("4", 4), (4, 4), ("4:1", 4), ("80%:20%", 4), ("+2 bits", 4), ("−1 bit", 0.5), ("1/4", 0.25), ("0", 0)],
)
def test_evidence_reads_as_a_ratio(typed, ratio):
    yes, no = parse_likelihoods(typed)
    assert yes / no == ratio


@pytest.mark.parametrize("typed", ["", "80%", "-2", "nan", math.inf, "0:0", "120%:20%", "2000 bits", "1:2:3", "4:"])
def test_bad_evidence_is_refused(typed):
    with pytest.raises(JournalError) as refusal:
        parse_likelihoods(typed)
    assert refusal.value.field == "ratio"


@pytest.mark.parametrize(
    ("probability", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.1, "10%"),
        (0.391304, "39.1%"),
        (0.005, "0.5%"),
        (0.9996, "99.96%"),
        (0.00004, "0.004%"),
        (1e-9, "<0.0001%"),
        (1 - 1e-9, ">99.9999%"),
    ],
)
def test_percent(probability, shown):
    assert percent(probability) == shown


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_only_certainty_shows_as_certain(probability):
    assert percent(probability) not in ("0%", "100%")


def test_odds_too_long_for_a_float_still_do_not_show_as_certain():
    assert credence_text((1.0, 1e-30)) == ">99.9999%"
    assert credence_text((1.0, 1e-30, 0.0)) == ">99.9999/<0.0001/0"
    assert credence_text((1.0, 0.0, 0.0)) == "100/0/0"
    assert parse_credence(editable_text((1.0, 1e-30))) == (1.0, 1e-30)


@given(st.lists(st.integers(0, 10**6), min_size=2, max_size=100).filter(any))
def test_editable_text_reads_back(weights):
    credence = [weight / sum(weights) for weight in weights]
    assert parse_credence(editable_text(credence), len(weights)) == pytest.approx(credence, abs=1e-9)


def test_ratio_text():
    weights = [(0.7, 0.3), (0.8, 0.2), (math.e, 1), (1, 0), (0.5, 0.3, 0.2)]
    assert list(map(ratio_text, weights)) == ["7:3", "4:1", "2.72:1", "1:0", "5:3:2"]


def test_odds_beyond_ten_are_against_one():
    weights = [(39, 7), (7, 39), (0.55, 0.45), (10, 3), (0.95, 0.05), (1, 1999)]
    assert list(map(ratio_text, weights)) == ["5.57:1", "1:5.57", "1.22:1", "10:3", "19:1", "1:1999"]


@pytest.mark.parametrize("typed", ["50 30 20", "50% 30% 20%", "50 % 30 % 20 %", "50, 30, 20", "0,5 0,3 0,2"])
def test_shares_may_be_typed_with_spaces(typed):
    assert parse_credence(typed, 3) == (0.5, 0.3, 0.2)


@pytest.mark.parametrize(("typed", "cause"), [("3 2 1", "add up to 6%"), ("60 40", "3 numbers, not 2")])
def test_shares_with_spaces_are_checked(typed, cause):
    with pytest.raises(JournalError, match=cause):
        parse_credence(typed, 3)
