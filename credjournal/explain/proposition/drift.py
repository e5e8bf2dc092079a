"""One proposition's movement against what it learnt, and its own bookies."""

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.drift import step_drift
from credjournal.explain.proposition.course import Course
from credjournal.explain.series import HOW_TO_READ_MOVEMENT, bookies_chart, drift_series
from credjournal.explain.shapes import Axis, Chart
from credjournal.explain.words import key_name, money

_ABOUT_EQUAL = 0.25


def drift_charts(course: Course) -> list[Chart]:
    moves = course.moves + course.is_scored
    if not moves:
        missing = "Drift needs a move. Update this credence, or resolve it, to see one."
        return [Chart("Movement", "It never moved." if course.of.resolution else missing, HOW_TO_READ_MOVEMENT)]
    axis = Axis("Move (the last is the resolution)" if course.is_scored else "Move", "count", (0, moves))
    return [_movement(course, moves, axis), _bookies(course, moves, axis)]


def _movement(course: Course, moves: int, axis: Axis) -> Chart:
    movement, resolved = (each[:moves] for each in step_drift(course.record, course.steps))
    moved, learnt = float(movement.sum()), float(resolved.sum())
    if learnt < -0.0005:
        sentence = f"You moved {moved:.3f} and are less sure than you began: uncertainty rose by {-learnt:.3f}."
    else:
        is_close = abs(moved - learnt) <= max(_ABOUT_EQUAL * max(moved, learnt), 0.001)
        amount = "about as much as" if is_close else "more than" if moved > learnt else "less than"
        sentence = f"You moved {amount} you learnt: {moved:.3f} against {abs(learnt):.3f}."
        sentence += "" if is_close else " That alone is no sign of a fault."
    series = drift_series(movement, resolved, course.step_label, course.rows_behind)
    return Chart("Movement", sentence, HOW_TO_READ_MOVEMENT, axis, Axis("Running total"), series)


def _bookies(course: Course, moves: int, axis: Axis) -> Chart:
    wealth = np.zeros((len(bookies.BOOKIES), moves + 1))
    won = np.array(list(bookies.step_winnings(course.record, course.steps)))[..., :moves]
    wealth[:, 1:] = bookies.of_bookies(np.cumsum(won, axis=-1))
    pooled, richest = float(bookies.pooled(wealth[:, -1])), bookies.BOOKIES[wealth[:, -1].argmax()]
    sentence = f"Betting against your moves, the bookies turned $1 into {money(pooled)}"
    if pooled >= bookies.LOG_EVIDENT:
        sentence += f", which luck rarely does. “{key_name(richest)}” won most."
    else:
        sentence += f". Below ${bookies.EVIDENT} that is no evidence of a fault."
    return bookies_chart(sentence, wealth, axis, course.step_label, course.rows_behind)
