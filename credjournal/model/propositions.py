"""A proposition as the journal hands it out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from typing import Final, NamedTuple

from msgspec import Struct

from credjournal.model.credences import YES_NO, Credence
from credjournal.model.curves import Curve
from credjournal.model.entries import Entry
from credjournal.model.kinds import Cause, Inputs, Peer, Period, Resolve, Spread, Unlink
from credjournal.model.moments import to_datetime
from credjournal.model.order import by_belief
from credjournal.model.scales import Family, Scale

OPEN: Final = -1
VOID: Final = -2
"""With the indexes of the outcomes, the values that `outcome` takes."""


class Status(StrEnum):
    """Whether an entry counts, and why not."""

    COUNTS = ""
    LATE = "after the resolution"
    SKIPPED = "skipped"
    STRUCK = "struck"
    AMENDED = "amended"
    UNDONE = "undone"
    REPLACED = "replaced"
    REPEATED = "imported twice"


class Step(Struct, frozen=True, gc=False):
    """One line of a proposition's log: an entry and what replay made of it."""

    entry: Entry
    """For a spread, the cause, which belongs to another proposition."""
    before: Credence | None = None
    credence: Credence | None = None
    status: Status = Status.COUNTS
    is_spread: bool = False
    problem: str = ""
    is_voiding: bool = False
    """A spread from a condition that failed."""
    curve: Curve | None = None
    """Of a quantity, after an update."""
    scale: Scale | None = None
    """That of the curve."""

    @property
    def inputs(self) -> Inputs | Spread:
        return Spread() if self.is_spread else self.entry.inputs

    @property
    def kind(self) -> str:
        """The name, to print. To tell kinds apart, match on `inputs`."""
        return self.inputs.kind

    @property
    def cause(self) -> Cause | None:
        """None where it adds no point to the charts."""
        inputs = self.inputs
        is_only_recorded = isinstance(inputs, Peer) and inputs.rule == "record"
        return None if self.status or is_only_recorded or self.is_voiding else inputs.cause

    @property
    def at(self) -> datetime:
        return to_datetime(self.entry.believed)

    @property
    def note(self) -> str:
        return "" if self.is_spread else self.entry.note


class Link(NamedTuple):
    """A link as it stands today. `if_yes` and `if_no` are P(child | parent) and P(child | not parent)."""

    parent: int
    child: int
    if_yes: float
    if_no: float
    table: tuple[float, float, float, float]
    """Both; the child alone; the parent alone; neither."""


class Placing(NamedTuple):
    """Where a quantity fell in the first estimate of it. While it is open, as if above all that was stated."""

    family: Family
    levels: tuple[float, float]
    """Those of the stated quantiles on either side."""
    held: float | None
    """The credence in the interval. None if it could not miss."""
    side: int
    """−1 below the interval, 0 inside and 1 above."""
    is_log: bool = False
    spread: float | None = None
    """The curve's. This and the rest need a curve and a value."""
    miss: float | None = None
    """From the median to the value, on the curve's axis."""
    level: float | None = None
    """The curve's credence in a value up to this one."""


class Track(NamedTuple):
    """What analysis needs of a proposition, packed so that a million entries reach numpy at once.

    `steps` and `reports` are rows of doubles, up to the resolution, with times in seconds since 1970 (NaN if undated).
    """

    id: int
    outcome_count: int
    ordered: int
    """0 for yes/no, -1 for named outcomes, 1 for a quantity's ranges."""
    outcome: int
    resolved_at: float | None
    """None while open, or where nobody knows when."""
    due: int
    """A day number as `date.toordinal` gives it, or 0."""
    tags: str
    """Joined by tabs, like `peers`."""
    peers: str
    tree: int
    """Shared by the propositions of one tree of links, or 0."""
    tree_size: int
    backdated: int
    """How many of its entries were typed in later than they were believed, imports apart."""
    changed_late: int
    """How many entries were added, amended or struck after the resolution was recorded."""
    steps: bytes
    """A row for each own credence: time, its `Cause`, then the credence."""
    reports: bytes
    """A row for each report: time, index in `peers`, rows of `steps` so far, when the own view was last given or
    reaffirmed, their credence, then that view (statement times evidence, without peers or correction; NaN before the
    first statement)."""
    placing: Placing | None = None


