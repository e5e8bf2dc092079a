"""From the forecasts of a list to drafts: what its emphasis means, which lines repeat, and when each is due."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from credjournal.importing.cells.dates import DAY_FIRST, MONTH_FIRST, read_when
from credjournal.importing.cells.outcomes import settled
from credjournal.importing.context import ImportContext
from credjournal.importing.documents.blocks import Style
from credjournal.importing.drafts.former_ids import former_titles
from credjournal.importing.drafts.history import drafts_of, undated_id
from credjournal.importing.quoting import quoted
from credjournal.model.credences import YES_NO, as_outcomes
from credjournal.model.errors import JournalError
from credjournal.model.kinds import Create, Statement
from credjournal.model.moments import local_day, to_datetime
from credjournal.model.names import clean_line, clean_outcomes, folded, plural
from credjournal.model.propositions import OPEN, VOID
from credjournal.parsing.credences import parse_credence
from credjournal.parsing.deadlines import as_time, find_due
from credjournal.parsing.outcome_marks import NO, YES, meaning_of
from credjournal.parsing.readings import Needs, Reading
from credjournal.parsing.scales import interval_due, is_interval, parse_interval

_LONG_AGO = (datetime(1971, 1, 1), datetime(1982, 7, 20))
_SOUNDS_LIKE_A_VERDICT = re.compile(r"(?i)\b(?:partly|partial(?:ly)?|mostly|sort of|kind of|happen(?:ed)?|came true)\b")


@dataclass
class Listed:
    line: int
    reading: Reading
    note: str
    meaning: int | None
    """Of its marks, if it has any."""
    style: Style
    is_ticked: bool
    is_quoted: bool
    has_unknown_mark: bool
    sources: Sequence[str]
    """Its lines as they stand in the file."""
    occurrence: int = 1
    """Among all lines with its title, repeats included."""


def add_listed(context: ImportContext, listed: list[Listed], *, is_pasted: bool, dated: str) -> None:
    _ask_about_emphasis(context, listed)
    is_scored = any(each.meaning not in (None, OPEN) for each in listed)
    # Once a list has outcomes, its own date may be that of the scoring. Without any, a paste is taken as new.
    if not is_scored:
        context.parsed.made = _front_matter_day(context, dated) or ("today" if is_pasted else "")
    made = context.made()
    dues = _DueDates(context, None if made is None else as_time(to_datetime(made)))
    occurrences = Counter[str]()
    for each in _without_repeats(listed):
        title = clean_line(each.reading.title, "title")
        occurrences[title] += 1
        uid = undated_id(title, occurrences[title])
        try:
            create, statement = _opening(each, dues, is_scored=is_scored)
            outcome = OPEN if each.meaning is None else settled(context, each.meaning, statement.credence[0])
            if outcome not in (OPEN, VOID) and create.outcomes != YES_NO:
                raise JournalError("A mark can't say which outcome came about. Remove it, and resolve it afterwards.")
        except JournalError as error:
            context.problem(each.line, "", error)
            context.unread(each.line, {"proposition": title, "credence": each.reading.credence, "outcome": ""})
            continue
        context.parsed.drafts[uid] = drafts_of(uid, create, [("", statement, None, each.note)], outcome)
        context.parsed.former_ids[uid] = [
            undated_id(former, each.occurrence) for source in each.sources for former in former_titles(source)
        ]
        _remark_on(context, each, is_scored=is_scored)
    dues.remark()


def _ask_about_emphasis(context: ImportContext, listed: list[Listed]) -> None:
    """Ticks, strike-through and bold give an outcome only to lines that have no mark of their own."""
    unmarked = [each for each in listed if each.meaning is None]
    if any(each.is_ticked for each in unmarked):
        choices = [("happened", "it happened"), ("nothing", "nothing: leave it open")]
        if context.ask("ticks", "What does a ticked box mean?", choices) == "happened":
            for each in unmarked:
                each.meaning = YES if each.is_ticked else None
    unmarked = [each for each in listed if each.meaning is None]

    def sets_apart(style: Style) -> bool:
        return any(style in each.style for each in unmarked) and not all(style in each.style for each in listed)

    meanings: dict[Style, int] = {}
    if any(Style.STRUCK in each.style for each in unmarked):
        choices = [("no", "it did not happen, and the others did"), ("ignore", "nothing: leave them all open")]
        if context.ask("struck", "What does a struck-out line mean?", choices) == "no":
            meanings[Style.STRUCK] = NO
    if sets_apart(Style.BOLD):
        choices = [("yes", "it happened, and the others did not"), ("ignore", "nothing")]
        if context.ask("bold", "Some lines are bold. What does that mean?", choices) == "yes":
            meanings[Style.BOLD] = YES
    for each in unmarked if meanings else ():
        own = next((meaning for style, meaning in meanings.items() if style in each.style), None)
        # Beside struck and plain lines, an italic one is a third kind.
        is_apart = each.has_unknown_mark or (Style.STRUCK in meanings and Style.ITALIC in each.style)
        if own is None and len(meanings) == 1 and not is_apart:
            own = YES if Style.STRUCK in meanings else NO
        each.meaning = own
    for style, name in ((Style.ITALIC, "Italics"), (Style.COLOURED, "Colours")):
        is_unread = any(each.meaning is None and style in each.style for each in unmarked)
        if is_unread and (style is Style.COLOURED or sets_apart(style)):
            context.remark(f"{name} are not read as outcomes, so those lines stay open.")


def _without_repeats(listed: list[Listed]) -> list[Listed]:
    """A forecast that is quoted, and then given again or with its outcome, is one forecast."""
    kept: list[Listed] = []
    places: dict[tuple[str, str], int] = {}
    occurrences = Counter[str]()
    for each in listed:
        occurrences[each.reading.title] += 1
        each.occurrence = occurrences[each.reading.title]
        key = re.sub(r"\W", "", folded(each.reading.title)), each.reading.credence.replace(" ", "")
        earlier = kept[places[key]] if key in places else None
        if earlier and earlier.meaning is None and (each.meaning is not None or earlier.is_quoted != each.is_quoted):
            each.note = "\n".join(dict.fromkeys(filter(None, [earlier.note, each.note])))
            kept[places[key]] = each
        elif not (earlier and earlier.is_quoted != each.is_quoted and each.meaning in (None, earlier.meaning)):
            places[key] = len(kept)
            kept.append(each)
    return kept


def _front_matter_day(context: ImportContext, text: str) -> str:
    try:
        when = read_when(text, context.now) if re.match(r"\d{4}-", text) else None
    except JournalError:
        return ""
    return local_day(when.moment).isoformat() if when else ""


def _opening(listed: Listed, dues: "_DueDates", *, is_scored: bool) -> tuple[Create, Statement]:
    reading = listed.reading
    title, credence = clean_line(reading.title, "title"), reading.credence
    doubt = reading.doubt_about("credence")
    if is_scored and is_interval(credence) and doubt and doubt.words in title:
        # Among ticks and crosses, “It takes 3-5 hours: 80%” is answered with yes or no.
        credence = credence.partition(" between ")[0]
    if not is_interval(credence):
        outcomes = as_outcomes(clean_outcomes(reading.outcomes)) if reading.outcomes else YES_NO
        create = Create(title, outcomes, None, dues.of(listed), reading.tags)
        return create, Statement(parse_credence(credence, len(outcomes)))
    made = dues.made or _LONG_AGO[0]
    scale, shares = parse_interval(credence, made.date())
    if not dues.made and scale != parse_interval(credence, _LONG_AGO[1].date())[0]:
        raise JournalError("Its dates depend on when it was written. Give their year, or the date made.")
    due = interval_due(credence, made.date()) or dues.of(listed)
    return Create(title, as_outcomes(scale.labels()), scale, due, reading.tags), Statement(shares)


def _remark_on(context: ImportContext, listed: Listed, *, is_scored: bool) -> None:
    note = listed.reading.note or listed.note
    first_word = meaning_of(note.split()[0].strip(",;:")) if note else None
    if listed.meaning is None and note and (is_scored or first_word is not None or _SOUNDS_LIKE_A_VERDICT.search(note)):
        context.remark(f"Line {listed.line} stays open: {quoted(note)} is kept as a note, and not read as an outcome.")
    if bound := re.search(rf"[<>≤≥] ?{re.escape(listed.reading.credence)}(?!.*%)", " ".join(listed.sources)):
        context.remark(f"Line {listed.line}: {bound[0]} is read as {listed.reading.credence}.")


class _DueDates:
    """“By June” in an old list is not next June. Until the list is dated, only dates with their year are read."""

    def __init__(self, context: ImportContext, made: datetime | None) -> None:
        self._context, self.made = context, made
        self._waiting = 0

    def of(self, listed: Listed) -> date | None:
        reading = listed.reading
        has_year = re.search(r"(?:19|20)\d\d", reading.title)
        if not (reading.due or reading.doubt_about("due") or has_year):
            return None
        if self.made:
            return self._on(listed, self.made)
        if not has_year or len({find_due(reading.title, long_ago).values[0] for long_ago in _LONG_AGO}) > 1:
            self._waiting += 1
            return None
        return self._on(listed, _LONG_AGO[0])

    def remark(self) -> None:
        if self._waiting and not self._context.options.due:
            lines = plural(self._waiting, "line names", "lines name")
            self._context.remark(f"{lines} a deadline without its year. Give the date made, and it is read from there.")

    def _on(self, listed: Listed, made: datetime) -> date | None:
        due, doubt = find_due(listed.reading.title, made).settled({})
        if doubt is None or doubt.needs is Needs.NOTHING:
            return due
        if doubt.needs is Needs.AN_ANSWER and due and re.search(r"\d[/.-]\d", doubt.words):
            choices = [(DAY_FIRST, "the day"), (MONTH_FIRST, "the month")]
            order = self._context.ask(
                "dates", f"Does the day or the month come first in {quoted(doubt.words)}?", choices
            )
            return find_due(listed.reading.title, made, order == DAY_FIRST).values[0]
        if not self._context.options.due and listed.meaning is None:
            self._context.remark(f"Line {listed.line} gets no due date from {quoted(doubt.words)}.")
        return None
