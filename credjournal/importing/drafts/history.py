"""A proposition's story in a file, as drafts whose ids are the same on every machine and at every import."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

from credjournal.importing.cells.dates import When
from credjournal.model.entries import Draft, Inputs, Kind, Rule
from credjournal.model.propositions import OPEN, VOID

RESOLVED = "resolved"
"""The origin of an imported resolution."""

Said = tuple[str, Inputs, When | None, str]
"""A peer's name or "" for the person, a statement's inputs, when it was believed, and a note."""

_UNDATED = {"undated": True}


def lasting_id(*identity: str) -> str:
    return "p" + blake2b("\x1f".join(identity).encode(), digest_size=8).hexdigest()


def stated(credence: Sequence[float]) -> Inputs:
    return {"credence": list(credence)}


def definition(title: str, due: str | None = None, tags: Sequence[str] = (), notes: str = "") -> Inputs:
    inputs: Inputs = {"title": title}
    if due:
        inputs["due"] = due
    if tags:
        inputs["tags"] = tags
    if notes:
        inputs["notes"] = notes
    return inputs


def story(
    uid: str,
    defined: Inputs,
    said: Iterable[Said],
    outcome: int = OPEN,
    resolved: When | None = None,
    value: float | None = None,
) -> list[Draft]:
    make = tuple.__new__  # Draft(...) takes three times as long.
    events: list[Draft] = []
    seen: dict[str, int] = {}
    first = None
    for peer, inputs, when, note in said:
        if when is None:
            believed, origin, inputs = None, "undated", inputs | _UNDATED
        else:
            believed, written = when
            origin = f"t{written}"
            if first is None or believed < first:
                first = believed
        if peer:
            inputs = {"peer": peer, **inputs, "rule": Rule.RECORD}
            origin += f" by {peer.casefold()}"
        if origin in seen:
            seen[origin] += 1
            origin = f"n{seen[origin]} {origin}"
        seen[origin] = 1
        events.append(make(Draft, (uid, Kind.PEER if peer else Kind.STATEMENT, inputs, note, believed, origin)))
    if outcome != OPEN:
        ending: Inputs = {"outcome": None if outcome == VOID else outcome}
        if value is not None:
            ending["value"] = value
        if resolved is None:
            ending |= _UNDATED
        events.append(make(Draft, (uid, Kind.RESOLVE, ending, "", resolved and resolved[0], RESOLVED)))
    return [make(Draft, (uid, Kind.CREATE, defined, "", first, "")), *events]
