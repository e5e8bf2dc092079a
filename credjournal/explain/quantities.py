"""A quantity's curve, and what was said about it, in words."""

from credjournal.model import kinds
from credjournal.model.credences import percent, ratio_text
from credjournal.model.curves import Curve
from credjournal.model.scales import Scale
from credjournal.model.units import quantity_text


def value_text(curve: Curve, scale: Scale, value: float) -> str:
    """With no more digits than the curve can mean."""
    low, high = curve.interval
    return scale.text(scale.rounded(value, high - low))


def curve_text(curve: Curve, scale: Scale) -> str:
    return f"About {value_text(curve, scale, curve.median)}; 80% from {scale.span(*curve.interval)}"


def side_text(scale: Scale, value: float, *, is_over: bool) -> str:
    sides = ("before", "after") if scale.dates else ("under", "over")
    return f"{sides[is_over]} {scale.text(value)}"


def move_text(reshaping: kinds.Reshaping, scale: Scale) -> str:
    if not reshaping.plus:
        return "+0 days" if scale.dates else f"×{reshaping.times:.6g}"
    return ("+" if reshaping.plus > 0 else "") + quantity_text(reshaping.plus, "days" if scale.dates else scale.unit)


def describe(inputs: kinds.Evidence | kinds.Jeffrey | kinds.Correction, scale: Scale) -> str:
    if isinstance(inputs, kinds.Correction):
        reshaping = inputs.reshaping or kinds.Reshaping()
        return f"Recalibrated: moved {move_text(reshaping, scale)}, width ×{reshaping.widen:.3g}"
    if isinstance(inputs, kinds.Jeffrey):
        side = side_text(scale, inputs.threshold or 0, is_over=inputs.outcomes == (1,))
        return f"Set {side} to {percent(inputs.total)}"
    likelihoods, side = _favoured(inputs, scale)
    return f"Evidence {ratio_text(likelihoods)} that it is {side}"


def amendable(inputs: kinds.Evidence | kinds.Correction, scale: Scale) -> dict[str, tuple[str, str]]:
    if isinstance(inputs, kinds.Correction):
        reshaping = inputs.reshaping or kinds.Reshaping()
        return {"move": ("Move", move_text(reshaping, scale)), "widen": ("Widen", f"{reshaping.widen:.6g}")}
    (more, less), side = _favoured(inputs, scale)
    return {"ratio": ("Ratio", f"{more:.6g}:{less:.6g} {side}")}


def _favoured(evidence: kinds.Evidence, scale: Scale) -> tuple[list[float], str]:
    under, over = evidence.likelihoods
    return sorted([under, over], reverse=True), side_text(scale, evidence.threshold or 0, is_over=over >= under)
