"""Adding a proposition, the ways of changing one's mind about it, and resolving it."""

from collections.abc import Iterable
from datetime import date

from credjournal.journal.base import When
from credjournal.journal.reviewing import Reviewing
from credjournal.model.entries import DEFAULT_OVERLAP, Draft, Kind, Rule, new_id
from credjournal.model.errors import JournalError
from credjournal.model.names import clean_note, plural
from credjournal.model.propositions import OPEN, Proposition
from credjournal.parsing import inputs as drafts
from credjournal.parsing.credences import CredenceInput
from credjournal.parsing.readings import Reading
from credjournal.parsing.scales import interval_due


class Updating(Reviewing):
    """`at` backdates an entry. `spread=False` keeps a change from spreading along links."""

    def add(
        self,
        title: str,
        credence: CredenceInput,
        *,
        due: str | date | None = None,
        tags: Iterable[str] = (),
        outcomes: Iterable[str] | str | None = None,
        cuts: drafts.Cuts | None = None,
        note: str = "",
        at: When = None,
    ) -> Proposition:
        """Yes/no, unless given `outcomes`, `cuts` between ranges, or a credence like `80% between 10 and 20`."""
        due = interval_due(credence, self.today()) if due is None else due
        inputs, first = drafts.creation(title, credence, self.today(), due=due, tags=tags, outcomes=outcomes, cuts=cuts)
        return self._act("Add", drafts.opening(new_id("p"), inputs, first, clean_note(note), self._moment(at)))

    def add_readings(self, readings: Iterable[Reading]) -> list[int]:
        """Add what `read_sentence` made of several lines, as one undo step."""
        today, listed = self.today(), []
        for reading in readings:
            title, credence, tags, due, outcomes, note, _ = reading
            inputs, first = drafts.creation(title, credence, today, due=due, tags=tags, outcomes=outcomes or None)
            listed += drafts.opening(new_id("p"), inputs, first, clean_note(note))
        return self._ledger.act_on_many(f"Add {plural(len(listed) // 2, 'proposition')}", listed) if listed else []

    def update(
        self, id: int, credence: CredenceInput, *, note: str = "", at: When = None, spread: bool = True
    ) -> Proposition:
        """State a credence. It absorbs all evidence, reports and corrections so far."""
        on = self.show(id)
        return self._enter("Update", on, Kind.STATEMENT, drafts.statement(on, credence), note, at, spread)

    def reaffirm(self, id: int, *, note: str = "", at: When = None) -> Proposition:
        """Still the same credence: it stops being stale, and nothing else changes."""
        return self._enter("Reaffirm", self.show(id), Kind.REAFFIRM, {}, note, at)

    def evidence(
        self, id: int, ratio: CredenceInput, *, note: str = "", at: When = None, spread: bool = True
    ) -> Proposition:
        """Multiply the odds by a likelihood ratio: `4`, `4:1`, `80%:20%`, `+2 bits`, or `3:2:1`."""
        on = self.show(id)
        return self._enter("Evidence", on, Kind.EVIDENCE, drafts.evidence(on, ratio), note, at, spread)

    def peer(
        self,
        id: int,
        name: str,
        credence: CredenceInput,
        *,
        weight: str | float = 1,
        overlap: str | float = DEFAULT_OVERLAP,
        rule: str = Rule.MULTIPLY,
        shared_start: CredenceInput | None = None,
        record_only: bool = False,
        note: str = "",
        at: When = None,
        spread: bool = True,
    ) -> Proposition:
        """Hear a peer. Overlap is how much of their evidence is shared: 0 is Upco, and 1 the geometric mean."""
        on = self.show(id)
        rule = Rule.RECORD if record_only else rule
        inputs = drafts.report(on, name, credence, weight=weight, overlap=overlap, rule=rule, shared_start=shared_start)
        return self._enter("Peer", on, Kind.PEER, inputs, note, at, spread)

    def correct(
        self,
        id: int,
        slope: str | float | None = None,
        shift: str | float | None = None,
        *,
        note: str = "",
        at: When = None,
        spread: bool = True,
    ) -> Proposition:
        """Corrected log-odds = slope × log-odds + shift. Given neither, they are fitted to the person's record."""
        on = self.show(id)
        if slope is None and shift is None:
            slope, shift = self._fitted_slope_and_shift(on)
        inputs = drafts.correction(on, 1 if slope is None else slope, 0 if shift is None else shift)
        return self._enter("Correction", on, Kind.CORRECTION, inputs, note, at, spread)

    def jeffrey(
        self,
        id: int,
        outcomes: Iterable[str] | str,
        credence: str | float,
        *,
        note: str = "",
        at: When = None,
        spread: bool = True,
    ) -> Proposition:
        """Set the total of some outcomes, keeping the proportions inside and outside that group."""
        on = self.show(id)
        return self._enter("Jeffrey update", on, Kind.JEFFREY, drafts.jeffrey(on, outcomes, credence), note, at, spread)

    def resolve(
        self, id: int, outcome: drafts.Outcome, *, note: str = "", at: When = None, spread: bool = True
    ) -> Proposition:
        """To yes, no, void, an outcome's name or a quantity's value. `at` is when the person knew."""
        on = self.show(id)
        inputs = drafts.resolution(on, on.scale, outcome, self.today()) | ({} if spread else {"spread": False})
        knew = self._moment(at, end_of_day=True)
        return self._act("Resolve", [Draft(on.uid, Kind.RESOLVE, inputs, clean_note(note), knew)])

    def reopen(self, id: int) -> Proposition:
        """Take the resolution back, with whatever it spread along links."""
        on = self.show(id)
        if on.outcome == OPEN:
            raise JournalError(f"“{on.title}” is not resolved.")
        return self._enter("Reopen", on, Kind.REOPEN, {})
