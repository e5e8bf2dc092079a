"""Putting the record right: amend, strike, withdraw, undo and redo."""

from typing import Any, NamedTuple

from credjournal.journal.base import Base, When
from credjournal.model.entries import EVENTS, WITHDRAWABLE, Entry, Inputs, Kind
from credjournal.model.errors import JournalError
from credjournal.model.propositions import Proposition
from credjournal.parsing import inputs as drafts
from credjournal.parsing.dates import parse_past
from credjournal.replay.effects import Effects
from credjournal.storage import undo_stack


class Undone(NamedTuple):
    label: str
    ids: list[int]


class Revising(Base):
    """An entry is named by its id, or by its line in `Proposition.log`, counting from 1."""

    def amend(
        self, id: int, entry: str | int, value: Any = None, *, note: str | None = None, at: When = None, **options: Any
    ) -> Proposition:
        """Fix a mistyped entry of any age. Later credences follow, and the original stays in the log.

        `value` is the credence, ratio, slope or outcome. `options` are those of the method that made the entry.
        """
        on = self.show(id)
        old = _standing(on, entry)
        if value is None and note is None and not at and not options:
            raise JournalError("Say what to change: its value, its time or its note.", "entry")
        inputs, believed = {**old.inputs}, old.believed
        if value is not None or options:
            flags = {flag: old.inputs[flag] for flag in ("spread", "undated") if flag in old.inputs}
            inputs = self._amended_inputs(on, old, value, options) | flags
        if at:
            believed = parse_past(at, self.clock(), end_of_day=old.kind == Kind.RESOLVE)
            inputs.pop("undated", None)
        amendment = {"target": old.id, "inputs": inputs, "believed": believed}
        return self._enter("Amend", on, Kind.AMEND, amendment, old.note if note is None else note)

    def strike(self, id: int, entry: str | int, *, note: str = "") -> Proposition:
        """As if the entry had never been made. It stays visible in the log."""
        on = self.show(id)
        return self._enter("Strike", on, Kind.STRIKE, {"target": _standing(on, entry).id}, note)

    def withdraw(self, id: int, entry: str | int, *, note: str = "", spread: bool = True) -> Proposition:
        """Evidence, a report or a correction no longer holds: the past stays, and the credence changes today."""
        on = self.show(id)
        target = _standing(on, entry)
        if target.kind not in WITHDRAWABLE:
            raise JournalError("Only evidence, a peer's report or a correction can be withdrawn.", "entry")
        return self._enter("Withdraw", on, Kind.WITHDRAW, {"target": target.id}, note, spread=spread)

    def undo(self) -> Undone:
        self.effects = Effects([], [])
        return Undone(*self._ledger.step(Kind.UNDO))

    def redo(self) -> Undone:
        self.effects = Effects([], [])
        return Undone(*self._ledger.step(Kind.REDO))

    def undo_labels(self) -> tuple[str | None, str | None]:
        """What `undo` and `redo` would each do."""
        with self._file.reading():
            last, next_ = self._ledger.next_action(undo_stack.DONE), self._ledger.next_action(undo_stack.UNDONE)
        return last.label if last else None, next_.label if next_ else None

    def _amended_inputs(self, on: Proposition, old: Entry, value: Any, options: dict[str, Any]) -> Inputs:
        main, allowed = _AMENDABLE.get(old.kind, (None, ()))
        if unknown := [*(["value"] if value is not None and not main else []), *(set(options) - set(allowed))]:
            raise JournalError(f"That {old.kind} entry has no {unknown[0].replace('_', ' ')} to amend.", "entry")
        given = old.inputs | options | ({main: value} if main and value is not None else {})
        match old.kind:
            case Kind.STATEMENT:
                return drafts.statement(on, given["credence"])
            case Kind.EVIDENCE:
                return drafts.evidence(on, given["likelihoods"])
            case Kind.PEER:
                pooling = {name: given[name] for name in allowed[1:] if name in given}
                return drafts.report(on, str(given.get("name", given["peer"])), given["credence"], **pooling)
            case Kind.CORRECTION:
                return drafts.correction(on, given["slope"], given["shift"])
            case Kind.JEFFREY:
                group = options.get("outcomes", [on.outcomes[index] for index in old.inputs["outcomes"]])
                return drafts.jeffrey(on, group, given["total"])
            case Kind.LINK:
                return drafts.link(given["parent"], given["if_yes"], given["if_no"])
            case _:
                return drafts.resolution(on, on.scale, given["outcome"], self.today())


_AMENDABLE: dict[str, tuple[str | None, tuple[str, ...]]] = {
    Kind.STATEMENT: ("credence", ()),
    Kind.EVIDENCE: ("likelihoods", ()),
    Kind.PEER: ("credence", ("name", "weight", "overlap", "rule", "shared_start")),
    Kind.CORRECTION: ("slope", ("slope", "shift")),
    Kind.JEFFREY: ("total", ("outcomes",)),
    Kind.LINK: (None, ("if_yes", "if_no")),
    Kind.RESOLVE: ("outcome", ()),
}


def _standing(on: Proposition, entry: str | int) -> Entry:
    """The entry as it stands after any amendments."""
    wanted = str(entry)
    if wanted.isdecimal():
        log = on.log
        if not 1 <= int(wanted) <= len(log):
            raise JournalError(f"The log of “{on.title}” has lines 1 to {len(log)}.", "entry")
        wanted = log[int(wanted) - 1].entry.id
    for step in reversed(on.steps):
        if step.entry.id == wanted:
            if step.kind not in EVENTS:
                raise JournalError("That change spread from a linked proposition. Revise its cause there.", "entry")
            return step.entry
    raise JournalError(f"Entry {entry} is not an update, link or resolution that still counts.", "entry")
