"""Plain text files that a phone leaves in the folder. A line that needs a look moves to a file of its own."""

import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from credjournal.model.moments import DAY, SECOND
from credjournal.storage.paths import write_whole
from credjournal.sync.folder import files_in, look_at

LARGEST_FILE, MOST_LINES = 100_000, 500

_TEXT = ("", ".txt", ".text", ".md", ".markdown")
_CARRIERS_OWN = (".tmp", ".part", ".partial", ".ini", ".db")


class Line(NamedTuple):
    text: str
    written: int


class Inbox:
    def __init__(self, folder: Path) -> None:
        self._folder, self._waiting = folder, folder / "waiting"

    def take(self, save: Callable[[list[Line]], list[Line]]) -> dict[str, str]:
        """`save` gives back the lines that must wait. Gives, by a file's name, why it was left."""
        left = {}
        for path in _files(self._folder):
            try:
                look, lines = look_at(path), _lines(path)
            except FileNotFoundError:
                continue
            except ValueError as why:
                left[path.name] = str(why)
                continue
            for line in save(lines):
                self._keep(line)
            # An empty file may be a note that is yet to be written, and one that has changed is read again.
            if lines and look_at(path) == look:
                try:
                    path.unlink(missing_ok=True)
                except PermissionError as error:
                    left[path.name] = f"has been read, but can't be removed ({error.strerror})"
        return left

    def waiting(self) -> list[Line]:
        """Oldest first, and each once however many copies the carrier has made."""
        found = sorted((line for _, line in self._waiting_files()), key=lambda line: (line.written, line.text))
        return list({_name(line): line for line in found}.values())

    def remove(self, settled: Line) -> None:
        for path, line in self._waiting_files():
            if _name(line) == _name(settled):
                path.unlink(missing_ok=True)

    def _keep(self, line: Line) -> None:
        """The time is in the file, since a carrier may change the file's own."""
        self._waiting.mkdir(exist_ok=True)
        if not (path := self._waiting / _name(line)).exists():
            write_whole(path, f"{line.written // SECOND}\n{line.text}\n".encode())

    def _waiting_files(self) -> Iterator[tuple[Path, Line]]:
        for path in _files(self._waiting):
            try:
                seconds, line = _lines(path)
                if len(seconds.text) <= 10:
                    yield path, Line(line.text, abs(int(seconds.text)) * SECOND)
            except (FileNotFoundError, ValueError):
                continue  # still arriving, or just settled elsewhere


def _files(folder: Path) -> list[Path]:
    paths = (Path(each.path) for each in files_in(folder) if not each.name.startswith((".", "~")))
    return sorted(path for path in paths if path.suffix.lower() not in _CARRIERS_OWN)


def _lines(path: Path) -> list[Line]:
    # A name such as “Rain 12.30” has no real suffix.
    if path.suffix.lower() not in _TEXT and path.suffix[1:2].isalpha() and path.suffix[1:].isalnum():
        raise ValueError("is not a .txt or .md file")
    try:
        with path.open("rb") as file:
            contents, written = file.read(LARGEST_FILE + 1), max(int(os.fstat(file.fileno()).st_mtime), 0) * SECOND
    except PermissionError as error:
        raise ValueError(f"can't be read ({error.strerror})") from error
    if len(contents) > LARGEST_FILE or contents.count(b"\n") > MOST_LINES:
        raise ValueError("is too long for the inbox. Import it instead")
    try:
        text = contents.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise ValueError("is not plain text in UTF-8. Import it instead")
    return [Line(line.strip(), written) for line in text.splitlines() if line.strip()]


def _name(line: Line) -> str:
    return hashlib.sha256(f"{line.written // DAY} {line.text}".encode()).hexdigest()[:16] + ".txt"
