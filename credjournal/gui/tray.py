"""The program's one icon in the system tray, which also shows its notifications."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from credjournal.gui import startup

_SHOWN_MILLISECONDS = 8_000


def icon() -> QSystemTrayIcon:
    app = QApplication.instance()
    assert app is not None
    if (tray := app.findChild(QSystemTrayIcon)) is None:
        tray = QSystemTrayIcon(QApplication.windowIcon(), app)
        tray.setToolTip("credjournal")
    return tray


def notify(text: str) -> bool:
    """Whether there is a tray to show it."""
    if not QSystemTrayIcon.isSystemTrayAvailable():
        return False
    icon().show()
    icon().showMessage("credjournal", text, msecs=_SHOWN_MILLISECONDS)
    return True


def notify_and_end(text: str) -> bool:
    """For a command. The notification lasts only as long as the icon."""
    app = startup.start()
    if is_shown := notify(text):
        QTimer.singleShot(_SHOWN_MILLISECONDS, app.quit)
        app.exec()
    return is_shown
