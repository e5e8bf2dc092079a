from datetime import date

import pytest

from credjournal import JournalError
from credjournal.parsing.scales import parse_scale_value


@pytest.mark.parametrize(
    ("credence", "cuts", "outcomes"),
    [
        ("1:2:1", "10, 20", "under 10|10 to under 20|20 or more"),
        ("1:2:1", "-5,0", "under -5|-5 to under 0|0 or more"),
        ("1:2:1", "$1,500, $2,000", "under $1,500|$1,500 to under $2,000|$2,000 or more"),
        ("1:2:1", "March, April", "before 1 Mar 2025|1 Mar 2025 to 31 Mar 2025|1 Apr 2025 or later"),
        ("25 50 25", "1, 3 hours", "under 1 hour|1 hour to under 3 hours|3 hours or more"),
        ("80% between March and June 2030", None, "before 1 Mar 2030|1 Mar 2030 to 30 Jun 2030|after 30 Jun 2030"),
        ("80% between Nov and Feb 2030", None, "before 1 Nov 2029|1 Nov 2029 to 28 Feb 2030|after 28 Feb 2030"),
        ("80% between 2028 and 2030", None, "under 2028|2028 to 2030|over 2030"),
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


@pytest.mark.parametrize(
    ("ends", "label", "typed", "value", "shown"),
    [
        ("$1,200 and $1,500", "$1,200 to $1,500", "$1,350.5", 1350.5, "$1,350.50"),
        ("$800 and $1.2k", "$800 to $1,200", "1.1k", 1100, "$1,100"),
        ("£2m and £3.5m", "£2,000,000 to £3,500,000", "£2.3 million", 2_300_000, "£2,300,000"),
        ("-€5 and 10 €", "-€5 to €10", "€-2", -2, "-€2"),
        ("78kg and 81.5kg", "78 kg to 81.5 kg", "80,2 KG", 80.2, "80.2 kg"),
        ("2 and 3 hours", "2 hours to 3 hours", "2.5", 2.5, "2.5 hours"),
        ("2% and 4%", "2% to 4%", "3.1%", 3.1, "3.1%"),
        ("-2°C and 3°C", "-2°C to 3°C", "0", 0, "0°C"),
        ("8k and 12k steps", "8,000 steps to 12,000 steps", "9500 steps", 9500, "9,500 steps"),
        ("5 and 10 km/h", "5 km/h to 10 km/h", "7km/h", 7, "7 km/h"),
    ],
)
def test_a_quantity_keeps_its_unit(journal, ends, label, typed, value, shown):
    journal.add("How much?", f"80% between {ends}")
    resolved = journal.resolve(1, typed)
    assert (resolved.resolution, resolved.value, resolved.scale.text(resolved.value)) == (label, value, shown)
    assert parse_scale_value(resolved.scale, shown, journal.today()) == value


@pytest.mark.parametrize(
    ("ends", "cause"),
    [
        ("30 minutes and 2 miles", "one unit throughout"),
        ("$5 and €9", "one unit throughout"),
        ("2 and 3 million", "size of “2” is unclear"),
        ("$100 and $200k", "is unclear"),
        ("1.200 € and 1.500 €", "may mark thousands"),
        ("2pm and 4pm", "not a number"),
        ("4th and 6th", "not a number"),
        ("5ft 2in and 6ft", "not a number"),
    ],
)
def test_ends_in_doubt_are_refused(journal, ends, cause):
    with pytest.raises(JournalError, match=cause):
        journal.add("How much?", f"80% between {ends}")


@pytest.mark.parametrize(("ends", "cause"), [("2 and 3 km", "in km, not minutes"), ("2 and 3", "number alone")])
def test_a_value_in_another_unit_is_refused(journal, ends, cause):
    journal.add("How long?", f"80% between {ends}")
    with pytest.raises(JournalError, match=cause):
        journal.resolve(1, "150 minutes")


def test_an_interval_of_dates_is_due_on_its_last_day_unless_told(journal):
    interval = "80% between March and April"
    dues = [journal.add("When?", interval, due=due).due for due in (None, "", "2025-05-02")]
    assert dues == [date(2025, 4, 30), None, date(2025, 5, 2)]
