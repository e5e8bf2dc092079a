"""Whether one belief is settling, and on what."""

import numpy as np

from credjournal.analysis import convergence
from credjournal.analysis.arrays import Values
from credjournal.analysis.convergence import SWING_BANDS
from credjournal.analysis.peer_reports import running_pool
from credjournal.analysis.scores import credence_in_truth
from credjournal.explain.chart_parts import CREDENCE, WHOLE, from_zero, thinned
from credjournal.explain.proposition.chart_data import ChartData
from credjournal.explain.shapes import Axis, Chart, Guide, Series
from credjournal.explain.words import day, points, times
from credjournal.model.credences import percent
from credjournal.model.entries import Kind
from credjournal.model.names import plural

_MOST_BARS = 300
_SLIGHT = 0.01
_ALIKE = 0.8
_HOW_TO_READ_RANGE = (
    "At each moment the band spans every credence that you gave from then on, so it narrows as you settle. A swing is "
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


def _unmoved(data: ChartData) -> str:
    looks = sum(step.kind in (Kind.STATEMENT, Kind.REAFFIRM) for step in data.of.history)
    if looks > 1:
        return f"You have looked again {times(looks - 1)} and stayed at {percent(data.credences[0])}."
    return "Not revisited. One credence alone can't show whether a belief is settling."


def _range(data: ChartData) -> Chart:
    timeline, credences = data.timeline, data.credences
    line = timeline.held(credences, "Credence")
    # Two points for each step, so that the band has the same square corners as the line.
    edges = timeline.until_end(data.steps.rows)
    low, high = (np.repeat(each, 2) for each in convergence.later_range(credences))

    def hover(point: int) -> str:
        return f"From here on: {percent(low[point])} to {percent(high[point])}"

    band = Series("band", np.repeat(edges, 2)[1:-1], high - low, "Later range", "own", low, high, hover=hover)
    settled = convergence.settled_from(credences)
    guides = [
        *timeline.guides,
        *([Guide("x", edges[settled], "Settled", "good")] if 0 < settled < data.moves else []),
    ]
    sentence = _settling(data, settled)
    return Chart("Settling", sentence, _HOW_TO_READ_RANGE, timeline.axis, CREDENCE, [thinned(band), line], guides)


def _settling(data: ChartData, settled: int) -> str:
    counts = convergence.swings(data.steps)
    too_often = convergence.swings_too_often(counts)[..., 0]
    swings, subject = counts[:, data.outcome, 0], f"Your credence{data.in_outcome}"

    def swung(band: int) -> str:
        low, high = SWING_BANDS[band]
        return f"{plural(int(swings[band]), 'swing')} across {low * 100:.0f}–{high:.0%}"

    if too_often[:, data.outcome].any():
        return f"Not settling: {swung(np.flatnonzero(too_often[:, data.outcome])[-1])}, more than chance explains."
    if settled == data.moves:
        state = "was still moving at the end" if data.of.resolution else "has yet to hold still"
        sentence = f"{subject} {state}: its last move was {points(data.credences[-1] - data.credences[-2])}."
    else:
        time = data.steps.times[settled]
        since = "throughout" if not settled else f"from move {settled}" if np.isnan(time) else f"from {day(time)} on"
        sentence = f"{subject} stayed within 5 points {since}."
    if too_often.any():
        return f"{sentence} Another outcome is not settling."
    return f"{sentence} It made {swung(0)}, which chance allows." if swings[0] else sentence


def _sizes_sentence(sizes: Values) -> str:
    half, largest = len(sizes) // 2, points(sizes.max())
    if not half:
        return f"Your only move was {largest}"
    if half < 2 or sizes.max() < _SLIGHT:
        return f"The largest of your {len(sizes):,} moves was {largest}"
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
        closed = float(distance[0] - distance[-1])
        way = f", {points(closed)} {'nearer' if closed > 0 else 'further from'} the truth" * (abs(closed) >= _SLIGHT)
        sentence = f"You gave what happened {first} at first and {last} at the end{way}."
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
