"""No news is evidence: a sound credence in “X by Friday” falls on each day that X does not happen."""

import re
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Number = TypeVar("Number", float, "NDArray[np.float64]")

WORTH_OFFERING = 0.1
"""Today offers the update once it would move a credence this far."""
LAST_STRETCH = 0.2
"""But not in this last share of a forecast's life, where it made real forecasts worse."""

_DEADLINE = re.compile(r"(?i)\b(?:by|before|within|until|through)\b")
_HOLDING = re.compile(
    r"(?i)\b(?:no|not|never|nobody|nothing|none|without|still|stays?|remains?|until|through)\b|n['’]t\b"
)


def names_deadline(title: str) -> bool:
    return bool(_DEADLINE.search(title))


def is_holding(title: str) -> bool:
    """Whether it reads as a claim that something lasts, such as “no outage by June”, which quiet days support."""
    return bool(_HOLDING.search(title))


def after_no_news(credence: Number, time_left: Number, *, holding: bool) -> Number:
    """With a share f of the time left and a steady chance each day: 1 − (1 − p)^f, or p^f for what must hold."""
    after: Number = credence**time_left if holding else 1 - (1 - credence) ** time_left
    return after
