"""One-line entry: `I finish the draft by Friday 70% #work`. In doubt it reads nothing, and the person is asked."""

import re
from datetime import date
from typing import NamedTuple

from credjournal.model.errors import JournalError
from credjournal.model.names import clean_line, clean_tags
from credjournal.parsing import dates
from credjournal.parsing.credences import parse_credence
from credjournal.parsing.deadlines import find_due_date
from credjournal.parsing.scales import interval_due, is_interval, parse_interval, read_interval

_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")
_TAG = re.compile(r"(?<!\S)#(?!\d+(?:st|nd|rd|th)?\b)([^\s#,;!?()]*[^\s#,;!?().:])[,;]?")

_NUMBER = r"-?(?:\d(?:[\d,]*\d)?(?:\.\d+)?|\.\d+)"
_PERCENT = rf"{_NUMBER} ?[%％]"
_BARE = rf"50/50|{_NUMBER}(?::{_NUMBER}| in {_NUMBER})?"
_CREDENCE = rf"{_PERCENT}|{_BARE}"
_LIKELY = r"(?:likely|sure|chance|confident)\b"
# Not the tail of 60-70%, 50%/50% or 80%:20%.
_APART = r"(?<![a-z\d.,/–-])(?<![\d%]:)"

_INTERVAL = re.compile(r"(?i)(?<!\S)((?:[5-9]\d|100)(?:\.\d+)? ?% between \S.* and \S.*?)( (?:by|due) .*|\.)?$")
_INTERVAL_THEN_CREDENCE = re.compile(rf"(?i) and \S.* [(\[]?{_PERCENT}[)\]]?(?: {_LIKELY})?[ .!]*$")
_LIKE_AN_INTERVAL = re.compile(rf"(?i){_PERCENT} between .*")
_PERCENT_LAST = re.compile(rf"(?i){_APART}({_PERCENT})(?: {_LIKELY})?[ .!]*$")
_BRACKETED = re.compile(rf"[(\[]({_PERCENT})[)\]]|[(\[](?!\d{{4}})({_BARE})[)\]][ .!]*$")
_PERCENT_FIRST = re.compile(
    rf"({_PERCENT})(?: {_LIKELY}(?: that\b| of\b)?| that\b| ?[:,–—-] |"
    r" (?=[A-Z]|(?:i|it|we|he|she|they|you|there|the|a|an|my|our|no)\b))"
)
_PERCENT_BEFORE_DATE = re.compile(rf"(?i){_APART}({_PERCENT})(?: {_LIKELY})?,?(?= ([^%]+)$)")
_BARE_LAST = re.compile(rf"(?<!\S)({_BARE})[ .!]*$")
_CLOCK_TIME = re.compile(r"\d+:0\d|(?:0\d|[2-9]|1\d|2[0-3]):[0-5]\d")

# A number after one of these is part of the claim: "rent rises by 5%", "the shop opens at 9:30".
_TAKES_A_NUMBER = set(
    """about above and are around at be beat beats before below between by down exceed exceeds from hit hits is least
    most near of or over past reach reaches than to top tops under until up was within < > = ≤ ≥ +""".split()
)
# These can also end a claim ("I get in 70%", "the government falls 20%"), so they settle only the doubtful cases.
_MAY_TAKE_A_NUMBER = _TAKES_A_NUMBER | set(
    """chapter climb climbs cut cuts decline declines drop drops episode fall falls gain gains get gets grow grows in
    increase increases jump jumps level lose loses no. number on page part pay pays return returns rise rises round
    save saves score scores season shrink shrinks stage version week yield yields""".split()
)


class Reading(NamedTuple):
    title: str
    credence: str
    """As typed, or empty where the line has none."""
    tags: tuple[str, ...]
    due: date | None

    def checked(self, today: date) -> "Reading":
        """The same reading, if it can be saved."""
        if not self.credence and (unread := _LIKE_AN_INTERVAL.search(self.title)):
            raise JournalError(
                f"“{unread[0]}” is not read as an interval. Write one after a colon, with 50% or more: "
                "“Guests: 80% between 10 and 20”. End with how likely it is if the answer is yes or no.",
                "credence",
            )
        if not self.credence:
            last = self.title.rpartition(" ")[2]
            doubt = f" If that is the {last}, put it in brackets." if re.fullmatch(_CREDENCE, last) else ""
            raise JournalError(f"End with how likely it is, such as 70%.{doubt}", "credence")
        clean_line(self.title, "title")
        if is_interval(self.credence):
            parse_interval(self.credence, today)
        else:
            parse_credence(self.credence)
        return self


