"""The parts of a reading as text that the person can change, and the reading after such changes."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Literal

from credjournal.model.moments import day_text
from credjournal.model.names import clean_tags
from credjournal.parsing.dates import parse_day
from credjournal.parsing.readings import Reading

Field = Literal["title", "outcomes", "credence", "due", "tags", "repeat", "condition", "note"]


def texts_of(reading: Reading, today: date) -> dict[Field, str]:
    return {
        "title": reading.title,
        "outcomes": ", ".join(reading.outcomes),
        "credence": reading.credence,
        "due": day_text(reading.due, today) if reading.due else "",
        "tags": " ".join(f"#{tag}" for tag in reading.tags),
        "repeat": reading.repeat,
        "condition": reading.condition,
        "note": reading.note,
    }


def edited(reading: Reading, edits: Mapping[Field, str], today: date, day_first: bool | None = None) -> Reading:
    """A part that the person has typed is no longer in doubt."""
    if "credence" in edits:
        reading = reading.with_credence(edits["credence"].strip())
    if "due" in edits:
        reading = reading.with_due(
            parse_day(edits["due"], today, day_first=day_first) if edits["due"].strip() else None
        )
    if "tags" in edits:
        reading = reading._replace(tags=tuple(parse_tags(edits["tags"])))
    if "outcomes" in edits:
        reading = reading._replace(outcomes=tuple(filter(None, map(str.strip, edits["outcomes"].split(",")))))
    reading = reading._replace(
        repeat=edits.get("repeat", reading.repeat), condition=edits.get("condition", reading.condition)
    )
    return reading._replace(title=edits.get("title", reading.title), note=edits.get("note", reading.note))


def parse_tags(text: str) -> list[str]:
    """`#home #money` or `home, big plans`."""
    return clean_tags(tag for tag in re.split(r"[,;|\n]|\s(?=#)", text) if tag.strip().strip("#").strip())
