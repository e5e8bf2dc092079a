"""The credences of many propositions, end to end in a few arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from credjournal.analysis.arrays import Indexes, Mask, Values
from credjournal.model.kinds import Cause

_STATEMENT, _CORRECTION = Cause.STATEMENT, Cause.CORRECTION


@dataclass(frozen=True, eq=False)
class Paths:
    """Propositions that have the same number of outcomes and at least one credence each.

    A step is a column of `credences`, whose rows are the outcomes.
    """

    members: Indexes
    """Their indexes in the dataset."""
    bounds: Indexes
    """Where each member's steps start, and where the last one's end."""
    times: Values
    kinds: Indexes
    rows: Indexes
    """Each step's row in its track."""
    credences: Values

    @staticmethod
    def unpack(members: Indexes, blobs: Sequence[bytes], outcome_count: int) -> "Paths":
        table, lengths = unpack_rows(blobs, outcome_count + 2)
        bounds = np.concatenate(([0], np.cumsum(lengths)))
        rows = np.arange(len(table)) - np.repeat(bounds[:-1], lengths)
        return Paths(members, bounds, table[:, 0].copy(), table[:, 1].astype(np.intp), rows, table[:, 2:].T.copy())

    @property
    def outcome_count(self) -> int:
        return len(self.credences)

    @property
    def first(self) -> Indexes:
        return self.bounds[:-1]

    @cached_property
    def last(self) -> Indexes:
        return self.bounds[1:] - 1

    @cached_property
    def lengths(self) -> Indexes:
        return self.bounds[1:] - self.bounds[:-1]

    @cached_property
    def indexes(self) -> Indexes:
        """Each step's proposition, as its index in the dataset."""
        return np.repeat(self.members, self.lengths)

    @cached_property
    def is_statement(self) -> Mask:
        marked: Mask = self.kinds == _STATEMENT
        return marked

    @cached_property
    def is_correction(self) -> Mask:
        marked: Mask = self.kinds == _CORRECTION
        return marked

    @cached_property
    def before_correction(self) -> Indexes:
        """The steps that a correction follows."""
        return np.flatnonzero(self.is_correction[1:])

    def of_members(self, wanted: Mask) -> "Paths":
        kept = self._keeping(np.repeat(wanted, self.lengths))
        return replace(kept, members=self.members[wanted], bounds=np.append(0, np.cumsum(self.lengths[wanted])))

    def at(self, steps: Indexes) -> Values:
        return self.credences.take(steps, axis=1)

    def previous(self, values: Values) -> Values:
        """Each step's value at the step before. A first step keeps its own."""
        earlier = np.empty_like(values)
        earlier[..., 1:] = values[..., :-1]
        earlier[..., self.first] = values[..., self.first]
        return earlier

    def following(self, values: Values, endings: Values) -> Values:
        """Each step's value at the step after. A last step takes its member's ending."""
        later = np.empty_like(values)
        later[..., :-1] = values[..., 1:]
        later[..., self.last] = endings
        return later

    def sums(self, values: Values) -> Values:
        """For each member, over its steps."""
        return np.add.reduceat(values, self.first, axis=-1)

    def standing(self, moments: Values) -> Indexes:
        """Each member's latest dated step at or before its moment, or −1."""
        made = np.append(-1, np.flatnonzero(self.times <= np.repeat(moments, self.lengths)))
        latest = made[np.searchsorted(made, self.last, side="right") - 1]
        return np.where(latest >= self.first, latest, -1)

    def without_repeats(self) -> "Paths":
        """Without the entries that changed nothing."""
        moved = np.ones(len(self.times), bool)
        moved[1:] = (self.credences[:, 1:] != self.credences[:, :-1]).any(axis=0)
        moved[self.first] = True
        return self if moved.all() else self._keeping(moved)

    def _keeping(self, wanted: Mask) -> "Paths":
        kept = np.flatnonzero(wanted)
        bounds = np.searchsorted(kept, self.bounds)
        return Paths(self.members, bounds, self.times[kept], self.kinds[kept], self.rows[kept], self.at(kept))


def unpack_rows(blobs: Sequence[bytes], width: int) -> tuple[Values, Indexes]:
    """The rows of doubles in all the blobs, and how many each holds."""
    table = np.frombuffer(b"".join(blobs), np.float64).reshape(-1, width)
    return table, np.fromiter(map(len, blobs), np.intp, len(blobs)) // (width * table.itemsize)


def certainty(outcomes: Indexes, outcome_count: int) -> Values:
    """A column for each outcome given: 1 in its row, and 0 elsewhere."""
    return np.equal.outer(np.arange(outcome_count), outcomes).astype(np.float64)
