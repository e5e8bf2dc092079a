"""Taking the outcome off a list's item: `✓` in front, `(✗ False)` behind, or `Result: yes` below."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from credjournal.importing.quoting import quoted
from credjournal.model.errors import JournalError
from credjournal.model.propositions import OPEN
from credjournal.parsing.outcome_marks import MARK, NO, RIGHT, WRONG, YES, meaning_of

_BOX = re.compile(r"\[([ xX]?)\]\s*")
_WORD_IN_FRONT = re.compile(r"[\[(]([^\W\d][\w' ]{1,15})[\])]:? |([^\W\d]{2,12})(?::| [-–—]) |([A-Z]{4,12}) ")
PERCENT = re.compile(r"\d ?(?:[%％]|per ?cent\b)\+?[)\]]?")
_BEFORE_A_VERDICT = re.compile(r"→|⇒|[-=]>| [-–—(\[]|(?<=\w)\. ")
_SHORTCODES = {":x:": "❌", ":white_check_mark:": "✅", ":heavy_check_mark:": "✔"}
_TAG = re.compile(r"(?<!\S)#[^\W\d][^\s#,;]*")
_FIRST_PHRASE = re.compile(
    r"((?:(?i:resolved|resolution|outcome|result|verdict):? )?[^.,;:!()\[\]–—]{1,30}?)(?:([.,;:!()\[\]–—]| - |$))(.*)"
)
_PUNCTUATION = " .,;:()[]–—→⇒=>-|"
_SAME = {RIGHT: YES, WRONG: NO}


class Marked(NamedTuple):
    text: str
    meaning: int | None = None
    note: str = ""
    is_ticked: bool = False


@lru_cache(maxsize=20_000)
def without_marks(text: str) -> Marked:
    for code, emoji in _SHORTCODES.items():
        text = text.replace(code, emoji)
    box = _BOX.match(text)
    text, meanings, note = text[box.end() :] if box else text, [], ""
    while mark := MARK.match(text.lstrip("([")):
        meanings.append(meaning_of(mark[0]))
        text = text.lstrip("([")[mark.end() :].removeprefix(")").removeprefix("]").lstrip(" :-–—")
    front = _WORD_IN_FRONT.match(text)
    if front and (meaning := meaning_of(front[front.lastindex or 0])) is not None:
        meanings.append(meaning)
        text = text[front.end() :]
    mark = MARK.search(text)
    if mark and not PERCENT.search(text, 0, mark.start()) and PERCENT.search(text, mark.end()):
        meanings.append(meaning_of(mark[0]))
        text, mark = f"{text[: mark.start()].rstrip(' (')} {text[mark.end() :].lstrip(' )')}", None
    ends = [match.end() for match in PERCENT.finditer(text, 0, mark.start() if mark else len(text))]
    # Where the credence comes first, the claim stands between it and the outcome.
    later = [each.start() for each in _BEFORE_A_VERDICT.finditer(text, ends[-1])][-3:] if ends and ends[0] < 12 else []
    for end in [*reversed(ends[-3:]), *later, *([mark.start()] if mark else [])]:
        tags, rest = _TAG.findall(text[end:]), _TAG.sub("", text[end:])
        if (found := outcome_in(rest)).meaning is not None:
            text, note = " ".join([text[:end].rstrip(" (["), *tags]), found.note
            meanings.append(found.meaning)
            break
    return Marked(text, agreed(meanings), note, bool(box and box[1].strip()))


def outcome_in(text: str) -> Marked:
    """Words that start with an outcome, such as `Wrong. It rained` or `✗ it rose by 2%`."""
    rest, meanings = text.lstrip(_PUNCTUATION), []
    while mark := MARK.match(rest):
        meanings.append(meaning_of(mark[0]))
        rest = rest[mark.end() :].lstrip(_PUNCTUATION)
    phrase = _FIRST_PHRASE.fullmatch(rest)
    meaning = meaning_of(phrase[1]) if phrase and not re.search(r"\d", phrase[1]) else None
    # "No, I doubt it" may be a reason.
    is_talk = phrase and phrase[2] == "," and phrase[1].lower() in ("yes", "no", "right")
    if phrase and meaning is not None and (meanings or not is_talk or re.match(r" ?(?:→|⇒|[-=]>)", text)):
        meanings.append(meaning)
        rest = phrase[3].lstrip(_PUNCTUATION)
    if rest.count(")") > rest.count("("):
        rest = rest.replace(")", "", 1)
    return Marked("", agreed(meanings), rest.strip() if meanings else text)


def agreed(meanings: list[int | None]) -> int | None:
    """The one meaning of several marks. `✓ Correct` is as unclear as `Correct`, and `✗ Correct` says no."""
    known = [meaning for meaning in meanings if meaning is not None]
    settled = set(known) - {OPEN} or set(known)
    if len(settled) == 2 and len(worded := settled & set(_SAME)) == 1:
        (word,), (mark,) = worded, settled - worded
        return word if _SAME[word] == mark else mark
    if len(settled) > 1:
        raise JournalError("Its marks disagree about the outcome. Keep one.")
    return settled.pop() if settled else None


def unknown_mark(title: str, note: str) -> str:
    """A symbol before the claim or after the credence, quoted."""
    edges = title[:1] + title[-1:] + note[:1]
    symbol = next((each for each in edges if unicodedata.category(each) == "So" and each not in "°®™©"), "")
    return symbol and quoted(symbol)
