"""Tags as one line of text, written so that any tag reads back the same."""

import re
from collections.abc import Iterable

from credjournal.gui.session import Session
from credjournal.gui.widgets.line_edit import LineEdit

_QUOTED_OR_PLAIN = re.compile(r'#"((?:[^"]|"")+)"(?=[\s,]|$)|#?([^\s,](?:(?!\s#)[^,])*)')


def tags_line(session: Session, name: str, tags: Iterable[str] = ()) -> LineEdit:
    line = LineEdit(name, "#work #home", join_tags(tags))
    line.complete_from(session.tag_terms, last_word=True)
    return line


def join_tags(tags: Iterable[str]) -> str:
    return " ".join('#"' + tag.replace('"', '""') + '"' if re.search('[#,"]', tag) else f"#{tag}" for tag in tags)


def split_tags(text: str) -> list[str]:
    """Each with its #. They are parted at each # or comma outside quotes, or at spaces if there are none of those."""
    if not re.search("[#,]", text):
        return [f"#{word}" for word in text.split()]
    found = _QUOTED_OR_PLAIN.findall(text)
    tags = [quoted.replace('""', '"') or plain.lstrip("# ").strip() for quoted, plain in found]
    return [f"#{tag}" for tag in tags if tag]
