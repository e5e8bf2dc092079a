"""What an explanation is made of. These say what to show; the window decides how it looks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

Colour = Literal["own", "muted", "good", "bad"] | int
"""A role, or a place in the palette of eight colours that colour-blind people can tell apart."""

Symbol = Literal["circle", "square", "diamond", "triangle", "plus", "star", "cross"]


class Axis(NamedTuple):
    label: str
    kind: Literal["number", "count", "percent", "log_odds", "time", "dollars", "density"] = "number"
    """Values are fractions for `percent`, natural log-odds for `log_odds` (labelled in percent), seconds since 1970 for
    `time`, and powers of ten for `dollars`. A `density` has no scale drawn."""
    range: tuple[float, float] | None = None
    ticks: Sequence[tuple[float, str]] = ()
    """Given, they replace the automatic ones."""


_NO_AXIS = Axis("")


@dataclass(frozen=True, eq=False)
class Series:
    style: Literal["line", "dashed", "steps", "dots", "bars", "band"]
    """`steps` holds each y until the next x. `band` fills from `low` to `high`. `dots` and `bars` take those as
    whiskers."""
    x: Values
    y: Values
    name: str = ""
    """For the legend. Without one it is left out of the legend."""
    colour: Colour = "own"
    low: Values | None = None
    high: Values | None = None
    symbol: Symbol = "circle"
    counts: Values | None = None
    """Dots grow with these."""
    hover: Callable[[int], str] | None = None
    """Plain text for a point. Without it, its name and its two values are shown."""
    behind: Callable[[int], Sequence[int]] | None = None
    """What a click on a point leads to: ids of propositions, or for one proposition's own steps, rows of its track."""


class Guide(NamedTuple):
    """A labelled line right across the chart."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""
    colour: Colour = "muted"


@dataclass(frozen=True, eq=False)
class Chart:
    """With no series, the sentence says what is missing and no grid is drawn."""

    title: str
    """Two or three words, short enough for a tab."""
    sentence: str
    """What it shows for this data."""
    how_to_read: str
    x: Axis = _NO_AXIS
    y: Axis = _NO_AXIS
    series: Sequence[Series] = ()
    guides: Sequence[Guide] = ()
    behind: Literal["propositions", "steps"] = "propositions"


class Figure(NamedTuple):
    """One headline number."""

    label: str
    value: str
    detail: str = ""


class Table(NamedTuple):
    """The first column names each row, and the others are aligned as numbers."""

    title: str
    sentence: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    behind: Sequence[Sequence[int] | str] = ()
    """For each row, the ids or the search that a click leads to."""


class Finding(NamedTuple):
    tone: Literal["fault", "note", "quiet"]
    headline: str
    detail: str
    next_step: str = ""
    behind: Sequence[int] | str = ()
    """The ids or the search to look at."""
    behind_label: str = ""
    evidence: str = ""
    """The small print."""
    progress: float | None = None
    """How near there is to being a finding, from 0 to 1."""


class Call(NamedTuple):
    """One forecast as it turned out."""

    id: int
    title: str
    said: str
    outcome: str
    note: str
    """What the person wrote at the time."""


class Calls(NamedTuple):
    title: str
    calls: Sequence[Call]
    when_empty: str


class Section(NamedTuple):
    """The charts are views of one subject, of which one shows at a time."""

    title: str
    findings: Sequence[Finding] = ()
    figures: Sequence[Figure] = ()
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    footnote: str = ""
    lead: str = ""
    """What the section asks, or its main answer."""
    calls: Sequence[Calls] = ()
