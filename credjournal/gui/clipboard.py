"""What a browser or a word processor puts on the clipboard."""

import re

from PySide6.QtCore import QMimeData

_MARKDOWN = re.compile(r"\*\*|~~|^#+ ", re.MULTILINE)
_STYLED = re.compile(r"(?i)<(?:s|del|strike|b|strong)>|line-through|font-weight: ?(?:bold|[6-9]00)")


def styled_list(copied: QMimeData) -> str:
    """The HTML of lines with bold or struck-out words, which may carry outcomes that the plain text has lost."""
    html, text = copied.html(), copied.text().strip()
    # An editor's HTML only colours Markdown, and a spreadsheet's text is better than its table.
    is_a_list = "\n" in text and not _MARKDOWN.search(text) and "<table" not in html.lower()
    return f"<div>{html}</div>" if is_a_list and _STYLED.search(html) else ""
