"""A pasted or Markdown list, a line each: `3. We move house: 60% ✓`."""

import re
from itertools import islice

from credjournal.importing.cells.credences import MIXED, read_credence
from credjournal.importing.cells.outcomes import YES, meaning_of, settled
from credjournal.importing.context import Inquiry
from credjournal.importing.drafts.history import stated
from credjournal.importing.drafts.rows import Row, add_rows
from credjournal.importing.limits import check_size
from credjournal.importing.quoting import quoted
from credjournal.importing.tables.grids import LINE_END, TOP_ROWS, count_lines
from credjournal.model.credences import yes_no
from credjournal.model.errors import JournalError
from credjournal.model.names import LONGEST_TITLE, clean_line, clean_note, clean_tags, merged_tags
from credjournal.model.propositions import OPEN
from credjournal.parsing.sentences import read_sentence

_BULLET = re.compile(r"^[\s>]*(?:[-*+•◦‣–]|\(?\d{1,4}[.)])\s+")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_BOX = re.compile(r"\[([ xX])\]\s*")
_MARK = "[✓✔✅☑✗✘❌✕✖☒]\ufe0f?"
_LEADING_MARK = re.compile(rf"({_MARK})\s*")
_MARK_AND_NOTE = re.compile(rf"({_MARK})\s*(.*)")
_PERCENT = re.compile(r"\d ?[%％][)\]]?")
_SET_OFF = re.compile(r"(.+?)\s?(?:[:：=→–—]|\s-\s|->|,(?<!\d,))\s*[~≈]?(\d*[.,]?\d+ ?[%％])")
_RANGE = re.compile(r"\d%?[–-]\d+ ?%\)?$")
_BRACKETED = re.compile(r"\[(\d*[.,]?\d+ ?%)\]")
_TAG = re.compile(r"\s#[^\W\d][^\s#,;]*")
_PUNCTUATION = " .,;:()[]–—→=>-"


def is_list(text: str, regular_delimiter: str | None, *, has_header: bool) -> bool:
    """A list's lines are bulleted, or else are not cut into regular cells."""
    lines = list(islice(filter(str.strip, LINE_END.split(text[:100_000])), TOP_ROWS))
    if _are_bulleted(lines):
        return not (has_header and regular_delimiter)
    if has_header or not (regular_delimiter and lines):
        return not has_header
    # In a sentence, a space follows the comma. A title and a percentage alone read the same either way.
    cells = re.split(r"[,;](?! )|[\t|]", lines[-1])
    return len(cells) == 1 or (len(cells) == 2 and "%" in cells[1] and regular_delimiter in ",\t")


def read(inquiry: Inquiry, text: str) -> None:
    inquiry.found.format = "List"
    check_size(rows=count_lines(text))
    lines = [line.strip() for line in LINE_END.split(text)]
    has_bullets = _are_bulleted([line for line in lines if "%" in line])
    rows, heading = [], ""
    for number, line in enumerate(lines, 1):
        if number % 2_000 == 0:
            inquiry.tick(0, len(lines))
        try:
            if len(line) > 2 * LONGEST_TITLE:
                raise JournalError(f"The line is longer than {2 * LONGEST_TITLE:,} characters.")
            is_item = _BULLET.match(line) and not line.endswith(":")
            if match := _HEADING.fullmatch(line):
                heading = match[2].strip("#*_: ") if len(match[1]) > 1 else ""
                if not _PERCENT.search(line):
                    continue
            # Among bullets, a line such as "Last year I got 85%" is talk about the list.
            is_talk = match or (has_bullets and not is_item and not _SET_OFF.match(line))
            if not is_talk and (row := _row(inquiry, number, line, heading)):
                rows.append(row)
            elif not is_talk and (is_item or _PERCENT.search(line)) and re.search(r"\w", line):
                raise JournalError(f"{quoted(line)} has no clear credence. End it with one, such as “: 70%”.")
            elif re.search(r"\w", line):
                inquiry.leave_out(f"Line {number} is not read as a forecast: {quoted(line)}.")
        except JournalError as error:
            inquiry.problem(number, "", error)
    add_rows(inquiry, rows)


