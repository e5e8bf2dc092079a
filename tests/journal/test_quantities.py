import pytest

from credjournal import JournalError


@pytest.mark.parametrize(
    ("credence", "cuts", "outcomes"),
    [
        ("1:2:1", "10, 20", "under 10|10 to under 20|20 or more"),
        ("1:2:1", "-5,0", "under -5|-5 to under 0|0 or more"),
        ("1:2:1", "$1,500, $2,000", "under 1,500|1,500 to under 2,000|2,000 or more"),
        ("1:2:1", "March, April", "before 1 Mar 2025|1 Mar 2025 to 31 Mar 2025|1 Apr 2025 or later"),
        ("1:2", "March 1, 2026", "before 1 Mar 2026|1 Mar 2026 or later"),
        ("80% between 10 and 20", None, "under 10|10 to 20|over 20"),
        ("80% between March and June", None, "before 1 Mar 2025|1 Mar 2025 to 30 Jun 2025|after 30 Jun 2025"),
    ],
)
def test_ranges(journal, credence, cuts, outcomes):
    assert "|".join(journal.add("How much?", credence, cuts=cuts).outcomes) == outcomes


@pytest.mark.parametrize(("value", "outcome"), [("9.99", 0), (10, 1), ("20", 1), ("20.01", 2), ("over 20", 2)])
def test_an_interval_holds_both_its_ends(journal, value, outcome):
    assert journal.add("Guests?", "80% between 10 and 20").credence == (0.1, 0.8, 0.1)
    assert journal.resolve(1, value).outcome == outcome


def test_a_range_holds_its_lower_cut(journal):
    journal.add("Guests?", "1:2:1", cuts=[10, 20])
    resolved = journal.resolve(1, "20")
    assert (resolved.resolution, resolved.value) == ("20 or more", 20)
    assert journal.amend(1, 3, "19").resolution == "10 to under 20"


@pytest.mark.parametrize(
    ("typed", "day"),
    [("12 March", "12 Mar 2025"), ("3 days ago", "17 Mar 2025"), ("yesterday", "19 Mar 2025"), ("2 May", "2 May 2025")],
)
def test_a_date_resolves_to_the_day_that_was_meant(journal, clock, typed, day):
    journal.add("When does it ship?", "80% between 1 March and 1 April")
    clock.advance(days=64)
    resolved = journal.resolve(1, typed)
    assert resolved.scale.text(resolved.value) == day


@pytest.mark.parametrize("typed", ["12 February", "Friday", "March", "17"])
def test_a_date_in_doubt_is_refused(journal, clock, typed):
    journal.add("When does it ship?", "80% between 1 March and 1 April")
    clock.advance(days=335)  # February is now nearer ahead, yet the ranges are nearer the one behind
    with pytest.raises(JournalError, match=r"in full|not a day"):
        journal.resolve(1, typed)


def test_a_unit_is_not_taken_for_a_date(journal):
    with pytest.raises(JournalError, match="“5m” is not a number"):
        journal.add("Revenue?", "80% between 5m and 9m")
