"""A file's own text, cut to fit in a message."""

from collections.abc import Sequence


def quoted(text: str, longest: int = 60) -> str:
    text = " ".join(text[: 10 * longest].split())
    return f"“{text}”" if len(text) <= longest else f"“{text[:longest]}…”"


def some(titles: Sequence[str], most: int = 5) -> str:
    more = f" and {len(titles) - most:,} more" if len(titles) > most else ""
    return ", ".join(map(quoted, titles[:most])) + more