def _are_bulleted(lines: list[str]) -> bool:
    return 2 * sum(bool(_BULLET.match(line)) for line in lines) > len(lines)


def _row(inquiry: Inquiry, number: int, line: str, heading: str) -> Row | None:
    text = " ".join(_BULLET.sub("", clean_note(line)).replace("**", "").replace("\t", ": ").split())
    text = _BRACKETED.sub(r"(\1)", text)
    box = _BOX.match(text)
    text, meaning, note = _without_outcome(text[box.end() :] if box else text)
    tags = clean_tags([heading] if heading else [])
    title, credence, own_tags = _claim(inquiry, text)
    if not credence:
        return None
    if meaning is None and "~~" in line:
        raise JournalError("A struck-out line could mean no or void. Add ✗ or “void” after the credence.")
    if meaning is None and box and box[1] != " ":
        choices = [("happened", "it happened"), ("nothing", "nothing: leave it open")]
        meaning = YES if inquiry.ask("ticks", "What does a ticked box mean?", choices) == "happened" else OPEN
    probability = read_credence(credence, MIXED)
    outcome = OPEN if meaning is None else settled(inquiry, meaning, probability)
    title, tags = clean_line(title, "title"), merged_tags(tags, own_tags)
    return Row("", stated(yes_no(probability)), None, note, number, title, "", None, outcome, None, tags, "")


def _without_outcome(text: str) -> tuple[str, int | None, str]:
    """The line without its outcome, what that means, and any words after it."""
    text = text.replace("~~", "")
    if mark := _LEADING_MARK.match(text):
        return text[mark.end() :], meaning_of(mark[1]), ""
    end = max((match.end() for match in _PERCENT.finditer(text)), default=0)
    tags = "".join(_TAG.findall(text[end:]))
    rest = _TAG.sub("", text[end:]).strip(_PUNCTUATION)
    if end and rest and (meaning := meaning_of(rest)) is not None:
        return text[:end] + tags, meaning, ""
    if (mark := _MARK_AND_NOTE.search(text, end)) and (end or not mark[2]):
        note = _TAG.sub("", " " + mark[2]).strip(" -–—:)]")
        return text[: mark.start()].rstrip(" ([") + (tags if mark[2] else ""), meaning_of(mark[1]), note
    if mark := re.search(rf"\s({_MARK})", text):
        return text[: mark.start()] + text[mark.end() :], meaning_of(mark[1]), ""
    return text, None, ""


def _claim(inquiry: Inquiry, text: str) -> tuple[str, str, tuple[str, ...]]:
    """No due date is read, since “by June” in an old list is not next June."""
    reading = read_sentence(text, inquiry.today)
    if reading.note or reading.outcomes or reading.doubt_about("credence"):
        reading = reading._replace(credence="")
    untagged = _TAG.sub("", text).rstrip(" .")
    if _RANGE.search(untagged):
        return text, "", ()
    if match := _SET_OFF.fullmatch(untagged):
        return re.sub(r'^"([^"]*)"$', r"\1", match[1]), match[2], reading.tags
    if " between " in reading.credence.lower():
        raise JournalError("An interval can't be imported from a list. Add it in the entry line.")
    if not reading.credence and (match := _SET_OFF.match(untagged)):
        rest = untagged[match.end() :].strip(_PUNCTUATION)
        raise JournalError(f"{quoted(rest)} is not an outcome. Write ✓, ✗ or void after the credence, or nothing.")
    # In "Chapter 3" the number is no credence.
    is_bare = re.fullmatch(r"[\d.,]+", reading.credence)
    if is_bare and not re.search(r"[:(,–—-] ?[\d.,]+\)?$", untagged):
        return text, "", ()
    if reading.credence == "1":
        raise JournalError("A bare 1 could mean 1% or 100%. Add the percent sign.")
    return reading.title, reading.credence, reading.tags
