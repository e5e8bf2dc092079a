import random
import sqlite3
from contextlib import closing, suppress

import pytest

from credjournal import Journal, JournalError


def kept_rows(journal):
    with closing(sqlite3.connect(journal.path)) as connection:
        return connection.execute(
            "select id, listings.place, due, entries, listing, track from listings join tracks using (id)"
        ).fetchall()


def pages(journal):
    shown = map(journal.show, (*journal.find(), *journal.find("is:binned")))
    return [(each, each.links) for each in shown]


def act_at_random(journal, chance):
    one, other = chance.sample(range(1, 6), 2)
    said, line = chance.choice(["0%", "100%", *(f"{n}%" for n in range(5, 99, 7))]), chance.randint(2, 8)
    options = {"at": chance.choice([None, None, "yesterday"]), "spread": chance.random() < 0.8}
    chance.choice(
        [
            lambda: journal.update(one, said, note="why", **options),
            lambda: journal.evidence(one, "3:2", **options),
            lambda: journal.peer(one, chance.choice("MN"), said, rule=chance.choice(["multiply", "linear"]), **options),
            lambda: journal.correct(one, 0.8, 0.1, **options),
            lambda: journal.reaffirm(one),
            lambda: journal.link(one, other, said, "30%"),
            lambda: journal.link(one, other, "80%", said, repair="shift"),
            lambda: journal.unlink(one, other),
            lambda: journal.plan(one, "A sign", "50%", said, "30%", repair="move"),
            lambda: journal.resolve(one, chance.choice(["yes", "no", "void"]), **options),
            lambda: journal.reopen(one),
            lambda: journal.amend(one, line, said),
            lambda: journal.strike(one, line),
            lambda: journal.withdraw(one, line),
            lambda: journal.rename_peer("M", "N"),
            lambda: journal.delete(one),
            lambda: journal.undelete([one, other]),
            lambda: journal.undo(),
            lambda: journal.redo(),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_the_projection_equals_a_replay_from_scratch(journal, clock, seed):
    chance = random.Random(seed)
    for title in "ABCDE":
        journal.add(title, "50%", at="2025-01-01")
    journal.tag(range(1, 6), ["all"])
    for _ in range(8):
        for _ in range(15):
            clock.advance(hours=chance.choice([0, 1, 9, -3]))
            with suppress(JournalError):
                act_at_random(journal, chance)
        kept, shown = kept_rows(journal), pages(journal)
        with Journal(journal.path, clock) as fresh:
            fresh.check(rebuild=True)
            assert pages(fresh) == shown
        assert kept_rows(journal) == kept
    assert sum(len(each.log) for each, _ in shown) > 30


def test_the_record_follows_each_change_as_a_fresh_read_would(journal):
    def seen(reader):
        record = reader.record()
        return record.ids.tolist(), record.outcome.tolist(), [each.credences.tolist() for each in record.paths]

    for title in "ABC":
        journal.add(title, "50%")
    journal.link(1, 2, "80%", "20%")
    backup = journal.back_up()
    changes = [
        lambda: journal.update(1, "90%"),
        lambda: journal.delete(2),
        lambda: journal.add("D", "10%"),
        journal.undo,
        journal.undo,
        lambda: journal.resolve(3, "yes"),
        lambda: journal.delete(1),
        journal.empty_bin,
        lambda: journal.restore(backup.path),
    ]
    for change in changes:
        before = seen(journal)
        change()
        with Journal(journal.path, journal.clock) as fresh:
            assert seen(journal) != before or change == journal.empty_bin
            assert seen(journal) == seen(fresh)
