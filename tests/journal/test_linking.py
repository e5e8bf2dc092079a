import pytest
from pytest import approx

from credjournal import JournalError
from credjournal.model.propositions import Status


@pytest.fixture
def pair(journal):
    journal.add("A", "50%")
    journal.add("B", "50%")
    journal.link(1, 2, "60%", "40%")
    return journal


@pytest.fixture
def implication(pair):
    pair.link(1, 2, "100%", "40%")
    return pair


def yeses(journal):
    return [each.credence[0] for each in journal.list()]


def test_statements_on_each_end(pair):
    assert pair.update(2, "60%").links[0].table == approx((0.36, 0.24, 0.16, 0.24))
    assert yeses(pair) == approx([0.52, 0.6])
    assert pair.update(1, "60%").links[0].table == approx((0.4154, 0.2, 0.1846, 0.2), abs=5e-5)
    assert yeses(pair) == approx([0.6, 0.615385], abs=5e-7)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_evidence_on_each_end(pair, order):
    for number in order:
        pair.evidence(number, "3:2")
    assert pair.show(1).links[0].table == approx((0.4286, 0.1905, 0.1905, 0.1905), abs=5e-5)
    assert yeses(pair) == approx([0.619048, 0.619048], abs=5e-7)


def test_a_spread_is_previewed_names_its_cause_and_goes_with_it(pair):
    (move,) = pair.preview(lambda: pair.update(1, "100%")).spread
    assert (move.id, move.before[0], move.after[0]) == approx((2, 0.5, 0.6))
    assert yeses(pair) == [0.5, 0.5]
    cause = pair.update(1, "100%").steps[-1].entry
    assert pair.effects.spread == [move]
    assert (pair.show(2).steps[-1].entry, pair.show(2).steps[-1].kind) == (cause, "spread")
    with pytest.raises(JournalError, match="Revise its cause"):
        pair.strike(2, cause.id)
    pair.undo()
    assert yeses(pair) == [0.5, 0.5]
    pair.redo()
    pair.strike(1, cause.id)
    assert yeses(pair) == [0.5, 0.5]


def test_a_spread_counts_as_evidence(pair):
    pair.peer(2, "Mira", "50%", overlap=0, spread=False)
    pair.resolve(1, "yes")
    assert pair.peer(2, "Mira", "75%", overlap=0).credence[0] == approx(9 / 11)


def test_declining_the_spread_keeps_the_odds_ratio(pair):
    both, child_alone, parent_alone, neither = pair.update(1, "90%", spread=False).links[0].table
    assert yeses(pair) == [0.9, 0.5]
    assert (both + parent_alone, both + child_alone) == approx((0.9, 0.5))
    assert both * neither / (child_alone * parent_alone) == approx(2.25)


def test_editing_a_link_keeps_the_parent_and_moves_the_child(pair):
    assert len(pair.link(1, 2, "90%", "70%").links) == 1
    assert yeses(pair) == approx([0.5, 0.8])
    pair.link(2, 1, "50%", "0%")
    assert yeses(pair) == approx([0.4, 0.8])


def test_an_implication_spreads_certainty_both_ways(implication):
    implication.resolve(1, "yes")
    assert implication.show(2).credence == (1, 0)
    implication.undo()
    implication.resolve(2, "no")
    assert implication.show(1).credence == (0, 1)


def test_a_change_that_breaks_an_implication_is_refused(implication):
    with pytest.raises(JournalError, match="if “A” is true, “B” must be true"):
        implication.update(1, "80%", spread=False)
    with pytest.raises(JournalError, match="if “B” is false, “A” must be false"):
        implication.update(2, "40%", spread=False)
    assert yeses(implication) == approx([0.5, 0.7])
    implication.resolve(1, "yes")
    with pytest.raises(JournalError, match="breaks an implication"):
        implication.resolve(2, "no")
    implication.unlink(2, 1)
    assert implication.resolve(2, "no").resolution == "no"


def test_the_broken_half_of_an_equivalence_is_the_one_named(pair):
    pair.link(1, 2, "100%", "0%")
    with pytest.raises(JournalError, match="if “A” is false, “B” must be false"):
        pair.update(1, "20%", spread=False)


def test_no_revision_takes_a_resolution_away(pair):
    link = pair.show(2).steps[-1].entry.id
    pair.resolve(1, "yes")
    pair.resolve(2, "no")
    assert pair.amend(2, link, if_yes="100%").resolution == "no"
    assert "breaks an implication" in pair.effects.warnings[0]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ((3, 1, "60%", "40%"), "can't loop"),
        ((1, 1, "60%", "40%"), "itself"),
        ((1, 4, "60%", "40%"), "Only yes/no"),
        ((1, 2, "100%", "100%"), "needs no link"),
        ((1, 2, "160%", "40%"), "between 0"),
    ],
)
def test_bad_links_change_nothing(pair, link, cause):
    pair.add("C", "50%")
    pair.add("D", "1:1:1", outcomes="a,b,c")
    pair.link(2, 3, "70%", "20%")
    stamp = pair.stamp()
    with pytest.raises(JournalError, match=cause):
        pair.link(*link)
    assert pair.stamp() == stamp


def test_a_void_member_drops_out_and_what_it_spread_stays(pair):
    pair.update(1, "100%")
    assert not pair.resolve(1, "void").links
    assert pair.show(2).credence[0] == approx(0.6)
    assert not pair.list("is:linked")


def test_a_binned_member_takes_its_spread_along_and_says_so(pair):
    pair.update(1, "100%")
    pair.delete(1)
    assert yeses(pair) == [0.5]
    assert [move.id for move in pair.effects.spread] == [2]
    pair.undelete(1)
    assert yeses(pair) == approx([1, 0.6])
    pair.delete(1)
    pair.empty_bin()
    assert pair.update(2, "70%").links == []


def test_putting_back_a_member_that_closes_a_loop_says_so(pair):
    pair.add("C", "50%")
    pair.link(1, 3, "60%", "40%")
    pair.delete(1)
    pair.link(2, 3, "70%", "30%")
    pair.undelete(1)
    assert "can't loop" in pair.effects.warnings[0]
    assert pair.show(3).steps[-1].status == Status.SKIPPED


def test_reopening_takes_the_spread_back(pair):
    pair.resolve(1, "no")
    assert yeses(pair) == approx([0.5, 0.4])
    pair.reopen(1)
    assert yeses(pair) == [0.5, 0.5]


@pytest.mark.parametrize(("result", "expected"), [("yes", 0.9), ("no", 0.4)])
def test_resolving_the_evidence_carries_out_a_plan(journal, result, expected):
    journal.add("I am well", "75%")
    assert journal.plan(1, "The scan is clear", "70%", "90%", "40%").credence[0] == approx(0.75)
    journal.resolve(2, result)
    assert journal.show(1).credence[0] == approx(expected)


def test_a_plan_that_does_not_average_out_needs_a_repair(journal):
    journal.add("I am well", "60%")
    plan = (1, "The scan is clear", "70%", "90%", "40%")
    with pytest.raises(JournalError, match=r"average to 75%.*15¢"):
        journal.plan(*plan)
    assert journal.plan(*plan, repair="move").credence[0] == approx(0.75)
    journal.undo()
    assert len(journal.list()) == 1
    shifted = journal.plan(*plan, repair="shift")
    _, _, if_yes, if_no, _ = shifted.links[0]
    assert (shifted.credence[0], 0.7 * if_yes + 0.3 * if_no) == approx((0.6, 0.6))
    assert if_yes / (1 - if_yes) / (if_no / (1 - if_no)) == approx(13.5)
