"""What the log holds. docs/files.md gives each kind's inputs."""

import secrets
from typing import Any, Final, NamedTuple

Inputs = dict[str, Any]
"""Plain JSON values. They may be shared between entries, so they are never changed in place."""


class Kind:
    """Plain strings rather than an enum, since replay compares them millions of times."""

    CREATE: Final = "create"
    EDIT: Final = "edit"
    STATEMENT: Final = "statement"
    REAFFIRM: Final = "reaffirm"
    EVIDENCE: Final = "evidence"
    PEER: Final = "peer"
    CORRECTION: Final = "correction"
    JEFFREY: Final = "jeffrey"
    WITHDRAW: Final = "withdraw"
    LINK: Final = "link"
    UNLINK: Final = "unlink"
    RESOLVE: Final = "resolve"
    REOPEN: Final = "reopen"
    AMEND: Final = "amend"
    STRIKE: Final = "strike"
    RENAME_PEER: Final = "rename_peer"
    BIN: Final = "bin"
    RESTORE: Final = "restore"
    ERASE: Final = "erase"
    UNDO: Final = "undo"
    REDO: Final = "redo"
    SPREAD: Final = "spread"
    """Never in the log: replay derives it, on a neighbour, from a change at the other end of a link."""


class Rule:
    """What a peer's report does to the credence."""

    MULTIPLY: Final = "multiply"
    LINEAR: Final = "linear"
    RECORD: Final = "record"


DEFAULT_OVERLAP = 0.75

UPDATES = frozenset(
    {Kind.STATEMENT, Kind.REAFFIRM, Kind.EVIDENCE, Kind.PEER, Kind.CORRECTION, Kind.JEFFREY, Kind.WITHDRAW}
)
EVENTS = UPDATES | {Kind.LINK, Kind.UNLINK, Kind.RESOLVE}
"""The kinds that happen at a moment in a belief's life. They can be amended and struck."""
WITHDRAWABLE = frozenset({Kind.EVIDENCE, Kind.PEER, Kind.CORRECTION})


class Draft(NamedTuple):
    """An entry before the log has given it an id and a recording time."""

    proposition: str
    kind: str
    inputs: Inputs
    note: str = ""
    believed: int | None = None
    """None means now."""
    origin: str = ""


class Entry(NamedTuple):
    proposition: str
    action: str
    position: int
    """Its place among the entries that its action wrote."""
    kind: str
    believed: int
    recorded: int
    inputs: Inputs
    note: str = ""
    origin: str = ""
    """For an imported row, what identifies it within its proposition. Rows with one origin count once."""
    via: str = ""
    """The local merge that brought it here, so that the merge can be undone."""

    @property
    def id(self) -> str:
        return f"{self.action}-{self.position}"


def new_id(prefix: str) -> str:
    """The prefix is a letter, which also keeps a spreadsheet from reading the id as a number."""
    return prefix + secrets.token_hex(8)
