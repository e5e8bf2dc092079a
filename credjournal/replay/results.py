"""A replayed belief as the immutable records that the rest of the product reads."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from credjournal.model.credences import YES_NO
from credjournal.model.moments import SECOND, to_datetime
from credjournal.model.propositions import OPEN, VOID, Link, Proposition, Track
from credjournal.model.scales import Scale
from credjournal.replay.belief_state import Belief
from credjournal.replay.engine import Replay, kernel_from

Numbers = Mapping[str, int]


def tree_numbers(replay: Replay, numbers: Numbers) -> dict[str, tuple[int, int]]:
    """For each linked proposition, the least number in its tree and the tree's size."""
    trees: dict[str, tuple[int, int]] = {}
    for belief in replay.beliefs.values():
        if belief.neighbours and belief.uid not in trees:
            members = [member.uid for member in replay.tree_of(belief)]
            trees |= dict.fromkeys(members, (min(numbers[uid] for uid in members), len(members)))
    return trees


def track_of(belief: Belief, number: int, tree: tuple[int, int] = (0, 1)) -> Track:
    definition, resolution = belief.definition, belief.revised.resolution
    scale, due = definition.get("scale"), definition.get("due")
    is_dated = resolution and belief.outcome != OPEN and "undated" not in resolution.inputs
    return Track(
        number,
        len(belief.outcomes),
        1 + bool(scale.get("interval")) if scale else -(belief.outcomes != YES_NO),
        belief.outcome,
        resolution.believed / SECOND if resolution and is_dated else None,
        date.fromisoformat(due).toordinal() if due else 0,
        "\t".join(definition.get("tags", ())),
        "\t".join([heard.name for heard in belief.heard.values()]) if belief.heard else "",
        *tree,
        belief.backdated,
        belief.revised.changed_late,
        belief.track.tobytes(),
        belief.reports.tobytes(),
    )


def proposition_of(replay: Replay, belief: Belief, numbers: Numbers) -> Proposition:
    definition, resolution = belief.definition, belief.revised.resolution
    scale = definition.get("scale")
    track = track_of(belief, numbers[belief.uid], tree_numbers(replay, numbers).get(belief.uid, (0, 1)))
    return Proposition(
        id=track.id,
        title=belief.title,
        outcomes=belief.outcomes,
        credence=belief.standing(),
        due=date.fromordinal(track.due) if track.due else None,
        tags=tuple(definition.get("tags", ())),
        outcome=belief.outcome,
        binned=belief.revised.binned,
        uid=belief.uid,
        notes=definition.get("notes", ""),
        scale=Scale.from_inputs(scale) if scale else None,
        value=resolution.inputs.get("value") if resolution and belief.outcome not in (OPEN, VOID) else None,
        resolved_at=to_datetime(resolution.believed) if resolution and track.resolved_at is not None else None,
        steps=belief.steps,
        asides=belief.revised.asides,
        heard={heard.name: heard.credence for heard in belief.heard.values()},
        _find_withdrawable=belief.view.entries if belief.view and belief.outcome == OPEN else frozenset,
        _find_links=partial(_links, replay, belief, numbers),
        numbers=numbers,
        titles={uid: each.title for uid, each in replay.beliefs.items()},
        track=track,
    )


def _links(replay: Replay, root: Belief, numbers: Numbers) -> list[Link]:
    links = []
    for near, far, entry in replay.edges_from(root):
        parent, child = (near, far) if entry.proposition == far.uid else (far, near)
        yes, no = parent.marginal()
        if_yes, if_no = kernel_from(parent, entry).conditionals((yes, no), child.marginal())
        table = (yes * if_yes[0], no * if_no[0], yes * if_yes[1], no * if_no[1])
        links.append(Link(numbers[parent.uid], numbers[child.uid], if_yes[0], if_no[0], table))
    return links