class Condition(NamedTuple):
    """What a conditional forecast rests on."""

    id: int | None
    """None if it is not in the journal."""
    title: str
    outcome: int


class Estimate(Struct, frozen=True, array_like=True, gc=False):
    """A quantity as a list shows it. What it lacks, a curve or a value, is left empty."""

    interval: str
    """The middle 80%."""
    first: str
    """Likewise, of the first curve."""
    median: str
    """Abbreviated."""
    value: str
    reach: float | None
    """The credence in the least central interval that holds the value."""


def surprise(credence: Credence | None, outcome: int, estimate: Estimate | None = None) -> float | None:
    """From 0 to 1: the likeliest other outcome's share of the credence in it and in what happened.

    A value is as expected inside the middle 80% of its curve, and a big surprise outside the middle 98%.
    """
    if estimate and (reach := estimate.reach) is not None:
        return 0.49 * reach if reach <= 0.8 + 1e-9 else 0.61 + (reach - 0.8) * 4 / 3
    if credence is None or outcome < 0:
        return None
    other = max(credence[:outcome] + credence[outcome + 1 :])
    return other / (other + credence[outcome])


@dataclass(frozen=True)
class Summary:
    """What a list shows of a proposition."""

    id: int
    title: str
    outcomes: tuple[str, ...]
    credence: Credence | None
    """None where only peers have spoken."""
    due: date | None
    tags: tuple[str, ...]
    outcome: int
    binned: bool
    resolved_on: date | None
    has_notes: bool
    repeat: Period | None
    is_conditional: bool
    estimate: Estimate | None
    """Of a quantity."""

    @property
    def surprise(self) -> float | None:
        return surprise(self.credence, self.outcome, self.estimate)

    @property
    def is_yes_no(self) -> bool:
        return self.outcomes == YES_NO

    @property
    def resolution(self) -> str | None:
        return None if self.outcome == OPEN else "void" if self.outcome == VOID else self.outcomes[self.outcome]


@dataclass(frozen=True)
class Proposition(Summary):
    uid: str = field(repr=False)
    """The id that lasts across machines."""
    notes: str = field(repr=False)
    scale: Scale | None = field(repr=False)
    series: str = field(repr=False)
    """The lasting id of the first of its series, which may be its own."""
    condition: Condition | None = field(repr=False)
    timeless: bool = field(repr=False)
    revisited: int = field(repr=False)
    """When the person last gave, changed or reaffirmed its credence."""
    curve: Curve | None = field(repr=False)
    """A quantity's, unless it has only two ranges and no interval was stated."""
    value: float | None = field(repr=False)
    resolved_at: datetime | None = field(repr=False)
    steps: Sequence[Step] = field(repr=False)
    """What replay went through, in order."""
    asides: Sequence[Step] = field(repr=False)
    """The rest of its log: edits, and entries that no longer count."""
    heard: Mapping[str, Credence] = field(repr=False)
    """Each peer's latest report."""
    _find_withdrawable: Callable[[], frozenset[str]] = field(repr=False, compare=False)
    _find_links: Callable[[], Sequence[Link]] = field(repr=False, compare=False)
    numbers: Mapping[str, int] = field(repr=False, compare=False)
    """The short ids of all that it was ever linked with, by lasting id."""
    titles: Mapping[str, str] = field(repr=False, compare=False)
    """Likewise their titles."""
    track: Track = field(repr=False)

    @cached_property
    def withdrawable(self) -> frozenset[str]:
        """The ids of the entries that no statement or later entry has absorbed. Slow in a long log, so on demand."""
        return self._find_withdrawable()

    @property
    def is_linked(self) -> bool:
        return self.track.tree > 0

    @cached_property
    def links(self) -> Sequence[Link]:
        """Every link of its tree."""
        return self._find_links()

    @cached_property
    def tracked(self) -> list[Step]:
        """The step behind each row of its track."""
        return [step for step in self.steps if step.cause is not None]

    @property
    def history(self) -> list[Step]:
        """The updates that were applied, oldest first."""
        applied = (step for step in self.steps if step.status != Status.SKIPPED)
        return [step for step in applied if not isinstance(step.inputs, Resolve | Unlink)]

    @property
    def log(self) -> list[Step]:
        """Every entry, oldest first, whether or not it counts."""
        return sorted([*self.asides, *self.steps], key=lambda step: by_belief(step.entry))
