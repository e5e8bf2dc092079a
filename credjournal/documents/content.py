"""What a shared review holds. Notes and peers' names are in it only when asked for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Mask
from credjournal.analysis.dataset import Dataset
from credjournal.analysis.scores import brier_scores
from credjournal.explain import peers as peers_page
from credjournal.explain import review
from credjournal.explain.entries import all_notes, headline, outcome_text
from credjournal.explain.review.lookup import Lookup
from credjournal.explain.shapes import Calls, Section
from credjournal.explain.words import day, score
from credjournal.model.moments import day_text
from credjournal.model.names import plural
from credjournal.model.propositions import OPEN, Summary

_MOST_ON_PAPER = 2_000
"""Of each list of forecasts. That is about fifty pages."""
_PEER_TERM = re.compile(r"""(?i)(?<!\S)peer:(?:"[^"]*"?|\S*)""")


class Listing(NamedTuple):
    """Forecasts, a row each. The first cell is the title."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[Sequence[str]]
    """For each row."""


class Document(NamedTuple):
    title: str
    subtitle: str
    sections: Sequence[Section]
    listings: Sequence[Listing]
    size: int


def document(dataset: Dataset, journal: Lookup, search: str, *, notes: bool, peers: bool, on_paper: bool) -> Document:
    sections = review.sections(dataset, "first", journal)
    if peers and any(dataset.peer_lists):
        sections += peers_page.sections(dataset)
    # Each section's main view is enough on a page.
    drawn = [each._replace(charts=[chart for chart in each.charts[:1] if chart.series]) for each in sections]
    shown = [each if notes else _without_notes(each) for each in drawn if each.charts or each.tables]
    scope = (search if peers else _PEER_TERM.sub("peer:…", search)).strip()
    counts = f"{plural(dataset.size, 'forecast')}, {np.count_nonzero(dataset.outcome != OPEN):,} resolved"
    return Document(
        f"Forecast review: {scope}" if scope else "Forecast review",
        f"{counts}, as of {day_text(dataset.today)}",
        shown,
        _listings(dataset, journal, notes=notes, peers=peers, most=_MOST_ON_PAPER if on_paper else dataset.size),
        dataset.size,
    )


def listing_of_calls(group: Calls) -> Listing:
    rows = [(call.title, call.said, call.outcome) for call in group.calls]
    notes = [[call.note] if call.note else [] for call in group.calls]
    return Listing(group.title, ("Forecast", "You said", "Outcome"), rows, notes)


def _without_notes(section: Section) -> Section:
    groups = [each._replace(calls=[call._replace(note="") for call in each.calls]) for each in section.calls]
    return section._replace(calls=groups)


def _listings(dataset: Dataset, journal: Lookup, *, notes: bool, peers: bool, most: int) -> list[Listing]:
    """The latest made come first."""
    order = np.argsort(-np.nan_to_num(dataset.made_at), kind="stable")
    briers = brier_scores(dataset).first

    def cells(index: int, of: Summary) -> list[str]:
        first = dataset.first_credences.get(of.id)
        credences = [headline(replace(of, credence=tuple(first))), headline(of)] if first else ["", ""]
        if of.estimate and of.estimate.first:
            credences[0] = of.estimate.first
        made = "" if np.isnan(dataset.made_at[index]) else day(dataset.made_at[index])
        if of.outcome == OPEN:
            return [of.title, made, *credences, day_text(of.due) if of.due else ""]
        its_score = score(briers[index]) if dataset.scored[index] else ""
        return [of.title, made, *credences, outcome_text(of, of.outcome), its_score]

    def listing(title: str, wanted: Mask, *header: str) -> Listing:
        indexes = order[wanted[order]]
        if len(indexes) > most:
            title, indexes = f"{title}: the latest {most:,} of {len(indexes):,}", indexes[:most]
        index_of = dict(zip(dataset.ids_of(indexes), indexes.tolist(), strict=True))
        found = journal.summaries(list(index_of))
        written = [all_notes(journal.show(each.id), of_peers=peers) if notes else [] for each in found]
        return Listing(
            title, ("Forecast", "Made", "First", *header), [cells(index_of[each.id], each) for each in found], written
        )

    is_open = dataset.outcome == OPEN
    every = [listing("Resolved", ~is_open, "Last", "Outcome", "Score"), listing("Still open", is_open, "Now", "Due")]
    return [each for each in every if each.rows]
