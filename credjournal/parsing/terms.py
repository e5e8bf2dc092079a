"""The two terms that a line may hold besides its sentence: `repeat:weekly`, and `if:12` for a condition."""

import re
from typing import NamedTuple

from credjournal.model.errors import JournalError
from credjournal.model.kinds import PERIODS, Period

_TERM = re.compile(r"(?i)(?:^| )(?:repeat:(\w+)|if:([0-9]{1,12}))(?= |$)")


class Terms(NamedTuple):
    sentence: str
    repeat: str = ""
    condition: str = ""


def split_terms(line: str) -> Terms:
    found = _TERM.findall(line)
    repeat, condition = (next((each[at] for each in found if each[at]), "") for at in (0, 1))
    return Terms(_TERM.sub("", line), repeat, condition)


def parse_period(text: str) -> Period | None:
    word = text.strip().casefold()
    for period in PERIODS:
        if word == period:
            return period
    if word in ("", "never"):
        return None
    raise JournalError(f"A forecast repeats {', '.join(PERIODS)} or never, not “{text}”.", "repeat")
