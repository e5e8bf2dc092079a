"""How one credence went, entry by entry."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from credjournal.explain.proposition.course import Course, Timeline
from credjournal.explain.series import MOST_POINTS, from_zero, thinned
from credjournal.explain.shapes import Axis, Chart, Colour, Series, Symbol
from credjournal.explain.words import day
from credjournal.model.credences import credence_text, percent
from credjournal.model.entries import Kind
from credjournal.model.names import plural, short
from credjournal.model.propositions import OPEN, TRACK_KINDS

_MARKS: dict[str, tuple[Symbol, Colour, tuple[str, ...]]] = {
    "You said": ("circle", "own", (Kind.STATEMENT, Kind.JEFFREY)),
    "Evidence": ("diamond", 2, (Kind.EVIDENCE,)),
    "Pooled": ("square", 3, (Kind.PEER,)),
    "Corrected": ("star", 4, (Kind.CORRECTION,)),
    "Link": ("plus", 5, (Kind.LINK, Kind.SPREAD)),
    "Withdrawn": ("cross", 6, (Kind.WITHDRAW,)),
}
_MARK_OF_KIND = np.array([[kind in mark[2] for mark in _MARKS.values()].index(True) for kind in TRACK_KINDS])
_MOST_MARKS = 400
_MOST_OUTCOMES = 8
_MOST_TICKS = 6
_HOW_TO_READ = (
    "The line is your credence, which holds until you change it. A mark's shape gives the kind of entry, and triangles "
    "are what peers said. Entries after the resolution are not drawn. On the log-odds axis equal evidence makes equal "
    "steps, and 0% and 100% are drawn at 0.01% and 99.99%."
)


def history_charts(course: Course) -> list[Chart]:
    charts = [_history(course, "History", course.timeline)]
    if course.timeline.by_time and len(course.entered.times) > 2:
        charts.append(_history(course, "By entry", Timeline(course, by_time=False)))
    if len(course.of.outcomes) > 2 or course.of.scale:
        charts.append(_distribution(course))
    return charts


def _history(course: Course, title: str, timeline: Timeline) -> Chart:
    series = [*_lines(course, timeline), *_peers(course, timeline), *_marks(course, timeline)]
    axis = course.credence_axis()
    if course.log_odds:
        reach = max(2.2, *(float(np.abs(each.y).max()) for each in series))
        axis = axis._replace(range=(-reach, reach))
    return Chart(title, _sentence(course), _HOW_TO_READ, timeline.axis, axis, series, timeline.guides, "steps")


def _sentence(course: Course) -> str:
    credences, is_open = course.entered.credences[course.outcome], course.of.outcome == OPEN
    first, last, updates = percent(credences[0]), percent(credences[-1]), len(credences) - 1
    low, high = credences.min(), credences.max()
    if low == high:
        when = "" if np.isnan(course.entered.times[0]) else f" on {day(course.entered.times[0])}"
        since = "have not moved" if is_open else "stayed there"
        return f"Your credence{course.in_outcome} was {first}{when}, and you {since}."
    went = f"Your credence{course.in_outcome} went from {first} to {last} in {plural(updates, 'update')}"
    is_within_ends = {low, high} == {credences[0], credences[-1]}
    return went + ("." if is_within_ends else f", ranging from {percent(low)} to {percent(high)}.")


def _lines(course: Course, timeline: Timeline) -> Iterator[Series]:
    table = course.entered.credences
    rows = np.append(np.arange(table.shape[1]), table.shape[1] - 1)
    x, is_pair = timeline.until_end(rows[:-1]), len(table) == 2
    highest = np.argsort(-table.max(axis=1), kind="stable").tolist()
    others = [] if is_pair else sorted([each for each in highest if each != course.outcome][: _MOST_OUTCOMES - 1])

    def line(outcome: int, colour: Colour) -> Series:
        name = "" if is_pair else short(course.of.outcomes[outcome])

        def hover(point: int) -> str:
            share = f"{name}: {percent(table[outcome, rows[point]])}\n" if name else ""
            return share + course.row_text(rows[point])

        y = course.height(table[outcome, rows])
        series = Series("steps", x, y, name, colour, hover=hover, behind=lambda point: [int(rows[point])])
        return thinned(series, MOST_POINTS // (1 + len(others) // 2))

    yield from (line(outcome, colour) for colour, outcome in enumerate(others, 1))
    yield line(course.outcome, "own")


def _marks(course: Course, timeline: Timeline) -> Iterator[Series]:
    marks, is_pair = _MARK_OF_KIND[course.entered.kinds], len(course.of.outcomes) == 2
    heights = course.height(course.entered.credences[course.outcome])
    present = np.flatnonzero(np.bincount(marks)).tolist()

    def dots(mark: int) -> Series:
        name, (symbol, colour, _) = list(_MARKS.items())[mark]
        rows = np.flatnonzero(marks == mark)
        return Series(
            "dots",
            timeline.rows[rows],
            heights[rows],
            # With several outcomes the legend and the colours belong to those.
            name if is_pair and (len(present) > 1 or len(timeline.reports)) else "",
            colour if is_pair else "own",
            symbol=symbol,
            hover=lambda point: course.row_text(rows[point]),
            behind=lambda point: [int(rows[point])],
        )

    return (thinned(dots(mark), _MOST_MARKS) for mark in present)


def _peers(course: Course, timeline: Timeline) -> Iterator[Series]:
    reports = course.reports

    def hover(point: int) -> str:
        name = course.of.track.peers.split("\t")[reports.columns[point]]
        return f"{day(reports.times[point])}: {name} says {credence_text(reports.said[:, point].tolist())}"

    if len(reports.times):
        heights = course.height(reports.said[course.outcome])
        yield thinned(
            Series("dots", timeline.reports, heights, "Peers", "muted", symbol="triangle", hover=hover), _MOST_MARKS
        )


def _distribution(course: Course) -> Chart:
    of, first, last = course.of, course.entered.credences[:, 0], course.entered.credences[:, -1]
    x = np.arange(len(last), dtype=np.float64)

    def hover(point: int) -> str:
        return f"{of.outcomes[point]}: {percent(last[point])}, at first {percent(first[point])}"

    series = [Series("bars", x, last, "Last" if of.resolution else "Now", hover=hover)]
    if course.is_scored:
        series = [
            replace(series[0], y=last * (x != of.outcome)),
            replace(series[0], y=last * (x == of.outcome), name="What happened", colour="good"),
        ]
    if (first != last).any():
        series.append(Series("dots", x, first, "At first", 1, symbol="diamond", hover=hover))
    if of.scale:
        ticks = [(index + 0.5, of.scale.text(cut)) for index, cut in enumerate(of.scale.cuts)]
    else:
        width = max(48 // min(len(x), _MOST_TICKS), 8)
        ticks = [(float(index), short(name, width)) for index, name in enumerate(of.outcomes)]
    if course.is_scored:
        sentence = f"You ended with {percent(last[of.outcome])} on what happened, “{short(of.outcomes[of.outcome])}”."
    else:
        leaders = np.flatnonzero(last == last.max())
        named = (
            f"“{short(of.outcomes[leaders[0]])}” leads"
            if len(leaders) == 1
            else f"{len(leaders)} outcomes share the lead"
        )
        sentence = f"{named}, at {percent(last.max())}."
    return Chart(
        "Distribution",
        sentence,
        "Each bar is your latest credence in one outcome, and a diamond is where it began. A quantity's bars are the "
        "ranges between its cut points, drawn equally wide however wide they are.",
        Axis("" if of.scale else "Outcome", "number", (-0.5, len(x) - 0.5), ticks[:: -(-len(ticks) // _MOST_TICKS)]),
        Axis("Credence", "percent", from_zero(np.maximum(first, last), 0.1, 1)),
        series,
        behind="steps",
    )
