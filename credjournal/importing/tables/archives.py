"""A zip file, checked against the size limit before anything is unpacked."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from credjournal.importing.limits import check_size
from credjournal.model.errors import JournalError


class Archive:
    def __init__(self, data: bytes) -> None:
        with _explained():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        check_size(size=sum(member.file_size for member in self._zip.infolist()))
        self.names = self._zip.namelist()

    def find(self, name: str) -> str | None:
        """In any folder, since unpacking and packing again adds one."""
        return next((full for full in self.names if PurePosixPath(full).match(name)), None)

    def read(self, name: str) -> bytes:
        """Empty if there is no such member."""
        if (full := self.find(name)) is None:
            return b""
        with _explained(), self._zip.open(full) as member:
            return member.read(self._zip.getinfo(full).file_size + 1)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise JournalError("The zip file or workbook is damaged, cut short or locked with a password.") from error
