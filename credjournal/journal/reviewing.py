"""Scores, findings and charts. The analysis is loaded on first use, so that adding a forecast never waits for it."""

from __future__ import annotations

import builtins
from typing import TYPE_CHECKING, Any

from credjournal.journal.base import Base
from credjournal.model.errors import JournalError
from credjournal.model.propositions import Proposition
from credjournal.storage import projection

if TYPE_CHECKING:
    from credjournal.analysis.dataset import Dataset
    from credjournal.explain.advice import CorrectionAdvice, PoolingAdvice
    from credjournal.explain.shapes import Chart, Section

SUBJECTS = ("history", "drift", "convergence", "calibration")


class Reviewing(Base):
    _whole_record: tuple[object, Dataset] | None = None

    def record(self, search: str = "") -> Dataset:
        """What a search matches, as columns for analysis. The whole journal's is kept until the journal changes."""
        from credjournal.analysis.dataset import Dataset

        with self._file.reading() as db:
            today = self.today()
            if search.strip():
                return Dataset(projection.tracks(db, self.find(search).tolist()), today)
            state = (self.stamp(), today)
            if self._whole_record and self._whole_record[0] == state:
                return self._whole_record[1]
            self._whole_record = None
            tracks = projection.tracks(db)
        self._whole_record = (state, Dataset(tracks, today))
        return self._whole_record[1]

    def charts(
        self,
        subject: str,
        id: int | None = None,
        search: str = "",
        *,
        outcome: int | None = None,
        log_odds: bool = False,
        credences: str = "first",
    ) -> builtins.list[Chart]:
        """The views of history, drift, convergence or calibration: one proposition's, or else those of a search."""
        if subject not in SUBJECTS:
            raise JournalError(f"Chart one of: {', '.join(SUBJECTS)}.", "subject")
        if id is None:
            from credjournal.explain import review

            return review.charts(self.record(search), subject, credences)
        from credjournal.explain import proposition

        shown, record = self.show(id), self.record(search) if subject == "calibration" else None
        return proposition.charts(shown, subject, now=self.clock(), dataset=record, outcome=outcome, log_odds=log_odds)

    def report(self, search: str = "", *, credences: str = "first") -> dict[str, Any]:
        """The numbers behind Review as plain values, with None for what has no data."""
        from credjournal.explain.report import report

        return report(self.record(search), credences)

    def review(self, search: str = "", *, credences: str = "first") -> builtins.list[Section]:
        """Findings, then scores, calibration, drift and convergence. `credences` is a key of CREDENCE_CHOICES."""
        from credjournal.explain.review import sections

        return sections(
            self.record(search), credences, lambda ids: {each.id: each.title for each in self.summaries(ids)}
        )

    def peer_report(self, search: str = "") -> dict[str, Any]:
        """The numbers behind the Peers page as plain values."""
        from credjournal.explain.report import peer_report

        return peer_report(self.record(search))

    def peer_review(self, search: str = "") -> builtins.list[Section]:
        """Each peer against the person, the ways of pooling, and what each kind of update has gained."""
        from credjournal.explain.peers import sections

        return sections(self.record(search))

    def measures(self, of: Proposition) -> dict[str, object]:
        """Drift, convergence and scores of one proposition, as plain values."""
        from credjournal.explain.proposition import measures

        return measures(of, self.clock())

    def correction_advice(self, id: int) -> CorrectionAdvice:
        """The slope and shift fitted to the person's record, and whether correcting would have helped so far."""
        from credjournal.explain.advice import correction_for

        return correction_for(self.record(), self.show(id))

    def pooling_advice(self, peer: str) -> PoolingAdvice | None:
        """The overlap and this peer's weight as learned from the person's record, once there is enough of one."""
        from credjournal.explain.advice import pooling_for

        return pooling_for(self.record(), peer)

    def _fitted_slope_and_shift(self, on: Proposition) -> tuple[float, float]:
        advice = self.correction_advice(on.id)
        if not advice.available:
            raise JournalError(f"{advice.sentence} Give a slope or a shift.", "slope")
        return advice.slope, advice.shift
