"""Any input of a form as text, whatever kind of control it is."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QTabBar

Input = QLineEdit | QPlainTextEdit | QComboBox | QTabBar | QAbstractButton


def value_of(control: Input) -> str:
    match control:
        case QLineEdit():
            return control.text()
        case QPlainTextEdit():
            return control.toPlainText()
        case QComboBox():
            return str(control.currentData() or "")
        case QTabBar():
            return str(control.currentIndex())
        case QAbstractButton():
            return "on" if control.isChecked() else ""


def set_value(control: Input, value: str) -> None:
    match control:
        case QLineEdit():
            control.setText(value)
        case QPlainTextEdit():
            control.setPlainText(value)
        case QComboBox():
            control.setCurrentIndex(control.findData(value))
        case QTabBar():
            control.setCurrentIndex(int(value))
        case QAbstractButton():
            control.setChecked(bool(value))


def on_change(control: Input, changed: Callable[[], None]) -> None:
    match control:
        case QLineEdit() | QPlainTextEdit():
            control.textChanged.connect(changed)
        case QComboBox():
            control.currentIndexChanged.connect(changed)
        case QTabBar():
            control.currentChanged.connect(changed)
        case QAbstractButton():
            control.toggled.connect(changed)
