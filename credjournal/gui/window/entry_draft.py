"""What is in the entry line: its text, how that is read, and what the person has changed about the reading."""

import re
from contextlib import suppress
from datetime import date, datetime

from credjournal.explain.previews import reading_text
from credjournal.gui.window.reading_card import Offer
from credjournal.model.errors import JournalError
from credjournal.model.moments import day_text, days_until_text
from credjournal.model.names import merged_tags, plural
from credjournal.model.propositions import OPEN
from credjournal.parsing.dates import year_end
from credjournal.parsing.edits import Field, edited, texts_of
from credjournal.parsing.outcome_marks import MARK, meaning_of
from credjournal.parsing.readings import Doubt, Needs, Reading
from credjournal.parsing.sentences import read_sentence
from credjournal.parsing.terms import split_terms

_MOST_LINES, _MOST_LINES_SHOWN = 100, 6
_MARKUP = re.compile(r"\t|^(?:#+ |>| +\S|---|[-*] \[[ xX]\])|\*\*|~~|\]\(|^_.*_\s*$", re.MULTILINE)
_WITHOUT_A_DATE = "Where no date is named"


def is_for_import(text: str, now: datetime) -> bool:
    """Whether pasted text is more than sentences to add: a table, a document, or a record with outcomes."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > _MOST_LINES or (len(lines) > 1 and _MARKUP.search(text.strip())):
        return True
    readings = [_read(line, now) for line in lines]
    if any(each.doubt_about("outcome") or _is_an_outcome(each.note) for each in readings if each.credence):
        return True
    unread = sum(not each.credence for each in readings)
    return len(lines) > 1 and (2 * unread > len(lines) or bool(MARK.search(text)))


class EntryDraft:
    def __init__(self) -> None:
        self.day_first: bool | None = None
        self._lines: list[str] = []
        self._now = datetime.min
        self._readings: list[Reading] = []
        self._picks: dict[str, int] = {}
        self._edits: dict[Field, str] = {}
        self._finds_tags = True
        self._asked: Doubt | None = None
        """The question that Enter last met. The next Enter takes the reading that is shown as its answer."""

    def read(self, text: str, now: datetime) -> None:
        lines = [line for line in text.splitlines() if line.strip()]
        if not lines or (len(lines) > 1) != self._is_several:
            self._picks, self._edits, self._finds_tags = {}, {}, True
        if lines != self._lines:
            self._asked = None
        self._lines, self._now = lines, now
        self._read_again()

    def edit(self, field: Field, text: str) -> None:
        self._edits[field] = text

    def choose(self, words: str, choice: int) -> None:
        if self._is_several:
            self._edits["due"] = day_text(year_end(self._today)) if choice else ""
        elif doubt := next((each for each in self._doubts() if _quoted(each) == words), None):
            self._picks[doubt.words] = choice
            self._read_again()

    def take_other(self) -> None:
        """Step through the readings as an odometer does, so that one key reaches them all."""
        for offer in self.offers():
            self.choose(offer.words, following := (offer.chosen + 1) % len(offer.choices))
            if following:
                return

    def dismiss(self) -> None:
        """Dismiss the due date, then the tags, and then bring both back."""
        if self._is_several:
            return
        if self._only().due or self._only().doubt_about("due"):
            self._edits["due"] = ""
        else:
            self._finds_tags = not self._only().tags
            self._edits.pop("tags", None)
            if self._finds_tags:
                self._edits.pop("due", None)
            self._read_again()

    def submit(self) -> tuple[list[Reading], list[str], JournalError | None]:
        """What can be saved, the lines that can't, and the first fault."""
        if self._asked and self._asked in self._doubts():
            self._picks[self._asked.words] = self._asked.chosen
            self._read_again()
        good, unread, faults = [], [], []
        for at, (line, reading) in enumerate(zip(self._lines, self._readings, strict=True)):
            try:
                reading = self._changed(
                    reading if reading.title or reading.credence else read_sentence(line, self._now)
                )
                reading.checked(self._today)
                if at >= _MOST_LINES_SHOWN and not reading.is_sure(self._today):
                    raise JournalError(reading.doubts[0].question, reading.doubts[0].part)
                good.append(reading)
            except JournalError as error:
                unread.append(line)
                faults.append(error)
        asked = (each for each in self._doubts() if each.needs is Needs.AN_ANSWER and each.choices)
        self._asked = next((each for each in asked if faults and each.question == str(faults[0])), None)
        return good, unread, faults[0] if faults else None

    def has_something_to_show(self) -> bool:
        reading = self._only()
        return self._is_several or any((reading.credence, reading.due, reading.tags, reading.doubts, self._edits))

    def texts(self) -> dict[Field, str]:
        if self._is_several:
            return {"due": self._edits.get("due", ""), "tags": self._edits.get("tags", "")}
        texts = texts_of(self._readings[0] if self._readings else Reading("", ""), self._today) | self._edits
        return {
            field: text
            for field, text in texts.items()
            if text or field not in ("outcomes", "condition") or field in self._edits
        }

    def captions(self) -> dict[Field, str]:
        """A caption adds what the field's own text leaves unsaid: `1 in 20` is 5%, and `Friday` is the 8th."""
        if self._is_several:
            return {"due": "Due, if none", "tags": "Tags for all"}
        reading, captions = self._only(), dict[Field, str]()
        if " between " in reading.credence:
            captions["credence"] = "Interval"
        elif (meant := reading_text(reading, self._today)) not in ("", reading.credence) and not reading.outcomes:
            captions["credence"] = f"Credence · {meant}"
        if reading.due:
            span = days_until_text(reading.due, self._today)
            span = f"in {span}" if reading.due > self._today else span
            captions["due"] = f"Due {day_text(reading.due, self._today) if 'due' in self._edits else span}"
        return captions

    def listing(self) -> tuple[str, list[tuple[str, str, str]]]:
        if not self._is_several:
            return "", []
        rows = []
        for reading in map(self._as_shown, self._readings[:_MOST_LINES_SHOWN]):
            due = f"due {day_text(reading.due, self._today)}" if reading.due else ""
            is_asked = any(doubt.needs is Needs.AN_ANSWER for doubt in reading.doubts)
            remark = "stays behind" if is_asked or not reading.credence else due
            rows.append((reading_text(reading, self._today) or "?", reading.title, remark))
        if more := len(self._lines) - len(rows):
            rows.append(("", f"and {more:,} more", ""))
        return plural(len(self._lines), "forecast"), rows

    def offers(self) -> list[Offer]:
        if not self._is_several:
            return [
                Offer(_quoted(each), each.choices, each.chosen, each.needs is Needs.AN_ANSWER)
                for each in self._doubts()
                if len(each.choices) > 1
            ]
        if all(reading.due for reading in self._readings):
            return []
        last_day = day_text(year_end(self._today))
        chosen = {"": 0, last_day: 1}.get(self._edits.get("due", ""), -1)
        return [Offer(_WITHOUT_A_DATE, ("no due date", f"due {last_day}"), chosen, is_open=False)]

    def words_in_doubt(self) -> str:
        return next((doubt.words for doubt in self._doubts() if doubt.needs is not Needs.NOTHING), "")

    def keys(self) -> list[tuple[str, str]]:
        is_asking = self._asked in self._doubts()
        keys = [("Enter", self._asked.choices[self._asked.chosen] if self._asked and is_asking else "add")]
        if self.offers():
            keys.append(("↑", "other reading"))
        keys.append(("Tab", "change a part"))
        if self._only().due:
            keys.append(("Esc", "no date"))
        return keys

    @property
    def _is_several(self) -> bool:
        return len(self._lines) > 1

    @property
    def _today(self) -> date:
        return self._now.date()

    def _read_again(self) -> None:
        """A change to one part lasts until the line says something new about that part."""
        before = self._readings
        self._readings = [_read(line, self._now, self.day_first, self._picks, self._finds_tags) for line in self._lines]
        if len(before) == len(self._readings) == 1:
            old, new = texts_of(before[0], self._today), texts_of(self._readings[0], self._today)
            self._edits = {field: text for field, text in self._edits.items() if old[field] == new[field]}

    def _changed(self, reading: Reading) -> Reading:
        if not self._is_several:
            return edited(reading, self._edits, self._today, self.day_first)
        for_all = edited(Reading("", ""), self._edits, self._today, self.day_first)
        reading = reading._replace(tags=tuple(merged_tags(reading.tags, for_all.tags)))
        return reading.with_due(for_all.due) if for_all.due and not reading.due else reading

    def _as_shown(self, reading: Reading) -> Reading:
        with suppress(JournalError):  # a date that is half typed
            return self._changed(reading)
        return reading.with_due(None)

    def _only(self) -> Reading:
        return self._as_shown(self._readings[0]) if len(self._readings) == 1 else Reading("", "")

    def _doubts(self) -> tuple[Doubt, ...]:
        return self._only().doubts


def _read(
    line: str, now: datetime, day_first: bool | None = None, picks: dict[str, int] | None = None, find_tags: bool = True
) -> Reading:
    """Nothing for a line that is refused whole. Enter says why."""
    with suppress(JournalError):
        sentence, repeat, condition = split_terms(line)
        reading = read_sentence(sentence, now, day_first=day_first, picks=picks, find_tags=find_tags)
        return reading._replace(repeat=repeat, condition=condition)
    return Reading("", "")


def _is_an_outcome(note: str) -> bool:
    return bool(note) and meaning_of(note) not in (None, OPEN)


def _quoted(doubt: Doubt) -> str:
    return f"“{doubt.words}”"
