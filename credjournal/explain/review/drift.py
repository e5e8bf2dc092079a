"""Whether the person's next move could have been predicted."""

from collections.abc import Callable
from datetime import date

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.arrays import FEWEST_FOR_MARGIN, Indexes, estimate
from credjournal.analysis.bookies import BOOKIES, EVIDENT, RECENT
from credjournal.analysis.drift import next_moves, total_drift
from credjournal.analysis.record import FEWEST_COUNTED, Record
from credjournal.explain.series import (
    HOW_TO_READ_BOOKIES,
    HOW_TO_READ_MOVEMENT,
    WHOLE,
    Behind,
    bookies_chart,
    drift_series,
)
from credjournal.explain.shapes import Axis, Chart, Guide, Section, Series, Table
from credjournal.explain.words import bucket_name, key_name, money, signed
from credjournal.model.moments import day_text
from credjournal.model.names import plural

_IN_DUE_ORDER = "Counted propositions, in due order"
_HOW_TO_READ_NEXT = (
    "Where your credence went next, on average, from each level; the resolution is the last move. If you could tell "
    "which way you would move, you should have moved already, so sound dots lie on zero. Whiskers are 90% intervals, "
    "and about 1 in 10 misses by chance."
)


def section(record: Record) -> Section:
    return Section("Drift", charts=charts(record), tables=[_table(record)] if len(record.due_order) else [])


def charts(record: Record) -> list[Chart]:
    if not len(record.due_order):
        return [Chart("Bookies", "The bookies have nothing to bet on until a proposition counts.", HOW_TO_READ_BOOKIES)]
    return [_bookies(record), _movement(record), _next_move(record)]


def _labels(record: Record, places: Indexes) -> tuple[Callable[[int], str], Behind]:
    """For charts that start at 0 and add a proposition at each point."""

    def label(point: int) -> str:
        due = int(record.due[places[point - 1]])
        return f"After {point:,}" + (f", due {day_text(date.fromordinal(due))}" if due else "") if point else "Start"

    return label, lambda point: record.ids_of(places[max(point - 1, 0) : point])


def _bookies(record: Record) -> Chart:
    verdict, counted = bookies.verdict(record), len(record.due_order)
    sentence = f"Betting against you, the bookies turned $1 into {money(verdict.pooled)} on average"
    if counted < FEWEST_COUNTED:
        sentence += f". With {plural(counted, 'proposition')}, that says little."
    elif verdict.pooled >= bookies.LOG_EVIDENT:
        sentence += f", which luck rarely does. “{key_name(BOOKIES[verdict.wealth.argmax()])}” won most."
    else:
        sentence += f". Below ${EVIDENT} that is no evidence of a bias."
    return bookies_chart(sentence, verdict.history, Axis(_IN_DUE_ORDER, "count"), *_labels(record, verdict.places))


def _movement(record: Record) -> Chart:
    places = record.due_order
    movement, resolved = (each[places] for each in total_drift(record))
    sentence = f"You moved {movement.sum():,.2f} in all, and resolved {resolved.sum():,.2f} of uncertainty."
    excess = estimate(movement - resolved)
    if len(places) < FEWEST_COUNTED:
        sentence += " That is too few propositions to compare."
    elif not excess.sign:
        sentence += " The gap could be chance."
    series = drift_series(movement, resolved, *_labels(record, places))
    return Chart(
        "Movement", sentence, HOW_TO_READ_MOVEMENT, Axis(_IN_DUE_ORDER, "count"), Axis("Running total"), series
    )


def _next_move(record: Record) -> Chart:
    numbers, credences, counts, means, margins = next_moves(record)
    if not len(numbers) or len(record.due_order) < FEWEST_COUNTED:
        missing = (
            f"This needs {FEWEST_COUNTED} counted propositions, and {FEWEST_FOR_MARGIN} yes/no moves from one level."
        )
        return Chart("Next move", missing, _HOW_TO_READ_NEXT)

    def hover(point: int) -> str:
        return (
            f"From {bucket_name(numbers[point])}: {counts[point]:,.0f} moves\n"
            f"Mean {signed(means[point] * 100, 1)} ± {margins[point] * 100:.1f} points"
        )

    clear = f"{np.count_nonzero(np.abs(means) > margins) or 'none'} of {plural(len(numbers), 'level')}"
    low, high = (means - margins) * 100, (means + margins) * 100
    reach = max(float(np.abs([low, high]).max()), 5.0)
    return Chart(
        "Next move",
        f"Your mean next move is clear of zero at {clear}; chance gives 1 in 10.",
        _HOW_TO_READ_NEXT,
        Axis("Credence moved from", "percent", WHOLE),
        Axis("Mean next move, points", "number", (-reach, reach)),
        [Series("dots", credences, means * 100, low=low, high=high, counts=counts, hover=hover)],
        [Guide("y", 0.0)],
    )


def _table(record: Record) -> Table:
    verdict = bookies.verdict(record)
    columns = {"Wealth": verdict.wealth} | (
        {f"Last {RECENT} alone": verdict.recent} if len(verdict.places) > RECENT else {}
    )
    order = np.argsort(-verdict.wealth, kind="stable").tolist()
    return Table(
        "The bookies",
        "What $1 became, betting on each mistake.",
        ("Mistake", *columns),
        [[key_name(BOOKIES[row]), *(money(each[row]) for each in columns.values())] for row in order],
        [record.ids_of(bookies.paid_most(record, BOOKIES[row])) for row in order],
    )
