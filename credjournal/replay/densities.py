"""A quantity's view, worked out on densities: `pooling` again, with a grid's cells as the outcomes."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import cast

from credjournal.model import kinds
from credjournal.model.credences import Credence, normalised
from credjournal.model.curves import Curve, Quantiles
from credjournal.model.grids import Grid, stated_curve
from credjournal.model.scales import Scale
from credjournal.replay.pooling import View, floored

Updates = Mapping[str, kinds.Update]
"""By the ids of their entries."""

_LEAST_COUNTED = 1e-4
"""Of a peer's new density, in what was counted of them. Dividing by a thin tail must not blow it up."""


def is_about_curve(update: kinds.Update) -> bool:
    """Whether it says more than can be said of the ranges."""
    match update:
        case kinds.Peer():
            return bool(update.quantiles or update.start_quantiles)
        case kinds.Evidence() | kinds.Jeffrey():
            return update.threshold is not None
        case kinds.Correction():
            return update.reshaping is not None
    return False


def worked_out(view: View, stated: Curve, updates: Updates, scale: Scale) -> tuple[Curve, Credence]:
    """The curve, and the credence in each range."""
    pieces = [(piece.number, cast(kinds.Evidence, updates[piece.entry])) for piece in view.each_piece()][::-1]
    heard = {name: cast(kinds.Peer, updates[report.entry]) for name, report in view.reports.items()}
    correction = cast(kinds.Correction, updates[view.correction.entry]) if view.correction else None
    if correction and (reshaping := correction.reshaping):
        stated = stated.reshaped(reshaping.times, reshaping.plus, reshaping.widen)
        if not (pieces or heard):
            return stated, stated.shares(scale.cuts)
    given = [*(peer.quantiles for peer in heard.values()), *(each.counted_quantiles for each in view.reports.values())]
    curves = {each: curve for each in given if each and (curve := stated_curve(scale, (), each))}
    thresholds = [evidence.threshold for _, evidence in pieces if evidence.threshold is not None]
    grid = Grid([stated, *curves.values()], [*scale.cuts, *thresholds])

    def densities(masses: Credence) -> Credence:
        return tuple([mass / width for mass, width in zip(masses, grid.widths, strict=True)])

    def said(shares: Credence, quantiles: Quantiles) -> Credence:
        """Someone who gives only the ranges is taken to agree within each."""
        curve = curves.get(quantiles)
        masses = grid.masses(curve) if curve else grid.reweighted(stated, scale.cuts, floored(shares))
        return tuple([max(density, 1e-300) for density in densities(masses)])

    fine = View.stated(densities(grid.masses(stated)))
    seen, numbers = [fine.seen], [number for number, _ in pieces]
    for _, evidence in pieces:
        ranges = grid.ranges(scale.cuts if evidence.threshold is None else [evidence.threshold])
        fine = fine.with_evidence("", [evidence.likelihoods[place] for place in ranges])
        seen.append(fine.seen)
    if view.correction and correction and not correction.reshaping:
        then = fine._replace(seen=seen[bisect_right(numbers, view.correction.seen.pieces)])
        fine = then.with_correction("", correction.slope, 0)._replace(seen=fine.seen)
    for name, report in view.reports.items():
        now, counted = said(report.credence, heard[name].quantiles), None
        if report.counted:
            before = said(report.counted, report.counted_quantiles)
            counted = tuple([max(old, new * _LEAST_COUNTED) for old, new in zip(before, now, strict=True)])
        since = seen[bisect_right(numbers, report.seen.pieces)]
        fine = fine.with_report(name, report._replace(credence=now, counted=counted, seen=since))
    masses = normalised(density * width for density, width in zip(fine.credence(), grid.widths, strict=True))
    return grid.curve(masses), grid.shares(masses, scale.cuts)
