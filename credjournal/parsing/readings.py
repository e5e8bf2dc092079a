"""What the reader makes of a line, and what it is unsure of."""

from collections.abc import Mapping
from datetime import date
from enum import Enum, auto
from typing import Generic, Literal, NamedTuple, TypeVar

from credjournal.model.errors import JournalError
from credjournal.model.names import clean_line, clean_note, clean_outcomes
from credjournal.parsing.credences import parse_credence
from credjournal.parsing.scales import is_interval, parse_interval

Part = Literal["credence", "due", "outcome"]
Picks = Mapping[str, int]
"""By the words in doubt, which of their readings the person chose."""
Value = TypeVar("Value")


class Needs(Enum):
    NOTHING = auto()
    """The first reading is the usual one, as the end of 2030 is for “by 2030”."""
    A_LOOK = auto()
    """It may be saved once the person has seen it, as “It rains 70”."""
    AN_ANSWER = auto()


class Doubt(NamedTuple):
    part: Part
    words: str
    question: str
    choices: tuple[str, ...]
    """In words, the likeliest first."""
    needs: Needs
    chosen: int = 0


class Guess(NamedTuple, Generic[Value]):
    """The ways to read one part of a line, with a doubt that names them if there are several."""

    values: tuple[Value, ...]
    doubt: Doubt | None = None

    def settled(self, picks: Picks) -> tuple[Value, Doubt | None]:
        if self.doubt is None or self.doubt.words not in picks:
            return self.values[0], self.doubt
        chosen = picks[self.doubt.words] % len(self.values)
        return self.values[chosen], self.doubt._replace(needs=Needs.NOTHING, chosen=chosen)


class Claim(NamedTuple):
    """A line without its tags and due date."""

    title: str
    credence: str = ""
    outcomes: tuple[str, ...] = ()
    note: str = ""


class UnreadError(JournalError):
    def __init__(self, message: str, field: str, words: str) -> None:
        super().__init__(message, field)
        self.words = words
        """The words of the line that are at fault, or none if something is missing."""


class Reading(NamedTuple):
    title: str
    credence: str
    """Such as `70%`, `1 in 20`, `50%/30%/20%` or `80% between 3 and 5 hours`. Empty where the line has none."""
    tags: tuple[str, ...] = ()
    due: date | None = None
    outcomes: tuple[str, ...] = ()
    note: str = ""
    doubts: tuple[Doubt, ...] = ()
    repeat: str = ""
    condition: str = ""
    """The id of the proposition without which it is void."""

    def is_sure(self, today: date) -> bool:
        """Whether it may be saved with nobody looking."""
        try:
            return all(doubt.needs is Needs.NOTHING for doubt in self.checked(today).doubts)
        except JournalError:
            return False

    def doubt_about(self, part: Part) -> Doubt | None:
        return next((doubt for doubt in self.doubts if doubt.part == part), None)

    def with_due(self, due: date | None) -> "Reading":
        return self._replace(due=due, doubts=tuple(doubt for doubt in self.doubts if doubt.part != "due"))

    def with_credence(self, credence: str) -> "Reading":
        return self._replace(
            credence=credence, doubts=tuple(doubt for doubt in self.doubts if doubt.part != "credence")
        )

    def checked(self, today: date) -> "Reading":
        """The same reading, if it can be saved by someone who has seen it."""
        doubt = self.doubt_about("credence")
        if not self.credence and not (doubt and doubt.needs is Needs.AN_ANSWER):
            advice = f" {doubt.question}" if doubt and not doubt.chosen else ""
            raise UnreadError(
                f"End with how likely it is, such as 70%.{advice}", "credence", doubt.words if doubt else ""
            )
        if self.credence:
            self._check_credence(today)
        if unanswered := next((each for each in self.doubts if each.needs is Needs.AN_ANSWER), None):
            raise UnreadError(unanswered.question, unanswered.part, unanswered.words)
        clean_line(self.title, "title")
        clean_note(self.note)
        return self

    def _check_credence(self, today: date) -> None:
        try:
            if is_interval(self.credence):
                parse_interval(self.credence, today)
            else:
                parse_credence(self.credence, len(clean_outcomes(self.outcomes)) if self.outcomes else 2)
        except JournalError as error:
            raise UnreadError(str(error), "credence", self.credence) from None
