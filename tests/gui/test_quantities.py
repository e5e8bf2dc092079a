import pytest
from pytest import approx


@pytest.fixture
def estimating(person):
    person.journal.add("The report", "80% between 2 and 8 hours")
    person.open(1)
    return person


def names(view):
    return [each.name for each in view.chart.series if each.name]


def test_the_page_shows_the_curve_and_answers_about_a_value(estimating):
    panel = estimating.proposition_pane.curve
    assert panel.view.isVisible()
    assert "4 hours\n80% from 2 to 8 hours" in estimating.sees()
    estimating.click(panel.threshold)
    estimating.type("480 min")
    assert panel.answer.text() == "10%"
    panel.threshold.setText("under 4")
    assert panel.answer.text() == "50%"
    panel.threshold.setText("3 km")
    assert panel.answer.text() == "Give the value in hours, not km."


def test_a_new_interval_is_previewed_and_saved(estimating):
    estimating.type("u3-12")
    assert estimating.form.result.text() == "2 to 8 hours → 3 to 12 hours"
    assert names(estimating.form.curves) == ["Before", "After"]
    estimating.type("\n")
    assert estimating.journal.show(1).curve.interval == (3, 12)
    assert estimating.proposition_pane.curve.isVisible()


def test_several_peers_give_their_own_estimates(estimating):
    estimating.type("pMira Jones 3 to 6 hours, Bo says 90 min (p10), 3 hours (p50), Cy 20/60/20")
    assert names(estimating.form.curves) == ["Before", "Mira Jones", "Bo", "Cy", "After"]
    estimating.type("\n")
    assert list(estimating.journal.show(1).heard) == ["Mira Jones", "Bo", "Cy"]


def test_evidence_and_jeffreys_rule_take_a_threshold(estimating):
    estimating.type("e4\t3")
    assert "over 4 hours goes from 50% to 75%" in estimating.sees()
    estimating.type("\njunder 3\t40\n")
    assert estimating.journal.chance(1, "under 3") == approx(0.4)


def test_recalibrating_goes_by_the_record(estimating):
    journal = estimating.journal
    for value in (4, 6, 8, 8, 10, 16):
        journal.resolve(journal.add("Another", "80% between 2 and 8 hours").id, value)
    estimating.open(1)
    estimating.type("c")
    estimating.wait()
    assert "Going by 6 other time estimates (4 of 6 held; typically 2 times the estimate)" in estimating.sees()
    estimating.type("\n")
    assert 6.5 < journal.show(1).curve.median < 8


@pytest.mark.parametrize(
    ("typed", "interval", "note"),
    [
        ("4 to 7 hours because it grew", (4, 7), "because it grew"),
        ("2 to 3 people helped", (2, 8), "2 to 3 people helped"),
    ],
)
def test_the_note_field_takes_a_new_estimate(estimating, typed, interval, note):
    estimating.type(f"w{typed}\n")
    after = estimating.journal.show(1)
    assert (after.curve.interval, after.steps[-1].note) == (interval, note)
