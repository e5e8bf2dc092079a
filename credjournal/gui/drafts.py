"""What was typed in a form and neither saved nor cancelled. It is all plain text, and is held in memory."""

from typing import NamedTuple

Subject = str | tuple[int, ...]
"""The uid of one proposition, the ids of several, or "" for the journal as a whole."""


class FormKey(NamedTuple):
    name: str
    target: str = ""
    """The entry or the link, where a proposition can have several such forms."""


class Drafts:
    def __init__(self) -> None:
        self._values: dict[Subject, dict[FormKey, dict[str, str]]] = {}

    def keep(self, subject: Subject, form: FormKey, values: dict[str, str]) -> None:
        """Only the inputs that the person changed. With none, there is no draft."""
        self.discard(subject, form)
        if values:
            self._values.setdefault(subject, {})[form] = values

    def discard(self, subject: Subject, form: FormKey) -> None:
        self._values.get(subject, {}).pop(form, None)

    def values(self, subject: Subject, form: FormKey) -> dict[str, str]:
        return self._values.get(subject, {}).get(form, {})

    def latest(self, subject: Subject) -> FormKey | None:
        return next(reversed(self._values.get(subject, {})), None)
