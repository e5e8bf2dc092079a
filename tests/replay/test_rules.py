"""The rules of updating, each on a worked case and after random histories with any number of outcomes."""

import math
import random
from datetime import UTC, datetime

import numpy as np
import pytest
from pytest import approx

from tests.replay.logs import added, entries, evidence, replay_of, stated

HISTORIES = 120


class History:
    """Of every kind of update, under both the first rules and today's."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.size = self.chance.choice([2, 2, 3, 5])
        self.events = added("p", self.shares())
        self.events += self.anything(self.chance.randrange(12), "ABC")

    def shares(self):
        parts = [self.chance.randint(1, 30) for _ in range(self.size)]
        return [part / sum(parts) for part in parts]

    def settings(self, rules=("multiply", "multiply", "multiply", "linear")):
        settings = {"rule": self.chance.choice(rules), "weight": self.chance.choice([1, 1, 0.4, 3])}
        if settings["rule"] == "linear":
            return settings
        start = {"shared_start": self.shares()} if self.chance.random() < 0.2 else {}
        return settings | start | {"overlap": self.chance.choice([0, 0.3, 0.75, 1])}

    def correction(self, rules=2):
        shift = self.chance.uniform(-1, 1) if self.size == 2 else 0
        return "p", "correction", {"slope": self.chance.uniform(0.2, 1.5), "shift": shift, "rules": rules}

    def anything(self, count, names):
        chance, events = self.chance, []
        for _ in range(count):
            rules, name = chance.choice([1, 2, 2]), chance.choice(names)
            choices = [
                stated("p", self.shares()),
                evidence("p", self.shares()),
                evidence("p", self.shares()),
                says(name, self.shares(), self.settings(), rules),
                says(name, self.shares(), self.settings(), rules),
                says(name, self.shares(), {"rule": "record"}),
                self.correction(rules),
                ("p", "jeffrey", {"outcomes": [0], "total": chance.uniform(0.1, 0.9)}),
                ("p", "withdraw", {"target": f"{chance.randrange(len(self.events))}-0"}),
            ]
            events.append(chance.choice(choices))
        return events

    def logs(self, *more):
        """The log of the credence after some more events, less its mean."""
        return centred(replay_of(entries([*self.events, *more])).beliefs["p"].credence)


def says(name, credence, settings, rules=2):
    return "p", "peer", {"peer": name, "credence": credence, **settings, "rules": rules}


def centred(credence):
    logs = np.log(credence)
    return logs - logs.mean()


def histories():
    return map(History, range(HISTORIES))


def heard_then_anything(history):
    """Mira is pooled. Then come statements, evidence and other peers, and perhaps she is only recorded."""
    said, settings = history.shares(), history.settings()
    history.events += history.anything(2, ["Mira"])
    since = [*history.anything(history.chance.randrange(5), "ABC"), says("Mira", history.shares(), {"rule": "record"})]
    history.events += [
        says("Mira", said, settings, history.chance.choice([1, 2])),
        *since[: history.chance.randint(0, 5)],
    ]
    return said, settings


def test_a_correction_commutes_with_peers():
    for history in histories():
        events = [says(name, history.shares(), history.settings(["multiply"])) for name in "ADE"]
        events.append(history.correction())
        assert history.logs(*history.chance.sample(events, 4)) == approx(history.logs(*events), abs=1e-9)


def test_a_correction_is_as_if_the_own_view_had_been_corrected_all_along():
    for history in histories():
        start, seen, later, (_, _, fix) = history.shares(), history.shares(), history.shares(), history.correction()
        one, other = (says(name, history.shares(), history.settings(["multiply"])) for name in "DE")
        tempered = np.array(start) ** fix["slope"] * [math.exp(fix["shift"]), *[1] * (history.size - 1)]
        by_hand = [
            stated("p", (tempered / tempered.sum()).tolist()),
            one,
            evidence("p", np.power(seen, fix["slope"]).tolist()),
        ]
        corrected = [stated("p", start), one, evidence("p", seen), other, ("p", "correction", fix)]
        assert history.logs(*corrected, evidence("p", later)) == approx(
            history.logs(*by_hand, other, evidence("p", later)), abs=1e-9
        )


def test_overlap_0_multiplies_the_odds_exactly():
    for history in histories():
        said, weight = history.shares(), history.chance.choice([1, 2.5])
        upco = says("New", said, {"rule": "multiply", "weight": weight, "overlap": 0})
        assert history.logs(upco) == approx(history.logs() + weight * centred(said), abs=1e-9)


def test_peers_commute_whether_or_not_they_were_heard_before():
    for history in histories():
        events = [says(name, history.shares(), history.settings(["multiply"])) for name in "ABCDE"]
        assert history.logs(*history.chance.sample(events, 5)) == approx(history.logs(*events), abs=1e-9)


def test_a_peer_who_repeats_their_number_is_no_news():
    for history in histories():
        said, settings = heard_then_anything(history)
        again, seen = says("mira", said, settings), evidence("p", history.shares())
        assert history.logs(again).tolist() == history.logs().tolist()
        assert history.logs(again, seen) == approx(history.logs(seen), abs=1e-9)


def test_a_peer_who_moves_takes_you_their_way_and_no_further():
    for history in histories():
        said, settings = heard_then_anything(history)
        moved = history.shares()
        theirs, mine = centred(moved) - centred(said), history.logs(says("Mira", moved, settings)) - history.logs()
        share = mine @ theirs / (theirs @ theirs)
        assert mine == approx(share * theirs, abs=1e-9)
        assert -1e-9 <= share <= settings["weight"] + 1e-9


def test_a_report_that_was_only_recorded_changes_nothing_that_follows():
    for history in histories():
        recorded, statement = says("A", history.shares(), {"rule": "record"}), stated("p", history.shares())
        pooled = says("A", history.shares(), history.settings())
        assert history.logs(recorded, statement, pooled) == approx(history.logs(statement, pooled), abs=1e-9)


def test_a_crowd_that_moves_together_after_a_statement_does_not_carry_you_past_it():
    default = {"rule": "multiply", "weight": 1, "overlap": 1}
    crowd = [[says(name, [yes, 1 - yes], default) for name in "ABCDEFGHI"] for yes in (0.5, 0.8)]
    replay = replay_of(entries([*added("p", (0.5, 0.5)), *crowd[0], stated("p", (0.5, 0.5)), *crowd[1]]))
    assert replay.beliefs["p"].credence[0] == approx(4**0.9 / (1 + 4**0.9))


def yes(proposition):
    return round(100 * proposition.credence[0], 1)


@pytest.mark.parametrize("place", range(4))
def test_three_friends_and_a_correction(journal, place):
    journal.add("A", "95%")
    steps = [lambda name=name: journal.peer(1, name, "60%") for name in "ABC"]
    steps.insert(place, lambda: journal.correct(1, 0.5))
    assert [yes(step()) for step in steps][-1] == 69.6


def test_the_worked_cases(journal):
    for credence in ("30%", "30%", "20%", "30%"):
        journal.add("A", credence)
    journal.peer(1, "Ann", "60%")
    assert yes(journal.peer(1, "Bo", "80%", overlap=0)) == 75.7
    journal.peer(2, "Mira", "60%")
    journal.evidence(2, 10)
    assert yes(journal.peer(2, "Mira", "60%")) == 88.6
    assert 88.6 < yes(journal.peer(2, "Mira", "61%")) <= 89.1
    journal.peer(3, "Mira", "80%")
    journal.update(3, "50%")
    assert yes(journal.peer(3, "Mira", "80%")) == 50
    journal.peer(4, "Mira", "90%", record_only=True)
    journal.update(4, "31%")
    assert yes(journal.peer(4, "Mira", "90%", overlap=0)) == 80.2


def test_a_repeat_is_no_news_even_to_a_certainty(journal):
    journal.add("A", "20%")
    journal.peer(1, "Mira", "80%")
    journal.update(1, "0%")
    assert yes(journal.peer(1, "Mira", "80%")) == 0


def test_one_bias_is_removed_once(journal):
    journal.add("A", "50%")
    journal.add("B", "50%")
    journal.link(1, 2, "90%", "10%")
    corrections = [journal.correct(number, shift=-0.53).history[-1] for number in (1, 2)]
    assert [yes(each) for each in journal.list()] == [37.1, 37.1]
    journal.withdraw(1, corrections[0].entry.id)
    assert [yes(each) for each in journal.list()] == [50, 37.1]


@pytest.mark.parametrize("seed", range(3))
def test_no_correction_moves_a_neighbour(journal, seed):
    chance = random.Random(seed)
    for number in range(1, 6):
        journal.add("A", chance.uniform(0.1, 0.9))
        if number > 1:
            journal.link(chance.randrange(1, number), number, chance.uniform(0.6, 0.9), chance.uniform(0.1, 0.4))
    for _ in range(10):
        journal.evidence(chance.randint(1, 5), chance.uniform(0.3, 3))
        before, number = journal.list(), chance.randint(1, 5)
        journal.correct(number, chance.uniform(0.3, 0.9), chance.uniform(-1, 1))
        assert [was.id for was, now in zip(before, journal.list(), strict=True) if was != now] == [number]


@pytest.mark.parametrize("seed", range(3))
def test_a_day_alone_follows_that_days_entries(journal, seed):
    chance = random.Random(seed)
    for number in range(1, 9):
        journal.add("A", "50%", at=f"2025-01-06 {chance.randrange(24)}:{chance.choice(['00', '59'])}")
        journal.update(number, "90%", at="2025-01-08 12:00")
        for credence in chance.sample(["60%", "70%", "80%"], 2):
            history = journal.update(number, credence, at="2025-01-06").history
            assert (history[0].credence[0], f"{history[-2].credence[0]:.0%}") == (0.5, credence)
        history = journal.amend(number, history[-1].entry.id, at="2025-01-06").history
        assert (history[0].credence[0], history[-1].at.astimezone().day) == (0.5, 6)


def test_a_time_is_taken_as_given_and_a_day_with_no_entry_is_its_start(journal):
    journal.add("A", "50%", at="2025-01-06 15:00")
    assert journal.update(1, "60%", at="2025-01-06 00:00").history[0].credence[0] == 0.6
    assert journal.update(1, "70%", at="2025-01-07").history[-1].at == datetime(2025, 1, 7).astimezone()


def test_a_skipped_hour_moves_forward(journal, move_to_zone):
    move_to_zone("EST5EDT,M3.2.0,M11.1.0")
    journal.add("A", "50%", at="2024-03-10 01:45")
    assert journal.update(1, "60%", at="2024-03-10 02:30").history[-1].at == datetime(2024, 3, 10, 7, 30, tzinfo=UTC)
