"""The worked examples of each way of updating. Every figure can be checked by hand."""

import pytest

from credjournal import JournalError

UPCO = {"overlap": 0}


def said(credence):
    return lambda journal: journal.update(1, credence)


def seen(ratio):
    return lambda journal: journal.evidence(1, ratio)


def heard(credence, name="Mira", **options):
    return lambda journal: journal.peer(1, name, credence, **options)


def corrected(slope, shift=0):
    return lambda journal: journal.correct(1, slope, shift)


def withdrawn(line):
    return lambda journal: journal.withdraw(1, line)


@pytest.mark.parametrize(
    ("start", "actions", "expected"),
    [
        ("30%", [heard("60%", **UPCO)], 0.391304),
        ("30%", [heard("50%", **UPCO)], 0.3),
        ("40%", [heard("70%", **UPCO), heard("70%", "Noor", **UPCO)], 0.784),
        ("50%", [heard("20%", weight=2, **UPCO)], 1 / 17),
        ("30%", [heard("60%")], 0.437214),
        ("30%", [heard("90%", **UPCO), heard("60%", "MIRA", **UPCO)], 0.391304),
        ("30%", [heard("60%", shared_start="20%", **UPCO)], 0.72),
        ("30%", [heard("60%", rule="linear")], 0.45),
        ("50%", [seen("9:1"), heard("70%")], 0.850652),
        ("90%", [heard("70%")], 0.850652),
        ("50%", [heard("50%"), seen("9:1")], 0.9),
        ("30%", [heard("60%", **UPCO), said("50%"), heard("75%", **UPCO)], 2 / 3),
        ("3:1", [seen("80%:20%"), seen("1:2")], 6 / 7),
        ("90%", [corrected(0.5)], 0.75),
        ("90%", [corrected(0.5), corrected(0.5)], 0.75),
        # Beyond the usual examples.
        ("20%", [heard("80%", overlap=1)], 0.5),
        ("30%", [heard("60%", record_only=True)], 0.3),
        ("30%", [heard("60%", weight=0)], 0.3),
        ("50%", [heard("0%", **UPCO)], 0.005 / 1.005),
        ("30%", [heard("60%", rule="linear", weight=2)], 0.5),
        ("30%", [heard("60%", rule="linear"), heard("60%", rule="linear"), heard("60%", rule="linear")], 0.45),
        ("30%", [heard("60%", rule="linear"), heard("60%", "Noor", rule="linear")], 0.525),
        ("30%", [heard("60%", rule="linear"), said("20%"), heard("60%", rule="linear")], 0.2),
        ("90%", [corrected(0.5), seen("3:1")], 0.9),
        ("90%", [corrected(0.5), corrected(2)], 81 / 82),
        ("50%", [corrected(1, 1.0986123)], 0.75),
        ("50%", [seen("1:0")], 1),
        ("50%", [seen("1:0"), withdrawn(3)], 0.5),
        ("50%", [seen("9:1"), seen("2:1"), heard("70%"), withdrawn(4)], 0.850652),
        ("50%", [heard("50%"), seen("2:1"), seen("9:1"), withdrawn(4)], 0.9),
        ("90%", [corrected(0.5), withdrawn(3)], 0.9),
        # The withdrawn report was not there for the statement to absorb, so the next one counts in full.
        ("30%", [heard("60%", **UPCO), withdrawn(3), said("50%"), heard("75%", **UPCO)], 0.75),
    ],
)
def test_yes_or_no(journal, start, actions, expected):
    journal.add("It happens", start)
    for action in actions:
        action(journal)
    assert journal.show(1).credence == pytest.approx((expected, 1 - expected), abs=5e-7)


def test_upco_among_twelve_equal_outcomes(journal):
    journal.add("Which month?", [1 / 12] * 12, outcomes=list("abcdefghijkl"))
    assert journal.peer(1, "Mira", [0.1] + [0.9 / 11] * 11, overlap=0).credence[0] == pytest.approx(0.1)


def test_three_outcomes(journal):
    journal.add("Who wins?", "50/30/20", outcomes="a,b,c")
    assert journal.jeffrey(1, "a,B", "40%").credence == pytest.approx((0.25, 0.15, 0.6))
    assert journal.evidence(1, "4:0:5").credence == pytest.approx((0.25, 0, 0.75))
    assert journal.correct(1, 2).credence == pytest.approx((0.1, 0, 0.9))
    with pytest.raises(JournalError, match="no proportions"):
        journal.jeffrey(1, "b", "10%")
    with pytest.raises(JournalError, match="rules out every outcome"):
        journal.evidence(1, "0:1:0")


def test_a_mountain_of_evidence_is_no_certainty(journal):
    journal.add("It happens", "50%")
    for bits in ("+900", "+900", "+900", "-900", "-900", "-899"):
        credence = journal.evidence(1, f"{bits} bits").credence
        assert min(credence) > 0
    assert credence[0] == pytest.approx(2 / 3)


@pytest.mark.parametrize("action", [seen("1:9"), seen("0:1"), heard("60%"), corrected(0.5)])
def test_nothing_multiplies_a_certainty_away(journal, action):
    journal.add("It happens", "100%")
    with pytest.raises(JournalError, match=r"You are at 100%.*State a new credence"):
        action(journal)
    assert len(journal.show(1).steps) == 1
