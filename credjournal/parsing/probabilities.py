"""The ways of writing a probability: `70%`, `60-70%`, `3 to 1 against`, `one in ten`, `fifty-fifty`, `0.3`."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from credjournal.model.names import folded
from credjournal.parsing.clauses import LINK

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,12}(?:[.,]\d{1,12})?|(?<!\.)\.\d{1,12})"

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: at for at, word in enumerate(_UNITS)} | {word: 20 + 10 * at for at, word in enumerate(_TENS)}
_VALUES |= {"a hundred": 100, "a thousand": 1000, "a million": 1_000_000}
_ONE_WORD = "|".join(_VALUES).replace(" ", "[ ]")
_SPELLED = rf"(?:(?:{'|'.join(_TENS)})[ -](?:{'|'.join(_UNITS[1:10])})|{_ONE_WORD})\b"
_COUNT = rf"(?:{NUMBER}|{_SPELLED})"
_MENTION = re.compile(
    rf"""(?ix) (?<![a-z\d/$£€\#]) (?<!\d[.,:–-]) (?<!%[:/–-]) (?:
      (?P<between>between\s)? (?!\d{{3}}) (?P<low>{NUMBER}) (?:\s?%)? (?(between)\sand\s|(?:\s?[–-]\s?|\sto\s))
        (?<!%\s[–-]\s) (?P<high>{NUMBER}) \s?(?:%|per\s?cent\b)
    | %(?P<after_sign>{NUMBER})
    | (?P<percent>(?:(?<!\S)-)?{NUMBER}|{_SPELLED}) (?P<sign>\+?\s?(?:[%％]+|per\s?cent\b|pct\b|pc\b))
    | (?P<one>{_COUNT}) (?:\sto\s|[:/-]|-to-) (?P<other>{_COUNT}) \s (?:odds\s)?
        (?: (?P<against>against) | on | in\sfavou?r | for ) (?![\w\s]*\w)
    | (?P<even> 50[–:/-]50 | fifty[\s/-]fifty | (?:a\s)?(?:coin[\s-]?(?:flip|toss)|toss[\s-]?up)
        | evens | even\s(?:odds|money)) \b
    | (?P<part>{_COUNT}) [\s-](?:chances?\s|times\s)?(?:in|out\sof)[\s-] (?P<whole>{_COUNT}) (?!\s\d{{3}})
    | (?P<top>\d{{1,3}}) (?P<stroke>[/–-]) (?P<bottom>\d{{1,6}})
    | (?P<odds>{NUMBER}:{NUMBER})
    | (?<![a-z]-)(?P<bare>\d(?:\.\d+)?e-\d\d?|{NUMBER})
    ) (?![\d/:]?\d)"""
)
_CLOCK_TIME = re.compile(r"\d+:0\d|(?:0\d|[2-9]|1\d|2[0-3]):[0-5]\d")
_COUNTS_SOMETHING = re.compile(r"\w| (?!because\b|since\b|by\b|http)\w")
_MOST_MENTIONS = 12


class Form(Enum):
    PERCENT = auto()
    """Or anything else that can only be a probability or a share, such as `3 to 1 against`."""
    RATIO = auto()
    BARE = auto()


class Said(NamedTuple):
    match: re.Match[str]
    """In the text with its links blanked out."""
    credence: str
    form: Form


def numbers_in(text: str) -> Iterator[Said]:
    masked = LINK.sub(lambda link: "x" * len(link[0]), text).replace("’", "'")
    matches = [match for match in _MENTION.finditer(masked) if not match["bare"] or _may_stand_alone(match)]
    if len(matches) > _MOST_MENTIONS:
        matches = matches[: _MOST_MENTIONS // 2] + matches[-_MOST_MENTIONS // 2 :]
    for match in matches:
        if said := _said(match):
            yield Said(match, *said)


def _may_stand_alone(bare: re.Match[str]) -> bool:
    """Most numbers in a sentence count something: `3 weeks`, `5k`, `2030`."""
    is_followed = _COUNTS_SOMETHING.match(bare.string, bare.end())
    is_first = bare.start() == 0 and bare[0].startswith(("0.", "."))
    return (is_first or not is_followed) and not re.fullmatch(r"[1-9][\d,]{3,}|0\d+", bare[0])


def _said(match: re.Match[str]) -> tuple[str, Form] | None:
    """The credence, as `parse_credence` reads it."""
    if match["low"]:
        low, high = _value(match["low"]), _value(match["high"])
        return (f"{(low + high) / 2:g}%", Form.PERCENT) if low < high <= 100 else (f"{match['high']}%", Form.BARE)
    if match["percent"]:
        is_plain = match["sign"].strip() in ("%", "％") and not match["percent"][0].isalpha()
        return match[0] if is_plain else f"{_value(match['percent']):g}%", Form.PERCENT
    if match["after_sign"]:
        return f"{match['after_sign']}%", Form.PERCENT
    if match["one"]:
        odds = [f"{_value(match[side]):g}" for side in ("one", "other")]
        return ":".join(reversed(odds) if match["against"] else odds), Form.PERCENT
    if match["even"]:
        return match[0] if match[0] == "50/50" else "50%", Form.RATIO
    if match["part"]:
        return f"{_value(match['part']):.12g} in {_value(match['whole']):.12g}", Form.RATIO
    if match["top"]:
        top, bottom = int(match["top"]), int(match["bottom"])
        if top + bottom == 100:
            return f"{top}/{bottom}", Form.RATIO
        if top > bottom or match["stroke"] != "/":
            return None
        return f"{top} in {bottom}", Form.RATIO if bottom == 10 else Form.BARE
    if match["odds"]:
        return None if _CLOCK_TIME.fullmatch(match[0]) else (match[0], Form.RATIO)
    return match[0], Form.RATIO if re.match(r"0?[.,]|.*e-", match[0]) else Form.BARE


def _value(number: str) -> float:
    number = folded(number).replace("ı", "i")  # as the pattern ignores case
    if number[0].isalpha():
        return _VALUES[number] if number in _VALUES else sum(map(_VALUES.__getitem__, re.split("[ -]", number)))
    return float(number.replace(",", "" if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number) else "."))
