"""No news is evidence: a sound credence in “X by Friday” falls on each day that X does not happen."""

import re

_DEADLINE = re.compile(r"(?i)\b(?:by|before|within|until|through)\b")
_HOLDING = re.compile(
    r"(?i)\b(?:no|not|never|nobody|nothing|none|without|still|stays?|remains?|until|through)\b|n['’]t\b"
)


def names_deadline(title: str) -> bool:
    return bool(_DEADLINE.search(title))


def is_holding(title: str) -> bool:
    """Whether it reads as a claim that something lasts, such as “no outage by June”, which quiet days support."""
    return bool(_HOLDING.search(title))


def after_no_news(credence: float, time_left: float, *, holding: bool) -> float:
    """With a share f of the time left and a steady chance each day: 1 − (1 − p)^f, or p^f for what must hold."""
    return float(credence**time_left if holding else 1 - (1 - credence) ** time_left)
