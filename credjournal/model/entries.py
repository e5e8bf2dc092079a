"""What the log holds. `kinds` declares the inputs."""

import secrets
from typing import Generic

from msgspec import Struct
from typing_extensions import TypeVar

from credjournal.model.kinds import Event, Inputs

Of = TypeVar("Of", bound=Inputs, covariant=True, default=Inputs)


class Draft(Struct, Generic[Of], frozen=True, gc=False):
    """An entry before the log has given it an id and a recording time."""

    proposition: str
    inputs: Of
    note: str = ""
    believed: int | None = None
    """None means now."""
    origin: str = ""


class Entry(Struct, Generic[Of], frozen=True, gc=False):
    proposition: str
    action: str
    position: int
    """Its place among the entries that its action wrote."""
    believed: int
    recorded: int
    inputs: Of
    note: str = ""
    origin: str = ""
    """For an imported row, what identifies it within its proposition. Rows with one origin count once."""
    via: str = ""
    """The local merge that brought it here, so that the merge can be undone."""

    @property
    def id(self) -> str:
        return f"{self.action}-{self.position}"

    @property
    def is_undated(self) -> bool:
        return isinstance(self.inputs, Event) and self.inputs.undated


def new_id(prefix: str) -> str:
    """The prefix is a letter, which also keeps a spreadsheet from reading the id as a number."""
    return prefix + secrets.token_hex(8)
