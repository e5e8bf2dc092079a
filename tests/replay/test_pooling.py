import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.replay.logs import added, credences, evidence, report


def distributions(size=3):
    return st.lists(st.integers(1, 99), min_size=size, max_size=size).map(lambda parts: [p / sum(parts) for p in parts])


WEIGHTS, OVERLAPS = st.floats(0, 3), st.floats(0, 1)
EVIDENCE = distributions().map(lambda likelihoods: evidence("p", likelihoods))


def reports(overlaps=OVERLAPS):
    one = st.builds(report, st.just("p"), st.sampled_from("ABCD"), distributions(), WEIGHTS, overlaps)
    return st.lists(one, min_size=1, unique_by=lambda event: event[2]["peer"])


def after(start, events):
    return credences([*added("p", start), *events])["p"]


@given(distributions(), st.lists(EVIDENCE, max_size=2), reports(), st.data())
def test_peers_commute(start, earlier, heard, data):
    assert after(start, earlier + data.draw(st.permutations(heard))) == approx(after(start, earlier + heard))


@given(distributions(), reports(st.just(0)), st.lists(EVIDENCE, max_size=3), st.data())
def test_upco_commutes_with_evidence(start, heard, seen, data):
    assert after(start, data.draw(st.permutations(heard + seen))) == approx(after(start, heard + seen))


@given(distributions(), reports(), st.floats(0, 3))
def test_a_repeated_report_or_correction_counts_once(start, heard, slope):
    correction = ("p", "correction", {"slope": slope, "shift": 0})
    assert after(start, heard + heard) == approx(after(start, heard))
    assert after(start, [*heard, correction, correction]) == approx(after(start, [*heard, correction]))


@given(distributions(2), distributions(3), distributions(2), distributions(3))
def test_upco_keeps_independent_partitions_independent(my_rows, my_columns, their_rows, their_columns):
    mine, theirs = np.outer(my_rows, my_columns).ravel(), np.outer(their_rows, their_columns).ravel()
    table = np.reshape(after(mine, [report("p", "A", theirs)]), (2, 3))
    assert table == approx(np.outer(table.sum(1), table.sum(0)))


@given(distributions(), reports(), st.lists(EVIDENCE, max_size=4), st.sampled_from([1, 2]), st.data())
def test_the_pool_is_the_formula_written_out(start, heard, seen, rules, data):
    heard = [(uid, kind, said | {"rules": rules}) for uid, kind, said in heard]
    events = data.draw(st.permutations(heard + seen))

    def evidence_in(some):
        return sum(np.log(inputs["likelihoods"]) for _, kind, inputs in some if kind == "evidence")

    def divisor(reach):
        return 1 + sum(min(reach, said["overlap"]) * said["weight"] for _, _, said in heard)

    logs = (np.log(start) + evidence_in(events)) / divisor(1)
    for place, (_, kind, said) in enumerate(events):
        if kind == "peer":
            weight, overlap, theirs = said["weight"], said["overlap"], np.log(said["credence"])
            logs += weight * overlap * (theirs + evidence_in(events[place:])) / divisor(1)
            logs += weight * (1 - overlap) * theirs / divisor(1 if rules == 1 else overlap)
    assert after(start, events) == approx(np.exp(logs) / np.exp(logs).sum())


@given(distributions(), reports(), st.lists(EVIDENCE, max_size=4), st.data())
def test_withdrawing_leaves_the_credence_as_if_it_had_not_been_entered(start, heard, seen, data):
    events = data.draw(st.permutations(heard + seen))
    gone = data.draw(st.integers(0, len(events) - 1))
    withdrawal = ("p", "withdraw", {"target": f"{gone + 2}-0"})
    assert after(start, [*events, withdrawal]) == approx(after(start, events[:gone] + events[gone + 1 :]))
