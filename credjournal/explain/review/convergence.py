"""Whether beliefs close in on the truth, and which open ones are restless."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from credjournal.analysis.arrays import FEWEST_FOR_MARGIN
from credjournal.analysis.bookies import LOG_EVIDENT
from credjournal.analysis.convergence import error_by_lead, moves_in_turn, not_settling, restless
from credjournal.analysis.record import Record
from credjournal.explain.series import from_zero
from credjournal.explain.shapes import Axis, Chart, Section, Series, Table
from credjournal.explain.words import money, points, score
from credjournal.model.names import plural, short

Titles = Callable[[Sequence[int]], Mapping[int, str]]

_LEADS = {730: "2 years", 365: "1 year", 180: "6 months", 90: "3 months", 30: "1 month", 14: "2 weeks", 7: "1 week"}
_MOST_LISTED = 10
_HOW_TO_READ_ERROR = (
    "The Brier score of the credence that you held so long before each resolution. Fewer propositions reach far back, "
    "so the dashed line gives the last credences of the same ones: the gap between the lines is what updating gained. "
    "When something resolves can depend on its outcome, so this describes and does not judge."
)
_HOW_TO_READ_MOVES = (
    "The mean size of the first move that you make on a proposition, of the second, and so on, open ones included. "
    f"Moves shrink as beliefs settle, unless news comes late. A bar needs {FEWEST_FOR_MARGIN} moves."
)


def section(record: Record, titles: Titles) -> Section:
    flagged = restless(record)
    tested = plural(flagged.tested, "open belief that has moved", "open beliefs that have moved")
    if not len(flagged.places):
        footnote = f"Of {tested}, none is flagged as drifting or not settling." if flagged.tested else ""
        return Section("Convergence", charts=charts(record), footnote=footnote)
    listed = flagged.places[:_MOST_LISTED]
    ids = record.ids_of(listed)
    named = titles(ids)
    rows = [
        [short(named.get(number, "(deleted)"), 60), money(wealth), _flags(wealth, swings)]
        for number, wealth, swings in zip(ids, flagged.wealth, not_settling(record)[listed], strict=False)
    ]
    behind = [[number] for number in ids]
    if len(flagged.places) > len(listed):
        rows.append([f"All {len(flagged.places):,}", "", ""])
        behind.append(record.ids_of(flagged.places))
    allowed = f"{flagged.by_chance:,.1f}".removesuffix(".0")
    sentence = f"{len(flagged.places):,} flagged, of {tested}. Chance alone could flag up to {allowed} on average."
    table = Table("Restless beliefs", sentence, ("Proposition", "Its bookies", "Flag"), rows, behind)
    return Section("Convergence", charts=charts(record), tables=[table])


def charts(record: Record) -> list[Chart]:
    error, moves = _error(record), _moves(record)
    return [error, moves] if error.series or not moves.series else [moves, error]


def _flags(wealth: float, swings: bool) -> str:
    return ", ".join(["drifting"] * bool(wealth >= LOG_EVIDENT) + ["not settling"] * bool(swings))


def _lead_name(days: int) -> str:
    return _LEADS.get(days) or (plural(days, "day") if days else "At the end")


def _error(record: Record) -> Chart:
    leads = [lead for lead in error_by_lead(record) if len(lead.places) >= FEWEST_FOR_MARGIN]
    if len(leads) < 2:
        missing = f"This needs {FEWEST_FOR_MARGIN} counted propositions that were open for a day or more."
        return Chart("Closing in", missing, _HOW_TO_READ_ERROR)
    x = np.arange(len(leads), dtype=np.float64)
    then, last = np.array([(lead.brier_then, lead.brier_last) for lead in leads]).T
    told = next(lead for lead in leads if len(lead.places) * 2 >= len(leads[-2].places))
    sentence = (
        f"{_lead_name(told.days)} before resolving, {len(told.places):,} propositions scored {score(told.brier_then)}. "
        f"Their last credences scored {score(told.brier_last)}."
    )

    def hover(point: int) -> str:
        heading = f"{_lead_name(leads[point].days)}: {len(leads[point].places):,} propositions"
        return f"{heading}\nThen {score(then[point])}, last {score(last[point])}"

    series = [
        Series("dashed", x, last, "The same, at their last", "muted", hover=hover),
        Series("line", x, then, "Credence held then", hover=hover),
        Series("dots", x, then, hover=hover, behind=lambda point: record.ids_of(leads[point].places)),
    ]
    ticks = [(float(index), _lead_name(lead.days)) for index, lead in enumerate(leads)]
    height = Axis("Brier (lower is better)", "number", from_zero(np.maximum(then, last), 0.25))
    axis = Axis("Time before the resolution", "number", (-0.3, len(leads) - 0.7), ticks)
    return Chart("Closing in", sentence, _HOW_TO_READ_ERROR, axis, height, series)


def _moves(record: Record) -> Chart:
    counts, means = moves_in_turn(record)
    means = means[counts >= FEWEST_FOR_MARGIN]
    if not len(means):
        missing = f"This needs {FEWEST_FOR_MARGIN} propositions on which you have changed your mind."
        return Chart("Move sizes", missing, _HOW_TO_READ_MOVES)
    sentence = f"Your first move on a proposition averages {points(means[0])}"
    sentence += f", and move {len(means)} averages {points(means[-1])}." if len(means) > 1 else "."

    def hover(point: int) -> str:
        return f"Move {point + 1}: {points(means[point])} on average, over {counts[point]:,.0f} propositions"

    bars = Series("bars", np.arange(1.0, len(means) + 1), means * 100, hover=hover)
    axis, height = (
        Axis("Move", "count", (0.5, len(means) + 0.5)),
        Axis("Mean size, points", "number", from_zero(bars.y, 5)),
    )
    return Chart("Move sizes", sentence, _HOW_TO_READ_MOVES, axis, height, [bars])