def read_sentence(line: str, today: date, *, find_due: bool = True, find_tags: bool = True) -> Reading:
    """The credence and tags leave the title; the words of the date stay in it, since they are part of the claim."""
    text = _BULLET.sub("", line)
    tags = clean_tags(_TAG.findall(text)) if find_tags else []
    text = " ".join((_TAG.sub(" ", text) if find_tags else text).split())
    title, credence = _split_credence(text, today)
    due = (find_due_date(title, today) or interval_due(credence, today)) if find_due else None
    return Reading(title, credence, tuple(tags), due)


def _split_credence(text: str, today: date) -> tuple[str, str]:
    """The title and the credence. The clearest way of writing one is tried first."""
    if with_interval := _split_interval(text, today):
        return with_interval
    if (match := _PERCENT_LAST.search(text)) and _word_before(match) not in _TAKES_A_NUMBER:
        return _without(match)
    if bracketed := [*_BRACKETED.finditer(text)]:
        return _without(bracketed[-1])
    if match := _PERCENT_FIRST.match(text):
        return _without(match)
    if (match := _BARE_LAST.search(text)) and _is_credence(match, today):
        return _without(match)
    match = _PERCENT_BEFORE_DATE.search(text)
    if match and _word_before(match) not in _MAY_TAKE_A_NUMBER and dates.read_deadline(match[2].strip(" .!"), today):
        return _without(match)
    return text, ""


def _split_interval(text: str, today: date) -> tuple[str, str] | None:
    match = _INTERVAL.search(text)
    if not match or _INTERVAL_THEN_CREDENCE.search(text, match.start()):
        return None
    interval, when = _without_date(match[1], today)
    scale, word = read_interval(interval, today), _word_before(match)
    # "Rents rise 60% between 2025 and 2030" is a claim, but nothing rises 80% between $1,200 and $1,500.
    if word in (_TAKES_A_NUMBER if scale and scale.unit else _MAY_TAKE_A_NUMBER):
        return None
    return _joined(text[: match.start()], when + (match[2] or "")), interval


def _without_date(interval: str, today: date) -> tuple[str, str]:
    """An interval of numbers, and a date that follows it: `between 10 and 20 on Friday`."""
    if not dates.read_period(interval.rpartition(" and ")[2], today):
        for space in re.finditer(" ", interval):
            head, when = interval[: space.start()], interval[space.end() :]
            if dates.read_deadline(when, today) and (scale := read_interval(head, today)) and not scale.dates:
                return head, when
    return interval, ""


def _is_credence(bare: re.Match[str], today: date) -> bool:
    """Not a day of the month, a year or a time of day."""
    number, word = bare[1], _word_before(bare)
    if word in (_TAKES_A_NUMBER if number.startswith(("0.", "1 in ")) else _MAY_TAKE_A_NUMBER):
        return False
    if number == "50/50":
        return not re.search(r"(?i)\b(split|shar|divid)", bare.string)
    if " in " in number:
        return number.endswith("000") or not dates.read_period(number.partition(" in ")[2], today)
    return not (
        _CLOCK_TIME.fullmatch(number)
        or re.fullmatch(r"[1-9][\d,]{3,}|0\d+", number)
        or dates.read_period(f"{word} {number}", today)
    )


def _word_before(match: re.Match[str]) -> str:
    return match.string[: match.start()].rstrip().rpartition(" ")[2].lower()


def _without(match: re.Match[str]) -> tuple[str, str]:
    return _joined(match.string[: match.start()], match.string[match.end() :]), match[1] or match[2]


def _joined(before: str, after: str) -> str:
    return f"{re.sub(r'(?:[ :,;~@–—]| -)+$', '', before)} {after.lstrip(' .:,–—-')}".strip()
