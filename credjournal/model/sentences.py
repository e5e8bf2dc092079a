"""One-line entry: `I finish the draft by Friday 70% #work`."""

import re
from datetime import date
from typing import NamedTuple

from credjournal.model import dates
from credjournal.model.credences import parse_credence
from credjournal.model.errors import JournalError
from credjournal.model.names import clean_line, clean_tags
from credjournal.model.scales import parse_interval

_TAG = re.compile(r"(?<!\S)#(?!\d+(?:st|nd|rd|th)?\W*(?:\s|$))([^\s#,;!?()]*[^\s#,;!?().:])[,;]?")
_NUMBER = r"-?(?:\d[\d,]*(?:\.\d+)?|\.\d+)"
_PERCENT = re.compile(rf"(?<![\w.,-])(?:\(({_NUMBER} ?[%％])\)|({_NUMBER} ?[%％]))")
_AT_END = re.compile(rf"(?<!\S)\(?({_NUMBER}(?::{_NUMBER}| in {_NUMBER})?)\)?\.?$")
_INTERVAL = re.compile(rf"(?<!\S){_NUMBER} ?% between \S.* and \S.*$", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")
_ANCHORS = {"by", "before", "on", "in", "within", "until", "due", "this", "next", "today", "tonight", "tomorrow"}
_LONGEST_DATE_PHRASE = 7
# A number after one of these is part of the claim: "rent rises by 5%", "the shop opens at 9:30".
_TAKES_A_NUMBER = set(
    """about above around at beats before below by exceed exceeds from hit hits in is least most of on over past reach
    reaches than to top tops under until up within < > = ≤ ≥""".split()
)


class Reading(NamedTuple):
    title: str
    credence: str
    """As typed, or empty where the line has none."""
    tags: tuple[str, ...]
    due: date | None

    def checked(self, today: date) -> "Reading":
        """The same reading, if it can be saved."""
        if not self.credence:
            raise JournalError("End with how likely it is, such as 70%.", "credence")
        clean_line(self.title, "title")
        if _INTERVAL.fullmatch(self.credence):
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
    return Reading(title, credence, tuple(tags), _find_due(title, today) if find_due else None)


def _split_credence(text: str, today: date) -> tuple[str, str]:
    if interval := _INTERVAL.search(text):
        bounds, *rest = re.split(r"(?i) (?=(?:by|due) )", interval[0], maxsplit=1)
        return _joined(text[: interval.start()], "".join(rest)), bounds
    percents = list(_PERCENT.finditer(text))
    ending = _AT_END.search(text)
    if ending and _is_credence(ending, text, today, has_percent=bool(percents)):
        return _joined(text[: ending.start()], ""), ending[1]
    # Only a percentage that stands apart from the claim can be the credence.
    for match in reversed(percents):
        before, after = text[: match.start()], text[match.end() :]
        stands_apart = match[1] or not before or not after.strip(" .") or _is_aside(after, today)
        if stands_apart and (match[1] or _last_word(before) not in _TAKES_A_NUMBER):
            return _joined(before, after), match[1] or match[2]
    return text, ""


def _is_aside(after: str, today: date) -> bool:
    return (
        after.strip(" .") in ("likely", "sure", "chance") or dates.read_deadline(after.strip(" ."), today) is not None
    )


def _is_credence(ending: re.Match[str], text: str, today: date, *, has_percent: bool) -> bool:
    before, number = text[: ending.start()], ending[1]
    word = _last_word(before)
    if word in _TAKES_A_NUMBER or dates.read_deadline(f"on {word} {number}", today):
        return False
    if " in " in number:
        return not dates.read_deadline(number.partition(" ")[2], today) or number.endswith("000")
    if ":" in number:
        return not re.fullmatch(r"\d+:0\d", number) and not (has_percent and text[0].isdigit())
    return not re.fullmatch(r"[\d,]{4,}", number) and not (has_percent and _PERCENT.match(text))


def _last_word(text: str) -> str:
    return text.rstrip().rpartition(" ")[2].lower()


def _joined(before: str, after: str) -> str:
    after = re.sub(r"^[\s.:,–—-]*(?:(?:likely|sure|chance)\b(?: that)?)?", "", after)
    return f"{re.sub(r'(?:[ :,–—]| -)+$', '', before)} {after.strip()}".strip()


def _find_due(title: str, today: date) -> date | None:
    """The last date phrase that starts with an anchor word and is not in the past."""
    words = title.split()
    found, covered = None, 0
    for start, word in enumerate(words):
        if start < covered or word.lower().lstrip("(") not in _ANCHORS:
            continue
        for end in range(min(len(words), start + _LONGEST_DATE_PHRASE), start, -1):
            phrase = " ".join(words[start:end]).strip("().,;:?!")
            due = dates.read_deadline(phrase, today)
            if due and not _is_false_hit(phrase, words[end : end + 1]):
                found, covered = (due if due >= today else found), end
                break
    return found


def _is_false_hit(phrase: str, following: list[str]) -> bool:
    """Such as `by 2000 votes`, `on May's watch`, `in the sun` and `within 5m`."""
    last = phrase.rpartition(" ")[2]
    if last in ("sun", "sat", "wed", "mar", "march") and " the " in phrase and " end " not in phrase:
        return True
    if re.fullmatch(r"(?i)by \d{4}", phrase) and following:
        return following[0].islower() and following[0].rstrip(".,?!").endswith("s") and len(following[0]) > 3
    return bool(re.fullmatch(r"\d+m", last))
