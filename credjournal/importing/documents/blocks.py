"""Markdown and HTML as headings, list items and paragraphs. Markdown is turned into HTML, so one walk serves both."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from selectolax.lexbor import LexborHTMLParser, LexborNode

from credjournal.importing.tables.grids import LINE_END
from credjournal.model.errors import JournalError

_DEEPEST = 8
_KNOWN_TAG = re.compile(r"(?i)<!--|</?(?:a|b|br|del|em|font|i|ins|li|mark|ol|p|s|span|strike|strong|sup|u|ul)[\s/>]")
_OTHER_BULLET = re.compile(r"^([ \t>]*)[•◦‣▪●○·–—][ \t]+", re.MULTILINE)
_BLOCK_TAGS = frozenset("p div li ul ol dl dt dd blockquote pre tr table section article h1 h2 h3 h4 h5 h6".split())
_UNREAD_TAGS = frozenset("head script style template nav noscript svg button select".split())


class Style(Flag):
    PLAIN = 0
    STRUCK = auto()
    BOLD = auto()
    ITALIC = auto()
    COLOURED = auto()


_TAG_STYLES = dict.fromkeys(("s", "del", "strike"), Style.STRUCK) | dict.fromkeys(("b", "strong"), Style.BOLD)
_TAG_STYLES |= dict.fromkeys(("i", "em"), Style.ITALIC) | dict.fromkeys(("font", "mark"), Style.COLOURED)
_CSS_STYLES = {
    Style.STRUCK: re.compile("line-through"),
    Style.BOLD: re.compile(r"font-weight: ?(?:bold|[6-9]00)"),
    Style.ITALIC: re.compile(r"font-style: ?italic"),
    Style.COLOURED: re.compile(r"color: ?(?!#0+\b|black|transparent|inherit|rgba?\(0, ?0, ?0)\S"),
}


@dataclass
class Line:
    number: int
    """In the Markdown. Lines of HTML are counted as they show."""
    runs: list[tuple[str, Style]] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    source: str = ""
    is_after_break: bool = False
    """Whether the line before it was ended on purpose, and not merely wrapped."""

    @property
    def text(self) -> str:
        return " ".join("".join(text for text, _ in self.runs).split())


class Block(NamedTuple):
    lines: list[Line]
    heading: int
    """Its level, or 0."""
    depth: int
    """How many lists it is in."""
    starts_item: bool
    is_quoted: bool


class _Place(NamedTuple):
    style: Style = Style.PLAIN
    heading: int = 0
    depth: int = 0
    is_quoted: bool = False
    keeps_lines: bool = False


def markdown_blocks(text: str) -> list[Block]:
    text = LINE_END.sub("\n", text).replace("\xa0", " ")
    # Indenting is how people nest or wrap, and never code. A tab parts a claim from its credence.
    parser = MarkdownIt("commonmark").enable("strikethrough").disable(["code", "html_block", "reference"])
    parser.add_render_rule("softbreak", lambda *_: "<br data-soft>")
    parser.add_render_rule("html_inline", _known_tags_only)
    tokens = parser.parse(re.sub(r"(?<=[^\s.)*•-])\t+(?=\S)", ": ", _OTHER_BULLET.sub(r"\1- ", text)))
    for token in tokens:
        _check_depth(token.level // 2)  # Further down, the parser drops what it meets.
        token.hidden = False
        if token.map and (token.nesting == 1 or token.type == "fence"):
            token.attrSet("data-line", token.map[0] + 1 + (token.type == "fence"))
    blocks = html_blocks(parser.renderer.render(tokens, parser.options, {}))
    sources = text.split("\n")
    for line in (line for block in blocks for line in block.lines):
        line.source = sources[min(line.number, len(sources)) - 1]
    return blocks


def html_blocks(text: str) -> list[Block]:
    walk = _Walk()
    # Not by recursion, since a page may nest without limit.
    stack: list[tuple[LexborNode | None, _Place]] = [(LexborHTMLParser(text).body, _Place())]
    while stack:
        node, place = stack.pop()
        if node is None:
            walk.end_block()
        elif node.tag == "-text":
            walk.add_text(node.text_content or "", place)
        elif node.tag not in _UNREAD_TAGS:
            if node.tag in _BLOCK_TAGS:
                stack.append((None, place))
            inner = walk.enter(node, place)
            _check_depth(inner.depth)
            stack += [(child, inner) for child in reversed(list(node.iter(include_text=True)))]
    walk.end_block()
    return walk.blocks


def html_tables(text: str) -> list[list[list[str]]]:
    return [
        [[" ".join(cell.text().split()) for cell in row.iter() if cell.tag in ("td", "th")] for row in table.css("tr")]
        for table in LexborHTMLParser(text).css("table")
    ]


class _Walk:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._lines, self._place, self._starts_item = [Line(1)], _Place(), False

    def enter(self, node: LexborNode, place: _Place) -> _Place:
        tag, attributes = node.tag or "", node.attributes
        if tag in _BLOCK_TAGS:
            self.end_block()
        if (number := attributes.get("data-line") or "").isdecimal():
            self._lines[-1].number = int(number[:9])
        if tag == "br":
            self._break(on_purpose="data-soft" not in attributes)
        elif tag == "li":
            self._starts_item = True
        elif tag == "a" and (link := attributes.get("href") or "").startswith("http") and link != node.text():
            self._lines[-1].links.append(link)
        elif tag == "input" and attributes.get("type") == "checkbox":
            self.add_text("[x] " if "checked" in attributes else "[ ] ", place)
        elif tag == "img" and len(emoji := attributes.get("alt") or "") <= 2:
            self.add_text(emoji, place)
        elif tag == "td" and self._lines[-1].text:
            self.add_text(": ", place)
        css, style = (attributes.get("style") or "").lower(), place.style | _TAG_STYLES.get(tag, Style.PLAIN)
        for shown, pattern in _CSS_STYLES.items() if css else ():
            style |= shown if pattern.search(css) else Style.PLAIN
        if re.search(r"font-weight: ?(?:normal|400)", css):  # Google Docs wraps all that is copied in such a <b>.
            style &= ~Style.BOLD
        return _Place(
            style,
            int(tag[1]) if re.fullmatch("h[1-6]", tag) else place.heading,
            place.depth + (tag in ("ul", "ol")),
            place.is_quoted or tag == "blockquote",
            place.keeps_lines or tag == "pre",
        )

    def add_text(self, text: str, place: _Place) -> None:
        if text.strip():
            self._place = place
        for at, part in enumerate(text.split("\n") if place.keeps_lines else [text]):
            if at:
                self._break(on_purpose=True)
            self._lines[-1].runs.append((part, place.style))

    def end_block(self) -> None:
        number = self._lines[-1].number
        if lines := [line for line in self._lines if line.text]:
            place, number = self._place, number + 1
            depth = max(place.depth, self._starts_item)
            self.blocks.append(Block(lines, place.heading, depth, self._starts_item, place.is_quoted))
            self._starts_item = False
        self._lines = [Line(number)]

    def _break(self, *, on_purpose: bool) -> None:
        self._lines.append(Line(self._lines[-1].number + 1, is_after_break=on_purpose))


def _check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise JournalError(f"Its lists or quotations are nested more than {_DEEPEST} deep.")


def _known_tags_only(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """In `x <y and z> 3` there is no tag."""
    content = tokens[at].content
    return content if _KNOWN_TAG.match(content) else html.escape(content)
