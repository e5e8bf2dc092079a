"""From what the person typed to the inputs of an entry. The same checks serve a new entry and an amended one."""

from collections.abc import Iterable, Sequence
from datetime import date

from credjournal.model.credences import YES_NO, Credence
from credjournal.model.entries import DEFAULT_OVERLAP, Draft, Inputs, Kind, Rule
from credjournal.model.errors import JournalError
from credjournal.model.names import clean_line, clean_outcomes, clean_tags
from credjournal.model.propositions import Proposition, Summary
from credjournal.model.scales import Scale
from credjournal.parsing import scales
from credjournal.parsing.credences import (
    CredenceInput,
    parse_credence,
    parse_likelihoods,
    parse_number,
    parse_probability,
)
from credjournal.parsing.dates import parse_day

Outcome = str | bool | float | date
Cuts = str | Sequence[str | float | date]

_MOST_WEIGHT, _MOST_SLOPE, _MOST_SHIFT = 100, 10, 10
_ANSWERS = {"y": "yes", "true": "yes", "happened": "yes", "n": "no", "false": "no"}


def creation(
    title: str,
    credence: CredenceInput,
    today: date,
    *,
    due: str | date | None = None,
    tags: Iterable[str] = (),
    outcomes: Iterable[str] | str | None = None,
    cuts: Cuts | None = None,
) -> tuple[Inputs, Credence]:
    """The `create` inputs, and the first credence."""
    inputs: Inputs = {"title": clean_line(title, "title")}
    scale, first = None, None
    if scales.is_interval(credence):
        scale, first = scales.parse_interval(str(credence), today)
    if sum(given is not None for given in (outcomes, cuts, scale)) > 1:
        raise JournalError("Give named outcomes, cut points or an interval: only one of them.", "outcome")
    if cuts is not None:
        scale = scales.parse_cuts(cuts, today)
    names = scale.labels() if scale else list(YES_NO) if outcomes is None else clean_outcomes(outcomes)
    inputs |= outcome_inputs(names, scale)
    if due:
        inputs["due"] = parse_day(due, today).isoformat()
    if cleaned := clean_tags(tags):
        inputs["tags"] = cleaned
    return inputs, first or parse_credence(credence, len(names))


def outcome_inputs(names: Sequence[str], scale: Scale | None = None) -> Inputs:
    """Yes and no, in any case, go without saying."""
    named: Inputs = {} if tuple(name.lower() for name in names) == YES_NO else {"outcomes": list(names)}
    return named | {"scale": scale.as_inputs()} if scale else named


def opening(uid: str, inputs: Inputs, first: Credence, note: str = "", believed: int | None = None) -> list[Draft]:
    return [
        Draft(uid, Kind.CREATE, inputs, believed=believed),
        Draft(uid, Kind.STATEMENT, {"credence": list(first)}, note, believed),
    ]


def statement(of: Summary, credence: CredenceInput) -> Inputs:
    return {"credence": list(parse_credence(credence, len(of.outcomes)))}


def evidence(of: Summary, ratio: CredenceInput) -> Inputs:
    return {"likelihoods": list(parse_likelihoods(ratio, len(of.outcomes)))}


def report(
    of: Proposition,
    name: str,
    credence: CredenceInput,
    *,
    weight: str | float = 1,
    overlap: str | float = DEFAULT_OVERLAP,
    rule: str = Rule.MULTIPLY,
    shared_start: CredenceInput | None = None,
) -> Inputs:
    name = clean_line(name, "name")
    known = {peer.casefold(): peer for peer in of.heard}
    inputs = {"peer": known.get(name.casefold(), name), **statement(of, credence), "rule": rule}
    if rule not in (Rule.MULTIPLY, Rule.LINEAR, Rule.RECORD):
        raise JournalError(f"The rule is multiply or linear, not “{rule}”.", "rule")
    if rule != Rule.RECORD:
        inputs["weight"] = _within(weight, 0, _MOST_WEIGHT, "weight")
    if rule == Rule.MULTIPLY:
        is_percent = isinstance(overlap, str) and overlap.strip().endswith("%")
        inputs["overlap"] = _within(parse_probability(overlap, "overlap") if is_percent else overlap, 0, 1, "overlap")
        if shared_start not in (None, ""):
            inputs["shared_start"] = list(parse_credence(shared_start or 0, len(of.outcomes), "shared_start"))
    return inputs


def correction(of: Summary, slope: str | float, shift: str | float) -> Inputs:
    inputs = {
        "slope": _within(slope, 0, _MOST_SLOPE, "slope"),
        "shift": _within(shift, -_MOST_SHIFT, _MOST_SHIFT, "shift"),
    }
    if inputs["shift"] and not of.is_yes_no:
        raise JournalError("A shift leans toward yes or no, so this proposition takes a slope alone.", "shift")
    return inputs


def jeffrey(of: Summary, outcomes: Iterable[str] | str, total: str | float) -> Inputs:
    if isinstance(outcomes, str):
        is_one_name = outcomes.strip().casefold() in (name.casefold() for name in of.outcomes)
        outcomes = [outcomes] if is_one_name else outcomes.split(",")
    group = sorted({outcome_index(of, name) for name in outcomes})
    if not 0 < len(group) < len(of.outcomes):
        raise JournalError("Choose some of the outcomes: at least one, and not all.", "outcome")
    return {"outcomes": group, "total": parse_probability(total)}


def link(parent: str, if_yes: str | float, if_no: str | float) -> Inputs:
    return {"parent": parent, "if_yes": parse_probability(if_yes, "if_yes"), "if_no": parse_probability(if_no, "if_no")}


def resolution(of: Summary, scale: Scale | None, outcome: Outcome, today: date) -> Inputs:
    """From yes, no, void, an outcome's name, or a quantity's value."""
    text = YES_NO[not outcome] if isinstance(outcome, bool) else str(outcome).strip()
    if text.casefold() == "void":
        return {"outcome": None}
    if scale and text.casefold() not in (name.casefold() for name in of.outcomes):
        value = scales.parse_scale_value(scale, outcome, today)
        return {"outcome": scale.outcome_of(value), "value": value}
    return {"outcome": outcome_index(of, _ANSWERS.get(text.casefold(), text) if of.is_yes_no else text)}


def renamed_outcomes(of: Summary, outcomes: Iterable[str] | str) -> list[str]:
    names = clean_outcomes(outcomes)
    if of.is_yes_no:
        raise JournalError("Yes and no can't be renamed. Edit the title instead.", "outcome")
    if len(names) != len(of.outcomes):
        raise JournalError(f"Outcomes can be renamed, but not added or removed: give {len(of.outcomes)}.", "outcome")
    return names


def outcome_index(of: Summary, name: str) -> int:
    names = [outcome.casefold() for outcome in of.outcomes]
    if (wanted := " ".join(name.casefold().split())) not in names:
        listed = ", ".join(of.outcomes[:8]) + (", …" if len(names) > 8 else "")
        raise JournalError(f"“{name}” is not an outcome of “{of.title}”, which has: {listed}.", "outcome")
    return names.index(wanted)


def _within(value: str | float, least: float, most: float, field: str) -> float:
    number = parse_number(value, field)
    if not least <= number <= most:
        raise JournalError(f"The {field} lies between {least} and {most}, and {value} does not.", field)
    return number
