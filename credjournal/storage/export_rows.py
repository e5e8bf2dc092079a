"""The stored rows of plain logs, which an export can write without replaying them."""

from collections.abc import Sequence

from sqlite_utils import Database

from credjournal.replay.listing import Listing
from credjournal.storage import entry_table, projection
from credjournal.storage.rows import IN_LIST, Row, as_json


def plain(db: Database, numbers: Sequence[int]) -> tuple[dict[int, Listing], list[Row]]:
    """The listings of those that are plain, and their entries, which are stored in the order of replay."""
    listings = {number: listing for number, _, listing in projection.listings_of(db, numbers) if listing.is_plain}
    return listings, list(entry_table.stored(db, listings))


def with_notes(db: Database, numbers: Sequence[int]) -> list[int]:
    """Those whose log holds a note of any kind, whether or not it still stands."""
    query = f"""select distinct proposition from entries
        where proposition {IN_LIST} and (note != '' or instr(inputs, '"notes"'))"""
    return [number for (number,) in db.execute(query, [as_json(numbers)])]
