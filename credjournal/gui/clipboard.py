"""What a browser or a word processor puts on the clipboard."""

import re

from PySide6.QtCore import QMimeData

_STYLED = re.compile(r"(?i)<(?:s|del|strike|b|strong)>|line-through|font-weight: ?(?:bold|[6-9]00)")


def styled_list(copied: QMimeData) -> str:
    """The HTML of lines with bold or struck-out words, which may carry outcomes that the plain text has lost."""
    html = copied.html()
    is_a_list = "\n" in copied.text().strip() and "<table" not in html.lower()
    return f"<div>{html}</div>" if is_a_list and _STYLED.search(html) else ""
