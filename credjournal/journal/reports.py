"""Scores, findings and charts. The analysis is loaded on first use, so that adding a forecast never waits for it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from credjournal.journal.reader import Reader
from credjournal.model.errors import JournalError
from credjournal.model.propositions import Proposition

if TYPE_CHECKING:
    from credjournal.explain.advice import CorrectionAdvice, PoolingAdvice
    from credjournal.explain.shapes import Chart, Section

SUBJECTS = ("history", "drift", "convergence", "calibration")


def charts(
    journal: Reader,
    subject: str,
    id: int | None = None,
    search: str = "",
    *,
    outcome: int | None = None,
    log_odds: bool = False,
    credences: str = "first",
) -> list[Chart]:
    """The views of history, drift, convergence or calibration: one proposition's, or else those of a search."""
    if subject not in SUBJECTS:
        raise JournalError(f"Chart one of: {', '.join(SUBJECTS)}.", "subject")
    if id is None:
        from credjournal.explain import review

        return review.charts(journal.record(search), subject, credences)
    from credjournal.explain import proposition

    shown = journal.show(id)
    record, series = (journal.record(search), journal.series(id).ids) if subject == "calibration" else (None, [])
    return proposition.charts(
        shown, subject, now=journal.clock(), dataset=record, series=series, outcome=outcome, log_odds=log_odds
    )


def report(journal: Reader, search: str = "", *, credences: str = "first") -> dict[str, Any]:
    """The numbers behind Review as plain values, with None for what has no data."""
    from credjournal.explain.report import report

    return report(journal.record(search), credences)


def review(journal: Reader, search: str = "", *, credences: str = "first") -> list[Section]:
    """An overview, then scores, calibration, drift and convergence. `credences` is a key of CREDENCE_CHOICES."""
    from credjournal.explain.review import sections

    return sections(journal.record(search), credences, journal)


def peer_report(journal: Reader, search: str = "") -> dict[str, Any]:
    """The numbers behind the Peers page as plain values."""
    from credjournal.explain.report import peer_report

    return peer_report(journal.record(search))


def peer_review(journal: Reader, search: str = "") -> list[Section]:
    """Each peer against the person, the ways of pooling, and what each kind of update has gained."""
    from credjournal.explain.peers import sections

    return sections(journal.record(search))


def measures(journal: Reader, of: Proposition) -> dict[str, object]:
    """Drift, convergence and scores of one proposition, as plain values."""
    from credjournal.explain.proposition import measures

    return measures(of, journal.clock())


def correction_advice(journal: Reader, id: int) -> CorrectionAdvice:
    """The slope and shift that take its number to what that has been worth, and how much that rests on."""
    from credjournal.explain.advice import correction_for

    return correction_for(journal.record(), journal.show(id), journal.series(id).ids)


def pooling_advice(journal: Reader, peer: str) -> PoolingAdvice | None:
    """The overlap and this peer's weight as learned from the person's record, once there is enough of one."""
    from credjournal.explain.advice import pooling_for

    return pooling_for(journal.record(), peer)
