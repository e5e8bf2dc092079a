"""What is said of a quantity that exists: a new interval or quantiles, a threshold, or a move. All in its own unit."""

import re
from datetime import date
from typing import NamedTuple

from credjournal.model.curves import LARGEST
from credjournal.model.errors import JournalError
from credjournal.model.grids import stated_curve
from credjournal.model.kinds import Statement
from credjournal.model.scales import Scale
from credjournal.parsing import dates
from credjournal.parsing.credences import parse_number
from credjournal.parsing.quantities import converted, parse_value
from credjournal.parsing.scales import is_interval, parse_levels

_OVER = "over|above|more than|longer than|greater than|higher than|later than|after|at least|>=?|≥"
_UNDER = "under|below|less than|fewer than|shorter than|lower than|earlier than|before|by|within|at most|<=?|≤"
_THRESHOLD = re.compile(rf"(?i)(?<![a-z])(?:(?P<over>{_OVER})|(?P<under>{_UNDER}))(?![a-z]) ?(?P<value>.+)")
_FILLER = re.compile(r"(?i)[ ,]*(?:\b(?:that|it|it['’]s|is|will|be|takes?|costs?|comes?|for|on|if)\b *)*$")
_LEVEL = re.compile(r"(?i)[ ,(]*(?:at )?(?<![\d.])(\d\d(?:\.\d+)? ?%)(?: ?(?:ci|sure|interval))?[ :,)]*")
_ENDS = re.compile(r"(?i)(?:between |from )?(.+?)(?: and | to | ?[–—] ?|\.\.+| - |(?<=[\w%])-(?=\W?\d))(.+)")
_SHARES = re.compile(r"(?i)-?(?:[\d,;:/%％\s]|\.(?!\.)|e[-+]?\d| in | out of )*")
_LONGEST = 4_000


class Threshold(NamedTuple):
    value: float
    is_over: bool
    before: str = ""
    """The words in front of it."""


def parse_statement(text: object, scale: Scale, today: date, field: str = "credence") -> Statement | None:
    """None where it is a credence in the ranges. Ends without a level are an 80% interval."""
    if not isinstance(text, str) or _SHARES.fullmatch(text):
        return None
    text = " ".join(text[:_LONGEST].split())
    is_in_full = is_interval(text) and not re.match(r"(?i)\S+ (?:ci|sure|interval)\b", text)
    try:
        levels, given = parse_levels(text if is_in_full else _as_interval(text, scale), today)
        if given.dates != scale.dates:
            raise JournalError(f"Give {'dates' if scale.dates else 'numbers'}, such as {example(scale)}.")
        values = [converted(value, given.unit, scale.unit) for value in given.cuts]
    except JournalError as error:
        raise JournalError(str(error), field) from None
    quantiles = tuple(zip(levels, map(_bounded, values), strict=True))
    if len(set(levels)) < len(levels) or not (curve := stated_curve(scale, (), quantiles)):
        raise JournalError("An interval needs some width, and a level above 0%.", field)
    return Statement(curve.shares(scale.cuts), quantiles)


def parse_threshold(text: object, scale: Scale, today: date, field: str) -> Threshold | None:
    """`over 5 hours`, `3:1 that it is under $200` or `after 1 March`."""
    if not isinstance(text, str) or not (match := _THRESHOLD.search(text := " ".join(text[:_LONGEST].split()))):
        return None
    before, typed = _FILLER.sub("", text[: match.start()][:200]), match["value"].rstrip("?")
    if not scale.dates:
        return Threshold(_bounded(parse_value(typed, scale.unit, field), field), bool(match["over"]), before)
    first, last = dates.read_period(typed, today) or (dates.parse_day(typed, today, field),) * 2
    # “Before March” ends as it starts, but “by March” and “after March” turn on its last day.
    day = first if match[0].lower().startswith(("before", "earlier")) else last
    return Threshold(float(day.toordinal()), bool(match["over"]), before)


def parse_move(text: str | float, scale: Scale) -> tuple[float, float]:
    """What to multiply a median by, and what to add to it: `×1.8`, `1.8 times`, `+3 days` or `-$50`."""
    typed = str(text).strip()
    if factor := re.fullmatch(r"(?i)[x×*] ?(\S+)|(\S+?) ?(?:[x×]|times)", typed):
        if scale.dates:
            raise JournalError("A date can't be multiplied. Move it by some days, such as +3 days.", "move")
        return parse_number(factor[1] or factor[2], "move"), 0
    if not typed.startswith(("+", "-", "−")):
        raise JournalError(f"Write the move as a factor or with a sign: ×1.5 or +{typed or 2}.", "move")
    return 1, _bounded(parse_value(typed, "days" if scale.dates else scale.unit, "move"), "move")


def example(scale: Scale) -> str:
    return f"80% between {scale.text(scale.cuts[0])} and {scale.text(scale.cuts[-1])}"


def _as_interval(text: str, scale: Scale) -> str:
    """`3-5 hours`, `3 to 5 hours (90%)` and `90% CI: 3 to 5 hours`."""
    level = None if scale.unit == "%" else _LEVEL.match(text) or re.search(_LEVEL.pattern + "$", text[-40:])
    if not (ends := _ENDS.fullmatch(text.replace(level[0], "", 1) if level else text)):
        raise JournalError(f"Give an interval, such as {example(scale)}.")
    low, high = ends.groups()
    if scale.dates and re.fullmatch(r"\d\d?", low):  # 3 to 17 March
        low = f"{low} {high.partition(' ')[2]}"
    elif scale.dates and re.fullmatch(r"\d\d?", high):  # March 3 to 17
        high = f"{low.partition(' ')[0]} {high}"
    return f"{level[1] if level else '80%'} between {low} and {high}"


def _bounded(value: float, field: str = "credence") -> float:
    if abs(value) > LARGEST:
        raise JournalError("That number is too large.", field)
    return value
