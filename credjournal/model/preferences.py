"""Choices that the window, the commands and the API all honour. They are kept in the journal."""

from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec import Struct

from credjournal.model.errors import JournalError
from credjournal.model.kinds import DEFAULT_OVERLAP

Pooling = Literal["mostly-shared", "upco", "geometric"]
PeerPooling = Literal[Pooling, "record"]
Dates = Literal["ask", "day-first", "month-first"]

OVERLAPS: dict[Pooling, float] = {"mostly-shared": DEFAULT_OVERLAP, "upco": 0.0, "geometric": 1.0}


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    pooling: Pooling = "mostly-shared"
    """How a peer's report is pooled, where no overlap is given."""
    dates: Dates = "ask"
    """How `3/4` is read."""
    peers: dict[str, PeerPooling] = msgspec.field(default_factory=dict)
    """What the person has said of each peer, by the name in lower case."""

    @property
    def day_first(self) -> bool | None:
        return None if self.dates == "ask" else self.dates == "day-first"

    def pooling_of(self, peer: str) -> PeerPooling:
        return self.peers.get(" ".join(peer.casefold().split()), self.pooling)

    def changed(self, changes: Mapping[str, object]) -> "Preferences":
        try:
            return msgspec.convert(msgspec.structs.asdict(self) | dict(changes), Preferences)
        except msgspec.ValidationError as error:
            raise JournalError(f"That is not a preference: {error}.") from None
