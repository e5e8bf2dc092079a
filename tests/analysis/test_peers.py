import math

import numpy as np
import pytest
from scipy import optimize, special

from credjournal.analysis.peer_reports import Reports, running_pool
from credjournal.analysis.peers import peer_scores, update_gains
from credjournal.analysis.pooling import league, learned_pooling, learned_weight
from tests.analysis.building import NO, YES, dataset, track

approx = pytest.approx
UNSAID = math.nan


def with_peers(own, said, happened):
    """One proposition a day, on which Ann and Bo both speak."""
    return dataset(
        *(
            track(
                [mine],
                YES if true else NO,
                days=[day],
                resolved=day + 0.5,
                peers="Ann\tBo",
                reports=[(day, column, 1, credence, mine) for column, credence in enumerate(theirs)],
            )
            for day, (mine, theirs, true) in enumerate(zip(own, said, happened, strict=True))
        )
    )


def independent_witnesses(count, strengths, seed=0):
    rng = np.random.default_rng(seed)
    happened = rng.random(count) < 0.5
    log_odds = np.outer(np.where(happened, 1, -1), strengths) + rng.normal(0, 1.2, (count, 3))
    return special.expit(log_odds), happened


@pytest.mark.parametrize(
    ("own", "reports", "outcomes"),
    [("30%", ["60%", "0%", "85%"], None), ("50/30/20", ["20/20/60", "0/50/50"], "yes,b,c"), ("0%", ["40%"], None)],
)
def test_each_rule_pools_as_the_journal_does(journal, own, reports, outcomes):
    expected = {}
    for rule, overlap in (("upco", 0), ("default", 0.75), ("geometric", 1)):
        id = journal.add(rule, own, outcomes=outcomes).id
        for name, credence in enumerate(reports):
            pooled = journal.peer(id, f"P{name}", credence, overlap=overlap, record_only=own == "0%")
        expected[rule] = -math.log(max(pooled.credence[0], 0.001))
        journal.resolve(id, "yes")
    losses = league(journal.record()).losses
    assert {rule: losses[rule][0] for rule in expected} == approx(expected)
    assert losses["default"] == approx([expected["default"]] * 3)


def test_the_league_takes_each_peers_latest_report_and_the_own_view_then():
    reports = [(0, 0, 0, 0.1, UNSAID), (2, 1, 1, 0.6, 0.5), (4, 0, 2, 0.8, 0.4)]
    losses = league(dataset(track([0.5, 0.4, 0.99], YES, days=[1, 3, 5], peers="A\tB", reports=reports))).losses
    found = [math.exp(-losses[rule][0]) for rule in ("ignore", "linear", "upco")]
    assert found == approx([0.4, 0.6, 0.8])


def test_a_report_is_compared_only_with_an_own_view_of_its_day():
    def heard_on(day, rows, **named):
        own = 0.5 if rows else UNSAID
        return dataset(track(**named, outcome=YES, resolved=99, peers="Ann", reports=[(day, 0, rows, 0.9, own)]))

    once = {"credences": [0.5], "days": [10]}
    assert [bool(league(heard_on(*each, **once))) for each in ((8, 0), (9.5, 0), (10.9, 1), (12, 1))] == [0, 1, 1, 0]
    assert not peer_scores(heard_on(12, 1, **once))


@pytest.mark.parametrize(
    ("look", "is_own"),
    [
        (lambda journal: journal.reaffirm(1), True),
        (lambda journal: journal.evidence(1, "2:1"), True),
        (lambda journal: journal.correct(1, 0.5), False),
        (lambda journal: journal.peer(1, "Bo", "30%"), False),
    ],
)
def test_only_a_view_of_ones_own_makes_a_late_report_timely(journal, clock, look, is_own):
    journal.add("It rains", "60%")
    clock.advance(days=40)
    look(journal)
    journal.peer(1, "Ann", "90%")
    journal.resolve(1, "yes")
    assert ("ann" in peer_scores(journal.record())) == is_own


