"""A file that appears whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from credjournal.model.errors import JournalError


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file for its owner alone, which takes the place of any earlier one once it is whole."""
    try:
        # /dev/stdout can be a link to an ordinary file, which must not be swapped from under its writer.
        if path.exists() and (not path.is_file() or path.absolute().parent.as_posix() in ("/dev", "/dev/fd")):
            raise JournalError(f"{path} is a folder or a device. Export to a file.", "path")
        target = path.resolve()
        handle, draft = tempfile.mkstemp(".part", ".export-", target.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise JournalError(f"Can't write {path}: {error.strerror}.") from error
