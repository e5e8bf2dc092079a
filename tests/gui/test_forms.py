import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton

from credjournal.gui.forms.shares import SharesEditor


@pytest.fixture
def at_30(person):
    person.open(person.journal.add("Rain", "30%").id)
    return person


@pytest.fixture
def city(person):
    person.open(person.journal.add("City", "50/30/20", outcomes="Oslo,Rome,Other").id)
    return person


@pytest.fixture
def linked(person):
    a, b = person.journal.add("Grant", "50%"), person.journal.add("Hire", "50%")
    person.journal.link(a.id, b.id, "60%", "40%")
    person.open(b.id)
    return person


def named(holder, text):
    return next(each for each in holder.findChildren(QPushButton) if each.text() == text and each.isVisible())


def test_a_preview_saves_nothing_and_escape_leaves(at_30):
    before = at_30.journal.stamp()
    at_30.type("u60")
    assert at_30.form.result.text() == "30% → 60%"
    assert "Evidence of 7:2 would do the same." in at_30.sees()
    at_30.press("Esc")
    assert at_30.form is None
    assert at_30.journal.stamp() == before
    assert at_30.list_pane.list.hasFocus()


@pytest.mark.parametrize(
    ("keys", "field", "kept", "cause"),
    [
        ("u120\n", "credence", "120", "between 0% and 100%"),
        ("u1\n", "credence", "1", "1% or 100%"),
        ("enan\n", "ratio", "nan", "not a number"),
        ("u50\t\t never\n", "at", "never", "not a time"),
        ("pMira\t60\t\t\t 3.5\n", "overlap", "3.5", "overlap lies between"),
    ],
)
def test_an_error_shows_by_its_field_and_keeps_the_text(at_30, keys, field, kept, cause):
    at_30.type(keys)
    assert at_30.form.fields[field].hasFocus()
    assert at_30.form.text(field) == kept
    assert cause in at_30.sees()
    assert len(at_30.journal.show(1).history) == 1


def test_evidence_against_a_certainty_is_refused(at_30):
    at_30.type("u100%\ne1:4\n")
    assert "State a new credence" in at_30.sees()
    assert at_30.form.text("ratio") == "1:4"


def test_the_peer_form_compares_the_ways_of_pooling(at_30):
    at_30.type("pMira\t60")
    assert [each.text() for each in at_30.form.results.values() if each.isVisible()] == [
        "39.1%",
        "43.7%",
        "44.5%",
        "30%",
    ]
    at_30.press("Tab", "Up")
    at_30.click(at_30.form.save_button)
    assert at_30.journal.show(1).credence[0] == pytest.approx(9 / 23)


def test_a_result_beyond_both_people_is_explained(at_30):
    at_30.type("pMira\t30")
    assert "beyond you both" in at_30.sees()


def test_a_report_that_was_only_noted_is_pooled_as_the_preference_says(at_30):
    at_30.journal.set_preferences(pooling="upco")
    at_30.journal.peer(1, "Mira", "60%", record_only=True)
    at_30.open(1)
    at_30.type("pMira 60\n")
    assert at_30.journal.show(1).credence[0] == pytest.approx(9 / 23)


def test_several_peers_at_once_are_one_move_in_the_heading(at_30):
    at_30.type("pMira 60, Bo 80\n")
    assert "was 30%" in at_30.sees()


def test_an_unchanged_report_moves_nothing(at_30):
    at_30.type("pMira\t60\nu50\npmira\t60")
    assert "Mira said the same last time" in at_30.sees()
    at_30.type("\n")
    assert at_30.journal.show(1).credence == (0.5, 0.5)


def test_one_key_applies_the_fitted_correction(with_sample):
    number = with_sample.journal.add("Sure thing", "95%").id
    with_sample.open(number)
    with_sample.type("c")
    with_sample.wait()
    with_sample.type("\n")
    inputs = with_sample.journal.show(number).history[-1].inputs
    assert inputs.slope == pytest.approx(with_sample.journal.correction_advice(number).slope, abs=0.005)
    assert inputs.slope < 1


def test_amend_strike_and_withdraw_from_the_log(at_30):
    at_30.type("e7\n")
    at_30.type("a\n")
    at_30.press("A")
    at_30.type("7:3\n")
    assert at_30.journal.show(1).credence[0] == pytest.approx(0.5)
    at_30.type("e3\na\n")
    at_30.press("W")
    assert [step.kind for step in at_30.journal.show(1).history][-2:] == ["evidence", "withdraw"]
    at_30.window.navigator.focus_page()
    at_30.type("a\n")
    at_30.press("S")
    assert at_30.journal.show(1).credence[0] == pytest.approx(0.75)
    assert "struck" in at_30.proposition_pane.log.row_text(0)


def test_edit_and_reopen(at_30):
    at_30.press("F2")
    at_30.type("Heavy rain\tend of March\t#sky #wet days\n")
    edited = at_30.journal.show(1)
    assert (edited.title, str(edited.due), edited.tags) == ("Heavy rain", "2025-03-31", ("sky", "wet days"))
    at_30.type("rn\n")
    at_30.press("Ctrl+4")
    at_30.click(named(at_30.proposition_pane, "Reopen"))
    assert at_30.journal.show(1).resolution is None


