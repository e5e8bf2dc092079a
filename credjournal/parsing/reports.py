"""Credences among other words: what several peers say, and a new number with its reason."""

import re
from contextlib import suppress

from credjournal.model.errors import JournalError
from credjournal.parsing.credences import example, parse_credence

MOST_REPORTS = 100

_BETWEEN_REPORTS = re.compile(
    r"(?<=[\d%])\s*(?:[,;&\n]\s*(?:and\s)?|\sand\s|\s(?!in\s|to\s|out\s|percent))\s*(?=[^\W\d])"
)
_BEFORE_NUMBER = re.compile(r"(?:\s+(?:says|said|thinks|at)\s|[\s:=])\s*(?=[-~]?\.?\d)")
_LEADING = re.compile(
    r"(?P<number>\d[\d./ ]*%|\d+(?:/\d+){2,}|\d{2}\Z)"
    r"(?:\s*\Z|\s*[,.:;]\s|\s+[-–—]\s|\s*[—\n]|\s+(?=(?i:because|since|as|after|now|given)\b))(?P<note>.*)",
    re.DOTALL,
)


def parse_reports(text: str, outcomes: int) -> list[tuple[str, str]]:
    """`Mira 40, Bo 70` as names and credences. A name may hold spaces, and end in a number: `Team 2: 60%`."""
    parts = _BETWEEN_REPORTS.split(text.strip().rstrip(",;"), MOST_REPORTS)
    if len(parts) > MOST_REPORTS:
        raise JournalError(f"Give at most {MOST_REPORTS} peers at once.", "reports")
    reports = [_report(part, outcomes) for part in parts]
    if len({name.casefold() for name, _ in reports}) < len(reports):
        raise JournalError("A name is there twice.", "reports")
    return reports


def last_part(text: str) -> str:
    """What has been typed of the last peer."""
    return _BETWEEN_REPORTS.split(text)[-1].lstrip()


def leading_credence(text: str, outcomes: int) -> tuple[str, str]:
    """`60% because…` as a credence and a note. `60% of the tests pass` is only a note."""
    if match := _LEADING.match(text):
        with suppress(JournalError):
            parse_credence(match["number"], outcomes)
            return match["number"], match["note"].strip()
    return "", text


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
