from datetime import date

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication


def pasted(person, text):
    person.paste(text)
    person.wait()
    return QApplication.activeModalWidget()


def retype(person, dialog, row, column, text):
    dialog.preview.setFocus()
    dialog.preview.setCurrentIndex(dialog.preview.model().index(row, column))
    person.type(f"{text}\n")
    person.wait()


def save(person, dialog):
    person.click(dialog.import_button)
    person.wait()
    return [(each.title, each.credence[0], each.resolution) for each in person.journal.list()]


def test_a_new_year_list_with_headings_takes_one_paste_and_two_keys(person, clock):
    pasted(person, "## Home\n" + "".join(f"- I keep resolution {number}: 60%\n" for number in range(30)))
    person.press("Y", "Return")
    person.wait()
    assert QApplication.activeModalWidget() is None
    assert [each.due for each in person.journal.list()] == [date(2025, 12, 31)] * 30
    assert person.journal.show(1).history[0].at == clock.now


def test_a_rows_title_credence_and_outcome_are_changed(person):
    dialog = pasted(person, "claim\tp\nRian\t60%\nSnow\t20%")
    for column, text in enumerate(["Rain you say", "1 in 4", "yes"]):
        retype(person, dialog, 0, column, text)
    assert person.journal.list() == []
    assert save(person, dialog) == [("Rain you say", 0.25, "yes"), ("Snow", 0.2, None)]


def test_a_row_with_a_problem_is_put_right_in_place(person):
    dialog = pasted(person, "claim\tp\nRain\t0.6\nSnow\tlow")
    assert not dialog.import_button.isEnabled()
    retype(person, dialog, 0, 1, "20")
    assert save(person, dialog) == [("Rain", 0.6, None), ("Snow", 0.2, None)]


def test_an_edit_that_is_refused_is_explained_and_taken_back(person):
    dialog = pasted(person, "claim\tp\nRain\t60%")
    retype(person, dialog, 0, 1, "160")
    assert "between 0% and 100%" in person.sees()
    assert save(person, dialog) == [("Rain", 0.6, None)]


def test_a_date_and_tag_for_all_and_a_mistyped_one(person):
    dialog = pasted(person, "claim\tp\nRain\t60%")
    dialog.for_all.due.setFocus()
    person.type("soon\n")
    person.wait()
    assert "“soon” is not a date" in person.sees()
    assert not dialog.import_button.isEnabled()
    dialog.for_all.due.setFocus()
    person.press("Ctrl+A")
    person.type("1 May\t\tyearly\n")
    person.wait()
    save(person, dialog)
    assert (person.journal.show(1).due, person.journal.show(1).tags) == (date(2025, 5, 1), ("yearly",))


def test_one_pasted_line_keeps_its_mark(person):
    assert save(person, pasted(person, "70% I finish the draft ☑")) == [("I finish the draft", 0.7, "yes")]


def test_strike_through_survives_a_copy_from_a_page(person):
    copied = QMimeData()
    copied.setText("Rain: 60%\nSnow: 20%")
    copied.setHtml("<ul><li>Rain: 60%</li><li><s>Snow: 20%</s></li></ul>")
    QApplication.clipboard().setMimeData(copied)
    person.press("Ctrl+V")
    person.wait()
    QApplication.clipboard().clear()
    assert "What does a struck-out line mean?" in person.sees()
