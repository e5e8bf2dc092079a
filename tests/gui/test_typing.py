"""A key that is typed as text never changes a choice."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QPlainTextEdit, QTabBar

SENTENCE = "no very young Rome or Oslo "


def choices(holder):
    ticks = [each.isChecked() for each in holder.findChildren(QAbstractButton)]
    return ticks, [each.currentIndex() for kind in (QComboBox, QTabBar) for each in holder.findChildren(kind)]


def type_at_every_control(person, holder):
    """Tab once round, typing at all that is not a text field. Gives how many those were."""
    visited = []
    while (focused := QApplication.focusWidget()) not in visited:
        visited.append(focused)
        if not isinstance(focused, QLineEdit | QPlainTextEdit):
            before = choices(holder), person.journal.stamp()
            person.type(SENTENCE)
            assert (choices(holder), person.journal.stamp()) == before, focused.accessibleName()
            assert holder.isVisible()
            focused.setFocus()
        person.type("\t")
    return sum(not isinstance(each, QLineEdit | QPlainTextEdit) for each in visited)


@pytest.mark.parametrize(
    ("keys", "resolution", "note"),
    [
        ("y\tpassed first time, no work needed", "yes", "passed first time, no work needed"),
        ("y no work needed", "yes", "no work needed"),
        ("n\tyes, very", "no", "yes, very"),
        ("v\tn", "void", "n"),
        ("y\t\t\tnever in doubt", "yes", "never in doubt"),
        ("yn", "no", ""),
    ],
)
def test_a_note_leaves_the_answer_alone(person, keys, resolution, note):
    person.open(person.journal.add("Exam", "70%").id)
    person.type(f"r{keys}\n")
    saved = person.journal.show(1)
    assert (saved.resolution, saved.steps[-1].note) == (resolution, note)


@pytest.mark.parametrize("text", ["very late, but yes", "NYC said no", "you never know", "passed, no work"])
def test_words_typed_at_the_answers_choose_none_of_them(person, text):
    person.open(person.journal.add("Exam", "70%").id)
    person.type(f"r{text}\n")
    assert person.journal.show(1).resolution is None
    assert person.form.text("note") == text
    assert "Say what happened." in person.sees()


def test_the_arrows_move_between_the_answers(person):
    person.open(person.journal.add("Exam", "70%").id)
    person.type("ry")
    person.press("Right", "Return")
    assert person.journal.show(1).resolution == "no"


def test_a_note_typed_at_the_list_of_outcomes_keeps_the_outcome(person):
    person.open(person.journal.add("City", "50/30/20", outcomes="Oslo,Rome,Other").id)
    person.press("Ctrl+R", "Down")
    person.type("Rome was too dear\n")
    saved = person.journal.show(1)
    assert (saved.resolution, saved.steps[-1].note) == ("Oslo", "Rome was too dear")


@pytest.mark.parametrize(
    ("number", "shortcut", "keys"),
    [
        (2, "Ctrl+U", "60"),
        (2, "Ctrl+E", "3"),
        (2, "Ctrl+P", "Mira\t60"),
        (2, "Ctrl+K", "\t 0.8"),
        (2, "Ctrl+G", "60"),
        (2, "Ctrl+R", "y\t"),
        (2, "Ctrl+Shift+L", "Scan\t70\t90\t40"),
        (2, "F2", "x"),
        (2, "Ctrl+T", "x"),
        (2, "Ctrl+D", ""),
        (3, "Ctrl+L", "\t\t90\t40"),
        (4, "Ctrl+U", "30/30/10"),
        (4, "Ctrl+J", " \t"),
        (4, "Ctrl+R", ""),
        (4, "Ctrl+Shift+N", "Where?"),
        (4, "Ctrl+Shift+E", ""),
    ],
)
def test_typing_changes_no_choice_in_any_form(person, number, shortcut, keys):
    for title in ("Rome", "Oslo", "Young"):
        person.journal.add(title, "50%")
    person.journal.link(1, 2, "60%", "40%")
    person.journal.add("City", "50/30/20", outcomes="Oslo,Rome,None")
    person.open(number)
    person.press(shortcut)
    person.wait()
    person.type(keys)
    assert type_at_every_control(person, QApplication.activeModalWidget() or person.form) >= 2


def test_typing_changes_no_choice_in_renaming_restoring_or_the_filters(person):
    person.type("A 10% #job\nB 20% #rome #nap\n")
    person.journal.back_up()
    for open_dialog in (person.window.journal_actions.rename_tag, person.window.journal_actions.restore):
        open_dialog()
        person.look()
        dialog = QApplication.activeModalWidget()
        assert type_at_every_control(person, dialog) >= 2
        dialog.reject()
        person.look()
    person.press("Ctrl+6")
    review = person.window.navigator.page
    review.period.setFocus()
    person.type("Made in")
    assert review.search == ""


def test_a_space_alone_still_ticks_a_box(person):
    person.open(person.journal.add("Rain", "30%").id)
    person.type("pMira\t60")
    person.form.answers["record"].setFocus()
    person.type(" \n")
    assert person.journal.show(1).credence == (0.3, 0.7)
    assert list(person.journal.show(1).heard) == ["Mira"]


def test_scrolling_past_a_drop_down_leaves_it_alone(person):
    person.open(person.journal.add("City", "50/30/20", outcomes="Oslo,Rome,Other").id)
    person.press("Ctrl+R", "Down")
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(QPointF(5, 5), QPointF(), QPoint(), QPoint(0, -120), *keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(person.form.fields["outcome"], wheel)
    assert person.form.answer == "Oslo"
