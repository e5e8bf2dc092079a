import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from credjournal.gui import places, theme
from credjournal.gui.charts.plot import Point

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QTabBar)


def every_view(panel):
    for index in range(panel.views.count()):
        panel.views.setCurrentIndex(index)
        QApplication.processEvents()
        yield panel.chart
    panel.views.setCurrentIndex(0)


def has_ink(plot):
    """Whether anything is drawn in colour, which the grid and the labels never are."""
    image = plot.grab().toImage()
    colours = (image.pixelColor(x, y) for x in range(70, image.width(), 3) for y in range(image.height() - 24))
    return any(colour.hsvSaturation() > 120 and colour.value() > 100 for colour in colours)


def check_finish(window):
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and isinstance(widget, CONTROLS) and not isinstance(widget, QHeaderView):
            assert widget.accessibleName(), widget
        if widget.isVisible() and isinstance(widget, QScrollArea):
            assert widget.widget().width() <= widget.viewport().width(), widget.accessibleName()
        if widget.isVisible() and isinstance(widget, QTabBar) and widget.count():
            assert widget.height() >= widget.fontMetrics().height(), widget.accessibleName()
        if isinstance(widget, QLabel):
            assert widget.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize("appearance", ["Light", "Dark"])
def test_the_sample_fills_every_chart_of_review(with_sample, appearance):
    theme.apply(appearance)
    for place in (places.PEERS, places.REVIEW):
        with_sample.window.navigator.go_to(place)
        with_sample.wait()
        review = with_sample.window.navigator.page
        for index, section in enumerate(review.sections):
            review.tabs.setCurrentIndex(index)
            for chart in every_view(review.charts) if section.charts else ():
                assert has_ink(review.charts.plot), chart.title
                check_finish(with_sample.window)
    findings = with_sample.window.navigator.page.sections[0].findings
    assert findings[0].headline == "You are too sure."


@pytest.mark.parametrize("title", ["novel", "conference", "housewarming", "grant", "reading", "cello"])
def test_every_chart_and_form_of_a_proposition_fits_the_smallest_window(with_sample, title):
    with_sample.open(int(with_sample.journal.find(title)[0]))
    page = with_sample.proposition_pane
    for index in range(4):
        page.tabs.setCurrentIndex(index)
        with_sample.wait()
        for chart in every_view(page.charts):
            assert chart.sentence in with_sample.sees()
            assert not chart.series or has_ink(page.charts.plot), chart.title
            check_finish(with_sample.window)
    for keys in (
        "Ctrl+U",
        "Ctrl+E",
        "Ctrl+P",
        "Ctrl+K",
        "Ctrl+R",
        "Ctrl+J",
        "Ctrl+L",
        "Ctrl+Shift+L",
        "F2",
        "Ctrl+T",
        "Ctrl+G",
    ):
        with_sample.press(keys)
        check_finish(with_sample.window)
        with_sample.press("Esc")
    assert with_sample.window.size().toTuple() == (1093, 570)


def test_a_click_on_a_bucket_lists_its_propositions_and_escape_goes_back(with_sample):
    with_sample.press("Ctrl+6")
    with_sample.wait()
    with_sample.press("Ctrl+]", "Ctrl+]")
    panel = with_sample.window.navigator.page.charts
    panel.views.setCurrentIndex(1)
    with_sample.look()
    dots = next(series for series in panel.chart.series if series.behind)
    with_sample.click(panel.plot.viewport(), panel.plot.position_of(Point(dots, len(dots.x) - 1)).toPoint())
    firsts = [with_sample.journal.show(number).history[0].credence[0] for number in with_sample.list_pane.list.ids]
    assert len(firsts) == dots.counts[-1]
    assert min(firsts) >= 0.9
    with_sample.press("Esc")
    assert with_sample.window.navigator.place is places.REVIEW


def test_the_keys_lead_from_a_point_to_its_entry(person):
    person.type("Rain 30%\n")
    person.journal.update(1, "60%", note="dark clouds")
    person.open(1)
    person.proposition_pane.charts.plot.setFocus()
    person.press("Right", "Right", "Return")
    assert person.proposition_pane.log.current_step().note == "dark clouds"


def test_the_search_narrows_review(with_sample):
    with_sample.press("Ctrl+6", "Ctrl+]", "Ctrl+F")
    with_sample.type("#money")
    with_sample.wait()
    with_sample.window.navigator.page.tabs.setCurrentIndex(1)
    with_sample.look()
    assert f"{len(with_sample.journal.find('#money is:resolved'))} scored" in with_sample.sees()


def test_markup_in_a_title_stays_text(person):
    title = "<b>Bold</b> & <img src=x>"
    person.type(f"{title} 70%\n")
    view = person.list_pane.list
    assert person.proposition_pane.heading.title.text() == title
    assert view.row_text(0) == f"{title}, 70%"
    assert view.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole) is None


def test_a_very_long_title_and_many_outcomes_still_fit(person):
    outcomes = [f"Outcome {number} " + "long " * 20 for number in range(100)]
    person.open(person.journal.add("x" * 1500, ":".join("1" * 100), outcomes=outcomes, tags=["t" * 200]).id)
    for keys in ("Ctrl+U", "Ctrl+P", "Ctrl+J", "Ctrl+R"):
        person.press(keys)
        check_finish(person.window)


@pytest.mark.parametrize("name", ["predictionbook_forecaster.csv", "governors_538.csv"])
def test_real_forecasts_can_be_browsed(person, real_data, name):
    person.journal.import_file(real_data(name))
    person.open(1)
    person.press("Ctrl+5")
    for _ in range(12):
        person.press("PgDown", "Ctrl+]")
        person.wait()
        assert person.proposition_pane.charts.chart.sentence in person.sees()


def test_the_log_comes_into_view_before_an_entry_is_chosen(with_sample):
    with_sample.open(int(with_sample.journal.find("conference")[0]))
    with_sample.look()
    with_sample.type("a")
    log = with_sample.proposition_pane.log
    for _ in range(3):
        assert log.viewport().visibleRegion().boundingRect().contains(log.visualRect(log.currentIndex()))
        with_sample.press("Down")
