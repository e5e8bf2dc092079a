"""The summary export: a row for each proposition, with its scores."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from credjournal.exchange.writers.cells import credence_cells, json_cell, text_cell, time_cell
from credjournal.model.moments import SECOND
from credjournal.model.propositions import Summary

HEADER = (
    "id", "proposition_id", "title", "outcomes", "due", "tags", "outcome", "made", "resolved", "first_credence",
    "first_credences", "last_credence", "last_credences", "brier_first", "brier_last", "brier_time_averaged",
    "log_first", "log_last", "log_time_averaged", "ranked_first", "ranked_last", "ranked_time_averaged",
)  # fmt: skip


class Figures(NamedTuple):
    """NaN stands for what is unknown or unscored."""

    made: float
    resolved: float
    first: Sequence[float] | None
    scores: Sequence[float]
    """In the order of the header."""


def summary_line(of: Summary, uid: str, figures: Figures) -> str:
    cells = (
        str(of.id),
        uid,
        text_cell(of.title),
        "" if of.is_yes_no else json_cell(of.outcomes),
        str(of.due or ""),
        text_cell("; ".join(of.tags)),
        text_cell(of.resolution or ""),
        *("" if math.isnan(time) else time_cell(round(time * SECOND)) for time in (figures.made, figures.resolved)),
        credence_cells(figures.first, of.is_yes_no),
        credence_cells(of.credence, of.is_yes_no),
        *("" if math.isnan(score) else repr(score) for score in figures.scores),
    )
    return ",".join(cells) + "\r\n"
