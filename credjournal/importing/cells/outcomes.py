"""A cell that says how a forecast came out."""

from credjournal.importing.context import ImportContext
from credjournal.importing.quoting import quoted
from credjournal.model.errors import JournalError
from credjournal.parsing.outcome_marks import RIGHT, WRONG, meaning_of


def read_outcome(text: str) -> int:
    if (meaning := meaning_of(text)) is None:
        raise JournalError(f"{quoted(text)} is not an outcome. Write yes, no or void, or leave it blank.")
    return meaning


def settled(context: ImportContext, meaning: int, credence: float) -> int:
    """The outcome that “right” or “wrong” stands for. The two senses agree from 50% up."""
    if meaning < RIGHT:
        return meaning
    if credence >= 0.5:
        return meaning - RIGHT
    choices = [("happened", "it happened"), ("called", "I called it: below 50%, it did not happen")]
    sense = context.ask("right", "What does “right” mean for a forecast below 50%?", choices)
    return meaning - RIGHT if sense == "happened" else WRONG - meaning