def test_a_peer_is_compared_at_the_first_moment_that_both_had_a_credence():
    reports = [(1.2, 0, 0, 0.1, UNSAID), (1.5, 0, 0, 0.7, UNSAID), (4, 1, 2, 0.8, 0.9), (5, 0, 2, 1.0, 0.9)]
    reports.append((6, 1, 2, 1.0, 0.9))
    scores = peer_scores(
        dataset(
            track([0.5, 0.9], YES, days=[2, 3], peers="Ann\tBo", reports=reports),
            track([0.2], NO, peers="ann", reports=[(1, 0, 1, 0.1, 0.2)]),
            track([0.2], peers="Cy", reports=[(1, 0, 1, 0.1, 0.2)]),
        )
    )
    assert list(scores) == ["ann", "bo"]
    assert scores["ann"][1:3] == approx(((0.09 + 0.01) / 2, (0.25 + 0.04) / 2))
    assert scores["bo"][1:3] == approx((0.04, 0.01))


def test_what_is_learned_is_the_most_probable_overlap_and_weights():
    credences, happened = independent_witnesses(300, [0.7, 0.7, 0])
    z = special.logit(credences)

    def cost(guess):
        weights = np.exp(guess[1:])
        pooled = (z[:, 0] + z[:, 1:] @ weights) / (1 + guess[0] * weights.sum())
        prior = ((guess[0] - 0.75) / 0.15) ** 2 + np.sum((guess[1:] / 0.5) ** 2)
        return np.logaddexp(0, np.where(happened, -pooled, pooled)).sum() + prior / 2

    best = optimize.minimize(cost, [0.75, 0, 0], bounds=[(0, 1), (None, None), (None, None)]).x
    whole = with_peers(credences[:, 0], credences[:, 1:], happened)
    learned = learned_pooling(whole)
    assert [learned.overlap, *learned.weights] == approx([best[0], *np.exp(best[1:])], abs=0.03)
    assert learned_weight(whole, "bo") < 0.5 < learned_weight(whole, "ANN")


def test_independent_peers_teach_a_low_overlap_and_copies_a_high_one():
    credences, happened = independent_witnesses(600, [0.72] * 3)
    independent = with_peers(credences[:, 0], credences[:, 1:], happened)
    copies = with_peers(credences[:, 0], credences[:, [0, 0]], happened)
    assert learned_pooling(independent).overlap < 0.3 < 0.8 < learned_pooling(copies).overlap
    losses = league(independent).losses
    assert losses["upco"].mean() < losses["learned"].mean() < losses["default"].mean()


def test_learned_pooling_never_sees_the_future():
    credences, happened = independent_witnesses(120, [0.7] * 3)
    other_ending = np.concatenate((happened[:80], ~happened[80:]))
    one, other = (league(with_peers(credences[:, 0], credences[:, 1:], each)) for each in (happened, other_ending))
    assert one.losses["learned"][:80].tolist() == other.losses["learned"][:80].tolist()
    assert one.losses["learned"][:20].tolist() == one.losses["default"][:20].tolist()
    assert one.learned_on == 100


def test_the_running_pool_counts_each_peer_once():
    heard = track([0.5], reports=[(0, 0, 1, 0.9, 0.5), (1, 1, 1, 0.5, 0.5), (2, 0, 1, 0.5, 0.5)])
    assert running_pool(Reports.unpack([heard.reports], 2))[0] == approx([0.9, 0.75, 0.5])


def test_each_kind_of_update_is_credited_with_its_own_gain(journal):
    journal.add("It rains", "50%")
    journal.evidence(1, "9:1")
    journal.correct(1, 0.5)
    journal.peer(1, "Ann", "10%", record_only=True)
    journal.update(1, "80%")
    journal.resolve(1, "yes")
    gains = {kind: each.gain.mean for kind, each in update_gains(journal.record()).items()}
    assert gains == approx({"evidence": 0.24, "corrections": 0.01 - 0.0625, "second_thoughts": 0.0625 - 0.04})
