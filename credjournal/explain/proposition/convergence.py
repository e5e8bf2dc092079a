"""Whether one belief is settling, and on what."""

import numpy as np

from credjournal.analysis import convergence
from credjournal.analysis.arrays import Values
from credjournal.analysis.convergence import SWING_BANDS
from credjournal.analysis.peer_reports import running_pool
from credjournal.analysis.scores import credence_in_truth
from credjournal.explain.chart_parts import CREDENCE, WHOLE, from_zero, thinned
from credjournal.explain.proposition.chart_data import ChartData, Timeline
from credjournal.explain.shapes import Axis, Chart, Guide, Series
from credjournal.explain.words import day, points, shown_change, times
from credjournal.model.credences import percent
from credjournal.model.names import plural

_MOST_BARS = 300
_SLIGHT = 0.01
_ALIKE = 0.8
_BUNCHED = 0.05
"""Moves within this share of a time axis would hide each other."""
_HOW_TO_READ_RANGE = (
    "At each moment the band spans every credence that you gave from then on, so it narrows as you settle. It has "
    "settled once you find it within 5 points after a day, and a tenth of its life; reaffirming counts. A swing is "
    "a passage right across 35–65%, 20–80% or 5–95%. A belief is “not settling” when it has swung more often than a "
    "sound one would 1 time in 20."
)


def convergence_charts(data: ChartData) -> list[Chart]:
    charts = [_range(data), _moves(data)] if data.moves else []
    if data.is_scored:
        charts.append(_truth(data))
    if len(data.reports.times):
        charts.append(_peers(data))
    return charts or [Chart("Settling", _unmoved(data), _HOW_TO_READ_RANGE)]


def excess_swings(data: ChartData) -> str:
    """`3 swings across 20–80%`, if the followed outcome has swung more than chance explains."""
    counts = convergence.swings(data.steps)
    bands = np.flatnonzero(convergence.swings_too_often(counts)[:, data.outcome, 0])
    return _swings_text(counts[bands[-1], data.outcome, 0], bands[-1]) if len(bands) else ""


def _swings_text(count: float, band: int) -> str:
    low, high = SWING_BANDS[band]
    return f"{plural(int(count), 'swing')} across {low * 100:.0f}–{high:.0%}"


def _unmoved(data: ChartData) -> str:
    if len(data.looks) == 1:
        return "Not revisited. One credence alone can't show whether a belief is settling."
    stayed = f"have looked again {times(len(data.looks) - 1)} and stayed at {percent(data.credences[0])}"
    return (
        f"Settled: you {stayed}."
        if data.settled_from == 0
        else f"You {stayed}, over too short a time to call it settled."
    )


def _range(data: ChartData) -> Chart:
    timeline, credences = data.timeline, data.credences
    if timeline.by_time and np.ptp(data.steps.times) < _BUNCHED * np.ptp(timeline.axis.range or 0):
        timeline = Timeline(data, by_time=False)
    line = timeline.held(credences, "Credence")
    # Two points for each step, so that the band has the same square corners as the line.
    edges = timeline.until_end(data.steps.rows)
    low, high = (np.repeat(each, 2) for each in convergence.later_range(credences))

    def hover(point: int) -> str:
        return f"From here on: {percent(low[point])} to {percent(high[point])}"

    band = Series("band", np.repeat(edges, 2)[1:-1], high - low, "Later range", "own", low, high, hover=hover)
    guides = list(timeline.guides)
    if data.settled_from and not excess_swings(data):
        guides.append(Guide("x", edges[data.settled_from], "Settled", "good"))
    return Chart(
        "Settling", _settling(data), _HOW_TO_READ_RANGE, timeline.axis, CREDENCE, [thinned(band), line], guides
    )


def _settling(data: ChartData) -> str:
    if swings := excess_swings(data):
        return f"Not settling: {swings}, more than chance explains."
    steady, subject = convergence.steady_from(data.credences), f"credence{data.in_outcome}"
    time = data.steps.times[steady]
    since = "throughout" if not steady else f"from move {steady}" if np.isnan(time) else f"from {day(time)} on"
    if data.settled_from is not None:
        sentence = f"Settled: your {subject} stayed within 5 points {since}."
    elif steady == data.moves and not data.looks[-1] > time:
        last_move = points(data.credences[-1] - data.credences[-2])
        state = "did not settle" if data.of.resolution else "has yet to settle"
        sentence = f"Your {subject} {state}: at your last look it moved {last_move}."
    elif np.isnan(time):
        sentence = f"Your {subject} stayed within 5 points {since}."
    else:
        span = f"from {day(time)} to your last look, on {day(data.looks[-1])}"
        if day(time) == day(data.looks[-1]):
            span = f"for part of {day(time)}, when you last looked"
        sentence = f"Your {subject} stayed within 5 points {span}: too short a time to call it settled."
    counts = convergence.swings(data.steps)
    if convergence.swings_too_often(counts).any():
        return f"{sentence} Another outcome is not settling."
    crossings = counts[0, data.outcome, 0]
    return f"{sentence} It made {_swings_text(crossings, 0)}, which chance allows." if crossings > 1 else sentence


