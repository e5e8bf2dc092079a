"""What an action did beyond its own entry, so that nothing changes without the person being told."""

from collections.abc import Container, Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from credjournal.model.credences import Credence
from credjournal.model.moments import moment_text
from credjournal.model.names import plural
from credjournal.model.propositions import OPEN, Status
from credjournal.replay.belief_state import Belief
from credjournal.replay.engine import Replay


class Move(NamedTuple):
    id: int
    title: str
    before: Credence | None
    after: Credence | None


class Effects(NamedTuple):
    spread: list[Move]
    """The linked propositions that moved too."""
    warnings: list[str]
    """Sentences about entries that counted before, and no longer do."""


def effects_of(before: Replay, after: Replay, numbers: Mapping[str, int], acted_on: Container[str]) -> Effects:
    effects = Effects([], [])
    newly_refused = after.refusals.keys() - before.refusals.keys()
    for uid, now in after.beliefs.items():
        if (was := before.beliefs.get(uid)) is None or now.revised.binned:
            continue
        if uid not in acted_on and was.standing() != now.standing():
            effects.spread.append(Move(numbers[uid], now.title, was.standing(), now.standing()))
        if newly_refused:
            effects.warnings.extend(_refusals(now, newly_refused))
        if (late := _late(now) - _late(was)) > 0:
            verb = "comes" if late == 1 else "come"
            count = plural(late, "entry", "entries")
            unscored = "" if now.final else " With no credence from before it, the proposition is not scored at all."
            effects.warnings.append(f"In “{now.title}”, {count} now {verb} after the resolution.{unscored}")
    return effects


def _refusals(belief: Belief, entries: Container[str]) -> Iterator[str]:
    for step in belief.steps:
        if step.problem and step.entry.id in entries:
            fate = "is now skipped" if step.status == Status.SKIPPED else "still stands"
            when = moment_text(step.entry.believed)
            yield f"In “{belief.title}”, the {step.kind} entry of {when} {fate}. {step.problem}"


def _late(belief: Belief) -> int:
    if belief.outcome == OPEN:
        return 0
    return sum(1 for _ in takewhile(lambda step: step.entry != belief.revised.resolution, reversed(belief.steps)))
