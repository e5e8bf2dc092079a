"""Scores, findings and charts. The analysis is loaded on first use, so that adding a forecast never waits for it."""

from credjournal.journal.base import Base
from credjournal.model.errors import JournalError
from credjournal.model.propositions import Proposition


class Reviewing(Base):
    def _fitted_slope_and_shift(self, on: Proposition) -> tuple[float, float]:
        raise JournalError("Give a slope or a shift.", "slope")

    def measures(self, of: Proposition) -> dict[str, object]:
        """Drift, convergence and scores of one proposition, as plain values."""
        return {}
