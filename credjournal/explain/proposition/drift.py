"""Which way one credence moved, whether that could have been foreseen, and where no news would have taken it."""

import math

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.arrays import Values
from credjournal.analysis.convergence import SETTLED_WITHIN, move_sizes
from credjournal.analysis.drift import is_lopsided, step_drift
from credjournal.explain.chart_parts import HOW_TO_READ_MOVEMENT, drift_series, thinned
from credjournal.explain.proposition.chart_data import ChartData
from credjournal.explain.proposition.convergence import excess_swings
from credjournal.explain.proposition.no_news import has_deadline, no_news_chart
from credjournal.explain.shapes import Axis, Chart, Colour, Guide, Series
from credjournal.explain.words import MISTAKES, money, points, shown_change
from credjournal.model.no_news import is_holding

_ABOUT_EQUAL = 0.25
_TOO_SMALL = 0.001
"""The movement of one move of three points."""
_FEWEST_FOR_PATTERN = 4
_MOST_BARS = 150
_HOW_TO_READ = (
    "Each bar is one move, up or down, and the line adds them up. If you could tell which way you would move next, you "
    "should have moved already. So sound credences have no drift that could be foreseen: they are a martingale, and "
    f"this is martingale drift. To test for it, bookies bet $1 on your next move at your own odds; ${bookies.EVIDENT} "
    "is evidence. The jump to the outcome is not your move, and is left out."
)


def drift_charts(data: ChartData) -> list[Chart]:
    charts = [_net_drift(data), _movement(data)] if data.moves else []
    if no_news := no_news_chart(data):
        charts.append(no_news)
    missing = "Drift is which way your credence moves. This one has not moved yet."
    never = "You never moved from your first credence, so there is no drift to show."
    return charts or [Chart("Net drift", never if data.of.resolution else missing, _HOW_TO_READ)]


def _net_drift(data: ChartData) -> Chart:
    moves, net = np.diff(data.credences), data.credences - data.credences[0]
    x = np.arange(len(net), dtype=np.float64)

    def hover(step: int) -> str:
        moved = f"{_way(moves[step - 1]).capitalize()}, and {_way(net[step])} in all" if step else "Where it began"
        return f"{data.step_label(step)}\n{moved}"

    def bars(steps: list[int], name: str, colour: Colour) -> Series:
        heights = moves[np.array(steps) - 1] * 100
        return Series(
            "bars",
            x[steps],
            heights,
            name,
            colour,
            hover=lambda point: hover(steps[point]),
            behind=lambda point: data.rows_behind(steps[point]),
        )

    ways = {("Move up", 2): moves > 0, ("Move down", 1): moves < 0}
    series = [
        thinned(bars((np.flatnonzero(went) + 1).tolist(), *style), _MOST_BARS)
        for style, went in ways.items()
        if went.any()
    ]
    series.append(thinned(Series("line", x, net * 100, "Net drift", hover=hover, behind=data.rows_behind)))
    heights = np.concatenate((moves, net)) * 100
    height = Axis("Change, points", "number", (min(heights.min() * 1.08, -5), max(heights.max() * 1.08, 5)))
    sentence = f"{_counts(data, moves)} {_verdict(data, moves)}"
    return Chart("Net drift", sentence, _HOW_TO_READ, _move_axis(data), height, series, [Guide("y", 0.0)])


def _way(change: float) -> str:
    return f"{'up' if change > 0 else 'down'} {points(change)}" if change else "no change"


def _counts(data: ChartData, moves: Values) -> str:
    ups, downs, net = int((moves > 0).sum()), int((moves < 0).sum()), shown_change(*data.credences[[0, -1]])
    subject, way = f"Your credence{data.in_outcome}", "up" if ups else "down"
    if not ups + downs:
        return f"{subject} never moved, though those in other outcomes did."
    if ups + downs == 1:
        return f"{subject} moved once, {_way(net)}."
    if not (ups and downs):
        return f"{subject} moved {ups + downs:,} times, always {way}: {points(net)} in all."
    ended = f"{_way(net)} in all" if net else "back to where it began"
    return f"{subject} moved {ups + downs:,} times, {ups:,} up and {downs:,} down: {ended}."


def _verdict(data: ChartData, moves: Values) -> str:
    """Of the person's own moves, without the jump to the outcome."""
    won = np.array(list(bookies.step_winnings(data.dataset, data.steps)))[..., : data.moves]
    wealth = bookies.of_bookies(won.sum(axis=-1))
    pooled, richest = float(bookies.pooled(wealth)), bookies.BOOKIES[wealth.argmax()]
    bet = f"Bets on your next move turned $1 into {money(pooled)}"
    if swings := excess_swings(data):
        also = f" {bet}." if pooled >= bookies.LOG_EVIDENT else ""
        return f"Its {swings} are more than chance explains.{also}"
    if pooled >= bookies.LOG_EVIDENT:
        return f"{bet}, which luck rarely does: here you {MISTAKES[richest]}."
    ups, downs = int((moves > 0).sum()), int((moves < 0).sum())
    if is_lopsided(ups, downs):
        if has_deadline(data.of) and (ups > downs) == (is_holding(data.of.title) == (data.outcome == 0)):
            return "Before a deadline, days without news should do just that."
        other = "fall" if ups > downs else "rise"
        return f"A run like that is sound only if a large {other} was possible each time. Was it?"
    if ups + downs < _FEWEST_FOR_PATTERN:
        return "That is too few moves to show a pattern."
    return f"Neither its swings nor bets on your next move ($1 became {money(pooled)}) show a pattern."


def _movement(data: ChartData) -> Chart:
    movement, resolved = (each[: data.moves] for each in step_drift(data.dataset, data.steps))
    moved, gained = float(movement.sum()), float(resolved.sum())
    distance = float(move_sizes(data.steps).sum())
    moves = "one move was" if data.moves == 1 else f"{data.moves:,} moves came to"
    sentence = f"Your {moves} {points(distance)}{data.across_outcomes}"
    if moved < _TOO_SMALL and distance <= SETTLED_WITHIN:
        sentence += ", too little to compare with the certainty gained."
    elif gained < _TOO_SMALL:
        ending = "less sure" if gained < -_TOO_SMALL else "no surer"
        sentence += f", and left you {ending} than you began."
    elif math.isclose(moved, gained, rel_tol=_ABOUT_EQUAL):
        sentence += ". That is about as much movement as certainty gained, as is usual."
    else:
        more = "more" if moved > gained else "less"
        sentence += f". That is {more} movement than certainty gained. The two match only on average."
    series = drift_series(movement, resolved, data.step_label, data.rows_behind)
    return Chart("Movement", sentence, HOW_TO_READ_MOVEMENT, _move_axis(data), Axis("Running total"), series)


def _move_axis(data: ChartData) -> Axis:
    return Axis("Your moves, in turn", "count", (0, max(data.moves + 0.5, 3.5)))
