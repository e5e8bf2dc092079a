"""The words and marks that people write for how a forecast came out."""

import re
import unicodedata

from credjournal.model.propositions import OPEN, VOID

YES, NO = 0, 1
RIGHT, WRONG = 2, 3
"""Not yet outcomes: “right” may mean that it happened, or that the person called it."""

_MARKS = {YES: "✓✔✅☑🗸🗹🟢🟩👍", NO: "✗✘❌❎✕✖☒🗙🗴🔴🟥👎🚫", OPEN: "🟡🟨⚪⬜☐⏳⌛❓❔"}
_WORDS = {
    YES: "yes|y|true|t|1|100%|happened|it happened|occurred|came true|ja|oui|sí|si|sim|wahr|vrai|verdadero|да|是",
    NO: "no|n|false|f|0|0%|×|nope|didn't happen|did not happen|it didn't|didn't|nein|non|não|falsch|faux|falso|нет|否",
    VOID: "void|voided|ambiguous|annulled|cancelled|canceled|invalid",
    OPEN: "|pending|open|unresolved|not resolved|unknown|not yet|not started|in progress|ongoing|tbd|tba|?"
    "|-|–|—|null|none|nan",
    RIGHT: "right|correct|hit",
    WRONG: "wrong|incorrect|miss",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split("|")}
_MEANINGS |= {mark: meaning for meaning, marks in _MARKS.items() for mark in marks}
_DECORATION = re.compile(
    r"^(?:resolved|resolution|outcome|result|verdict|came out|turned out):? (?=\S)"
    r"|(?<=^[01])[.,]0+$|[\ufe0e\ufe0f*]|(?<=\w)[.!]$"
)

MARK = re.compile(f"[{''.join(_MARKS.values())}][\ufe0e\ufe0f]?")


def meaning_of(text: str) -> int | None:
    plain = " ".join(unicodedata.normalize("NFKC", text[:100]).casefold().replace("’", "'").split())
    plain = _DECORATION.sub("", plain)
    if plain in _MEANINGS:
        return _MEANINGS[plain]
    meanings = {_MEANINGS.get(word) for word in plain.split()}  # such as "✓ yes"
    return meanings.pop() if len(meanings) == 1 else None