def _sizes_sentence(sizes: Values) -> str:
    half, largest = len(sizes) // 2, points(sizes.max())
    if not half:
        return f"Your only move was {largest}"
    if half < 2 or sizes.max() < _SLIGHT:
        return f"The largest of your {len(sizes):,} moves was {largest}"
    if sizes.max() > sizes.sum() / 2:
        return f"One of your {len(sizes):,} moves, of {largest}, was larger than all the others together"
    early, late = sizes[:half].mean(), sizes[-half:].mean()
    if min(early, late) > _ALIKE * max(early, late) or points(early) == points(late):
        return f"Your {len(sizes):,} moves neither shrank nor grew much, and averaged {points(sizes.mean())}"
    trend = "shrank" if late < early else "grew"
    return f"Your moves {trend}: the first {half:,} averaged {points(early)}, the last {half:,} averaged {points(late)}"


def _moves(data: ChartData) -> Chart:
    sizes = convergence.move_sizes(data.steps)[1:]
    bars = Series(
        "bars",
        np.arange(1.0, len(sizes) + 1),
        sizes * 100,
        hover=lambda point: f"{data.step_label(point + 1)}\nMoved {points(sizes[point])}",
        behind=lambda point: data.rows_behind(point + 1),
    )
    return Chart(
        "Moves",
        f"{_sizes_sentence(sizes)}{data.across_outcomes}.",
        "Each bar is the size of one move, whichever way it went; with several outcomes, the share of credence that "
        "changed hands. Moves tend to shrink as a belief settles, but real news can rightly come late.",
        Axis("Move", "count", (0.5, len(sizes) + 0.5)),
        Axis("Size, points", "number", from_zero(bars.y, 5)),
        [thinned(bars, _MOST_BARS)],
    )


def _truth(data: ChartData) -> Chart:
    timeline = data.timeline
    distance = 1 - credence_in_truth(data.steps.credences, data.dataset.outcome[data.steps.indexes])
    first, last = percent(1 - distance[0]), percent(1 - distance[-1])
    if not data.moves:
        sentence = f"You gave what happened {first}, and never moved."
    elif first == last:
        sentence = f"You gave what happened {first} both at first and at the end."
    else:
        closed = shown_change(distance[-1], distance[0])
        way = f", {points(closed)} {'nearer' if closed > 0 else 'further from'} the truth"
        sentence = (
            f"You gave what happened {first} at first and {last} at the end{way if abs(closed) >= _SLIGHT else ''}."
        )
    return Chart(
        "Truth",
        sentence,
        "The credence that you gave to what did not happen. It falls on average as a sound belief learns, but not "
        "every time: unlikely things do happen.",
        timeline.axis,
        Axis("Distance to the truth", "percent", WHOLE),
        [timeline.held(distance, "Distance")],
        timeline.guides,
    )


def _peers(data: ChartData) -> Chart:
    timeline, reports = data.timeline, data.reports
    pool = running_pool(reports)[data.outcome]
    gap, peers = data.credences[-1] - pool[-1], int(reports.columns.max()) + 1
    theirs = "your one peer" if peers == 1 else f"{peers:,} peers, pooled"
    stands = "level with" if abs(gap) < 0.0005 else f"{points(gap)} {'above' if gap > 0 else 'below'}"
    y = np.append(pool, pool[-1])
    x = np.append(np.maximum.accumulate(timeline.reports), timeline.end)
    line = Series("steps", x, y, "Peers' pool", 1, hover=lambda point: f"Peers' pool: {percent(y[point])}")
    return Chart(
        "Peers",
        f"Your last credence{data.in_outcome} is {stands} the {percent(pool[-1])} of {theirs}.",
        "The pool is the geometric mean of the odds in each peer's latest report, without you. People who share their "
        "evidence should draw together, so a lasting gap is worth a conversation.",
        timeline.axis,
        CREDENCE,
        [thinned(line), timeline.held(data.credences, "You")],
        timeline.guides,
    )
