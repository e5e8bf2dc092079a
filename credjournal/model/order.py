"""The orders that entries stand in. Ties are broken by id, so that every machine agrees."""

from collections.abc import Sequence
from operator import attrgetter

from credjournal.model.entries import Entry
from credjournal.model.kinds import Event, Resolve

by_recording = attrgetter("recorded", "action", "position")
"""For what revises other entries."""
by_belief = attrgetter("believed", "recorded", "action", "position")
"""For events."""

Timed = tuple[int, bool, int, str, int, Entry[Event]]
"""Sorts in the order of replay. The first item is when it applies, and the last is the entry."""


def timed(events: Sequence[Entry[Event]], resolution: Entry[Resolve] | None) -> list[Timed]:
    """As `by_belief`, but with a resolution after whatever shares its moment.

    An undated entry comes before the resolution, and an undated resolution after every entry.
    """
    if resolution is None:
        return [(each.believed, False, each.recorded, each.action, each.position, each) for each in events]
    end = resolution.believed
    if resolution.inputs.undated:
        end = max([end, *(each.believed for each in events)])
    timeline = [
        (min(e.believed, end) if e.inputs.undated else e.believed, False, e.recorded, e.action, e.position, e)
        for e in events
    ]
    timeline.append((end, True, resolution.recorded, resolution.action, resolution.position, resolution))
    return timeline
