"""Whether a number is the credence or part of the claim, going by the words before it."""

import re
from datetime import datetime
from enum import Enum, auto

from credjournal.parsing import dates
from credjournal.parsing.clauses import Tail
from credjournal.parsing.probabilities import Form

# A number after one of these is part of the claim: "rent rises by 5%", "the shop opens at 9:30".
TAKES_A_NUMBER = frozenset(
    """about above and are around at be beat beats before below between by down exceed exceeds from hit hits is least
    most near of or over past reach reaches than to top tops under until up was were within + said says say thinks
    a an the nearly almost only just roughly exactly another extra""".split()
)
# These can also end a claim ("the government falls 20%"), so the person is asked.
_MAY_TAKE_A_NUMBER = frozenset(
    """climb climbs cut cuts decline declines drop drops fall falls gain gains get gets grow grows increase increases
    decrease decreases jump jumps rise rises rose fell grew save saves score scores shrink shrinks yield yields rally
    rallies surge surges plunge plunges slump slumps soar soars dip dips
    average averages slide slides sink sinks tumble tumbles
    rate rates inflation unemployment turnout growth margin share battery humidity interest gdp cpi approval accuracy
    coverage uptime churn retention conversion attendance occupancy discount tax vat fat efficiency""".split()
)
_ENDS_A_CLAIM = re.compile(
    r"""(?ix) \b(?:
      (?:turn|show|wake|give|break|sign|catch|hold|clear|make|end|blow|own|meet|grow|split|set|stay|pick)s?\s(?:it\s)?up
    | (?:break|shut|step|stand|back|calm|settle|burn|close)s?\s(?:it\s)?down | (?:turn|let)s?\s\w+\sdown
    | (?:come|take|sleep|stay|blow|start)s?\s(?:over|around) | (?:drop|stop|come)s?\sby
    | \d+\s?%\s(?:discount|cut|rise|drop|gain|increase|rate|share|tax) ) \s$"""
)
_NAMES_A_SHARE = re.compile(
    r"(?i)\b(?:(?:share|rate|proportion|percentage|level) (?:of|in) (?:the |our |my )?\w+|(?:stuck|sits?|stands?) on) $"
)
_COUNTED = frozenset(
    """chapter episode in level no. number on page part round season stage version week day pay pays lose loses win
    wins draw draws return returns costs cost""".split()
)


class Fit(Enum):
    """How well a number stands as the credence."""

    CLEAR = auto()
    INSIDE = auto()
    """Marked as one, but with the sentence going on after it."""
    DOUBTFUL = auto()
    BARE = auto()
    CLAIMED = auto()


def word_before(text: str, end: int) -> str:
    word = text[max(end - 40, 0) : end].rstrip().rpartition(" ")[2]
    return word if word == "A" else word.lower()  # Plan A


def takes_a_number(word: str) -> bool:
    return word in TAKES_A_NUMBER or word in _MAY_TAKE_A_NUMBER


def fit_after(word: str, match: re.Match[str], form: Form, bound: str, tail: Tail, now: datetime) -> Fit:
    """For a number that no punctuation parts from the claim."""
    before = match.string[max(match.start() - 40, 0) : match.start()]
    if form is Form.PERCENT and _ENDS_A_CLAIM.search(before):
        return Fit.CLEAR
    if word in TAKES_A_NUMBER:
        return Fit.CLAIMED
    if form is Form.PERCENT:
        if word in _MAY_TAKE_A_NUMBER or _NAMES_A_SHARE.search(before):
            return Fit.CLAIMED if tail.claim else Fit.DOUBTFUL
        is_middling = bound and re.match(r"(?!10\D)[1-8]\d", match[0])
        # "Shares slip 8% on Monday" has its only number where "We ship 70% by Friday" has its credence.
        is_before_a_date = tail.claim and not (tail.is_condition or tail.claim.startswith(("due", "resolve", "(")))
        is_before_a_date = is_before_a_date and not re.match(r"(?i)(?:i|we)\b", match.string)
        return Fit.DOUBTFUL if is_middling or is_before_a_date else Fit.CLEAR
    if match["even"]:
        return Fit.CLAIMED if re.search(r"(?i)\b(split|shar|divid)", match.string) else Fit.CLEAR
    is_in_a_year = match["whole"] and re.fullmatch(r"20[1-9]\d", match["whole"])  # Dune 3 in 2026
    if is_in_a_year or dates.read_period(f"{word} {match[0]}", now.date(), day_first=True):
        return Fit.CLAIMED
    if word in _MAY_TAKE_A_NUMBER or word in _COUNTED:
        if match[0].lower().startswith(("1 in ", "one in ")):
            return Fit.CLEAR
        return Fit.DOUBTFUL if match[0].startswith(("0.", ".")) or match["part"] else Fit.CLAIMED
    if form is Form.RATIO:
        return Fit.DOUBTFUL if tail.claim else Fit.CLEAR
    # A name with a number: iPhone 19, Apollo 13.
    is_a_name = match["bare"] and re.search(r" \w*[A-Z]\w* $", before)
    is_a_date = dates.read_period(word, now.date())
    is_round = not match["bare"] or re.fullmatch(r"\d*[05]|9\d(?:\.\d+)?|1", match[0])
    if tail.claim:
        return Fit.CLAIMED
    return Fit.BARE if is_round and (is_a_date or not is_a_name) else Fit.DOUBTFUL
