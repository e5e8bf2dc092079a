"""Credences and likelihoods, and how they are written."""

import math
from collections.abc import Iterable, Sequence

Credence = tuple[float, ...]
"""A probability for each outcome. For yes/no, yes comes first."""


YES_NO = ("yes", "no")
MOST_OUTCOMES = 100


def as_outcomes(names: Sequence[str]) -> tuple[str, ...]:
    """Yes and no, in any case, make a yes/no proposition."""
    return YES_NO if tuple(name.lower() for name in names) == YES_NO else tuple(names)


def tidy(value: float) -> float:
    """Drop the binary dust of one division, so that 83.6% is 0.836."""
    return float(f"{value:.15g}")


def yes_no(yes: float) -> Credence:
    return (yes, round(1 - yes, 15) or 1.0 - yes)


def normalised(weights: Iterable[float]) -> Credence:
    listed = tuple(weights)
    total = math.fsum(listed)
    return tuple(weight / total for weight in listed)


def percent(probability: float, complement: float | None = None) -> str:
    """To a tenth of a point, and finer near the ends: only certainty shows as 0% or 100%."""
    rest = 1 - probability if complement is None else complement
    nearest_end = min(probability, rest) * 100
    if nearest_end <= 0:
        return "0%" if probability < rest else "100%"
    if nearest_end < 1e-4:
        return "<0.0001%" if probability < rest else ">99.9999%"
    decimals = max(1, 1 - math.floor(math.log10(nearest_end)))
    return f"{probability * 100:.{decimals}f}".rstrip("0").rstrip(".") + "%"


def credence_text(credence: Sequence[float] | None) -> str:
    if credence is None:
        return "–"
    if len(credence) == 2:
        return percent(*credence)
    # The leader can round to 1 while another outcome is still possible.
    runner_up = sorted(credence)[-2]
    return "/".join(percent(share, runner_up if share == 1 else None).removesuffix("%") for share in credence)


def editable_text(credence: Sequence[float]) -> str:
    """A credence as text that reads back the same."""
    shares = [f"{share * 100:.10g}" for share in credence]
    if len(shares) == 2 and 0 < credence[1] < 1e-8:  # as a percentage it would round to a certainty
        return f"1:{credence[1]:.10g}"
    return shares[0] + "%" if len(shares) == 2 else "/".join(shares)


def ratio_text(weights: Sequence[float]) -> str:
    """Odds or likelihoods in whole numbers up to 10 where they fit (7:3), else against 1 (5.57:1)."""
    least = min((weight for weight in weights if weight > 0), default=1.0)
    ratios = [min(weight / least, 1e300) for weight in weights]
    for scale in range(1, 10):
        if all(abs(ratio * scale - round(ratio * scale)) < 1e-6 and ratio * scale < 10.5 for ratio in ratios):
            return ":".join(str(round(ratio * scale)) for ratio in ratios)
    return ":".join(f"{ratio:.0f}" if 100 <= ratio < 1e9 else f"{ratio:.3g}" for ratio in ratios)
