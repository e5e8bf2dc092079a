"""What a file's stories add to a journal. What the person has done since an earlier import stays done."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from credjournal.importing.drafts.history import lasting_id
from credjournal.importing.plan import Changes, ImportOptions, Lookup, question
from credjournal.importing.quoting import quoted, some
from credjournal.model.credences import YES_NO, credence_text
from credjournal.model.entries import Draft, Entry, Inputs, Kind
from credjournal.model.names import plural
from credjournal.model.propositions import Status
from credjournal.replay.belief_state import Belief
from credjournal.replay.revisions import by_recording
from credjournal.replay.sharing import is_erased

KEEP, REPLACE, SEPARATE = "keep", "replace", "separate"
_CHOICES = [
    (KEEP, "keep what the journal has"),
    (REPLACE, "amend the journal to match the file"),
    (SEPARATE, "add them as separate propositions"),
]
_REVISION = "revision "


class Comparison(NamedTuple):
    additions: list[Draft]
    replacements: list[Draft]
    """What would make the journal agree with the file, where they differ."""
    difference: str
    """The first, in words."""


def reconcile(stories: dict[str, list[Draft]], lookup: Lookup, options: ImportOptions) -> Changes:
    changes = Changes()
    differences: list[str] = []
    deleted: list[str] = []
    answer = question(options, "changed", "", _CHOICES).answer
    while stories:
        here = {uid: replay for replay in lookup(list(stories)) for uid in replay.logs}
        differing: dict[str, tuple[list[Draft], Comparison]] = {}
        for uid, story in stories.items():
            replay = here.get(uid)
            belief = replay and replay.beliefs.get(uid)
            if replay and (belief.revised.binned if belief else is_erased(replay.logs[uid])):
                deleted.append(story[0].inputs["title"])
            elif not (replay and belief):
                changes.new += 1
                changes.drafts += story
            elif (comparison := _compared(story, belief, replay.logs[uid])).difference:
                differing[lasting_id(uid, repr(story[1].inputs.get("credence")))] = story, comparison
            else:
                _extend(changes, comparison.additions)
        # A story that was once added as a separate proposition goes on being that one.
        twins = {uid for replay in lookup(list(differing)) for uid in replay.beliefs} if differing else set()
        stories = {}
        for twin, (story, comparison) in differing.items():
            if twin not in twins:
                differences.append(comparison.difference)
            if twin in twins or answer == SEPARATE:
                stories[twin] = [draft._replace(proposition=twin) for draft in story]
            else:
                if answer == REPLACE and not comparison.replacements:
                    changes.left_out.append(f"{comparison.difference}, and outcomes can't be amended.")
                _extend(changes, comparison.additions + comparison.replacements * (answer == REPLACE))
    if differences:
        count = plural(len(differences), "proposition differs", "propositions differ")
        text = f"{count} from the journal: {differences[0]}. What should be done?"
        changes.questions.append(question(options, "changed", text, _CHOICES))
    if deleted:
        changes.omitted = len(deleted)
        changes.left_out.append(f"Deleted from this journal, and not brought back: {some(deleted)}.")
    return changes


def _extend(changes: Changes, drafts: list[Draft]) -> None:
    changes.drafts += drafts
    changes.extended += bool(drafts)
    changes.already_here += not drafts


def _compared(story: list[Draft], belief: Belief, log: Sequence[Entry]) -> Comparison:
    uid, title = belief.uid, quoted(belief.title)
    undone = {step.entry.id for step in belief.revised.asides if step.status == Status.UNDONE}
    live = sorted((entry for entry in log if entry.id not in undone), key=by_recording)
    created = next(entry.inputs for entry in live if entry.kind == Kind.CREATE)
    events = _in_order_of(created.get("outcomes", YES_NO), story)
    if events is None:
        return Comparison([], [], f"{title} has other outcomes in the file")
    last_imported = {_row_of(entry.origin): entry.inputs.get("inputs", entry.inputs) for entry in live if entry.origin}
    standing = {entry.origin: entry for entry in belief.revised.events}
    additions, replacements, differences = _new_details(story[0], belief, live), [], []
    for draft in events:
        earlier = last_imported.get(draft.origin)
        now = belief.revised.resolution if draft.kind == Kind.RESOLVE else standing.get(draft.origin)
        is_unchanged = earlier is not None and _agree(earlier, draft.inputs)
        origin = draft.origin if earlier is None else _revised_origin(draft.origin, log)
        if now is None:
            if earlier is None or (draft.kind == Kind.RESOLVE and not is_unchanged):
                additions.append(draft._replace(origin=origin))
        elif not is_unchanged and not _agree(now.inputs, draft.inputs):
            figures = {name: draft.inputs[name] for name in ("credence", "outcome", "value") if name in draft.inputs}
            replacements.append(_amendment(now, now.inputs | figures, draft.note or now.note, origin))
            differences.append(f"{title} has {_said(now.inputs, belief)}, and the file {_said(draft.inputs, belief)}")
        elif draft.note and not now.note and all(e.inputs.get("target") != now.id for e in live):
            additions.append(_amendment(now, now.inputs, draft.note, ""))
    return Comparison([draft._replace(proposition=uid) for draft in additions], replacements, "".join(differences[:1]))


def _in_order_of(outcomes: Sequence[str], story: list[Draft]) -> list[Draft] | None:
    """The story's events with their outcomes in the journal's order, since sorting a sheet changes that."""
    theirs = [name.casefold() for name in story[0].inputs.get("outcomes", YES_NO)]
    ours = [name.casefold() for name in outcomes]
    if theirs == ours:
        return story[1:]
    if not set(theirs) <= set(ours):
        return None
    events = []
    for draft in story[1:]:
        inputs = dict(draft.inputs)
        if "credence" in inputs:
            shares = dict(zip(theirs, inputs["credence"], strict=True))
            inputs["credence"] = [shares.get(name, 0.0) for name in ours]
        elif inputs["outcome"] is not None:
            inputs["outcome"] = ours.index(theirs[inputs["outcome"]])
        events.append(draft._replace(inputs=inputs))
    return events


def _new_details(create: Draft, belief: Belief, live: list[Entry]) -> list[Draft]:
    """Tags, a due date or notes that the proposition has never had, unless the person has set their own."""
    past = [entry for entry in live if entry.kind in (Kind.CREATE, Kind.EDIT)]
    had = {tag.casefold() for entry in past for tag in entry.inputs.get("tags") or entry.inputs.get("add_tags", ())}
    edit: Inputs = {}
    if tags := [tag for tag in create.inputs.get("tags", ()) if tag.casefold() not in had]:
        edit["add_tags"] = tags
    for name in ("due", "notes"):
        is_theirs = any(name in entry.inputs for entry in past if entry.kind == Kind.EDIT and not entry.origin)
        if name in create.inputs and not is_theirs and create.inputs[name] != belief.definition.get(name):
            edit[name] = create.inputs[name]
    return [Draft(belief.uid, Kind.EDIT, edit, origin=_revised_origin("details", live))] if edit else []


def _amendment(entry: Entry, inputs: Inputs, note: str, origin: str) -> Draft:
    amendment = {"target": entry.id, "inputs": inputs, "believed": entry.believed}
    return Draft(entry.proposition, Kind.AMEND, amendment, note, None, origin)


def _revised_origin(origin: str, log: Sequence[Entry]) -> str:
    return f"{_REVISION}{len(log)} of {origin}"


def _row_of(origin: str) -> str:
    return origin.partition(" of ")[2] if origin.startswith(_REVISION) else origin


def _agree(one: Inputs, other: Inputs) -> bool:
    if "credence" not in one or "credence" not in other:
        return one.get("outcome") == other.get("outcome")
    ours, theirs = one["credence"], other["credence"]
    # A spreadsheet keeps 15 digits.
    return bool(ours == theirs) or all(math.isclose(a, b, abs_tol=1e-12) for a, b in zip(ours, theirs, strict=False))


def _said(inputs: Inputs, belief: Belief) -> str:
    if "credence" in inputs:
        return credence_text(inputs["credence"])
    return quoted(dict(enumerate(belief.outcomes)).get(inputs["outcome"], "void"))
