"""Short help, by example."""

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from credjournal.assets import asset
from credjournal.gui.widgets.basic import button, column, row


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("How credjournal works")
        self.text = QTextBrowser()
        self.text.setAccessibleName("Help")
        self.text.setProperty("role", "clear")
        self.text.document().setDocumentMargin(22)
        self.text.setHtml(asset("help.html").read_text("utf-8"))
        self.setLayout(column(self.text, row(None, button("Close", self.accept), margins=(12, 0, 12, 12))))
        self.resize(660, 590)
