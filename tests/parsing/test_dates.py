from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from credjournal import JournalError
from credjournal.model.moments import to_datetime
from credjournal.parsing.dates import parse_day, parse_past, read_deadline

TODAY = date(2025, 1, 15)  # a Wednesday
NOW = datetime(2025, 1, 15, 12).astimezone()


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("by Friday", "2025-01-17"),
        ("by end of March", "2025-03-31"),
        ("before 2030", "2029-12-31"),
        ("in 3 weeks", "2025-02-05"),
        ("Wednesday", "2025-01-15"),
        ("next Friday", "2025-01-24"),
        ("Friday next week", "2025-01-24"),
        ("before Wednesday", "2025-01-21"),
        ("before January", "2025-12-31"),
        ("before next weekend", "2025-01-24"),
        ("before the end of the year", "2025-12-31"),
        ("by the weekend", "2025-01-19"),
        ("end of day", "2025-01-15"),
        ("March next year", "2026-03-31"),
        ("next year", "2026-12-31"),
        ("in the next year", "2026-01-15"),
        ("within the next 2 months", "2025-03-15"),
        ("10 Jan", "2026-01-10"),
        ("29 February", "2028-02-29"),
        ("March 3rd, 2026", "2026-03-03"),
        ("Fri 17 Jan", "2025-01-17"),
        ("Q3", "2025-09-30"),
        ("2025-02", "2025-02-28"),
        ("2024-12-01", "2024-12-01"),
        ("30d", "2025-02-14"),
        ("EOW", "2025-01-19"),
        ("before EOM", "2025-01-31"),
        ("end of the week", "2025-01-19"),
        ("20/1", "2025-01-20"),
        ("1/14", "2026-01-14"),
        ("3/3/2026", "2026-03-03"),
        ("9999-12-31", "9999-12-31"),
    ],
)
def test_due_dates(typed, day):
    assert parse_day(typed, TODAY).isoformat() == day


@pytest.mark.parametrize("typed", ["3/4", "3/4/27", "13/13", "0/15", "31/2"])
def test_a_date_in_numbers_must_be_clear(typed):
    assert read_deadline(typed, TODAY) is None


def test_a_month_later_stays_inside_that_month():
    assert parse_day("in a month", date(2025, 1, 31)) == date(2025, 2, 28)


@pytest.mark.parametrize("typed", ["soon", "2025-02-30", "30 February", "1/2/2025", "in 99999 years", "0025-01-01", ""])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(JournalError, match="is not a date"):
        parse_day(typed, TODAY)


@pytest.mark.parametrize(
    ("typed", "local"),
    [
        ("yesterday", "2025-01-14 00:00"),
        ("yesterday 15:30", "2025-01-14 15:30"),
        ("9:30", "2025-01-15 09:30"),
        ("today", "2025-01-15 12:00"),
        ("3 days ago", "2025-01-12 00:00"),
        ("last Wednesday", "2025-01-08 00:00"),
        ("16 January", "2024-01-16 00:00"),
        ("2 Jan at 18:00", "2025-01-02 18:00"),
        ("2024-06-01 09:30", "2024-06-01 09:30"),
        ("2024-06-01T09:30", "2024-06-01 09:30"),
        ("2024-06-01 09:30:15", "2024-06-01 09:30:15"),
        (date(2024, 6, 1), "2024-06-01 00:00"),
    ],
)
def test_past_times_are_local(typed, local):
    assert to_datetime(parse_past(typed, NOW)) == datetime.fromisoformat(local).astimezone()


@pytest.mark.parametrize("typed", ["2024-06-01T09:30:00+02:00", "2024-06-01 09:30+02:00", "2024-06-01T07:30:00Z"])
def test_a_zone_is_heeded(typed):
    assert to_datetime(parse_past(typed, NOW)) == datetime(2024, 6, 1, 7, 30, tzinfo=UTC)


@pytest.mark.parametrize("typed", ["tomorrow", "2025-01-15 12:01", "March", "2024", "1066-10-14", "25:00", "soon"])
def test_bad_times_are_refused(typed):
    with pytest.raises(JournalError) as refusal:
        parse_past(typed, NOW)
    assert refusal.value.field == "at"


WORDS = "by before in on the end of next this last ago 0 3 31 99999 9999 2030 years days feb friday q4 9999-12-31"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join))
def test_any_words_give_a_date_or_none(words):
    assert isinstance(read_deadline(words, TODAY), date | None)


@pytest.mark.parametrize("times", [12, 1_200])
def test_words_repeated_without_end_are_no_date(journal, times):
    assert read_deadline("end of " * times + "March", TODAY) is None
    assert journal.list(f'due:"{"end of " * times}"') == []
