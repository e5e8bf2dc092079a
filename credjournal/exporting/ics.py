"""Due dates as an iCalendar file (RFC 5545). An event keeps its id, so importing a later file moves it."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from credjournal.model.propositions import Summary

_LINE_OCTETS = 75
_SEQUENCE_START = datetime(2024, 1, 1, tzinfo=UTC)
# A calendar must have a component, and a time zone is the only kind that shows nowhere.
_NO_EVENTS = (
    "BEGIN:VTIMEZONE TZID:UTC BEGIN:STANDARD DTSTART:19700101T000000 TZOFFSETFROM:+0000 TZOFFSETTO:+0000 "
    "END:STANDARD END:VTIMEZONE"
).split()


def calendar_text(due: Mapping[str, Summary], now: datetime, earlier: bytes) -> str:
    """`earlier` is the file that it replaces, if there is one."""
    # A calendar takes the higher sequence as the newer, so it must rise even after a restore or with a wrong clock.
    used = map(int, re.findall(rb"(?m)^SEQUENCE:(\d{1,10})\r?$", earlier))
    sequence = max(int((now - _SEQUENCE_START).total_seconds()), max(used, default=0) + 1)
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//credjournal//Due dates//EN", "X-WR-CALNAME:credjournal"]
    for uid, each in due.items():
        lines += [
            "BEGIN:VEVENT",
            f"UID:{uid}@credjournal",
            f"DTSTAMP:{now.astimezone(UTC):%Y%m%dT%H%M%SZ}",
            f"SEQUENCE:{sequence}",
            f"DTSTART;VALUE=DATE:{str(each.due).replace('-', '')}",
            f"SUMMARY:{_escaped(f'Resolve: {each.title}')}",
            *([f"CATEGORIES:{','.join(map(_escaped, each.tags))}"] if each.tags else []),
            "CLASS:PRIVATE",
            "TRANSP:TRANSPARENT",
            "BEGIN:VALARM",
            "ACTION:DISPLAY",
            f"DESCRIPTION:{_escaped(each.title)}",
            "TRIGGER:PT9H",
            "END:VALARM",
            "END:VEVENT",
        ]
    if not due:
        lines += _NO_EVENTS
    return "".join("\r\n ".join(_folded(line)) + "\r\n" for line in [*lines, "END:VCALENDAR"])


def _escaped(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", re.sub(r"[\x00-\x1f\x7f]", " ", text))


def _folded(line: str) -> Iterator[str]:
    """In parts that fit a line, with room for the space that continues it, and never cut inside a character."""
    while line:
        part = line.encode()[: _LINE_OCTETS - 1].decode(errors="ignore")
        yield part
        line = line[len(part) :]
