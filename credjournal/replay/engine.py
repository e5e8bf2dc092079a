"""The one replay: entries in, credences out. What an existing log replays to must never change."""

import copy
from collections.abc import Iterator, Mapping, Sequence

from credjournal.model.credences import YES_NO, Credence
from credjournal.model.entries import UPDATES, Entry, Kind
from credjournal.model.errors import JournalError
from credjournal.model.propositions import OPEN, VOID, Step
from credjournal.replay.belief_state import Belief
from credjournal.replay.links import Kernel
from credjournal.replay.revisions import revise

Logs = Mapping[str, Sequence[Entry]]
"""Entries by the lasting id of their proposition."""

_Timed = tuple[int, bool, int, str, int, Entry]
_NEGLIGIBLE = 1e-13


class Replay:
    """The state of one proposition, or of all that links have ever joined, after their entries."""

    __slots__ = ("beliefs", "latest", "logs", "refusals")

    def __init__(self, logs: Logs) -> None:
        self.logs = logs
        self.beliefs: dict[str, Belief] = {}
        self.refusals: dict[str, JournalError] = {}
        """Why an entry could not be applied, or not in full, by its id."""
        timeline: list[_Timed] = []
        for uid, entries in logs.items():
            revised = revise(entries)
            if revised.definition:
                self.beliefs[uid] = Belief(uid, revised, revised.definition)
                timeline += _timed(revised.events, revised.resolution)
        timeline.sort()
        self.latest = timeline[-1][0] if timeline else 0
        for timed in timeline:
            self._apply(timed[-1])

    def extended(self, entry: Entry) -> "Replay | None":
        """The replay with one more entry, without starting over. None unless that entry simply comes last."""
        belief = self.beliefs.get(entry.proposition)
        comes_last = entry.believed > self.latest and not entry.origin and not entry.via
        if not (comes_last and belief and not belief.revised.resolution):
            return None
        if entry.kind not in UPDATES and entry.kind != Kind.RESOLVE:
            return None
        twin = copy.copy(self)
        twin.logs = {**self.logs, belief.uid: [*self.logs[belief.uid], entry]}
        twin.beliefs = {uid: each.copy() for uid, each in self.beliefs.items()}
        twin.refusals, twin.latest = dict(self.refusals), entry.believed
        if entry.kind == Kind.RESOLVE:
            twin.beliefs[belief.uid].revised = belief.revised._replace(resolution=entry)
        twin._apply(entry)
        return twin

    def with_undone(self, logs: Logs) -> "Replay":
        """The replay of longer logs, in which all that was added since has been undone."""
        twin = copy.copy(self)
        twin.logs, twin.beliefs = logs, dict(self.beliefs)
        for uid, belief in self.beliefs.items():
            if since := logs[uid][len(self.logs[uid]) :]:
                twin.beliefs[uid] = belief.copy()
                twin.beliefs[uid].revised = belief.revised.with_undone(since)
        return twin

    def tree_of(self, belief: Belief) -> list[Belief]:
        """It and all that standing links join to it."""
        return [belief, *(far for _, far, _ in self.edges_from(belief))]

    def edges_from(self, root: Belief) -> Iterator[tuple[Belief, Belief, Entry]]:
        """Each link of a tree as (near end, far end, its entry), outward from the root."""
        reached = [(root, root)]
        for came_from, near in reached:
            for uid, link in near.neighbours.items():
                if uid != came_from.uid:
                    reached.append((near, self.beliefs[uid]))
                    yield near, self.beliefs[uid], link

    def _apply(self, entry: Entry) -> None:
        belief = self.beliefs[entry.proposition]
        kind = entry.kind
        try:
            if kind in UPDATES:
                credence, view = belief.change_for(entry)
                if belief.neighbours and belief.outcome == OPEN and credence:
                    self._spread(belief, credence, entry)
                belief.take(entry, kind, credence, view)
            elif kind == Kind.RESOLVE:
                self._resolve(belief, entry)
            elif kind == Kind.LINK:
                self._link(belief, entry)
            else:
                self._cut(belief, entry.inputs["other"])
                belief.steps.append(Step(entry, kind, belief.credence, belief.credence))
        except JournalError as refusal:
            self.refusals[entry.id] = refusal.with_traceback(None)
            belief.skip(entry, str(refusal))

    def _resolve(self, belief: Belief, entry: Entry) -> None:
        outcome = entry.inputs["outcome"]
        problem = ""
        if outcome is not None and not 0 <= outcome < len(belief.outcomes):
            raise JournalError("That names an outcome that this proposition does not have.")
        if outcome is not None and belief.neighbours:
            try:
                self._spread(belief, (1.0 - outcome, float(outcome)), entry)
            except JournalError as refusal:
                # A new resolution is refused for this. One that is already in the log is a fact, so its links give way.
                self.refusals[entry.id] = refusal.with_traceback(None)
                problem = "It breaks an implication, so it spread nothing and its links were dropped."
        if outcome is None or problem:
            for uid in list(belief.neighbours):
                self._cut(belief, uid)
        belief.resolve(entry, problem)

    def _link(self, child: Belief, entry: Entry) -> None:
        """A new or edited link keeps the parent's credence and moves the child's."""
        parent = self.beliefs.get(entry.inputs["parent"])
        if parent is None or parent.revised.binned or child.revised.binned or parent.outcome == VOID:
            raise JournalError("One end of the link is void, in the bin or gone.")
        if parent.outcomes != YES_NO or child.outcomes != YES_NO:
            raise JournalError("Only yes/no propositions can be linked.")
        if child.outcome != OPEN:
            raise JournalError(f"“{child.title}” was already resolved.")
        if parent.uid not in child.neighbours and parent in self.tree_of(child):
            raise JournalError(f"“{parent.title}” and “{child.title}” are already connected, and links can't loop.")
        implied = kernel_from(parent, entry).implied(parent.marginal())
        credence, view = child.move_to(child.known() if _negligible(child.known(), implied) else implied)
        if credence:
            self._spread(child, credence, entry, sparing=parent)
        child.neighbours[parent.uid] = parent.neighbours[child.uid] = entry
        child.take(entry, Kind.LINK, credence, view)

    def _cut(self, belief: Belief, uid: str) -> None:
        if belief.neighbours.pop(uid, None):
            del self.beliefs[uid].neighbours[belief.uid]

    def _spread(self, source: Belief, credence: Credence, cause: Entry, sparing: Belief | None = None) -> None:
        """Jeffrey's rule outward from the source. Every move is worked out, and checked, before any is made."""
        declined = cause.inputs.get("spread") is False
        moves = [(source, credence, (sparing or source).uid)]
        for near, moved_to, came_from in moves:
            for uid, link in near.neighbours.items():
                if uid == came_from or _negligible(near.marginal(), moved_to):
                    continue
                far, kernel = self.beliefs[uid], kernel_from(near, link)
                if declined or far.outcome != OPEN:
                    if broken := kernel.broken_implication(moved_to, far.marginal()):
                        raise JournalError(_implication_text(near, far, broken), "credence")
                    continue
                implied = kernel.conditionals(near.marginal(), far.marginal()).implied(moved_to)
                if not _negligible(far.marginal(), implied):
                    moves.append((far, implied, near.uid))
        for far, implied, _ in moves[1:]:
            far.take(cause, Kind.SPREAD, *far.move_to(implied))


