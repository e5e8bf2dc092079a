"""Whether the person's next move could have been predicted."""

from collections.abc import Callable
from datetime import date

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.arrays import FEWEST_FOR_MARGIN, ROUNDING, Z_90, Indexes, Values, mean_with_margin
from credjournal.analysis.bookies import BOOKIES, RECENT
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.drift import NextMoves, next_moves, total_drift
from credjournal.analysis.findings import verdict
from credjournal.explain.chart_parts import (
    HOW_TO_READ_BOOKIES,
    HOW_TO_READ_MOVEMENT,
    WHOLE,
    Behind,
    bookies_chart,
    drift_series,
)
from credjournal.explain.shapes import Axis, Chart, Guide, Section, Series, Table
from credjournal.explain.words import (
    EVIDENCE_NEEDS,
    MISTAKES,
    average_went,
    bucket_name,
    key_name,
    money,
    points,
    share,
    signed,
)
from credjournal.model.moments import day_text
from credjournal.model.names import plural

_IN_DUE_ORDER = "Counted propositions, in due order"
_WITH_JUMP = "Counting the final jump to each outcome"
_CLEAR_AMONG_TEN = 2.81
"""Standard errors that the worst of ten sound levels passes 1 time in 20."""
_HOW_TO_READ_NEXT = (
    "Where your credence went next, on average, from each level; the last step is the outcome. If you could tell "
    "which way you would move, you should have moved already, so sound dots lie on zero. Whiskers are 90% intervals, "
    "and about 1 in 10 misses by chance."
)


def section(dataset: Dataset) -> Section:
    return Section("Drift", charts=charts(dataset), tables=[_table(dataset)] if len(dataset.due_order) else [])


def charts(dataset: Dataset) -> list[Chart]:
    if not len(dataset.due_order):
        return [Chart("Bookies", "The bookies have nothing to bet on until a proposition counts.", HOW_TO_READ_BOOKIES)]
    return [_bookies(dataset), _movement(dataset), _next_move(dataset)]


def _labels(dataset: Dataset, indexes: Indexes) -> tuple[Callable[[int], str], Behind]:
    """For charts that start at 0 and add a proposition at each point."""

    def label(point: int) -> str:
        due = int(dataset.due[indexes[point - 1]])
        return f"After {point:,}" + (f", due {day_text(date.fromordinal(due))}" if due else "") if point else "Start"

    return label, lambda point: dataset.ids_of(indexes[max(point - 1, 0) : point])


def _bookies(dataset: Dataset) -> Chart:
    standings, counted = bookies.standings(dataset), len(dataset.due_order)
    findings, withheld, short_lived = verdict(dataset)
    sentence = f"Betting against you, {average_went(standings.pooled)}"
    if counted < FEWEST_COUNTED:
        sentence += f". With {plural(counted, 'proposition')} it is too early to judge, however one bookie has done."
    elif findings:
        sentence += f", which luck rarely does. What explains it best is that you {MISTAKES[findings[0]]}."
    elif withheld:
        sentence += f". You may {MISTAKES[withheld[0]]}, but what is overdue could undo it."
    elif short_lived:
        sentence += ". Most of that came from three days, so it shows no habit."
    else:
        sentence += f". {EVIDENCE_NEEDS}, so that shows no bias yet."
    axis = Axis(_IN_DUE_ORDER, "count")
    return bookies_chart(sentence, standings.history, axis, *_labels(dataset, standings.indexes))


def _movement(dataset: Dataset) -> Chart:
    indexes = dataset.due_order
    movement, resolved = (each[indexes] for each in total_drift(dataset))
    sentence = _movement_sentence(dataset, movement, resolved)
    series = drift_series(movement, resolved, *_labels(dataset, indexes))
    return Chart(
        "Movement", sentence, HOW_TO_READ_MOVEMENT, Axis(_IN_DUE_ORDER, "count"), Axis("Running total"), series
    )


def _movement_sentence(dataset: Dataset, movement: Values, resolved: Values) -> str:
    if len(movement) < FEWEST_COUNTED:
        return f"Comparing these lines needs {FEWEST_COUNTED} counted propositions, and you have {len(movement)}."
    if resolved.sum() < ROUNDING:
        return "You began every proposition certain, so there was no certainty to gain."
    fact = f"{_WITH_JUMP}, movement was {movement.sum() / resolved.sum():,.0%} of what sound credences average"
    sign = mean_with_margin(movement - resolved).sign
    if not sign:
        return f"{fact}. Any gap could be chance."
    # This interval is too narrow until a long shot comes in, so it accuses nobody whom the bookies do not.
    if not verdict(dataset).findings:
        return f"{fact}. That alone does not show a bias."
    return f"{fact}, which hints at {'being too sure or overreacting' if sign > 0 else 'hedging or holding back'}."


def _next_move_sentence(moves: NextMoves) -> str:
    deviations = np.abs(moves.means) / np.maximum(moves.margins, ROUNDING) * Z_90
    at = int(deviations.argmax())
    if deviations[at] <= Z_90:
        return f"{_WITH_JUMP}, no level of credence clearly tended to rise or fall next: no sign of drift here."
    way, fault = ("rose", "low") if moves.means[at] > 0 else ("fell", "high")
    fact = f"{_WITH_JUMP}, credences near {share(moves.credences[at])} next {way} {points(moves.means[at])} on average"
    return f"{fact}: they were too {fault}." if deviations[at] > _CLEAR_AMONG_TEN else f"{fact}, which could be chance."


def _next_move(dataset: Dataset) -> Chart:
    numbers, credences, counts, means, margins = moves = next_moves(dataset)
    if not len(numbers) or len(dataset.due_order) < FEWEST_COUNTED:
        missing = (
            f"This needs {FEWEST_COUNTED} counted propositions, and {FEWEST_FOR_MARGIN} yes/no credences at one level."
        )
        return Chart("Next move", missing, _HOW_TO_READ_NEXT)

    def hover(point: int) -> str:
        return (
            f"From {bucket_name(numbers[point])}: {counts[point]:,.0f} credences\n"
            f"Mean next change {signed(means[point] * 100, 1)} ± {margins[point] * 100:.1f} points"
        )

    low, high = (means - margins) * 100, (means + margins) * 100
    reach = max(float(np.abs([low, high]).max()), 5.0)
    return Chart(
        "Next move",
        _next_move_sentence(moves),
        _HOW_TO_READ_NEXT,
        Axis("Credence moved from", "percent", WHOLE),
        Axis("Mean next change, points", "number", (-reach, reach)),
        [Series("dots", credences, means * 100, low=low, high=high, counts=counts, hover=hover)],
        [Guide("y", 0.0)],
    )


def _table(dataset: Dataset) -> Table:
    standings = bookies.standings(dataset)
    columns = {"Wealth": standings.wealth} | (
        {f"Last {RECENT} alone": standings.recent} if len(standings.indexes) > RECENT else {}
    )
    order = np.argsort(-standings.wealth, kind="stable").tolist()
    return Table(
        "The bookies",
        "What $1 became, betting that you make each mistake. Under $1, the bookie lost.",
        ("Mistake", *columns),
        [[key_name(BOOKIES[row]), *(money(each[row]) for each in columns.values())] for row in order],
        [dataset.ids_of(bookies.paid_most(dataset, BOOKIES[row])) for row in order],
    )
