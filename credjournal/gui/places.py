"""Where the person can be: a list of propositions, Review or Peers."""

from enum import Enum, auto
from typing import NamedTuple

from credjournal.parsing.search import filter_term


class PageKind(Enum):
    LIST = auto()
    REVIEW = auto()
    PEERS = auto()


class Place(NamedTuple):
    name: str
    search: str = ""
    sort: str = "id"
    descending: bool = True
    when_empty: str = "Nothing here."
    ids: tuple[int, ...] | None = None
    """Set for the propositions behind a point or a finding."""
    page: PageKind = PageKind.LIST


DUE = Place("Due", "is:due", "due", False, "Nothing is due. Forecasts come here on their date, to be resolved.")
OPEN = Place("Open", "is:open", when_empty="No open forecasts. Type one in the line above.")
STALE = Place("Stale", "is:stale", "updated", False, "Nothing is stale. Beliefs come here when left alone for long.")
RESOLVED = Place("Resolved", "is:resolved", when_empty="Nothing is resolved yet.")
ALL = Place("All", when_empty="No forecasts yet. Type one in the line above.")
REVIEW = Place("Review", page=PageKind.REVIEW)
PEERS = Place("Peers", page=PageKind.PEERS)
BIN = Place("Bin", "is:binned", when_empty="The bin is empty.")

FIXED = (DUE, OPEN, STALE, RESOLVED, ALL, REVIEW, PEERS, BIN)


def for_tag(tag: str) -> Place:
    return Place(f"#{tag}", filter_term("#", tag), when_empty="Nothing has this tag now.")
