"""The stored rows of plain logs, which an export can write without replaying them."""

from collections.abc import Sequence

from sqlite_utils import Database

from credjournal.replay.listing import Listing
from credjournal.storage import entry_table, projection
from credjournal.storage.rows import Row


def plain(db: Database, numbers: Sequence[int]) -> tuple[dict[int, Listing], list[Row]]:
    """The listings of those that are plain, and their entries, which are stored in the order of replay."""
    listings = {number: listing for number, _, listing in projection.listings_of(db, numbers) if listing.is_plain}
    return listings, list(entry_table.stored(db, listings))
