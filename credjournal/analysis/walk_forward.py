"""Replaying forward in time: whatever is learned is tried only on forecasts made after all that it was learned from."""

from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Values


class Refits(NamedTuple):
    """Fits on more and more of the past, each a fixed share larger than the last."""

    size: int
    joins: Indexes
    """For each case, the first fit that knows its outcome; `size` if none does."""
    uses: Indexes
    """For each case, the latest fit that was ready when it was made; −1 if none was."""

    @staticmethod
    def of(made_at: Values, known_at: Values, fewest: int, most: int) -> "Refits":
        """Undated cases are neither learned from nor tried."""
        known = np.sort(known_at[~np.isnan(known_at)])
        if len(known) < fewest:
            return Refits(0, np.zeros(len(made_at), np.intp), np.full(len(made_at), -1))
        ready_at = np.unique(known[np.rint(np.geomspace(fewest, len(known), most)).astype(np.intp) - 1])
        uses = np.where(np.isnan(made_at), -1, np.searchsorted(ready_at, made_at) - 1)
        return Refits(len(ready_at), np.searchsorted(ready_at, known_at), uses)
