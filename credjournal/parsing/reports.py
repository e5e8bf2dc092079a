"""Credences among other words: what several peers say, and a new number with its reason."""

import re
from contextlib import suppress
from datetime import date

from credjournal.model.errors import JournalError
from credjournal.model.scales import Scale
from credjournal.parsing import estimates
from credjournal.parsing.credences import example, parse_credence
from credjournal.parsing.estimates import parse_statement
from credjournal.parsing.scales import LEVEL

MOST_REPORTS = 100

_BETWEEN_REPORTS = re.compile(
    r"(?<=[\d%])\s*(?:[,;&\n]\s*(?:and\s)?|\sand\s|\s(?!in\s|to\s|out\s|percent))\s*(?=[^\W\d])"
)
_BETWEEN_ESTIMATES = re.compile(rf"(?:[;\n]|, )\s*(?:and\s)?(?!{LEVEL}|[A-Z]{{0,2}}\$|\w+ \d+ \({LEVEL})(?=[^\W\d])")
_AFTER_NAME = re.compile(r"\s+(?:says|said|thinks)\s+|:?\s+")
_BEFORE_REASON = re.compile(r"\.?\Z|[,.:;]\s|\s+[-–—]\s|\n|\s+(?=(?i:because|since|as|after|now|given)\b)")
_LONGEST_ESTIMATE = 200
_BEFORE_NUMBER = re.compile(r"(?:\s+(?:says|said|thinks|at)\s|[\s:=])\s*(?=[-~]?\.?\d)")
_LEADING = re.compile(
    r"(?P<number>\d[\d./ ]*%|\d+(?:/\d+){2,}|\d{2}\Z)"
    r"(?:\s*\Z|\s*[,.:;]\s|\s+[-–—]\s|\s*[—\n]|\s+(?=(?i:because|since|as|after|now|given)\b))(?P<note>.*)",
    re.DOTALL,
)


def parse_reports(
    text: str, outcomes: int, scale: Scale | None = None, today: date = date.min
) -> list[tuple[str, str]]:
    """`Mira 40, Bo 70` as names and credences. A name may hold spaces, and end in a number: `Team 2: 60%`."""
    parts = (_BETWEEN_ESTIMATES if scale else _BETWEEN_REPORTS).split(text.strip().rstrip(",;"), MOST_REPORTS)
    if len(parts) > MOST_REPORTS:
        raise JournalError(f"Give at most {MOST_REPORTS} peers at once.", "reports")
    reports = [(scale and _estimate(part, scale, today)) or _report(part, outcomes) for part in parts]
    if len({name.casefold() for name, _ in reports}) < len(reports):
        raise JournalError("A name is there twice.", "reports")
    return reports


def last_part(text: str, scale: Scale | None = None) -> str:
    """What has been typed of the last peer."""
    return (_BETWEEN_ESTIMATES if scale else _BETWEEN_REPORTS).split(text)[-1].lstrip()


def leading_estimate(text: str, scale: Scale, today: date) -> tuple[str, str]:
    """`3 to 6 hours because…` as an estimate and a note. `2 to 3 people helped` is only a note."""
    for end in list(_BEFORE_REASON.finditer(text, 0, _LONGEST_ESTIMATE))[::-1]:
        with suppress(JournalError):
            if end.end() < _LONGEST_ESTIMATE and parse_statement(text[: end.start()], scale, today):
                return text[: end.start()], text[end.end() :].strip()
    return "", text


def leading_credence(text: str, outcomes: int) -> tuple[str, str]:
    """`60% because…` as a credence and a note. `60% of the tests pass` is only a note."""
    if match := _LEADING.match(text):
        with suppress(JournalError):
            parse_credence(match["number"], outcomes)
            return match["number"], match["note"].strip()
    return "", text


def _estimate(part: str, scale: Scale, today: date) -> tuple[str, str] | None:
    """None where it gives a credence in each range."""
    fault = f"Give a name and then an interval, such as Mira {estimates.example(scale)}."
    for gap in list(_AFTER_NAME.finditer(part := part.strip()))[:4]:
        name, said = part[: gap.start()], part[gap.end() :]
        try:
            return (name, said) if parse_statement(said, scale, today) else None
        except JournalError as error:
            # Past its first number, what could be read would be only a part of it.
            if re.match(rf"\W*\d|between |{LEVEL}", said) and not re.match(r"\d+: ", said):
                fault = f"{name}: {error}"
                break
    raise JournalError(fault, "reports")


def _report(part: str, outcomes: int) -> tuple[str, str]:
    fault = f"Give a name and then a credence, such as Mira {example(outcomes)}."
    for gap in list(_BEFORE_NUMBER.finditer(part))[:4]:
        name, credence = part[: gap.start()].strip(), part[gap.end() :]
        if not name or name.isdecimal():
            break
        try:
            parse_credence(credence, outcomes)
        except JournalError as error:
            fault = f"{name}: {error}"
            # Only a whole number can be the end of a name. Anything else is a slip in the credence.
            if not re.match(r"\d+(?::?\s+[\d.]+%?\Z|: )", credence) or (outcomes > 2 and ": " not in credence):
                break
        else:
            return name, credence
    raise JournalError(fault, "reports")
