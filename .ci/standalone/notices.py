"""Gathers the licence of everything that goes into the standalone app."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

IS_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice")
UNDER_THE_LGPL = re.compile(r"(?i)pyside6|shiboken6")


def collect(here: Path, bundled: list[str], into: Path) -> list[tuple[str, str, str]]:
    """Copies them into a folder, and gives PyInstaller's entries for it."""
    resources = here.parents[1] / "resources"
    sources = {Path(each).resolve() for each in bundled if each and Path(each).is_absolute()}
    found = {
        "": list((here / "licences").iterdir()),
        f"Python-{sys.version.split()[0]}": _of_python(),
        "Inter": [resources / "fonts" / "LICENSE.txt"],
        "Lucide": [resources / "icons" / "LICENSE.txt"],
        **_of_packages(sources),
        **_of_system_libraries(sources),
    }
    shutil.rmtree(into, ignore_errors=True)
    for name, texts in found.items():
        if not texts:
            sys.exit(f"No licence was found for {name}.")
        for text in texts:
            # numpy has many of the same name, in different folders.
            target = into / name / (text.as_posix().partition(".dist-info/")[2].removeprefix("licenses/") or text.name)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, target)
    return [(str(path.relative_to(into.parent)), str(path), "DATA") for path in into.rglob("*") if path.is_file()]


def _of_python() -> list[Path]:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return [text for folder in folders for text in folder.glob("LICENSE*")]


def _of_packages(sources: set[Path]) -> dict[str, list[Path]]:
    found = {}
    for package in distributions():
        if package.name == "credjournal" or UNDER_THE_LGPL.match(package.name):
            continue
        folder = Path(str(package.locate_file(""))).resolve()
        files = package.files or []
        # PyInstaller's part is the program that starts Python.
        if package.name == "pyinstaller" or sources.intersection(folder / each for each in files):
            texts = [each for each in files if ".dist-info" in each.parts[0] and IS_LICENCE.search(str(each))]
            found[f"{package.name}-{package.version}"] = [folder / each for each in texts]
    return found


def _of_system_libraries(sources: set[Path]) -> dict[str, list[Path]]:
    libraries = [each for each in sources if sys.platform == "linux" and each.parent.match("/usr/lib/*-linux-gnu")]
    if not libraries:
        return {}
    search = ["dpkg", "--search", *(f"*/{each.parent.name}/{each.name}" for each in libraries)]
    owners = subprocess.run(search, check=True, capture_output=True, text=True).stdout.splitlines()
    return {name: [Path("/usr/share/doc", name, "copyright")] for name in (line.split(":")[0] for line in owners)}
