"""One proposition's movement against the certainty that it gained, and its own bookies."""

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.arrays import ROUNDING, Values
from credjournal.analysis.convergence import SETTLED_WITHIN, move_sizes
from credjournal.analysis.drift import step_drift
from credjournal.explain.chart_parts import HOW_TO_READ_MOVEMENT, bookies_chart, drift_series
from credjournal.explain.proposition.chart_data import ChartData
from credjournal.explain.shapes import Axis, Chart
from credjournal.explain.words import EVIDENCE_NEEDS, average_went, luck_rarely, points, share

_ABOUT_EQUAL = 0.25
_TOO_SMALL = 0.001
"""The movement of one move of three points."""


def drift_charts(data: ChartData) -> list[Chart]:
    """The jump to the outcome is not the person's move, and would dwarf those that are, so it has its own view."""
    charts = [_movement(data)]
    if data.moves and data.is_scored:
        charts.append(_with_outcome(data))
    return [*charts, _bookies(data)] if data.moves or data.is_scored else charts


def _movement(data: ChartData) -> Chart:
    if not data.moves:
        missing = "Drift needs a move. Update this credence to see one."
        never = "You never moved from your first credence, so there is no drift to show."
        return Chart("Movement", never if data.of.resolution else missing, HOW_TO_READ_MOVEMENT)
    movement, resolved = (each[: data.moves] for each in step_drift(data.dataset, data.steps))
    moved, gained = float(movement.sum()), float(resolved.sum())
    distance = float(move_sizes(data.steps).sum())
    moves = "one move was" if data.moves == 1 else f"{data.moves:,} moves came to"
    sentence = f"Your {moves} {points(distance)}{data.across_outcomes}"
    if moved < _TOO_SMALL and distance <= SETTLED_WITHIN:
        sentence += ", too little to show any drift."
    elif gained < _TOO_SMALL:
        ending = "less sure" if gained < -_TOO_SMALL else "hardly surer" if gained > ROUNDING else "no surer"
        sentence += f", and left you {ending} than you began. That alone is no sign of a fault."
    else:
        sentence += f". That is {_compared(moved, gained)}"
    return _totals_chart(data, "Movement", sentence, movement, resolved)


def _with_outcome(data: ChartData) -> Chart:
    movement, resolved = step_drift(data.dataset, data.steps)
    moved, gained = float(movement.sum()), float(resolved.sum())
    if max(moved, gained) < 2 * _TOO_SMALL:
        sentence = "You were all but certain of the outcome throughout, so the jump to it adds next to nothing."
    else:
        sentence = (
            f"Counting the jump to the outcome, which is {share(movement[-1] / moved)} of the movement, there was "
            f"{_compared(moved, gained)}"
        )
    return _totals_chart(data, "With outcome", sentence, movement, resolved)


def _compared(moved: float, gained: float) -> str:
    if abs(moved - gained) <= _ABOUT_EQUAL * max(moved, gained):
        return "about as much movement as certainty gained, as is usual."
    return f"{'more' if moved > gained else 'less'} movement than certainty gained, which alone is no sign of a fault."


def _totals_chart(data: ChartData, title: str, sentence: str, movement: Values, resolved: Values) -> Chart:
    series = drift_series(movement, resolved, data.step_label, data.rows_behind)
    return Chart(title, sentence, HOW_TO_READ_MOVEMENT, _axis(data, len(movement)), Axis("Running total"), series)


def _axis(data: ChartData, steps: int) -> Axis:
    if not data.moves:
        return Axis("From your credence to the outcome", "count", (-0.1, 1.1), [(0, "Credence"), (1, "Outcome")])
    return Axis("Your moves" + ", then the jump to the outcome" * (steps > data.moves), "count", (0, steps))


def _bookies(data: ChartData) -> Chart:
    steps = data.moves + data.is_scored
    wealth = np.zeros((len(bookies.BOOKIES), steps + 1))
    won = np.array(list(bookies.step_winnings(data.dataset, data.steps)))[..., :steps]
    wealth[:, 1:] = bookies.of_bookies(np.cumsum(won, axis=-1))
    pooled, richest = float(bookies.pooled(wealth[:, -1])), bookies.BOOKIES[wealth[:, -1].argmax()]
    sentence = f"Betting against your {'credences' if data.moves else 'one credence'}, {average_went(pooled)}"
    if pooled >= bookies.LOG_EVIDENT:
        sentence += luck_rarely(richest)
    else:
        sentence += f". {EVIDENCE_NEEDS}, so that shows no fault."
    return bookies_chart(sentence, wealth, _axis(data, steps), data.step_label, data.rows_behind)
