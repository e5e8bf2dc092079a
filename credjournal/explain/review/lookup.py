"""What Review asks of the journal, besides its dataset."""

from collections.abc import Sequence
from typing import Protocol

from credjournal.model.propositions import Proposition, Summary


class Lookup(Protocol):
    def summaries(self, ids: Sequence[int]) -> Sequence[Summary]: ...

    def show(self, id: int) -> Proposition: ...


def titles(journal: Lookup, ids: Sequence[int]) -> dict[int, str]:
    return {each.id: each.title for each in journal.summaries(ids)}
