"""A file that appears whole or not at all, and leaves nothing behind if the program is stopped."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from credjournal.model.errors import JournalError
from credjournal.storage.paths import put_in_place

_DATABASE = b"SQLite format 3\0"
_UNFINISHED = ".unfinished"


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """For its owner alone. It takes the place of any earlier file once it is whole, unless that is a journal."""
    try:
        _check_target(path)
        target = path.resolve()
        # The system itself removes this one, however the program ends.
        with tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=target.parent) as nameless:
            yield nameless
            nameless.seek(0)
            _copy_to(target, cast(BinaryIO, nameless.buffer))
    except OSError as error:
        raise JournalError(f"Can't write {path}: {_cause(error, path)}.") from error


def _cause(error: OSError, path: Path) -> str | None:
    # Windows refuses a file that is open elsewhere in the same words as one that is not ours.
    if os.name == "nt" and isinstance(error, PermissionError) and os.access(path, os.W_OK):
        return "another program, such as Excel, may have it open. Close it there, or choose another name"
    return error.strerror


def _check_target(path: Path) -> None:
    if not path.exists():
        return
    # /dev/stdout can be a link to an ordinary file, which must not be swapped from under its writer.
    if not path.is_file() or path.absolute().parent.as_posix() in ("/dev", "/dev/fd"):
        raise JournalError(f"{path} is a folder or a device. Export to a file.", "path")
    with path.open("rb") as file:
        if file.read(len(_DATABASE)) == _DATABASE:
            raise JournalError(f"{path} is a journal or another database. Export to another file.", "path")


def _copy_to(target: Path, finished: BinaryIO) -> None:
    """Only a kill during this copy leaves a file. It is in plain sight, and the next export removes it."""
    prefix = f"{target.name[:40]}."
    for left in (*target.parent.glob(f"{glob.escape(prefix)}*{_UNFINISHED}"), *target.parent.glob(".export-*.part")):
        left.unlink(missing_ok=True)
    handle, copy = tempfile.mkstemp(_UNFINISHED, prefix, target.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            shutil.copyfileobj(finished, file)
            file.flush()
            os.fsync(handle)
        put_in_place(Path(copy), target)
    finally:
        Path(copy).unlink(missing_ok=True)
