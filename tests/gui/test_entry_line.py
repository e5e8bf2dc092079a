from datetime import date

import pytest
from PySide6.QtWidgets import QPushButton


def test_a_reason_and_named_outcomes_are_saved(person):
    person.type("Who wins? Reds 60%, Blues 40% because they are at home\n")
    saved = person.journal.show(1)
    assert (saved.outcomes, saved.history[0].note) == (("Reds", "Blues"), "because they are at home")
    assert not person.window.entry.card.isVisible()


def test_each_part_can_be_changed_before_saving(person):
    person.type("It rains by Friday 70% #home\t40%\tend of March\tgarden, big plans\ta hunch\tIt pours\n")
    saved = person.journal.show(1)
    assert (saved.title, saved.credence[0], saved.due) == ("It pours", 0.4, date(2025, 3, 31))
    assert (saved.tags, saved.history[0].note) == (("garden", "big plans"), "a hunch")
    assert person.window.entry.line.hasFocus()


def test_a_change_lasts_until_the_line_says_something_new_about_that_part(person):
    person.type("It rains 70%\t40%\tFriday")
    person.press("Esc", "End", "Backspace", "Backspace")
    person.type("5%\n")
    assert (person.journal.show(1).credence[0], person.journal.show(1).due) == (0.75, date(2025, 1, 17))


@pytest.mark.parametrize(
    ("line", "keys", "due"),
    [
        ("AGI by 2030 20%", [], date(2030, 12, 31)),
        ("AGI by 2030 20%", ["Up"], date(2029, 12, 31)),
        ("AGI by 2030 20%", ["Up", "Up"], date(2030, 12, 31)),
        ("It passes by 2/3 70%", ["Return"], date(2025, 2, 3)),
        ("It passes by 2/3 70%", ["Up"], date(2025, 3, 2)),
        ("It passes by 2/3 70%", ["Esc"], None),
        ("I finish by my birthday 70%", ["Return"], None),
    ],
)
def test_one_key_gives_the_other_reading(person, line, keys, due):
    person.type(line)
    person.press(*keys)
    assert person.journal.list() == []
    person.press("Return")
    assert person.journal.show(1).due == due


def test_a_click_gives_it_too(person):
    person.type("The war is over 15%")
    (choice,) = (
        each
        for each in person.window.entry.card.findChildren(QPushButton)
        if each.isVisible() and "likely" in each.text()
    )
    person.click(choice)
    person.press("Return")
    assert person.listed == ["The war is over"]


def test_a_deadline_that_cannot_be_read_asks_for_its_day(person):
    person.type("I finish the quilt by my birthday 60%\n")
    assert "Which day is “by my birthday”?" in person.sees()
    assert person.window.entry.line.marked == "by my birthday"
    person.type("9 May\n")
    assert person.journal.show(1).due == date(2025, 5, 9)


def test_a_date_that_is_mistyped_in_the_card_saves_nothing(person):
    person.type("It rains 70%\t\tsoon\n")
    assert "“soon” is not a date" in person.sees()
    assert person.journal.list() == []


def test_the_card_gives_way_to_the_list(with_sample):
    with_sample.type("It rains 70%")
    assert with_sample.window.entry.card.isVisible()
    with_sample.press("Down")
    assert not with_sample.window.entry.card.isVisible()


def test_a_line_past_the_limit_is_refused(person):
    person.paste("a " * 3_000 + "70%")
    person.press("Return")
    assert "longer than 4,000" in person.sees()


def test_a_new_year_list_takes_one_paste_and_two_keys(person):
    person.paste(
        "".join(f"{number}. I keep resolution {number}: 60%\n" for number in range(1, 30)) + "Rain by Friday 5%"
    )
    person.press("Up", "Return")
    assert [each.due for each in person.journal.list()] == [date(2025, 12, 31)] * 29 + [date(2025, 1, 17)]
