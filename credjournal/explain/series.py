"""Series and axes that several charts share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from credjournal.analysis.arrays import Indexes, Values
from credjournal.analysis.bookies import BOOKIES, EVIDENT, pooled
from credjournal.analysis.calibration import Band, bucket_of, buckets
from credjournal.analysis.forecasts import Forecasts
from credjournal.analysis.record import Record
from credjournal.explain.shapes import Axis, Chart, Guide, Series
from credjournal.explain.words import bucket_name, key_name, money, share

MOST_POINTS = 2_000
WHOLE = (0.0, 1.0)
SAID = Axis("You said", "percent", WHOLE)
HAPPENED = Axis("It happened", "percent", WHOLE)
DIAGONAL = Series("dashed", np.array(WHOLE), np.array(WHOLE), colour="muted", hover=lambda _: "Perfect calibration")

Behind = Callable[[int], Sequence[int]]

HOW_TO_READ_MOVEMENT = (
    "Movement adds up the square of each change in credence. Uncertainty resolved is how far p(1 − p) has fallen since "
    "the first credence. For sound credences the two are equal on average: more movement hints at overreacting or "
    "overconfidence, and less at holding back. They differ a good deal by chance, so only the bookies give a verdict."
)
HOW_TO_READ_BOOKIES = (
    "Each bookie starts with $1 and bets at your own prices that you make one kind of mistake. Against sound credences "
    f"none can expect to gain, and the pooled line, their mean, ever reaches ${EVIDENT} at most 1 time in 20, however "
    "often you look. A bookie who loses is no fault of yours. Lines that fall below 1¢ are drawn along the bottom."
)
_LOWEST_POWER = -2.0


def thinned(series: Series, most: int = MOST_POINTS) -> Series:
    """With about `most` points at most: the ends, and the lowest and highest of each stretch."""
    if len(series.x) <= most:
        return series
    kept = _extremes(series.y, most)
    hover, behind = series.hover, series.behind
    low, high, counts = (None if each is None else each[kept] for each in (series.low, series.high, series.counts))
    return replace(
        series,
        x=series.x[kept],
        y=series.y[kept],
        low=low,
        high=high,
        counts=counts,
        hover=hover and (lambda point: hover(int(kept[point]))),
        behind=behind and (lambda point: behind(int(kept[point]))),
    )


def band_series(band: Band, name: str) -> Series:
    def hover(point: int) -> str:
        return f"{name} at {share(band.credences[point])}: {share(band.low[point])} to {share(band.high[point])}"

    return Series("band", band.credences, (band.low + band.high) / 2, name, "muted", band.low, band.high, hover=hover)


def bucket_series(record: Record, forecasts: Forecasts) -> Series:
    numbers, credences, counts, hits, low, high = buckets(forecasts)

    def hover(point: int) -> str:
        return (
            f"Said {bucket_name(numbers[point])}: {hits[point]:,.0f} of {counts[point]:,.0f} happened\n"
            f"90% interval {share(low[point])} to {share(high[point])}"
        )

    def behind(point: int) -> list[int]:
        return record.ids_of(np.unique(forecasts.places[bucket_of(forecasts.credences) == numbers[point]]))

    return Series("dots", credences, hits / counts, low=low, high=high, counts=counts, hover=hover, behind=behind)


def curve_series(credences: Values, curve: Values, name: str) -> Series:
    """Only the ends of its flat stretches are needed to draw it."""
    rises = curve[1:] != curve[:-1]
    corners = np.append(True, rises) | np.append(rises, True)
    x, y = credences[corners], curve[corners]
    return thinned(Series("line", x, y, name, hover=lambda at: f"Said {share(x[at])}: happened about {share(y[at])}"))


def drift_series(movement: Values, resolved: Values, label: Callable[[int], str], behind: Behind) -> list[Series]:
    """Running totals from zero, of what each step or proposition added."""
    moved, learnt = (np.append(0.0, np.cumsum(each)) for each in (movement, resolved))
    x = np.arange(len(moved), dtype=np.float64)

    def hover(point: int) -> str:
        return f"{label(point)}\nMovement {moved[point]:.3f}, uncertainty resolved {learnt[point]:.3f}"

    return [
        thinned(Series("line", x, learnt, "Uncertainty resolved", 1, hover=hover, behind=behind)),
        thinned(Series("line", x, moved, "Movement", hover=hover, behind=behind)),
    ]


def bookies_chart(sentence: str, wealth: Values, axis: Axis, label: Callable[[int], str], behind: Behind) -> Chart:
    """From each bookie's wealth at the start and after each bet. One who never bet is left out."""
    x = np.arange(wealth.shape[1], dtype=np.float64)

    def line(name: str, logs: Values, colour: int | None) -> Series:
        y = np.maximum(logs / math.log(10), _LOWEST_POWER)
        series = Series("line", x, y, name, "own" if colour is None else colour, behind=behind)
        return thinned(replace(series, hover=lambda at: f"{label(at)}\n{name}: {money(logs[at])}"), MOST_POINTS // 2)

    lines = [line(key_name(name), wealth[row], row + 1) for row, name in enumerate(BOOKIES) if wealth[row].any()]
    lines.append(line("Pooled", pooled(wealth), None))
    evident = math.log10(EVIDENT)
    span = (min(-0.3, *(float(each.y.min()) for each in lines)), max(evident + 0.2, *(each.y.max() for each in lines)))
    guides = [Guide("y", evident, f"${EVIDENT}", "bad"), Guide("y", 0.0)]
    return Chart("Bookies", sentence, HOW_TO_READ_BOOKIES, axis, Axis("Wealth", "dollars", span), lines, guides)


def from_zero(values: Values, least: float, most: float = math.inf) -> tuple[float, float]:
    """A range with a little room above the values."""
    return 0.0, min(max(float(values.max()) * 1.08, least), most)


def _extremes(values: Values, most: int) -> Indexes:
    width = math.ceil(len(values) / (most // 2 - 1))
    stretches = np.pad(values, (0, -len(values) % width), mode="edge").reshape(-1, width)
    starts = np.arange(len(stretches)) * width
    picked = (starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1), [0, len(values) - 1])
    return np.unique(np.concatenate(picked))
