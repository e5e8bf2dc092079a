"""Writing a .lnk file, through the shell's IShellLinkW. Qt's own links can have neither arguments nor an icon."""

import ctypes
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from uuid import UUID

assert sys.platform == "win32"

_SHELL_LINK, _ISHELL_LINK, _IPERSIST_FILE = (
    UUID(f"{first:08x}-0000-0000-c000-000000000046").bytes_le for first in (0x21401, 0x214F9, 0x10B)
)
_IN_THIS_PROCESS = 1
# Each method's place in its interface.
_QUERY_INTERFACE, _RELEASE, _SAVE, _SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 0, 2, 6, 11, 17, 20


def write_shortcut(path: Path, command: Sequence[str], icon: Path) -> None:
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as afterwards:
        ctypes.oledll.ole32.CoInitialize(None)
        afterwards.callback(ctypes.windll.ole32.CoUninitialize)
        ctypes.oledll.ole32.CoCreateInstance(_SHELL_LINK, None, _IN_THIS_PROCESS, _ISHELL_LINK, ctypes.byref(link))
        afterwards.callback(_call, link, _RELEASE)
        _call(link, _SET_PATH, command[0])
        _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
        _call(link, _SET_ICON_LOCATION, str(icon), 0)
        _call(link, _QUERY_INTERFACE, _IPERSIST_FILE, ctypes.byref(file))
        afterwards.callback(_call, file, _RELEASE)
        _call(file, _SAVE, str(path), 1)


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """A failure is raised as an OSError."""
    method = ctypes.WINFUNCTYPE(ctypes.HRESULT, *(ctypes.c_void_p for _ in arguments))(place, "method")
    method(interface, *arguments)
