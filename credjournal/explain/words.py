"""Numbers and names as the explanations write them."""

import math
from datetime import UTC, datetime, timedelta

from credjournal.analysis.arrays import Estimate
from credjournal.analysis.bookies import dollars
from credjournal.model.credences import percent
from credjournal.model.moments import day_text
from credjournal.model.names import short

BRIER_SCALE = (
    "Brier scores run from 0, perfect, to 1; saying 50% to a yes/no question scores 0.25. Fatebook's are twice these."
)
COUNTED = "A proposition counts once it is resolved and its due date, if it has one, has come."
NONE = "–"

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def score(value: float) -> str:
    return f"{value:.3f}"


def signed(value: float, decimals: int = 3) -> str:
    return f"{value:+.{decimals}f}".replace("-", "−") if round(value, decimals) else f"{0:.{decimals}f}"


def with_margin(of: Estimate) -> str:
    return signed(of.mean) + ("" if of.margin is None else f" ± {score(of.margin)}")


def share(value: float) -> str:
    """In whole percents, except where that would round to 0% or 100%."""
    return f"{value:.0%}" if 0.005 < value < 0.995 else percent(value)


def points(gap: float) -> str:
    number = f"{abs(gap) * 100:.{0 if abs(gap) >= 0.0095 else 1}f}".removesuffix(".0")
    return f"{number} point" + "s" * (number != "1")


def money(wealth: float) -> str:
    """From its natural logarithm."""
    amount = dollars(wealth)
    if amount >= 1e9:
        return "over $10" + str(int(wealth / math.log(10))).translate(_SUPERSCRIPTS)
    if amount >= 1e6:
        return f"${amount / 1e6:.3g} million"
    return f"${amount:,.0f}" if amount >= 100 else f"${amount:.2f}" if amount >= 0.005 else "under 1¢"


def day(seconds: float) -> str:
    if math.isnan(seconds):
        return "undated"
    return day_text((datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).astimezone().date())


def key_name(key: str) -> str:
    return key.replace("_", " ").capitalize()


def bucket_name(number: int) -> str:
    return "90% to 100%" if number == 9 else f"{number * 10}% to under {number * 10 + 10}%"


def verdict(of: Estimate, better: str, worse: str) -> str:
    """Which way a gain points, if its interval says."""
    return "too few" if of.margin is None else {1: better, 0: "unclear", -1: worse}[of.sign]


def scope(tag: str | None) -> str:
    return f" on #{short(tag)}" if tag else ""


def agreeing(count: int, one: str, several: str) -> str:
    """A count with the words that agree with it: `1 is`, `3 are`."""
    return f"{count:,} {one if count == 1 else several}"
