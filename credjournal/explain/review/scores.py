"""The scores, how they went over time, and how tags and horizons compare."""

from collections.abc import Sequence

import numpy as np

from credjournal.analysis.arrays import estimate
from credjournal.analysis.comparisons import (
    Comparison,
    by_horizon,
    by_tag,
    compare,
    in_order_resolved,
    trailing_means,
)
from credjournal.analysis.record import FEWEST_COUNTED, Record
from credjournal.analysis.scores import brier_scores, log_scores
from credjournal.explain.series import from_zero, thinned
from credjournal.explain.shapes import Axis, Chart, Figure, Guide, Section, Series, Table
from credjournal.explain.words import BRIER_SCALE, NONE, agreeing, day, score, verdict, with_margin
from credjournal.model.names import plural, short
from credjournal.model.search import filter_term

_HORIZONS = ("Up to a week", "Up to a month", "Up to 3 months", "Up to a year", "Over a year")
_MOST_TAGS = 15
_HOW_TO_READ = (
    "The Brier score of first credences, in the order that propositions resolved. Lower is better. It also moves with "
    f"how hard your questions were, so a rise need not mean that you got worse. {BRIER_SCALE}"
)


def section(record: Record) -> Section:
    places = np.flatnonzero(record.scored)
    if not len(places):
        return Section("Scores", charts=[over_time(record)])
    whole, briers = compare(record, places), brier_scores(record)
    margin = estimate(briers.first[places]).margin
    scored = f"{len(places):,} scored"
    figures = [
        Figure("Brier, first", score(whole.brier), scored if margin is None else f"± {score(margin)}, {scored}"),
        Figure("Brier, last", score(briers.last[places].mean()), "just before resolving"),
        Figure("Brier, over time", score(briers.time_averaged[places].mean()), "averaged while open"),
        Figure("Log score", score(log_scores(record).first[places].mean()), "50% scores 0.693"),
        _against_base_rate(whole),
    ]
    footnote = (
        f"{BRIER_SCALE} The first credence is the headline, as only it can't be gamed. The log score takes what "
        f"happened as at least 0.1%. ± gives a 90% interval.{_hindsight(record)}"
    )
    return Section("Scores", figures=figures, charts=[over_time(record)], footnote=footnote)


def over_time(record: Record) -> Chart:
    places = in_order_resolved(record)
    if not len(places):
        return Chart("Score over time", "Nothing is scored yet. Resolve a proposition to get a score.", _HOW_TO_READ)
    scores, times = brier_scores(record).first[places], record.resolved_at[places]
    is_few = len(places) < FEWEST_COUNTED
    window = 1 if is_few else min(max(len(places) // 5, 10), max(len(places) // 20, 100))
    means = trailing_means(scores, window)
    is_dated = not np.isnan(times).any() and len(np.unique(times[window - 1 :])) >= min(max(len(means), 2), 10)
    x = (times if is_dated else np.arange(1.0, len(places) + 1))[window - 1 :]

    def hover(point: int) -> str:
        return f"{day(times[point + window - 1])}: {score(means[point])}" + ("" if is_few else f" over {window:,}")

    def behind(point: int) -> list[int]:
        return record.ids_of(places[point : point + window])

    if is_few:
        sentence = f"A dot for each proposition. A trend needs {FEWEST_COUNTED}, and you have {len(places)}."
        series, guides = [Series("dots", x, means, hover=hover, behind=behind)], []
    else:
        sentence = (
            f"Your first {window:,} scored {score(means[0])}, and your latest {window:,} scored {score(means[-1])}."
        )
        series = [thinned(Series("line", x, means, f"Mean of the last {window:,}", hover=hover, behind=behind))]
        guides = [Guide("y", float(scores.mean()), "Overall")]
        early, late = estimate(scores[:window]), estimate(scores[-window:])
        if abs(late.mean - early.mean) <= np.hypot(early.margin or 0, late.margin or 0) and early.mean != late.mean:
            sentence += " The gap could be chance."
    axis = Axis("Resolved", "time") if is_dated else Axis("Propositions resolved", "count")
    height = Axis("Brier (lower is better)", "number", from_zero(means, 0.25))
    return Chart("Score over time", sentence, _HOW_TO_READ, axis, height, series, guides)


def comparisons(record: Record) -> Section | None:
    tags, horizons, tables = by_tag(record, _MOST_TAGS), by_horizon(record), []
    if tags:
        rows = {f"#{short(name)}": each for name, each in tags.items()}
        sentence = f"The {_MOST_TAGS} tags with most scored." if len(tags) == _MOST_TAGS else ""
        tables.append(_table("By tag", sentence, "Tag", rows, [filter_term("#", name) for name in tags]))
    if len(horizons) > 1:
        rows = {_HORIZONS[horizon]: each for horizon, each in horizons.items()}
        behind = [record.ids_of(each.places) for each in rows.values()]
        tables.append(_table("By horizon", "From the first credence to the due date.", "Horizon", rows, behind))
    footnote = (
        "Groups differ in how hard they are, so each is set against its own base rate: always giving the share of its "
        "propositions that came true, which takes hindsight. Of ten rows, expect one to look clear by chance."
    )
    return Section("Comparisons", tables=tables, footnote=footnote) if tables else None


def _table(
    title: str, sentence: str, heading: str, rows: dict[str, Comparison], behind: Sequence[Sequence[int] | str]
) -> Table:
    def cells(name: str, of: Comparison) -> list[str]:
        against = [NONE] * 2 if of.gain.margin is None else [score(of.base_rate), with_margin(of.gain)]
        return [name, f"{len(of.places):,}", score(of.brier), *against, verdict(of.gain, "better", "worse")]

    header = (heading, "Scored", "Brier", "Base rate", "Your gain", "Against it")
    return Table(title, sentence, header, [cells(*row) for row in rows.items()], behind)


def _against_base_rate(whole: Comparison) -> Figure:
    if whole.gain.margin is None:
        return Figure("Base rate", NONE, "too few to compare")
    standing = {1: "you did better", 0: "no clear gap to you", -1: "you did worse"}[whole.gain.sign]
    return Figure("Base rate", score(whole.base_rate), standing if whole.base_rate else "all went one way")


def _hindsight(record: Record) -> str:
    backdated, changed = (int(each[record.scored].sum()) for each in (record.backdated, record.changed_late))
    parts = [f"{agreeing(backdated, 'was', 'were')} backdated"] * bool(backdated)
    parts += [f"{agreeing(changed, 'was', 'were')} added or changed after the resolution"] * bool(changed)
    return (
        f" Of the entries on {plural(int(record.scored.sum()), 'scored proposition')}, {' and '.join(parts)}."
        * bool(parts)
    )
