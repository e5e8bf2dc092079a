"""A desktop notification from a program without a window."""

import shutil
import subprocess
import sys

_WAIT_SECONDS = 10
_APPLESCRIPT = ("on run argv", 'display notification (item 1 of argv) with title "credjournal"', "end run")


def notify(text: str) -> bool:
    """Whether the system took it. Windows has no command for this, and needs a tray icon."""
    if sys.platform == "darwin":
        command = ["osascript", *(part for line in _APPLESCRIPT for part in ("-e", line)), text]
    else:
        command = ["notify-send", "--app-name=credjournal", "credjournal", text]
    if not shutil.which(command[0]):
        return False
    try:
        return subprocess.run(command, capture_output=True, timeout=_WAIT_SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        return False
