"""Three journals act and merge at random, erasing, undoing and with wrong clocks."""

import itertools
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from credjournal import Journal
from tests.importing.test_properties import exported, use


class WrongClock:
    def __init__(self, ticks):
        self.ticks, self.error = ticks, timedelta()

    def __call__(self):
        return datetime(2026, 1, 15, tzinfo=UTC) + timedelta(minutes=next(self.ticks)) + self.error


def listed(journal):
    shown = map(journal.show, journal.find())
    return {
        on.uid: (on.title, on.credence, on.due, on.tags, on.outcome, on.notes, [s.entry.id for s in on.history])
        for on in shown
    }


def present(journal):
    return {journal.show(number).uid: journal.show(number) for number in (*journal.find(), *journal.find("is:binned"))}


def merge(source, target):
    """Whatever leaves the list, or loses an entry's effect, is named."""
    before = present(target)
    said = " ".join(target.import_file(exported(source)).sentences)
    after = present(target)
    for uid in before:
        if uid not in after:
            assert "so undone here" in said
    if "so in the bin here" in said:
        assert any(after[uid].binned for uid in before if uid in after)
    if any(step.problem for uid, on in after.items() if uid in before and not on.binned for step in on.steps):
        assert (
            "is now skipped" in said
            or "still stands" in said
            or any(s.problem for on in before.values() for s in on.steps)
        )


def converge(folder, seed):
    chance, ticks = Random(seed), itertools.count()
    journals = [Journal(folder / f"{name}.db", WrongClock(ticks)) for name in "abc"]
    try:
        for _ in range(14):
            one, other = chance.sample(journals, 2)
            one.clock.error = timedelta(days=chance.choice([0, 0, 0, 0.01, 3, -3, 3650]))
            use(one, chance, ["a", "b"], 4, erasing=True)
            ids = one.find().tolist()
            if ids and chance.random() < 0.3:
                one.delete(chance.choice(ids))
            if chance.random() < 0.3:
                one.empty_bin()
            if chance.random() < 0.7:
                merge(one, other)
        for _ in range(2):
            for one, other in itertools.permutations(journals, 2):
                merge(one, other)
        assert listed(journals[0]) == listed(journals[1]) == listed(journals[2])
        assert all(other.import_file(exported(one)).ids == [] for one, other in itertools.permutations(journals, 2))
    finally:
        for journal in journals:
            journal.close()


@pytest.mark.parametrize("seed", range(6))
def test_journals_converge_and_say_what_a_merge_took_away(tmp_path, seed):
    converge(tmp_path, seed)
