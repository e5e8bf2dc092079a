"""Short help, by example."""

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from credjournal import __version__
from credjournal.assets import asset
from credjournal.gui.widgets.basic import button, column, label, row
from credjournal.gui.widgets.keys import native_keys


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("How credjournal works")
        self.text = QTextBrowser()
        self.text.setAccessibleName("Help")
        self.text.setProperty("role", "clear")
        self.text.document().setDocumentMargin(22)
        self.text.setHtml(native_keys(asset("help.html").read_text("utf-8")))
        version = label(f"credjournal {__version__}", "small")
        self.setLayout(column(self.text, row(version, None, button("Close", self.accept), margins=(22, 0, 12, 12))))
        self.resize(660, 590)
