"""A quantity's curve as it stands, and as an update would leave it."""

from credjournal.explain.quantities import curve_text
from credjournal.explain.shapes import Chart, Colour
from credjournal.explain.value_axis import curves_chart
from credjournal.model.curves import Curve
from credjournal.model.grids import stated_curve
from credjournal.model.kinds import Peer
from credjournal.model.names import short
from credjournal.model.propositions import Proposition

_PEER_COLOURS = (1, 5, 7)


def standing_chart(of: Proposition, threshold: float | None = None) -> Chart | None:
    if not (of.scale and of.curve):
        return None
    marks: list[tuple[str, float, Colour]] = [] if threshold is None else [("", threshold, 1)]
    return curves_chart(
        "Curve", curve_text(of.curve, of.scale), "", of.scale, [("", of.curve, "own")], marks + known(of)
    )


def preview_chart(before: Proposition, after: Proposition) -> Chart | None:
    """With the curves of the peers who were heard in between."""
    if not (after.scale and after.curve) or (after.curve == before.curve is not None and after.heard == before.heard):
        return standing_chart(after)
    earlier = {step.entry.id for step in before.steps}
    heard = [step.inputs for step in after.steps if isinstance(step.inputs, Peer) and step.entry.id not in earlier]
    curves: list[tuple[str, Curve, Colour]] = [("Before", before.curve, "muted")] if before.curve else []
    for report, colour in zip(heard, _PEER_COLOURS, strict=False):
        if curve := stated_curve(after.scale, report.credence, report.quantiles):
            curves.append((short(report.peer), curve, colour))
    curves.append(("After", after.curve, "own"))
    return curves_chart("Curve", curve_text(after.curve, after.scale), "", after.scale, curves, known(after))


def known(of: Proposition) -> list[tuple[str, float, Colour]]:
    """A mark at the value, once there is one."""
    return [(f"It was {of.scale.text(of.value)}", of.value, "good")] if of.scale and of.value is not None else []
