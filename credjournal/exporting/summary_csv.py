"""The summary export: a row for each proposition, with its scores."""

import math
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from credjournal.exporting.cells import credence_cells, json_cell, text_cell, time_cell
from credjournal.model.credences import tidy
from credjournal.model.moments import SECOND, local_day
from credjournal.model.propositions import Proposition, Summary

HEADER = (
    "id", "proposition_id", "title", "outcomes", "due", "tags", "outcome", "value", "unit", "made", "resolved",
    "first_credence", "first_credences", "last_credence", "last_credences", "brier_first", "brier_last",
    "brier_time_averaged", "log_first", "log_last", "log_time_averaged", "ranked_first", "ranked_last",
    "ranked_time_averaged", "made_local", "resolved_local", "notes",
)  # fmt: skip


class Figures(NamedTuple):
    """NaN stands for what is unknown or unscored."""

    made: float
    resolved: float
    first: Sequence[float] | None
    scores: Sequence[float]
    """In the order of the header."""
    notes: str


def summary_line(of: Summary, uid: str, figures: Figures) -> str:
    """A quantity's value is written only if `of` is the whole proposition."""
    cells = (
        str(of.id),
        uid,
        text_cell(of.title),
        "" if of.is_yes_no else json_cell(of.outcomes),
        str(of.due or ""),
        text_cell("; ".join(of.tags)),
        text_cell(of.resolution or ""),
        _value_cells(of) if isinstance(of, Proposition) else ",",
        *("" if math.isnan(time) else time_cell(round(time * SECOND)) for time in (figures.made, figures.resolved)),
        *(credence_cells(each and list(map(tidy, each)), of.is_yes_no) for each in (figures.first, of.credence)),
        *("" if math.isnan(score) else f"{score:.12g}" for score in figures.scores),
        *(
            "" if math.isnan(time) else str(local_day(round(time * SECOND)))
            for time in (figures.made, figures.resolved)
        ),
        text_cell(figures.notes),
    )
    return ",".join(cells) + "\r\n"


def _value_cells(of: Proposition) -> str:
    if of.scale is None or of.value is None:
        return ","
    value = date.fromordinal(int(of.value)).isoformat() if of.scale.dates else f"{of.value:.15g}"
    return f"{value},{text_cell(of.scale.unit)}"
