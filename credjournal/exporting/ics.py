"""Due dates as an iCalendar file (RFC 5545). An event keeps its id, so importing a later file moves it."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from credjournal.model.propositions import Summary

_LINE_OCTETS = 75


def calendar_text(due: Mapping[str, Summary], now: datetime, revision: int) -> str:
    """A calendar takes the event with the higher revision as the newer."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//credjournal//Due dates//EN", "X-WR-CALNAME:credjournal"]
    for uid, each in due.items():
        lines += [
            "BEGIN:VEVENT",
            f"UID:{uid}@credjournal",
            f"DTSTAMP:{now.astimezone(UTC):%Y%m%dT%H%M%SZ}",
            f"SEQUENCE:{revision}",
            f"DTSTART;VALUE=DATE:{str(each.due).replace('-', '')}",
            f"SUMMARY:{_escaped(f'Resolve: {each.title}')}",
            *[f"CATEGORIES:{','.join(map(_escaped, each.tags))}"] * bool(each.tags),
            "CLASS:PRIVATE",
            "TRANSP:TRANSPARENT",
            "BEGIN:VALARM",
            "ACTION:DISPLAY",
            f"DESCRIPTION:{_escaped(each.title)}",
            "TRIGGER:PT9H",
            "END:VALARM",
            "END:VEVENT",
        ]
    return "".join("\r\n ".join(_folded(line)) + "\r\n" for line in [*lines, "END:VCALENDAR"])


def _escaped(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", re.sub(r"[\x00-\x1f\x7f]", " ", text))


def _folded(line: str) -> Iterator[str]:
    """In parts that fit a line, with room for the space that continues it, and never cut inside a character."""
    while line:
        part = line.encode()[: _LINE_OCTETS - 1].decode(errors="ignore")
        yield part
        line = line[len(part) :]
