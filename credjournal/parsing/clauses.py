"""Where a claim ends and the person's reason begins."""

import re
from datetime import datetime
from typing import NamedTuple

from credjournal.parsing.deadlines import date_at_start

LINK = re.compile(r"(?i)\b(?:https?://|www\.|mailto:)\S*[^\s.,;:!?)]")

_ONLY_PUNCTUATION = re.compile(r"[ .!?…)\]*_\"”]*")
_NOTE = re.compile(
    r"""(?ix) (?: [.!?…]+\s | [\s,;]* (?:
        --+ | [—–] | -\s | // | \| | [(\[] | @\w | https?: | www\. | [\u2600-\u27bf\U0001f000-\U0001faff] | [:;]-?[()]
      | (?:because|since|as\s(?!of\b|at\b)|b/c|bc|cos|coz|cuz|given|unless|but|though|although|despite|see|per|based\son
          |due\sto|according\sto|depends|depending|otherwise|source|reason|note|why
          |lol|haha|tbh|idk|obviously|honestly|sadly|hopefully|realistically|unfortunately|fingers\scrossed)\b ) )"""
)
_CONDITION = re.compile(r"(?i),? (?=(?:if|assuming|provided|conditional on|when|once)\b)")
_BEFORE_A_CLAUSE = " .,;:!?…–—-/|"
SET_OFF = re.compile(r"(?:^|[:：,;?!=→⇒~≈@|–—…(\[]|[-=]>|(?<!\bno)(?<!\bvs)\.|(?<!\d)-)[\"”]?\s*$", re.IGNORECASE)


class Tail(NamedTuple):
    """What follows a credence."""

    claim: str = ""
    """A date or a condition, which belongs to the title."""
    note: str = ""
    is_loose: bool = False
    """Whether only a comma parts the note from the number, so that the claim may be going on."""
    is_condition: bool = False


def tail_of(after: str, now: datetime) -> Tail | None:
    """None where the sentence simply goes on, as after the 30% in `30% of voters stay home`."""
    if (tail := _note_of(after)) and not tail.is_loose:
        is_a_date = tail.note and date_at_start(tail.note, now) == len(tail.note.rstrip("."))
        return Tail(after.strip(" .")) if is_a_date else tail
    if condition := _CONDITION.match(after):
        return _condition(after[condition.end() :])
    rest = after.lstrip(" ,")
    if (length := date_at_start(rest, now)) and (beyond := _note_of(rest[length:])):
        return beyond._replace(claim=rest[:length] + ("." if rest[length:] == "." else ""))
    return tail


def trimmed(title: str) -> str:
    """Without whatever led up to the credence, and without quotation marks round the whole."""
    title = title.rstrip(" :：,;~≈@|–—=→⇒➜➔…([")
    title = title.removesuffix("->").removesuffix("=>").removesuffix("...").rstrip(" -=:,")
    if re.search(r"(?i)(?:^| )(?!(?:etc|inc|ltd|jr|sr|co)\.)(?:[^\s.]{2,}|\d)\.$", title[-40:]):
        title = title[:-1]
    is_quoted = title[:1] in '"“' and title[-1:] in '"”' and not re.search('["“”]', title[1:-1])
    return trimmed(title[1:-1]) if title and is_quoted else title


def as_note(after: str) -> str:
    note = after.lstrip(_BEFORE_A_CLAUSE).rstrip()
    if note.count(")") > note.count("("):
        note = note.replace(")", "", 1)
    return note[1:-1].strip() if re.fullmatch(r"\([^()]*\)|\[[^\[\]]*\]", note) else note


def _condition(text: str) -> Tail:
    claim, note = split_reason(text)
    return Tail(claim, note, is_condition=True)


def split_reason(text: str) -> tuple[str, str]:
    reason = re.search(r"(?i),? (?=because\b|https?://)| (?:--|—|//) ", text)
    return (text[: reason.start()], as_note(text[reason.end() :])) if reason else (text, "")


def _note_of(after: str) -> Tail | None:
    if _ONLY_PUNCTUATION.fullmatch(after):
        return Tail()
    if _NOTE.match(after):
        return Tail(note=as_note(after))
    return Tail(note=as_note(after), is_loose=True) if after.lstrip()[:1] in ",;:" else None