def test_shares_that_do_not_add_up_are_scaled_only_on_request(city):
    city.type("u30/30/15\n")
    assert "Total 75%" in city.sees()
    assert city.journal.show(1).credence == (0.5, 0.3, 0.2)
    city.click(city.form.findChild(SharesEditor).scale)
    city.type("\n")
    assert city.journal.show(1).credence == pytest.approx((0.4, 0.4, 0.2))


def test_shares_can_be_typed_one_outcome_at_a_time(city):
    city.type("u\t10\t20\t70\n")
    assert city.journal.show(1).credence == pytest.approx((0.1, 0.2, 0.7))


def test_jeffrey_shows_the_evidence_that_would_do_the_same(city):
    city.type("j \t \t\t40")
    assert city.form.result.text() == "50/30/20 → 25/15/60"
    assert "Evidence of 1:1:6 would do the same." in city.sees()


def test_the_peer_form_names_the_break_even_point(city):
    city.type("pMira\t3:2:1")
    assert "above 33.3%" in city.sees()


def test_named_outcomes_from_start_to_resolution(person):
    person.press("Ctrl+Shift+N")
    person.type("Which city?\t\tOslo\nRome\nOther\t\t3:2:1\n")
    assert person.journal.show(1).credence == pytest.approx((1 / 2, 1 / 3, 1 / 6))
    person.press("Ctrl+R", "Down", "Down", "Return")
    assert person.journal.show(1).resolution == "Rome"


def test_a_quantity_is_resolved_by_its_value(person):
    person.type("Guests 80% between 10 and 20\n")
    person.press("Ctrl+R")
    person.type("20")
    assert person.form.result.text() == "It was 20"
    person.type("\n")
    assert person.journal.show(1).value == 20


def test_ranges_from_cut_points(person):
    person.press("Ctrl+Shift+N")
    person.type("Ship date\t")
    person.press("Right", "Right")
    person.type("\t1 March, 1 April\t20/50/30\n")
    assert person.journal.show(1).outcomes == ("before 1 Mar 2025", "1 Mar 2025 to 31 Mar 2025", "1 Apr 2025 or later")


def test_a_spread_is_previewed_and_undone_as_one_step(linked):
    linked.type("u60")
    assert "50% → 52%  Grant" in linked.sees()
    linked.type("\n")
    assert linked.journal.show(1).credence[0] == pytest.approx(0.52)
    linked.press("Ctrl+Z")
    assert [each.credence[0] for each in linked.journal.list()] == [0.5, 0.5]


def test_a_spread_can_be_declined(linked):
    linked.type("u60")
    linked.click(linked.form.spread, QPoint(8, 8))
    linked.type("\n")
    assert [each.credence[0] for each in linked.journal.list()] == [0.5, 0.6]


def test_a_link_shows_its_table_and_is_edited_and_removed(linked):
    linked.press("Ctrl+[")
    links = linked.proposition_pane.links
    assert {"30%", "20%"} <= set(linked.sees(links).splitlines())
    linked.click(named(links, "Edit"))
    linked.type("80\n")
    assert linked.journal.show(2).credence[0] == pytest.approx(0.6)
    linked.click(named(links, "Remove"))
    assert linked.proposition_pane.tabs.count() == 4


def test_linking_finds_the_other_proposition(at_30):
    at_30.journal.add("Clouds gather", "50%")
    at_30.journal.add("Unrelated", "10%")
    at_30.press("Ctrl+L")
    at_30.type("cloud\t\t90\t10\n")
    assert at_30.journal.show(1).links[0][:2] == (2, 1)
    assert at_30.journal.show(1).credence[0] == pytest.approx(0.5)


def test_a_plan_shows_its_sure_loss_and_is_carried_out(at_30):
    at_30.press("Ctrl+Shift+L")
    at_30.type("The scan is clear\t70\t90\t40\n")
    assert "45¢" in at_30.sees()
    assert len(at_30.journal.list()) == 1
    at_30.type(" \n")
    assert at_30.journal.show(1).credence[0] == pytest.approx(0.75)
    at_30.open(2)
    at_30.type("ry\n")
    assert at_30.journal.show(1).credence[0] == pytest.approx(0.9)


def test_someone_with_only_yes_and_no_meets_nothing_more(at_30):
    at_30.type("u")
    assert not at_30.form.spread.isVisible()
    assert at_30.form.findChild(SharesEditor) is None
    assert at_30.proposition_pane.tabs.count() == 4


def test_an_error_goes_once_the_text_can_be_read(at_30):
    at_30.press("Ctrl+D")
    at_30.type("end of")
    assert at_30.form.explanation.isVisible()
    at_30.type(" March")
    assert not at_30.form.explanation.isVisible()
    assert at_30.form.result.text() == "Due Mon 31 Mar"
