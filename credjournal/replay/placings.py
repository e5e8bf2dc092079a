"""What lists and Review need of a replayed quantity."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from credjournal.model.curves import Curve, position_of
from credjournal.model.kinds import Statement
from credjournal.model.propositions import OPEN, VOID, Estimate, Placing
from credjournal.model.scales import Scale
from credjournal.replay.belief_state import Belief

_TAIL = 0.1 + 1e-9


def standing_curve(belief: Belief) -> Curve | None:
    """A resolved quantity keeps the curve it had, whatever was said after."""
    counted = (step.curve for step in reversed(belief.steps) if step.cause is not None)
    return next(counted, None)


def known_value(belief: Belief) -> float | None:
    resolution = belief.revised.resolution
    return resolution.inputs.value if resolution and belief.outcome not in (OPEN, VOID) else None


def estimate_of(belief: Belief, scale: Scale) -> Estimate:
    curve, value = standing_curve(belief), known_value(belief)
    known = "" if value is None else scale.text(value)
    if curve is None:
        return Estimate("", "", "", known, None)
    low, high = curve.interval
    reach = None if value is None else abs(2 * curve.under(value) - 1)
    first = next(step.curve for step in belief.steps if step.curve)
    median = scale.brief(scale.rounded(curve.median, high - low))
    return Estimate(scale.span(low, high), scale.span(*first.interval), median, known, reach)


def placing_of(belief: Belief, scale: Scale) -> Placing | None:
    first = next((step for step in belief.steps if step.cause is not None), None)
    if first is None or not isinstance(said := first.inputs, Statement) or belief.outcome == VOID:
        return None
    is_open, value = belief.outcome == OPEN, known_value(belief)
    levels, values = list(accumulate(said.credence[:-1])), list(scale.cuts)
    is_interval, place = scale.interval, len(levels) if is_open else belief.outcome
    if said.quantiles and (is_open or value is not None):
        levels, values = (list(column) for column in zip(*said.quantiles, strict=True))
        is_interval = len(levels) == 2 and abs(sum(levels) - 1) < 1e-9
        place = len(levels) if value is None else Scale(tuple(values), interval=is_interval).outcome_of(value)
    bounds = [0.0, *(min(level, 1.0) for level in levels), 1.0]
    # People round, so a value that equals a stated quantile may have been on either side of it.
    is_tie = not is_interval and place > 0 and values[place - 1] == value
    # An interval is itself. Other quantiles give the ranges that hold the middle 80%.
    lowest, highest = (1, 1) if is_interval else (bisect_right(levels, _TAIL), bisect_left(levels, 1 - _TAIL))
    held = None if (lowest, highest) == (0, len(levels)) else bounds[highest + 1] - bounds[lowest]
    side = (place > highest) - (place < lowest)
    placing = Placing(scale.family, (bounds[place - is_tie], bounds[place + 1]), held, side)
    if first.curve is None or value is None:
        return placing
    curve = first.curve
    miss = position_of(value, curve.is_log) - position_of(curve.median, curve.is_log)
    return placing._replace(is_log=curve.is_log, spread=curve.spread, miss=miss, level=curve.under(value))
