"""The most that one import takes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from credjournal.model.errors import JournalError

MOST_BYTES = 500_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 1_000
MOST_CELLS = 150_000_000
MOST_WORKBOOK_CELLS = 10_000_000
MOST_WORKBOOK_CHARACTERS = 100_000_000


def check_size(*, size: int = 0, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    for amount, most, limit in (
        (size, MOST_BYTES, f"{MOST_BYTES // 1_000_000} MB, packed or unpacked"),
        (rows, MOST_ROWS, f"{MOST_ROWS:,} rows"),
        (columns, MOST_COLUMNS, f"{MOST_COLUMNS:,} columns"),
        (cells, MOST_CELLS, f"{MOST_CELLS:,} cells"),
    ):
        if amount > most:
            raise JournalError(f"That is too large to import: the limit is {limit}. Split it into smaller files.")


@contextmanager
def within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        error.__traceback__ = None  # Its frames hold what filled the memory.
        raise JournalError("There is not enough memory to import that. Split it into smaller files.") from None
