"""Starting at login, and an entry in the applications menu. Each is made only when asked for, and can be removed."""

import os
import plistlib
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from credjournal.assets import asset
from credjournal.storage.errors import system_errors
from credjournal.storage.paths import local_folder, write_whole

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"


def starts_at_login(journal: Path) -> bool:
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            return bool(winreg.QueryValueEx(key, _name(journal)))
        return False
    return _login_file(journal).exists()


def set_starts_at_login(journal: Path, wanted: bool) -> None:
    command = [*_program(journal), "--tray"]
    if sys.platform == "win32":
        import winreg

        with system_errors(Path(_RUN_KEY)), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            if wanted:
                winreg.SetValueEx(key, _name(journal), 0, winreg.REG_SZ, subprocess.list2cmdline(command))
            elif starts_at_login(journal):
                winreg.DeleteValue(key, _name(journal))
    elif sys.platform == "darwin":
        agent = {"Label": _name(journal), "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
        _put(_login_file(journal), plistlib.dumps(agent) if wanted else None)
    else:
        _put(_login_file(journal), _desktop_entry(command) if wanted else None)


def has_applications_menu() -> bool:
    return sys.platform not in ("win32", "darwin")


def is_in_menu() -> bool:
    return _menu_file().exists()


def set_in_menu(journal: Path, wanted: bool) -> None:
    capture = f"Name=Quick capture\nExec={_exec([*_program(journal), 'capture'])}\n"
    rest = f"Categories=Office;\nStartupWMClass=credjournal\nActions=capture;\n\n[Desktop Action capture]\n{capture}"
    _put(_menu_file(), _desktop_entry(_program(journal), rest) if wanted else None)


def _program(journal: Path) -> list[str]:
    """By its full path, since a login has another PATH. On Windows, pythonw opens no console."""
    python = Path(sys.executable)
    if getattr(sys, "frozen", False):
        return [str(python), "--journal", str(journal)]
    windowed = python.with_name("pythonw.exe")
    return [str(windowed if windowed.exists() else python), "-P", "-m", "credjournal", "--journal", str(journal)]


def _name(journal: Path) -> str:
    return f"credjournal-{local_folder(journal).name}"


def _login_file(journal: Path) -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{_name(journal)}.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "autostart", f"{_name(journal)}.desktop")


def _menu_file() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "applications", "credjournal.desktop")


def _desktop_entry(command: Sequence[str], rest: str = "") -> bytes:
    start = "[Desktop Entry]\nType=Application\nName=credjournal\nComment=A private journal of beliefs\n"
    return os.fsencode(f"{start}Icon={asset('icon.svg')}\nExec={_exec(command)}\n{rest}")


def _exec(command: Sequence[str]) -> str:
    """The Desktop Entry Specification quotes each argument, and then escapes the whole value."""
    quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", each) + '"' for each in command)
    return quoted.replace("\\", "\\\\").replace("\n", r"\n").replace("%", "%%")


def _put(path: Path, contents: bytes | None) -> None:
    with system_errors(path):
        if contents is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, contents)
