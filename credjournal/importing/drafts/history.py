"""A proposition's history in a file, as drafts whose ids are the same on every machine and at every import."""

from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import blake2b

from credjournal.importing.cells.dates import When
from credjournal.model.entries import Draft
from credjournal.model.kinds import Create, Peer, Resolve, Statement
from credjournal.model.propositions import OPEN, VOID

RESOLVED = "resolved"
"""The origin of an imported resolution."""

StatementRow = tuple[str, Statement, When | None, str]
"""A peer's name or "" for the person, a statement's inputs, when it was believed, and a note."""


def lasting_id(*identity: str) -> str:
    return "p" + blake2b("\x1f".join(identity).encode(), digest_size=8).hexdigest()


def undated_id(title: str, occurrence: int) -> str:
    """Each of a forecaster's undated rows is a proposition of its own."""
    return lasting_id(undated_key(title, occurrence))


def undated_key(title: str, occurrence: int) -> str:
    return f"undated\n{title}\n{occurrence}"


def stated(credence: Sequence[float]) -> Statement:
    return Statement(tuple(credence))


def definition(title: str, due: str | None = None, tags: Sequence[str] = (), notes: str = "") -> Create:
    return Create(title, due=date.fromisoformat(due) if due else None, tags=tuple(tags), notes=notes)


def drafts_of(
    uid: str,
    defined: Create,
    said: Iterable[StatementRow],
    outcome: int = OPEN,
    resolved: When | None = None,
    value: float | None = None,
) -> list[Draft]:
    events: list[Draft] = []
    seen: dict[str, int] = {}
    first = None
    for peer, statement, when, note in said:
        inputs: Statement | Peer = statement
        if when is None:
            believed, origin, inputs = None, "undated", Statement(statement.credence, statement.quantiles, undated=True)
        else:
            believed, origin = when.moment, f"t{when.written}"
            if first is None or believed < first:
                first = believed
        if peer:
            inputs = Peer(peer, statement.credence, "record", quantiles=statement.quantiles, undated=when is None)
            origin += f" by {peer.casefold()}"
        if origin in seen:
            seen[origin] += 1
            origin = f"n{seen[origin]} {origin}"
        seen[origin] = 1
        events.append(Draft(uid, inputs, note, believed, origin))
    if outcome != OPEN:
        ending = Resolve(None if outcome == VOID else outcome, value, undated=resolved is None)
        events.append(Draft(uid, ending, "", resolved.moment if resolved else None, RESOLVED))
    return [Draft(uid, defined, "", first), *events]
