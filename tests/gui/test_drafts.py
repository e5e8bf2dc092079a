"""What is typed and not saved comes back."""

import pytest
from PySide6.QtWidgets import QApplication

from credjournal.gui.forms.inputs import Input, value_of


@pytest.fixture
def with_four(person):
    person.journal.add("Other", "50%")
    person.journal.add("Rain", "30%")
    person.journal.add("City", "50/30/20", outcomes="Oslo,Rome,None")
    person.journal.add("Guests", "80% between 10 and 20")
    return person


def click_row(person, number):
    view = person.list_pane.list
    person.click(view.viewport(), view.visualRect(view.model().index(view.ids.tolist().index(number), 0)).center())


def contents(form):
    return [value_of(each) for each in form.tab_stops() if isinstance(each, Input)], form.result.text()


@pytest.mark.parametrize(
    ("number", "shortcut", "keys"),
    [
        (2, "F2", "\t\t\tA long thought"),
        (2, "Ctrl+U", "60\tclouds\t yesterday"),
        (2, "Ctrl+E", "3:1\tclouds"),
        (2, "Ctrl+P", "Mira\t60, Bo 70\t \tat lunch"),
        (2, "Ctrl+P", "Mira\t60\t\t\t 50\t2"),
        (2, "Ctrl+K", "\t 0.8"),
        (2, "Ctrl+G", "45\tdrier"),
        (2, "Ctrl+R", "n\tdry"),
        (2, "Ctrl+L", "oth\t\t90\t40"),
        (2, "Ctrl+Shift+L", "Scan\t70\t90\t40\t\t "),
        (2, "Ctrl+T", "sky"),
        (2, "Ctrl+D", "end of March"),
        (3, "Ctrl+U", "\t10\t20\t70"),
        (3, "Ctrl+J", "\t \t\t40"),
        (4, "Ctrl+R", "14\tcounted"),
    ],
)
def test_a_form_comes_back_as_it_was_left(with_four, number, shortcut, keys):
    with_four.open(number)
    with_four.press(shortcut)
    with_four.wait()
    with_four.type(keys)
    left, stamp = contents(with_four.form), with_four.journal.stamp()
    click_row(with_four, 1)
    assert with_four.form is None
    click_row(with_four, number)
    with_four.wait()
    assert contents(with_four.form) == left
    assert with_four.list_pane.list.hasFocus()
    assert with_four.journal.stamp() == stamp


def test_a_draft_is_carried_on_saved_and_then_gone(with_four):
    with_four.open(2)
    with_four.press("F2")
    with_four.type("Heavy")
    click_row(with_four, 1)
    with_four.journal.edit(2, tags=["sky"])
    with_four.press("Ctrl+6", "Ctrl+2")
    click_row(with_four, 2)
    with_four.press("F2")
    with_four.type(" rain\n")
    assert (with_four.journal.show(2).title, with_four.journal.show(2).tags) == ("Heavy rain", ("sky",))
    click_row(with_four, 1)
    click_row(with_four, 2)
    assert with_four.form is None


@pytest.mark.parametrize("keys", [("Ctrl+U", "6", "Esc"), ("Ctrl+P",), ("F2",)])
def test_a_cancelled_or_untouched_form_leaves_no_draft(with_four, keys):
    with_four.open(2)
    with_four.press(*keys)
    click_row(with_four, 1)
    click_row(with_four, 2)
    assert with_four.form is None


def test_each_form_keeps_its_own_text(with_four):
    with_four.open(2)
    with_four.type("u60\tclouds")
    with_four.press("Ctrl+E")
    assert with_four.form.text("note") == ""
    with_four.press("Ctrl+U", "Return")
    assert with_four.journal.show(2).steps[-1].note == "clouds"


def test_an_amendment_comes_back_for_its_own_entry(with_four):
    with_four.open(with_four.journal.update(2, "60%").id)
    with_four.type("a")
    with_four.press("Down", "Return", "A")
    with_four.type("35")
    click_row(with_four, 1)
    click_row(with_four, 2)
    with_four.click(with_four.form.save_button)
    assert [step.credence[0] for step in with_four.journal.show(2).history] == [0.35, 0.6]


def test_a_form_on_several_is_not_carried_over_to_as_many_others(with_four):
    with_four.open(4)
    with_four.press("Shift+Down", "Ctrl+T")
    with_four.type("q1")
    with_four.list_pane.list.select_runs(iter([(2, 3)]))
    assert with_four.form is None
    click_row(with_four, 4)
    with_four.press("Shift+Down")
    assert with_four.form.text("tag") == "q1"


def test_one_key_in_due_does_not_pass_over_a_waiting_note(person):
    person.type("Exam today 70%\n")
    person.press("Ctrl+1")
    person.type("rn\tpassed after all")
    click_row(person, 1)
    person.type("y\n")
    assert (person.journal.show(1).resolution, person.journal.show(1).steps[-1].note) == ("yes", "passed after all")


def test_a_dialog_that_is_shut_keeps_its_text(person):
    person.press("Ctrl+Shift+N")
    person.type("Which city?\t\tOslo\nRome\t\t3:1")
    QApplication.activeModalWidget().close()
    person.look()
    person.press("Ctrl+Shift+N", "Return")
    assert (person.journal.show(1).outcomes, person.journal.show(1).credence) == (("Oslo", "Rome"), (0.75, 0.25))
