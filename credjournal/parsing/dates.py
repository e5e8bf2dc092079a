"""The small grammar of typed dates: `Friday`, `end of March`, `before 2030`, `in 3 weeks`, `2027-01-08`."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from credjournal.model import moments
from credjournal.model.errors import JournalError

Period = tuple[date, date]

ANCHORS = ("by", "before", "on", "in", "within", "until", "due")

_LONGEST_PHRASE = 100
_MONTHS = "january february march april may june july august september october november december".split()
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_COUNTS = dict(zip("one two three four five six seven eight nine ten eleven twelve".split(), range(1, 13), strict=True))
_UNIT_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_UNIT_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_SHORT_UNITS = {"d": "day", "w": "week", "m": "month", "mo": "month", "y": "year"}
_SLASHED = re.compile(r"(?<!\S)(\d\d?)/(\d\d?)(?:/(\d{4}))?(?!\S)")
_SYNONYMS = {
    "eoy": "end of year", "year end": "end of year", "year-end": "end of year", "month end": "end of month",
    "weekend": "this weekend", "this day": "today", "tonight": "today",
    "eod": "end of day", "eow": "end of week", "eom": "end of month", "eoq": "end of quarter",
}  # fmt: skip


def read_deadline(words: str, today: date) -> date | None:
    """The due date that a whole phrase names, with or without its `by`, `before`, `on` or `in`."""
    phrase = _plain(words)
    anchor, _, rest = phrase.partition(" ")
    if anchor not in ANCHORS:
        anchor, rest = "", phrase
    if anchor in ("", "in", "within") and (later := shifted(rest, today)):
        return later
    if not (period := read_period(rest, today)):
        return None
    if anchor != "before" or re.search(r"\bend\b|\beo[dwmqy]\b", rest):
        return period[1]
    if period[0] <= today and not re.search("this|to(day|night)", rest):
        # "Before January", said in January, means the next one.
        period = read_period(rest, period[1] + timedelta(days=1)) or period
    return period[0] - timedelta(days=1)


def read_period(words: str, today: date, *, past: bool = False) -> Period | None:
    """The first and last day of a day, week, month, quarter or year: the next such, or else the latest."""
    if len(words) > _LONGEST_PHRASE:
        return None
    phrase = _plain(words)
    with suppress(ValueError, OverflowError):  # such as 30 February
        if past and (day := _past_day(phrase, today)):
            return day, day
        period = _period(phrase, today, past)
        return period if period and period[0].year >= moments.EARLIEST_YEAR else None
    return None


def shifted(span: str, today: date, direction: int = 1) -> date | None:
    """Today moved by a span such as `3 weeks`, `a month`, `the next year` or `30d`."""
    span = re.sub(r"^the next (?=[a-z]+$)", "a ", span).removeprefix("the next ")
    match = re.fullmatch(r"(\d{1,5}) ?([a-z]+?)s?|([a-z]+) ([a-z]{3,}?)s?", span)
    if not match:
        return None
    count = int(match[1]) if match[1] else {"a": 1, **_COUNTS}.get(match[3])
    unit = match[2] or match[4]
    unit = unit if " " in span else _SHORT_UNITS.get(unit, unit)
    if count is None:
        return None
    with suppress(ValueError, OverflowError):  # beyond the calendar
        if unit in _UNIT_DAYS:
            return today + timedelta(days=direction * count * _UNIT_DAYS[unit])
        if unit in _UNIT_MONTHS:
            last = _months(today.year, today.month + direction * count * _UNIT_MONTHS[unit])[1]
            return last.replace(day=min(today.day, last.day))
    return None


def parse_day(value: str | date, today: date, field: str = "due") -> date:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if day := read_deadline(value, today):
        return day
    raise JournalError(f"“{value}” is not a date. Try {today:%Y-%m-%d}, Friday, end of March or in 3 weeks.", field)


def parse_past(value: str | date, now: datetime, *, end_of_day: bool = False) -> int:
    """A moment that has passed. A date alone is its start, or its end if asked; today alone is now."""
    today = now.astimezone().date()
    try:
        when = _past_text(value.strip(), today) if isinstance(value, str) else value
        if when.year < moments.EARLIEST_YEAR:
            raise JournalError(f"Times before {moments.EARLIEST_YEAR} are not accepted.", "at")
        if isinstance(when, datetime):
            moment = moments.to_moment(when)
        elif when == today:
            moment = moments.to_moment(now)
        else:
            moment = moments.end_of(when) if end_of_day else moments.start_of(when)
    except (ValueError, OverflowError, OSError):
        raise JournalError(
            f"“{value}” is not a time. Try yesterday, 3 days ago or {today:%Y-%m-%d} 09:30.", "at"
        ) from None
    if moment > moments.to_moment(now):
        raise JournalError(f"“{value}” is in the future.", "at")
    return moment


def _plain(words: str) -> str:
    return " ".join(words.lower().replace(",", " ").split())


def _past_text(text: str, today: date) -> date:
    clock = re.fullmatch(r"(?i)(.*?) ?(?:at )?\b(\d\d?):(\d\d)", text)
    period = read_period((clock[1] or "today") if clock else text, today, past=True)
    if period is None and ":" in text:
        return datetime.fromisoformat(text)
    if period is None or period[0] != period[1]:
        raise ValueError(text)
    return datetime.combine(period[0], time(int(clock[2]), int(clock[3]))) if clock else period[0]


def _past_day(phrase: str, today: date) -> date | None:
    if phrase.endswith(" ago"):
        return shifted(phrase.removesuffix(" ago"), today, -1)
    if (weekday := _named(phrase.removeprefix("last "), _WEEKDAYS)) is not None:
        return today - timedelta(days=(today.weekday() - weekday) % 7 or 7)
    return {"yesterday": today - timedelta(days=1), "now": today}.get(phrase)


def _period(phrase: str, today: date, past: bool) -> Period | None:
    phrase = phrase.removeprefix("the ")
    phrase = _SYNONYMS.get(phrase, phrase)
    if end := re.fullmatch(r"end (?:of )?(?:the )?(?!end )(.+)", phrase):
        period = _period(end[1], today, past) or _period(f"this {end[1]}", today, past)
        return period and (period[1], period[1])
    if phrase in ("today", "tomorrow"):
        day = today + timedelta(days=phrase == "tomorrow")
        return day, day
    if within := re.fullmatch(r"(.+?) (?:of )?(this|next) (week|year)", phrase):
        if within[3] == "year":
            return _calendar_period(f"{within[1]} {today.year + (within[2] == 'next')}", today, past)
        phrase = f"{within[2]} {within[1]}"
    return _relative_period(phrase, today) or _calendar_period(phrase, today, past)


def _relative_period(phrase: str, today: date) -> Period | None:
    which, _, name = phrase.rpartition(" ")
    if which not in ("", "this", "next"):
        return None
    ahead = which == "next"
    monday = today - timedelta(days=today.weekday() - 7 * ahead)
    if (weekday := _named(name, _WEEKDAYS)) is not None:
        day = monday + timedelta(days=weekday) if ahead else today + timedelta(days=(weekday - today.weekday()) % 7)
        return day, day
    if which and name in ("week", "weekend"):
        return monday + timedelta(days=5 if name == "weekend" else 0), monday + timedelta(days=6)
    if which and name in ("month", "quarter", "year"):
        length = _UNIT_MONTHS[name]
        return _months(today.year, (today.month - 1) // length * length + 1 + ahead * length, length)
    return None


def _calendar_period(phrase: str, today: date, past: bool) -> Period | None:
    """A named day, month, quarter or year. Without a year, the first that is not over, or the last that has begun."""
    if iso := re.fullmatch(r"(\d{4})-(\d\d?)(?:-(\d\d?))?", phrase):
        first = date(int(iso[1]), int(iso[2]), int(iso[3] or 1))
        return (first, first) if iso[3] else _months(first.year, first.month)
    if re.fullmatch(r"(19|2[01])\d\d", phrase):
        return _months(int(phrase), 1, 12)
    words = [word for word in _SLASHED.sub(_spelled_out, phrase).split() if word not in ("of", "the")]
    if len(words) > 2 and _named(words[0], _WEEKDAYS) is not None:
        del words[0]
    if words and re.fullmatch(r"\d{4}", words[-1]):
        return _period_in_year(words[:-1], int(words[-1]))
    # 29 February can be eight years away.
    periods = filter(None, (_period_in_year(words, today.year + (-step if past else step)) for step in range(9)))
    return next((period for period in periods if (period[0] <= today if past else period[1] >= today)), None)


def _spelled_out(slashed: re.Match[str]) -> str:
    """`15/1` and `1/15` are 15 January. `3/4` could be either, so it is left unread."""
    month, day = sorted((int(slashed[1]), int(slashed[2])))
    is_clear = 1 <= month <= 12 and (day > 12 or day == month)
    return f"{day} {_MONTHS[month - 1]} {slashed[3] or ''}" if is_clear else slashed[0]


def _period_in_year(words: list[str], year: int) -> Period | None:
    if len(words) == 1 and (quarter := re.fullmatch("q([1-4])", words[0])):
        return _months(year, int(quarter[1]) * 3 - 2, 3)
    months = [index + 1 for word in words if (index := _named(word, _MONTHS)) is not None]
    days = [int(match[1]) for word in words if (match := re.fullmatch(r"(\d\d?)(st|nd|rd|th)?", word))]
    if len(months) != 1 or len(days) != len(words) - 1 or len(days) > 1:
        return None
    first, last = _months(year, months[0])
    if not days:
        return first, last
    return (first.replace(day=days[0]),) * 2 if 1 <= days[0] <= last.day else None


def _months(year: int, month: int, length: int = 1) -> Period:
    first_year, first = divmod(year * 12 + month - 1, 12)
    last_year, last = divmod(year * 12 + month + length - 2, 12)
    return date(first_year, first + 1, 1), date(last_year, last + 1, calendar.monthrange(last_year, last + 1)[1])


def _named(word: str, names: list[str]) -> int | None:
    word = word.removesuffix(".")
    word = {"sept": "sep", "tues": "tue", "thur": "thu", "thurs": "thu"}.get(word, word)
    return next((index for index, name in enumerate(names) if word in (name, name[:3])), None)
