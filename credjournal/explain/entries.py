"""A line of the log, in words."""

from datetime import date

from credjournal.model import moments
from credjournal.model.credences import credence_text, percent, ratio_text
from credjournal.model.entries import Inputs, Kind, Rule
from credjournal.model.propositions import OPEN, VOID, Proposition, Step, Summary

_FIXED = {
    Kind.CREATE: "Added",
    Kind.REAFFIRM: "Still the same",
    Kind.REOPEN: "Reopened",
    Kind.AMEND: "Amended an entry",
    Kind.STRIKE: "Struck an entry",
    Kind.BIN: "Moved to the bin",
    Kind.RESTORE: "Put back from the bin",
    Kind.ERASE: "Erased in another copy of the journal",
    Kind.UNDO: "Undo",
    Kind.REDO: "Redo",
}


def describe(step: Step, of: Proposition) -> str:
    inputs = step.entry.inputs
    match step.kind:
        case Kind.STATEMENT:
            return f"You said {credence_text(inputs['credence'])}"
        case Kind.EVIDENCE:
            return f"Evidence {ratio_text(inputs['likelihoods'])}"
        case Kind.PEER:
            return f"{inputs['peer']} says {credence_text(inputs['credence'])} ({_pooling(inputs)})"
        case Kind.CORRECTION:
            return f"Corrected: slope {inputs['slope']:.3g}" + (
                f", shift {inputs['shift']:+.2g}" if inputs["shift"] else ""
            )
        case Kind.JEFFREY:
            group = " + ".join(name for index, name in enumerate(of.outcomes) if index in inputs["outcomes"])
            return f"Set {group} to {percent(inputs['total'])}"
        case Kind.WITHDRAW:
            target = next((each for each in of.steps if each.entry.id == inputs["target"]), None)
            return (
                f"Withdrew: {describe(target, of)}" if target and target.kind != Kind.WITHDRAW else "Withdrew an entry"
            )
        case Kind.LINK:
            parent = _named(of, inputs["parent"])
            return f"Linked: {percent(inputs['if_yes'])} if {parent}, else {percent(inputs['if_no'])}"
        case Kind.UNLINK:
            return f"Unlinked from {_named(of, inputs['other'])}"
        case Kind.SPREAD:
            verb = "resolved" if step.entry.kind == Kind.RESOLVE else "changed"
            return f"Because {_named(of, step.entry.proposition)} {verb}"
        case Kind.RESOLVE:
            outcome = VOID if inputs["outcome"] is None else inputs["outcome"]
            value = f" ({of.scale.text(inputs['value'])})" if of.scale and "value" in inputs else ""
            return outcome_text(of, outcome) + value
        case Kind.EDIT:
            return "Edited: " + ", ".join(_edits(inputs))
        case Kind.RENAME_PEER:
            return f"Renamed {inputs['old']} to {inputs['new']}"
    return _FIXED[step.kind]


def change_text(step: Step) -> str:
    """`50% → 75%`, or nothing where the credence stayed."""
    if step.credence is None or step.credence == step.before:
        return ""
    after = credence_text(step.credence)
    return after if step.before is None else f"{credence_text(step.before)} → {after}"


def when_text(step: Step) -> str:
    return "undated" if "undated" in step.entry.inputs else moments.moment_text(step.entry.believed)


def outcome_text(of: Summary, outcome: int) -> str:
    if outcome in (OPEN, VOID) or outcome >= len(of.outcomes):
        return "Void" if outcome == VOID else "Open"
    return ("It happened", "It didn't")[outcome] if of.is_yes_no else f"It was: {of.outcomes[outcome]}"


def headline(of: Summary) -> str:
    """The credence in yes. With other outcomes, that in what happened or else in the leader, and its name."""
    if of.credence is None or of.is_yes_no:
        return credence_text(of.credence)
    shown = of.outcome if of.outcome >= 0 else of.credence.index(max(of.credence))
    return f"{percent(of.credence[shown])} {of.outcomes[shown]}"


def _named(of: Proposition, uid: str) -> str:
    return f"“{of.titles[uid]}”" if uid in of.titles else "a proposition that is gone"


def _pooling(inputs: Inputs) -> str:
    if inputs["rule"] == Rule.RECORD:
        return "recorded only"
    rule = "averaged" if inputs["rule"] == Rule.LINEAR else f"overlap {percent(inputs['overlap'])}"
    weight = f", weight {inputs['weight']:.3g}" if inputs["weight"] != 1 else ""
    start = f", from {credence_text(inputs['shared_start'])}" if "shared_start" in inputs else ""
    return rule + weight + start


def _edits(inputs: Inputs) -> list[str]:
    parts: list[str] = [field for field in ("title", "outcomes", "notes") if field in inputs]
    if "due" in inputs:
        parts.append(f"due {moments.day_text(date.fromisoformat(inputs['due']))}" if inputs["due"] else "no due date")
    return (
        parts
        + [f"+#{tag}" for tag in inputs.get("add_tags", ())]
        + [f"−#{tag}" for tag in inputs.get("remove_tags", ())]
    )
