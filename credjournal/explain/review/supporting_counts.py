"""The plain count that a finding leads with."""

import numpy as np

from credjournal.analysis import bias_counts
from credjournal.analysis.arrays import FEWEST_FOR_MARGIN, ROUNDING
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.forecasts import Forecasts, forecasts
from credjournal.explain.words import happened, share

_TAIL = 0.1


def supporting_count(dataset: Dataset, bookie: str) -> str:
    """Empty where the count is small or points the other way: a bookie also wins on credences that it leaves out."""
    match bookie:
        case "leans_yes" | "leans_no":
            is_shown = _shows(forecasts(dataset, "first"), too_high=bookie == "leans_yes")
            return said_and_happened(dataset) if is_shown else ""
        case "overconfident":
            return _tails(dataset) or _favourites(dataset, too_high=True)
        case "underconfident":
            return _favourites(dataset, too_high=False)
        case "overreacts" | "underreacts":
            return _after_moving(dataset, too_high=bookie == "overreacts")
    reversed, moves = bias_counts.reversals(dataset)
    is_shown = moves >= FEWEST_FOR_MARGIN and 2 * reversed > moves
    return (
        f"Of moves that followed another, {happened(reversed, moves, 'went back the other way')}." if is_shown else ""
    )


def said_and_happened(dataset: Dataset) -> str:
    first = forecasts(dataset, "first")
    return f"You first said {_against_outcomes(first)}." if len(first.indexes) >= FEWEST_FOR_MARGIN else ""


def costly_tails(dataset: Dataset) -> dict[str, Forecasts]:
    """Of the first credences near each end, by name, those that were too sure."""
    first = forecasts(dataset, "first")
    high, low = first.where(first.credences >= 1 - _TAIL - ROUNDING), first.where(first.credences <= _TAIL + ROUNDING)
    tails = ((high, True, f"{1 - _TAIL:.0%} or more"), (low, False, f"{_TAIL:.0%} or less"))
    return {name: tail for tail, too_high, name in tails if _shows(tail, too_high=too_high)}


def _tails(dataset: Dataset) -> str:
    return " ".join(
        f"When you first said {name} ({share(tail.credences.mean())} on average), {_count(tail)}."
        for name, tail in costly_tails(dataset).items()
    )


def _favourites(dataset: Dataset, *, too_high: bool) -> str:
    chosen = bias_counts.favourites(dataset)
    is_shown = _shows(chosen, too_high=too_high)
    return f"You first gave the likeliest outcome {_against_outcomes(chosen)}." if is_shown else ""


def _after_moving(dataset: Dataset, *, too_high: bool) -> str:
    chosen = bias_counts.moved_toward(dataset)
    is_shown = _shows(chosen, too_high=too_high)
    return f"The outcomes that you moved toward ended at {_against_outcomes(chosen)}." if is_shown else ""


def _shows(chosen: Forecasts, *, too_high: bool) -> bool:
    if len(chosen.indexes) < FEWEST_FOR_MARGIN:
        return False
    gap = float(np.mean(chosen.credences - chosen.happened))
    return (gap if too_high else -gap) >= 0.01


def _against_outcomes(chosen: Forecasts) -> str:
    return f"{share(chosen.credences.mean())} on average, and {_count(chosen)}"


def _count(chosen: Forecasts) -> str:
    return happened(int(chosen.happened.sum()), len(chosen.indexes))