def kernel_from(near: Belief, link: Entry) -> Kernel:
    typed = Kernel.typed(link.inputs["if_yes"], link.inputs["if_no"])
    return typed if link.inputs["parent"] == near.uid else typed.reversed()


def _timed(events: list[Entry], resolution: Entry | None) -> list[_Timed]:
    """The order is (believed, recorded, id), with a resolution after whatever shares its moment.

    An undated entry comes before the resolution, and an undated resolution after every entry.
    """
    timeline = [(entry.believed, False, entry.recorded, entry.action, entry.position, entry) for entry in events]
    if resolution is None:
        return timeline
    end = resolution.believed
    if "undated" in resolution.inputs:
        end = max([end, *(entry.believed for entry in events)])
    for index, entry in enumerate(events):
        if entry.believed > end and "undated" in entry.inputs:
            timeline[index] = (end, *timeline[index][1:])
    timeline.append((end, True, resolution.recorded, resolution.action, resolution.position, resolution))
    return timeline


def _negligible(before: Credence, after: Credence) -> bool:
    return abs(after[0] - before[0]) <= _NEGLIGIBLE * before[0] and abs(after[1] - before[1]) <= _NEGLIGIBLE * before[1]


def _implication_text(near: Belief, far: Belief, truths: tuple[bool, bool]) -> str:
    premise, conclusion = (str(truth).lower() for truth in truths)
    return (
        f"That breaks an implication: if “{near.title}” is {premise}, “{far.title}” must be {conclusion}. "
        "Change or remove that link first."
    )
