"""Where the person can be: a list of propositions, Review or Peers."""

from enum import Enum, auto
from typing import NamedTuple

from credjournal.journal import agenda
from credjournal.journal.agenda import Section
from credjournal.parsing.search import filter_term


class PageKind(Enum):
    LIST = auto()
    REVIEW = auto()
    PEERS = auto()


class Place(NamedTuple):
    name: str
    icon: str = "hash"
    search: str = ""
    sections: tuple[Section, ...] = (Section(sort="id", descending=True),)
    """The parts of its list, each of which narrows the search."""
    when_empty: str = "Nothing here."
    ids: tuple[int, ...] | None = None
    """Set for the propositions behind a point or a finding."""
    page: PageKind = PageKind.LIST


_OPEN = Section(search="is:open", sort="due")
_RESOLVED = Section(search="is:resolved", sort="resolved", descending=True)

TODAY = Place("Today", "sun", "", agenda.SECTIONS, "No forecast needs you today.")
OPEN = Place("Open", "circle-dashed", "is:open", (_OPEN,), "No open forecasts. Type one in the line above.")
STALE = Place(
    "Stale",
    "hourglass",
    "is:stale",
    (Section(agenda.STALE.key, sort="updated"),),
    "Nothing is stale. Beliefs come here when left alone for long.",
)
RESOLVED = Place("Resolved", "circle-check", "is:resolved", (_RESOLVED,), "Nothing is resolved yet.")
ALL = Place("All", "layers", when_empty="No forecasts yet. Type one in the line above.")
REVIEW = Place("Review", "chart-spline", page=PageKind.REVIEW)
PEERS = Place("Peers", "users", page=PageKind.PEERS)
BIN = Place("Bin", "trash-2", "is:binned", when_empty="The bin is empty.")

FIXED = (TODAY, OPEN, STALE, RESOLVED, ALL, REVIEW, PEERS, BIN)


def for_tag(tag: str) -> Place:
    return Place(
        f"#{tag}",
        "hash",
        filter_term("#", tag),
        (_OPEN, _RESOLVED._replace(title="Resolved")),
        "Nothing has this tag now.",
    )
