"""From a document's blocks to its items: wrapped lines joined, and each with what hangs below it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from credjournal.importing.documents.blocks import Block, Line, Style
from credjournal.importing.tables.grids import BULLET

_LEADS_ON = re.compile(
    r"(?i)(?:,|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|than|before|after|is|are|will|be|that))$"
)
_WRAPS_AFTER = 50


@dataclass
class Item:
    lines: list[Line]
    is_bulleted: bool = False
    is_heading: bool = False
    is_quoted: bool = False
    section: str = ""
    """The heading that it is under, unless that is the document's title."""
    below: list["Item"] = field(default_factory=list)
    """Sub-bullets, and further paragraphs of a bullet."""

    @property
    def number(self) -> int:
        return self.lines[0].number

    @cached_property
    def text(self) -> str:
        """Without its bullet, and without a few struck-out words in a line that otherwise stands."""
        stands = Style.STRUCK not in self.style
        lines = (
            "".join(text for text, style in line.runs if not (stands and Style.STRUCK in style)) for line in self.lines
        )
        return BULLET.sub("", " ".join(" ".join(lines).split()))

    @cached_property
    def style(self) -> Style:
        """How its claim is set: most of the letters before the first percent sign, or else of all."""
        runs = [run for line in self.lines for run in line.runs]
        if not any(style for _, style in runs):
            return Style.PLAIN
        end = next((at for at, (text, _) in enumerate(runs) if "%" in text), len(runs))
        letters = [(sum(map(str.isalpha, text)), style) for text, style in runs]
        letters = letters[: end + 1] if any(count for count, _ in letters[: end + 1]) else letters
        total, common = sum(count for count, _ in letters), Style.PLAIN
        for each in Style:
            if sum(count for count, style in letters if each in style) > 0.6 * total:
                common |= each
        return common

    @property
    def struck_words(self) -> str:
        runs = (text for line in self.lines for text, style in line.runs if Style.STRUCK in style)
        return "" if Style.STRUCK in self.style else " ".join(" ".join(runs).split())


def items_of(blocks: Iterable[Block], has_credence: Callable[[str], bool]) -> list[Item]:
    """The items at the top level. Lines that each have a credence are items of their own, bulleted or not."""
    top: list[Item] = []
    parents: list[tuple[int, Item]] = []
    section = ""
    for block in blocks:
        for at, lines in enumerate(_unwrapped(block, has_credence)):
            is_bulleted = (block.starts_item and not at) or bool(BULLET.match(lines[0].text))
            item = Item(lines, is_bulleted, bool(block.heading), block.is_quoted, section)
            if block.heading and not has_credence(item.text):
                section = item.text.strip(": ") if block.heading > 1 else ""
            is_further = not is_bulleted and not (at and has_credence(item.text))
            while parents and parents[-1][0] >= block.depth + is_further:
                parents.pop()
            (parents[-1][1].below if parents else top).append(item)
            if block.depth and not is_further:
                parents.append((block.depth, item))
    return top


def _unwrapped(block: Block, has_credence: Callable[[str], bool]) -> Iterator[list[Line]]:
    lines = block.lines[:1]
    for line in block.lines[1:]:
        if _goes_on(lines, line, has_credence, is_in_item=block.depth > 0):
            lines.append(line)
        else:
            yield lines
            lines = [line]
    yield lines


def _goes_on(lines: list[Line], line: Line, has_credence: Callable[[str], bool], *, is_in_item: bool) -> bool:
    last, text = lines[-1].text, line.text
    if BULLET.match(text) or len(lines) > 40:
        return False
    is_indented = is_in_item and line.source.lstrip(">")[:2].isspace()
    is_mid_sentence = text[0].islower() and not BULLET.sub("", lines[0].text)[:1].islower()
    if has_credence(" ".join(each.text for each in lines)):
        # "…stays near its target, 2%" and "all year: 30%"
        return is_indented and is_mid_sentence and has_credence(text)
    if is_indented or not re.search(r"[^\W\d]", text) or (_LEADS_ON.search(last) and not line.is_after_break):
        return True
    return not line.is_after_break and text[0].islower() and len(last) >= _WRAPS_AFTER
