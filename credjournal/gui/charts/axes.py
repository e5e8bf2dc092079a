"""Each kind of axis: its range, its ticks and how its values read."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count

import numpy as np

from credjournal.explain.shapes import Axis, Values
from credjournal.model import moments
from credjournal.model.credences import percent

Ticks = list[tuple[float, str]]

_DAY = moments.DAY_SECONDS
_CLOCK_STEPS = (1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600, _DAY, 2 * _DAY, 7 * _DAY, 14 * _DAY)
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 12_000, 60_000)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOG_ODDS_TICKS = (0.5, 0.99, 0.01, 0.9, 0.1, 0.999, 0.001, 0.9999, 0.0001, 0.75, 0.25, 0.97, 0.03, 0.6, 0.4)


def span_of(axis: Axis, values: Sequence[Values]) -> tuple[float, float]:
    if axis.range and axis.range[0] < axis.range[1]:
        return axis.range
    together = np.concatenate(values)
    together = together[np.isfinite(together)]
    low, high = (float(together.min()), float(together.max())) if together.size else (0.0, 1.0)
    if high - low > 1e-9 * max(1, abs(high)):
        return low, high
    room = {"time": _DAY, "percent": 0.05}.get(axis.kind, 1)
    return (low if low == 0 and axis.kind != "dollars" else low - room), high + room


def ticks_for(axis: Axis, low: float, high: float, most: int) -> Ticks:
    """At most about `most` ticks at round values."""
    most = max(most, 2)
    if axis.ticks:
        ticks = list(axis.ticks)[:: math.ceil(len(axis.ticks) / (most * 2))]
    elif axis.kind == "time":
        ticks = list(_time_ticks(low, high, most))
    elif axis.kind == "log_odds":
        ticks = []
        for chance in _LOG_ODDS_TICKS:
            value = math.log(chance / (1 - chance))
            if all(abs(value - other) > (high - low) / (most + 2) for other, _ in ticks):
                ticks.append((value, percent(chance)))
    elif axis.kind == "dollars" and high - low < 1.5:
        ticks = [(math.log10(value), f"${value:g}") for value in _round_values(10**low, 10**high, most) if value > 0]
    else:
        values = _round_values(low, high, most, whole=axis.kind in ("count", "dollars"))
        ticks = [(value, value_text(axis, value)) for value in values]
    slack = (high - low) * 1e-9
    return [(value, text) for value, text in ticks if low - slack <= value <= high + slack]


def value_text(axis: Axis, value: float) -> str:
    match axis.kind:
        case "percent":
            return percent(value) if 0 <= value <= 1 else f"{value * 100:.3g}%".replace("-", "−")
        case "log_odds":
            return percent(1 / (1 + math.exp(-min(max(value, -700), 700))))
        case "time":
            return moments.moment_text(round(value * moments.SECOND))
        case "dollars" if -2 <= value < 6:
            return f"${10**value:,.2f}".removesuffix(".00")
        case "dollars":
            return "$10" + f"{value:.0f}".translate(_SUPERSCRIPTS)
    return (f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}").replace("-", "−")


def _round_values(low: float, high: float, most: int, *, whole: bool = False) -> list[float]:
    rough = (high - low) / most
    power = 10 ** math.floor(math.log10(rough))
    multiples = (1, 2, 5, 10) if whole else (1, 2, 2.5, 5, 10)
    step = max(next(power * multiple for multiple in multiples if power * multiple >= rough * 0.999), whole)
    return [round(index * step, 12) + 0.0 for index in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _time_ticks(low: float, high: float, most: int) -> Iterator[tuple[float, str]]:
    """In local time, on whole hours, days, months or years."""
    rough, start = (high - low) / most, moments.to_datetime(round(low * moments.SECOND)).astimezone()
    midnight = datetime(start.year, start.month, start.day)
    if step := next((step for step in _CLOCK_STEPS if step >= rough), None):
        first = int((low - moments.to_moment(midnight) / moments.SECOND) // step)
        times = (midnight + timedelta(seconds=step * index) for index in count(first))
        form = "{0.day} {0:%b}" if step >= _DAY else "{0:%H:%M}" if step >= 60 else "{0:%H:%M:%S}"
    else:
        months = next(step for step in _MONTH_STEPS if step * 30.44 * _DAY >= rough)
        indexes = range(max(start.year * 12 // months * months, 12), 9999 * 12, months)
        times = (datetime(index // 12, index % 12 + 1, 1) for index in indexes)
        form = "{0:%Y}" if months >= 12 else "{0:%b %Y}"
    for when in times:
        if (seconds := moments.to_moment(when) / moments.SECOND) > high:
            return
        starts_day = step and step < _DAY and when.time() == midnight.time()
        yield seconds, f"{when.day} {when:%b}" if starts_day else form.format(when)
