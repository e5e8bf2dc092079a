"""One proposition during replay: what each kind of update does to it, and the trail that leaves."""

import copy
import math
from array import array
from typing import NamedTuple

from credjournal.model.credences import YES_NO, Credence, percent
from credjournal.model.entries import Entry, Inputs, Kind, Rule
from credjournal.model.errors import JournalError
from credjournal.model.moments import SECOND
from credjournal.model.propositions import OPEN, TRACK_KINDS, VOID, Status, Step
from credjournal.replay import pooling
from credjournal.replay.pooling import View
from credjournal.replay.revisions import Revised

_TRACK_CODES = {kind: float(code) for code, kind in enumerate(TRACK_KINDS)}
_BACKDATING_GRACE = 60 * SECOND
_ROUNDING = 1e-13
_NO_INPUTS: Inputs = {}

Change = tuple[Credence | None, View | None]
"""A new credence and the view behind it. A view of None is a bare statement of that credence."""


class Heard(NamedTuple):
    name: str
    column: int
    credence: Credence
    entry: Entry
    statements_before: float
    """Infinite once it is withdrawn, so that no statement absorbs it."""
    counted: Credence | None
    """What was already counted of this peer when they spoke."""


class Belief:
    __slots__ = (
        "backdated", "credence", "definition", "final", "heard", "neighbours", "outcome", "outcomes", "reports",
        "revised", "revisited", "stated", "statements", "steps", "track", "uid", "view",
    )  # fmt: skip

    def __init__(self, uid: str, revised: Revised, definition: Inputs) -> None:
        self.uid = uid
        self.revised = revised
        self.definition = definition
        self.outcomes: tuple[str, ...] = tuple(definition.get("outcomes", YES_NO))
        self.credence: Credence | None = None
        self.view: View | None = None
        self.outcome: int = OPEN
        self.final: Credence | None = None
        self.statements = self.backdated = self.revisited = 0
        self.stated = _NO_INPUTS
        """The inputs of the entry that last acted as a statement."""
        self.heard: dict[str, Heard] = {}
        self.neighbours: dict[str, Entry] = {}
        self.steps: list[Step] = []
        self.track = array("d")
        self.reports = array("d")

    def copy(self) -> "Belief":
        twin = copy.copy(self)
        twin.heard, twin.neighbours = dict(self.heard), dict(self.neighbours)
        twin.steps, twin.track, twin.reports = self.steps[:], self.track[:], self.reports[:]
        return twin

    @property
    def title(self) -> str:
        return str(self.definition["title"])

    def standing(self) -> Credence | None:
        """A resolved proposition keeps the credence it had, whatever was said after."""
        return self.final or self.credence

    def marginal(self) -> Credence:
        """What its links see: the credence, or the truth once that is known."""
        return self.known() if self.outcome < 0 else (1.0 - self.outcome, float(self.outcome))

    def known(self) -> Credence:
        if self.credence is None:
            raise JournalError(f"You had given no credence in “{self.title}” by then. State one first.", "at")
        return self.credence

    def current_view(self) -> View:
        return self.view or View.stated(self.known())

    def change_for(self, entry: Entry) -> Change:
        """What an update would do. Nothing changes until `take`, so a refusal leaves no trace."""
        kind, inputs = entry.kind, entry.inputs
        if kind == Kind.STATEMENT:
            return self._sized(inputs["credence"]), None
        if kind == Kind.PEER:
            return self._hear(entry)
        credence, view = self.known(), self.current_view()
        if kind == Kind.EVIDENCE:
            likelihoods = self._sized(inputs["likelihoods"])
            self._refuse_against_certainty(likelihoods, "ratio")
            return self._seen_through(view.with_evidence(entry.id, likelihoods))
        if kind == Kind.CORRECTION:
            self._refuse_against_certainty(None, "slope")
            shift = inputs["shift"] if self.outcomes == YES_NO else 0.0
            return self._seen_through(view.with_correction(entry.id, inputs["slope"], shift))
        if kind == Kind.JEFFREY:
            if max(inputs["outcomes"]) >= len(credence):
                raise JournalError("That names an outcome that this proposition does not have.")
            return pooling.jeffrey(credence, inputs["outcomes"], inputs["total"]), None
        if kind == Kind.WITHDRAW:
            return self._seen_through(view.without(inputs["target"]))
        return credence, view

    def move_to(self, credence: Credence) -> Change:
        """A move that a link calls for. It counts as evidence, unless it lifts a 0."""
        view = self.current_view()
        return credence, view if credence == self.credence else view.moved_to(credence)

    def take(self, entry: Entry, kind: str, credence: Credence | None, view: View | None) -> None:
        is_open = self.outcome == OPEN
        inputs = entry.inputs
        seconds = math.nan if "undated" in inputs else entry.believed / SECOND
        is_own = True
        if kind == Kind.PEER:
            self._note_report(entry, seconds, is_open)
            is_own = inputs["rule"] != Rule.RECORD
        elif kind == Kind.WITHDRAW:
            for key, heard in self.heard.items():
                if heard.entry.id == inputs["target"]:
                    self.heard[key] = heard._replace(statements_before=math.inf)
        self.steps.append(Step(entry, kind, self.credence, credence, Status.COUNTS if is_open else Status.LATE))
        if not is_own or credence is None:
            return
        self.credence, self.view = credence, view
        if view is None:
            self.statements += 1
            self.stated = _NO_INPUTS if kind == Kind.SPREAD else inputs
        if kind != Kind.SPREAD:
            self.revisited = entry.believed
        if is_open and kind != Kind.REAFFIRM:
            self.track.extend((seconds, _TRACK_CODES[kind], *credence))
            if not entry.origin and kind != Kind.SPREAD and entry.recorded - entry.believed > _BACKDATING_GRACE:
                self.backdated += 1

    def resolve(self, entry: Entry, problem: str) -> None:
        outcome = entry.inputs["outcome"]
        self.outcome = VOID if outcome is None else outcome
        self.final = self.credence
        self.steps.append(Step(entry, Kind.RESOLVE, self.credence, self.credence, Status.COUNTS, problem))

    def skip(self, entry: Entry, problem: str) -> None:
        self.steps.append(Step(entry, entry.kind, self.credence, self.credence, Status.SKIPPED, problem))

    def _hear(self, entry: Entry) -> Change:
        inputs = entry.inputs
        report = self._sized(inputs["credence"])
        if inputs["rule"] == Rule.RECORD:
            return self.credence, self.view
        if inputs["rule"] == Rule.LINEAR:
            if self._repeats_linear_report(inputs):
                return self.credence, self.current_view()
            return pooling.linear_pool(self.known(), report, inputs["weight"]), None
        self._refuse_against_certainty(None if report != self.known() else report, "credence")
        peer, counted = inputs["peer"].casefold(), self._counted(inputs)
        view = self.current_view().with_report(entry.id, peer, report, inputs["weight"], inputs["overlap"], counted)
        return self._seen_through(view)

    def _repeats_linear_report(self, inputs: Inputs) -> bool:
        """Whether the statement that stands is the one that this same report made. If so it counts once."""
        stated = self.stated
        return stated.get("peer", "").casefold() == inputs["peer"].casefold() and all(
            stated[name] == inputs[name] for name in ("credence", "weight")
        )

    def _counted(self, inputs: Inputs) -> Credence | None:
        """A shared start, or else the peer's last report that a statement absorbed."""
        if "shared_start" in inputs:
            return self._sized(inputs["shared_start"])
        earlier = self.heard.get(inputs["peer"].casefold())
        if earlier is None:
            return None
        return earlier.credence if earlier.statements_before < self.statements else earlier.counted

    def _note_report(self, entry: Entry, seconds: float, is_open: bool) -> None:
        inputs = entry.inputs
        key, report = inputs["peer"].casefold(), tuple(inputs["credence"])
        earlier = self.heard.get(key)
        column = earlier.column if earlier else len(self.heard)
        self.heard[key] = Heard(inputs["peer"], column, report, entry, self.statements, self._counted(inputs))
        if is_open:
            own = self.view.own() if self.view else self.credence or (math.nan,) * len(report)
            self.reports.extend((seconds, column, len(self.track) // (len(report) + 2), *report, *own))

    def _seen_through(self, view: View) -> Change:
        before, after = self.known(), view.credence()
        unmoved = all(abs(new - old) <= _ROUNDING * old for old, new in zip(before, after, strict=True))
        return before if unmoved else after, view

    def _sized(self, numbers: list[float]) -> Credence:
        if len(numbers) != len(self.outcomes):
            raise JournalError(f"That has {len(numbers)} numbers for {len(self.outcomes)} outcomes.")
        return tuple(numbers)

    def _refuse_against_certainty(self, pull: Credence | None, field: str) -> None:
        credence = self.known()
        if credence.count(0) == len(credence) - 1 and not (pull and pull[credence.index(max(credence))] == max(pull)):
            at = percent(credence[0]) if self.outcomes == YES_NO else "100%"
            raise JournalError(
                f"You are at {at}, and nothing multiplies a certainty away. State a new credence.", field
            )
