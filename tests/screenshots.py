"""Remakes the manual's screenshots from the sample journal: `uv run python -m tests.screenshots`."""

import os
import tempfile
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from credjournal import Journal
from credjournal.gui import places, theme
from credjournal.gui.startup import prepare
from credjournal.gui.window.main_window import MainWindow
from credjournal.journal.sample import write_sample

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
NOW = datetime(2027, 1, 2, 9, 30).astimezone()


def shoot(window, name):
    QTest.qWait(300)
    while window.session.review_worker.is_busy:
        QTest.qWait(50)
    QTest.qWait(300)
    window.grab().save(str(IMAGES / f"{name}.png"))


def main(folder):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    prepare(QApplication([]))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    theme.apply("Light")
    write_sample(folder / "sample.db", NOW)
    window = MainWindow(Journal(folder / "sample.db", lambda: NOW), is_sample=True)
    window.resize(1180, 760)
    window.show()
    window.navigator.reveal(int(window.session.journal.find("novel")[0]))
    shoot(window, "proposition")

    window.list_page.list_pane.list.letter_pressed.emit("P")
    window.list_page.proposition_pane.form.set_text("reports", "Jun 60, Bo 70")
    shoot(window, "peer")

    window.navigator.go_to(places.TODAY, int(window.session.journal.find("is:quiet")[0]))
    shoot(window, "today")

    window.navigator.go_to(places.REVIEW)
    shoot(window, "findings")
    theme.apply("Dark")
    review = window.navigator.page
    review.tabs.setCurrentIndex([section.title for section in review.sections].index("Calibration"))
    shoot(window, "calibration")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
