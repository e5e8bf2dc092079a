"""Random actions, undo, redo and restarts, against a model that keeps whole snapshots and exact odds."""

import copy
import tempfile
from contextlib import nullcontext
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from credjournal import Journal, JournalError

ODDS = st.builds(Fraction, st.integers(1, 9), st.integers(1, 9))
PICK = st.integers(0, 99)


@dataclass
class Modelled:
    updates: dict[str, tuple[str, Fraction]]
    resolution: str | None = None
    binned: bool = False
    tags: set[str] = field(default_factory=set)

    def yes(self):
        odds = None
        for kind, value in self.updates.values():
            odds = value if kind == "update" else odds and odds * value
        return odds and float(odds / (1 + odds))


def typed(odds):
    return f"{odds.numerator}:{odds.denominator}"


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.journal = Journal(Path(self.folder.name) / "journal.db")
        self.state, self.done, self.undone = {}, [], []

    def teardown(self):
        kept = self.journal.list(), self.journal.list("is:binned")
        self.journal.check(rebuild=True)
        assert (self.journal.list(), self.journal.list("is:binned")) == kept
        self.journal.close()
        self.folder.cleanup()

    def chosen(self, pick):
        number = sorted(self.state)[pick % len(self.state)]
        return number, self.state[number]

    def remember(self, number):
        self.done.append((number, copy.deepcopy(self.state)))
        self.undone.clear()

    @initialize(odds=ODDS)
    def start(self, odds):
        self.add(odds)

    @rule(odds=ODDS)
    def add(self, odds):
        added = self.journal.add("It happens", typed(odds))
        self.remember(added.id)
        self.state[added.id] = Modelled({added.steps[0].entry.id: ("update", odds)})

    @precondition(lambda self: self.state)
    @rule(pick=PICK, kind=st.sampled_from(["update", "evidence"]), odds=ODDS)
    def change(self, pick, kind, odds):
        number, model = self.chosen(pick)
        is_refused = model.resolution or model.binned or (kind == "evidence" and model.yes() is None)
        with pytest.raises(JournalError) if is_refused else nullcontext():
            entry = getattr(self.journal, kind)(number, typed(odds)).steps[-1].entry.id
            self.remember(number)
            model.updates[entry] = (kind, odds)

    @precondition(lambda self: self.state)
    @rule(pick=PICK, which=PICK, odds=st.none() | ODDS)
    def strike_or_amend(self, pick, which, odds):
        number, model = self.chosen(pick)
        if not model.updates:
            return
        entry, (kind, _) = list(model.updates.items())[which % len(model.updates)]
        if odds is None:
            self.journal.strike(number, entry)
            self.remember(number)
            del model.updates[entry]
        elif kind == "update":
            self.journal.amend(number, entry, typed(odds))
            self.remember(number)
            model.updates[entry] = (kind, odds)

    @precondition(lambda self: self.state)
    @rule(pick=PICK, outcome=st.sampled_from(["yes", "no", "void"]))
    def resolve_or_reopen(self, pick, outcome):
        number, model = self.chosen(pick)
        with pytest.raises(JournalError) if model.binned and not model.resolution else nullcontext():
            self.journal.reopen(number) if model.resolution else self.journal.resolve(number, outcome)
            self.remember(number)
            model.resolution = None if model.resolution else outcome

    @precondition(lambda self: self.state)
    @rule(pick=PICK, tag=st.sampled_from("ab"))
    def toggle_tag(self, pick, tag):
        number, model = self.chosen(pick)
        self.journal.tag(number, **{"remove" if tag in model.tags else "add": [tag]})
        self.remember(number)
        model.tags ^= {tag}

    @precondition(lambda self: self.state)
    @rule(pick=PICK)
    def delete_or_put_back(self, pick):
        number, model = self.chosen(pick)
        (self.journal.undelete if model.binned else self.journal.delete)(number)
        self.remember(number)
        model.binned = not model.binned

    @rule()
    def empty_bin(self):
        erased = {number for number, model in self.state.items() if model.binned}
        assert self.journal.empty_bin() == len(erased)
        for stack in (self.done, self.undone):
            stack[:] = [step for step in stack if step[0] not in erased]
        for state in (self.state, *(state for _, state in self.done + self.undone)):
            for number in erased:
                state.pop(number, None)

    @rule(back=st.booleans(), times=st.integers(1, 3))
    def undo_or_redo(self, back, times):
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        for _ in range(times):
            with nullcontext() if source else pytest.raises(JournalError, match="nothing to"):
                ids = (self.journal.undo if back else self.journal.redo)().ids
                number, state = source.pop()
                assert ids == [number]
                target.append((number, self.state))
                self.state = state

    @rule()
    def restart(self):
        self.journal.close()
        self.journal = Journal(self.journal.path)

    @invariant()
    def agrees(self):
        listed = self.journal.list() + self.journal.list("is:binned")
        assert sorted(each.id for each in listed) == sorted(self.state)
        for each in (*listed, *map(self.journal.show, self.state)):
            model = self.state[each.id]
            assert (each.resolution, each.binned, set(each.tags)) == (model.resolution, model.binned, model.tags)
            assert (each.credence and each.credence[0]) == pytest.approx(model.yes())


TestAgainstAModel = Machine.TestCase
TestAgainstAModel.settings = settings(max_examples=25, stateful_step_count=40)
