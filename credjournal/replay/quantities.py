"""A quantity or a date during replay: a belief in its ranges, with a curve beside it.

While all that is said is about the ranges, they are worked out as any outcomes are, and the curve follows them. Once
the view holds something that is about the curve, it is worked out on densities, and the ranges follow.
"""

from collections.abc import Mapping
from typing import NamedTuple, cast

from msgspec import field
from msgspec.structs import replace

from credjournal.model.credences import Credence
from credjournal.model.curves import Curve
from credjournal.model.entries import Entry
from credjournal.model.errors import JournalError
from credjournal.model.grids import Grid, reweighted, stated_curve
from credjournal.model.kinds import Correction, Event, Evidence, Jeffrey, Peer, Reaffirm, Statement, Update
from credjournal.model.scales import Scale
from credjournal.replay import pooling
from credjournal.replay.belief_state import Belief, Change
from credjournal.replay.densities import is_about_curve, worked_out
from credjournal.replay.peers import Peers
from credjournal.replay.pooling import View


class _Curved(NamedTuple):
    change: Change
    curve: Curve | None


class Quantity(Belief):
    curve: Curve | None = None
    stated_curve: Curve | None = None
    """That of the view's statement."""
    updates: Mapping[str, Update] = field(default_factory=dict)
    """Those since the statement. Replaced and never changed, so that copies may share it."""
    next_curve: Curve | None = None
    """What `change_for` found, for `take`."""

    @property
    def scale(self) -> Scale:
        return cast(Scale, self.definition.scale)

    def change_for(self, entry: Entry, update: Update) -> Change:
        if is_about_curve(update) and not (isinstance(update, Peer) and update.rule == "record"):
            change, self.next_curve = self._on_curve(entry, update)
        else:
            change, self.next_curve = self._on_ranges(entry, update)
        return change

    def take(self, entry: Entry[Event], change: Change, is_spread: bool = False) -> None:
        statements = self.statements
        super().take(entry, change, is_spread)
        self.curve = self.next_curve
        self.steps[-1] = replace(self.steps[-1], curve=self.curve, scale=self.scale)
        if self.statements > statements:
            self.stated_curve, self.updates = self.curve, {}
        elif self.view and entry.id in self.view.entries():
            self.updates = {**self.updates, entry.id: cast(Update, entry.inputs)}

    def _on_ranges(self, entry: Entry, update: Update) -> _Curved:
        credence, view = change = super().change_for(entry, update)
        if isinstance(update, Statement):
            return _Curved(change, stated_curve(self.scale, update.credence, update.quantiles))
        if isinstance(update, Reaffirm) or credence is None or self.curve is None or self._moves_nothing(update):
            return _Curved(change, self.curve)
        if view is None:
            return _Curved(change, reweighted(self.curve, self.scale.cuts, credence))
        return self._seen_in(view, {entry.id: update}, credence)

    def _on_curve(self, entry: Entry, update: Update) -> _Curved:
        view, curve = self.current_view(), self.curve
        if curve is None:
            raise JournalError("Two ranges give no curve to work on. State an interval first.", "credence")
        if isinstance(update, Peer):
            return self._hear_curve(entry.id, update, view)
        if isinstance(update, Correction):
            return self._seen_in(view.with_correction(entry.id, 1, 0), {entry.id: update})
        assert isinstance(update, Evidence | Jeffrey) and update.threshold is not None
        if isinstance(update, Jeffrey):
            grid = Grid([curve], [*self.scale.cuts, update.threshold])
            group = [cell for cell, side in enumerate(grid.ranges([update.threshold])) if side in update.outcomes]
            return self._stated(grid, pooling.jeffrey(grid.masses(curve), set(group), update.total))
        # The view of the ranges gets the evidence that moves them alike, so that the own view stays known.
        even = (1.0,) * len(view.statement)
        (credence, _), curve = self._seen_in(view.with_evidence(entry.id, even), {entry.id: update})
        likelihoods = pooling.likelihoods_between(self.known(), credence or even) or even
        return _Curved((credence, view.with_evidence(entry.id, likelihoods)), curve)

    def _hear_curve(self, entry: str, report: Peer, view: View) -> _Curved:
        said, name = self._sized(report.credence), report.peer.casefold()
        self._sized(report.shared_start or said)
        if pooled := (self.peers or Peers()).to_pool(entry, report, view, self.statements):
            view = view.with_report(name, pooled)
            if self._moves_nothing(report):
                return _Curved((self.credence, view), self.curve)
            return self._seen_in(view, {entry: report})
        earlier = view.reports.get(name)
        own = self._seen_in(view.without(earlier.entry), {}).curve if earlier else self.curve
        theirs = stated_curve(self.scale, said, report.quantiles)
        if not (own and theirs):
            raise JournalError("That interval is too narrow to work with.", "credence")
        grid = Grid([own, theirs], self.scale.cuts)
        return self._stated(grid, pooling.linear_pool(grid.masses(own), grid.masses(theirs), report.weight or 0))

    def _moves_nothing(self, update: Update) -> bool:
        if not isinstance(update, Peer):
            return False
        return update.rule == "record" or bool(self.peers and self.peers.is_no_news(update))

    def _stated(self, grid: Grid, masses: Credence) -> _Curved:
        return _Curved((grid.shares(masses, self.scale.cuts), None), grid.curve(masses))

    def _seen_in(self, view: View, latest: Mapping[str, Update], credence: Credence | None = None) -> _Curved:
        """`credence` is what the ranges alone make of the view, where that is known."""
        stated, updates, entries = cast(Curve, self.stated_curve), {**self.updates, **latest}, view.entries()
        if any(is_about_curve(updates[entry]) for entry in entries):
            curve, credence = worked_out(view, stated, updates, self.scale)
            return _Curved((credence, view), curve)
        credence = credence or view.credence()
        return _Curved((credence, view), reweighted(stated, self.scale.cuts, credence) if entries else stated)
