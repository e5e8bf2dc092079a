"""A series: one forecast, made again and again."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

from credjournal.model.errors import JournalError
from credjournal.model.kinds import Period

_DAYS, _MONTHS = {"daily": 1, "weekly": 7}, {"monthly": 1, "yearly": 12}


class Series(NamedTuple):
    ids: list[int]
    """Those outside the bin, oldest first."""
    scored: list[int]
    """The outcome of each that is resolved and not void."""
    happened: int
    expected: float
    """The total of the last credences of the scored."""

    @property
    def resolved(self) -> int:
        return len(self.scored)


def following(due: date, period: Period, today: date, first: date | None = None) -> date:
    """The first date a whole number of periods later that has not passed.

    The `first` due date of the series keeps a short month from moving all the later ones.
    """
    try:
        if days := _DAYS.get(period):
            return due + timedelta(days * max(-((due - today).days // days), 1))
        first = first or due
        day = due.day if not _ends_month(due) else 31 if _ends_month(first) else max(first.day, due.day)
        months = due.year * 12 + due.month - 1
        while True:
            months += _MONTHS[period]
            year, month = divmod(months, 12)
            if (later := date(year, month + 1, min(day, calendar.monthrange(year, month + 1)[1]))) >= today:
                return later
    except (OverflowError, ValueError):
        raise JournalError("The next one would be due after the year 9999.", "due") from None


def _ends_month(day: date) -> bool:
    return day.day == calendar.monthrange(day.year, day.month)[1]
