"""Finding the due date inside a sentence. No date is better than a wrong one."""

import re
from datetime import date

from credjournal.parsing import dates

_DEADLINES = ("by", "before", "until", "due", "within")
_OPENERS = {*dates.ANCHORS, "the", "this", "next", "today", "tonight", "tomorrow"}
_COUNTS_FROM = {"after", "from", "since", "than"}
_SPANS = {"over", "during", "for"}
_LONGEST_PHRASE = 8
_TIME_OF_DAY = re.compile(
    r"""(?ix)
    (?:\sat)? \s (?: \d\d?(?::\d\d)? \s? [ap]\.?m\.? | \d\d?:\d\d | noon | midnight | morning | afternoon | evening
        | (?: eod | (?:the\s)? end \s of \s (?:the\s)? day ) (?=\s) )
    (?:\son)? (?!\S)
    """
)
_MEANS_BY = re.compile(r"(?i)\bon or before\b|\bat(?= (?:the )?end of (?!the day))")
_NOT_A_DATE = re.compile(
    r"""(?x)
    (?i: the \s (?!next\s) .* )                   # only "the next …" needs no anchor
    | .* \b the \s (?:sun|sat|wed|mar|march|may)  # in the sun
    | .* \b \d+ [mD]                              # within 5m, in 3D
    | .* \b 24/7
    """
)


def find_due_date(title: str, today: date) -> date | None:
    """Of the dates that are not past, the latest deadline (`by Friday`), or else the latest of any kind."""
    words = _MEANS_BY.sub("by", title).split()
    found, covered = [], 0
    for start, word in enumerate(words):
        opener = word.lower().strip("(.,;:?!)")
        if start < covered or opener not in _OPENERS:
            continue
        for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
            phrase = _without_time(" ".join(words[start:end]).strip("(.,;:?!)"))
            due = dates.read_deadline(phrase, today)
            if due and _fits_its_anchor(phrase, today) and not _NOT_A_DATE.fullmatch(phrase):
                if due >= today and not (_is_false_hit(phrase, words, start, end) or _goes_on(words, end, today)):
                    found.append((opener in _DEADLINES, due))
                covered = end
                break
    return max(found)[1] if found else None


def _without_time(phrase: str) -> str:
    """What happens before 7am on Monday can still happen on Monday."""
    day, times = _TIME_OF_DAY.subn("", phrase)
    return re.sub(r"(?i)^before\b", "by", day) if times else phrase


def _fits_its_anchor(phrase: str, today: date) -> bool:
    """Things happen on a day and in a month, so `in March 20 people come` names no day."""
    anchor, _, rest = phrase.lower().partition(" ")
    period = dates.read_period(rest, today) if anchor in ("in", "on") else None
    return not period or ((period[1] - period[0]).days <= 1) == (anchor == "on")


def _goes_on(words: list[str], end: int, today: date) -> bool:
    """Whether only the start of a date was understood: `Friday 24th`, `March '26`, `a year and a half`."""
    if not words[end - 1][-1].isalnum():
        return False
    first, second = (word.strip(".,;:?!") for word in [*words[end : end + 2], "", ""][:2])
    if first == "next":
        return second in ("week", "month", "year")
    if first in ("and", "or"):
        return second == "a" or second.isdigit() or dates.read_period(second, today) is not None
    return bool(re.fullmatch(r"['’]\d\d|\d\d?(?:st|nd|rd|th)", first) or (first.isdigit() and not second))


def _is_false_hit(phrase: str, words: list[str], start: int, end: int) -> bool:
    previous = words[start - 1].lower() if start else ""
    following = words[end].rstrip(".,;:?!") if end < len(words) and words[end - 1][-1].isalnum() else ""
    last = phrase.rpartition(" ")[2]
    if previous in _COUNTS_FROM:  # the day after tomorrow, higher than in March
        return True
    if phrase.lower().startswith("the ") and previous not in _SPANS:  # the next quarter is better
        return True
    if previous == "week" and phrase.startswith("on "):  # a week on Friday
        return True
    if following in ("of", "after", "before", "from") and re.search(r"(?:day|week|month|year)s?$", last):
        return not re.search(r"(?i)[a-z]day$", last)  # within a week of launch
    if not start:
        return False
    if re.fullmatch(r"(?i)(?:by|in|within) \d{4}", phrase):  # by 2050 votes
        return following.islower() and following.endswith("s") and len(following) > 3
    # USA Today; by June Carter
    is_month = last.isalpha() and last.istitle() and not last.endswith("day")
    return phrase in ("Today", "Tonight", "Tomorrow") or (is_month and following.istitle() and len(following) > 1)
