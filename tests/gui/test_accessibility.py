"""What a screen reader is given, and what the keys are called on a Mac."""

import sys

import pytest
from PySide6.QtGui import QAccessible

from credjournal.gui import places
from credjournal.gui.dialogs.help import HelpDialog


@pytest.fixture
def spoken(monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    return heard


def texts_in(node):
    yield from (node.text(QAccessible.Text.Name), node.text(QAccessible.Text.Description))
    for child in filter(None, map(node.child, range(node.childCount()))):
        yield from texts_in(child)


def test_no_name_or_description_holds_markup(with_sample):
    number = int(with_sample.journal.find("novel")[0])
    with_sample.journal.edit(number, notes="The **agent** is keen")
    with_sample.journal.note(number, "She wrote [back](https://example.org)")
    with_sample.open(number)
    with_sample.press("Ctrl+P")
    texts = set(texts_in(QAccessible.queryAccessibleInterface(with_sample.window)))
    with_sample.window.navigator.go_to(places.REVIEW)
    with_sample.wait()
    texts |= set(texts_in(QAccessible.queryAccessibleInterface(with_sample.window)))
    assert "The agent is keen" in texts
    assert any(text.endswith("She wrote back") for text in texts)
    assert [text for text in texts if "</p>" in text or "**" in text] == []


def test_the_status_line_a_refusal_and_the_points_of_a_chart_are_spoken(person, spoken):
    person.type("It rains 70%\n")
    assert spoken == [person.window.status.text.text()]
    person.open(1)
    person.press("Ctrl+U")
    person.type("banana\n")
    assert "banana" in spoken[-1]
    person.press("Esc")
    person.proposition_pane.charts.plot.setFocus()
    person.press("Right")
    assert "70%" in spoken[-1]


def test_on_a_mac_hints_name_the_command_key(sit_down, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    person = sit_down()
    person.type("It rains 70%\n")
    person.open(1)
    texts = set(texts_in(QAccessible.queryAccessibleInterface(person.window)))
    assert "U or ⌘U" in texts
    person.window.navigator.go_to(places.REVIEW)
    person.wait()
    texts |= {
        *texts_in(QAccessible.queryAccessibleInterface(person.window)),
        HelpDialog(person.window).text.toPlainText(),
    }
    assert any("⇧⌘N" in text for text in texts)
    assert [text for text in texts if "Ctrl" in text] == []
