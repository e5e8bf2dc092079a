"""Builds the standalone app for this system into dist/, tries it, and packs it.

uv run --group standalone .ci/standalone/build.py
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import icu
import PyInstaller.__main__
from trial import try_out

from credjournal import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist"
FOLDER = DIST / "credjournal"


def finish_for_windows(name: str) -> str:
    # Explorer starts credjournal.exe, which has no console. A terminal tries .com first, and so gets one that prints.
    command = (FOLDER / "console.exe").rename(FOLDER / "credjournal.com")
    (FOLDER / "_internal" / "licences").rename(FOLDER / "licences")
    try_out(command)
    return shutil.make_archive(name, "zip", DIST, FOLDER.name)


def finish_for_linux(name: str) -> str:
    (FOLDER / "_internal" / "licences").rename(FOLDER / "licences")
    shutil.copy(HERE / "credjournal.desktop", FOLDER)
    shutil.copy(ROOT / "resources" / "icon.svg", FOLDER / "credjournal.svg")
    inside = FOLDER / "_internal"
    subprocess.run(["strip", *inside.glob("libpython*"), *inside.rglob("*.cpython-*.so")], check=True)
    for library in inside.glob("PySide6/Qt/lib/libicudata.so.*"):
        icu.cut_down(library)
    try_out(FOLDER / "credjournal")
    return shutil.make_archive(name, "gztar", DIST, FOLDER.name)


def finish_for_macos(name: str) -> str:
    app = DIST / "credjournal.app"
    try_out(app / "Contents" / "MacOS" / "credjournal")
    # Python's zipfile would lose the links inside Qt's frameworks, and with them the signature.
    subprocess.run(["ditto", "-c", "-k", "--keepParent", app, f"{name}.zip"], check=True)
    return f"{name}.zip"


def main() -> None:
    folders = ["--distpath", str(DIST), "--workpath", str(ROOT / "build")]
    PyInstaller.__main__.run([str(HERE / "credjournal.spec"), "--noconfirm", "--log-level", "WARN", *folders])
    system, finish = {
        "win32": ("windows", finish_for_windows),
        "linux": ("linux", finish_for_linux),
        "darwin": ("macos", finish_for_macos),
    }[sys.platform]
    archive = Path(finish(str(DIST / f"credjournal-{__version__}-{system}-{platform.machine().lower()}")))
    size = sum(path.lstat().st_size for path in FOLDER.rglob("*"))
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB, and {size / 1e6:.0f} MB unpacked")


if __name__ == "__main__":
    main()
