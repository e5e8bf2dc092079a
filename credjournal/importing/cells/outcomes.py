"""The words and marks that people write for how a forecast came out."""

import re
import unicodedata

from credjournal.importing.context import Inquiry
from credjournal.importing.quoting import quoted
from credjournal.model.errors import JournalError
from credjournal.model.propositions import OPEN, VOID

YES, NO = 0, 1
RIGHT, WRONG = 2, 3
"""Not yet outcomes: “right” may mean that it happened, or that the person called it."""

_WORDS = {
    YES: "yes|y|true|t|1|100%|✓|✔|✅|☑|happened|it happened|occurred|came true"
    "|ja|oui|sí|si|sim|wahr|vrai|verdadero|да|是",
    NO: "no|n|false|f|0|0%|✗|✘|❌|✕|✖|×|☒|didn't happen|did not happen|it didn't|didn't|nein|non|não|falsch|faux|falso"
    "|нет|否",
    VOID: "void|voided|ambiguous|annulled|cancelled|canceled|invalid",
    OPEN: "|pending|open|unresolved|not resolved|unknown|not yet|not started|in progress|ongoing|tbd|tba|?"
    "|-|–|—|null|none|nan",
    RIGHT: "right|correct|hit",
    WRONG: "wrong|incorrect|miss",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split("|")}
_DECORATION = re.compile(r"^resolved:? (?=\S)|(?<=^[01])[.,]0+$|[\ufe0e\ufe0f*]|(?<=\w)[.!]$")


def meaning_of(text: str) -> int | None:
    plain = " ".join(unicodedata.normalize("NFKC", text[:100]).casefold().replace("’", "'").split())
    plain = _DECORATION.sub("", plain)
    if plain in _MEANINGS:
        return _MEANINGS[plain]
    meanings = {_MEANINGS.get(word) for word in plain.split()}  # such as "✓ yes"
    return meanings.pop() if len(meanings) == 1 else None


def read_outcome(text: str) -> int:
    if (meaning := meaning_of(text)) is None:
        raise JournalError(f"{quoted(text)} is not an outcome. Write yes, no or void, or leave it blank.")
    return meaning


def settled(inquiry: Inquiry, meaning: int, credence: float) -> int:
    """The outcome that “right” or “wrong” stands for. The two senses agree from 50% up."""
    if meaning < RIGHT:
        return meaning
    if credence >= 0.5:
        return meaning - RIGHT
    choices = [("happened", "it happened"), ("called", "I called it: below 50%, it did not happen")]
    sense = inquiry.ask("right", "What does “right” mean for a forecast below 50%?", choices)
    return meaning - RIGHT if sense == "happened" else WRONG - meaning
