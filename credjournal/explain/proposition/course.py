"""What one proposition's charts share: its steps, the outcome that they follow, and where each step lies on an axis."""

import math
from datetime import date, datetime
from functools import cached_property

import numpy as np

from credjournal.analysis.arrays import DAY_SECONDS, Indexes, Values, logit
from credjournal.analysis.record import Record
from credjournal.analysis.reports import Reports
from credjournal.explain.entries import change_text, describe, outcome_text, when_text
from credjournal.explain.series import WHOLE, thinned
from credjournal.explain.shapes import Axis, Colour, Guide, Series
from credjournal.model import moments
from credjournal.model.entries import Kind, Rule
from credjournal.model.names import short
from credjournal.model.propositions import OPEN, TRACK_KINDS, Proposition, Status, Step

_NEAREST_END = 1e-4
_LAST_DUE_SHOWN = date(2999, 1, 1)
_MOST_EMPTY_TIME = 10
"""The axis reaches the due date only if that leaves the entries a tenth of it."""


class Course:
    def __init__(self, of: Proposition, now: datetime, outcome: int | None, log_odds: bool) -> None:
        self.of, self.now, self.log_odds = of, now.timestamp(), log_odds
        self.record = Record([of.track])
        self.entered, self.steps = self.record.entered[0], self.record.paths[0]
        self.is_scored = of.outcome >= 0
        self.is_chosen = outcome is not None
        leader = of.outcome if self.is_scored else int(self.entered.credences[:, -1].argmax())
        self.outcome = outcome if outcome is not None else 0 if len(of.outcomes) == 2 else leader
        self.credences: Values = self.steps.credences[self.outcome]
        self.moves = len(self.credences) - 1

    @property
    def in_outcome(self) -> str:
        """` in “Red”`, where the outcome needs naming."""
        return "" if self.of.is_yes_no and self.outcome == 0 else f" in “{short(self.of.outcomes[self.outcome])}”"

    @cached_property
    def reports(self) -> Reports:
        return Reports.unpack([self.of.track.reports], len(self.of.outcomes))

    @cached_property
    def timeline(self) -> "Timeline":
        """By time, unless some entry has none or they all share one."""
        times = self.entered.times
        is_dated = not np.isnan(times).any() and (len(times) == 1 or times[-1] > times[0])
        return Timeline(self, by_time=is_dated)

    def height(self, credences: Values) -> Values:
        return logit(credences, _NEAREST_END) if self.log_odds else credences

    def credence_axis(self) -> Axis:
        return Axis("Credence", "log_odds") if self.log_odds else Axis("Credence", "percent", WHOLE)

    def row_text(self, row: int) -> str:
        step = self._log_steps[row]
        lines = [f"{when_text(step)}: {describe(step, self.of)}", change_text(step), short(step.note, 80)]
        return "\n".join(line for line in lines if line)

    def step_label(self, step: int) -> str:
        """One past the last step is the resolution."""
        if step > self.moves:
            return outcome_text(self.of, self.of.outcome)
        logged = self._log_steps[self.steps.rows[step]]
        return f"{when_text(logged)}: {describe(logged, self.of)}"

    def rows_behind(self, step: int) -> list[int]:
        return [int(self.steps.rows[min(step, self.moves)])]

    @cached_property
    def _log_steps(self) -> list[Step]:
        """The lines of the log that the track's rows came from."""
        return [
            step
            for step in self.of.steps
            if step.status == Status.COUNTS
            and step.kind in TRACK_KINDS
            and not (step.kind == Kind.PEER and step.entry.inputs["rule"] == Rule.RECORD)
        ]


class Timeline:
    """An x axis of times, or of entries counted from 1."""

    def __init__(self, course: Course, *, by_time: bool) -> None:
        self._course, self.by_time = course, by_time
        of, reports = course.of, course.reports
        self.guides: list[Guide] = []
        if by_time:
            self.rows: Values = course.entered.times
            latest = self.rows[np.maximum(reports.rows_before - 1, 0)]
            self.reports: Values = np.where(np.isnan(reports.times), latest, reports.times)
            start = float(self.reports.min(initial=self.rows[0]))
            last = float(self.reports.max(initial=self.rows[-1]))
            self.end = max(last, course.now if of.outcome == OPEN else of.track.resolved_at or last)
            self.axis = Axis("", "time", (start, self._reach_due(start)))
        else:
            self.rows = np.arange(1.0, len(course.entered.times) + 1)
            self.reports = reports.rows_before.astype(np.float64) + 0.5
            self.end = len(self.rows) + 1.0
            self.axis = Axis("Entry", "count", (float(self.reports.min(initial=1)), self.end))
        if of.outcome != OPEN:
            self.guides.append(Guide("x", self.end, short(outcome_text(of, of.outcome))))

    def held(self, values: Values, name: str = "", colour: Colour = "own", text: str = "{:.1%}") -> Series:
        """A value for each judged step, held until the next and the last until the end."""
        course = self._course
        x, y = self.until_end(course.steps.rows), np.append(values, values[-1])

        def hover(point: int) -> str:
            return f"{course.step_label(min(point, course.moves))}\n{name}: {text.format(y[point])}"

        return thinned(Series("steps", x, y, name, colour, hover=hover, behind=course.rows_behind))

    def until_end(self, rows: Indexes) -> Values:
        return np.append(self.rows[rows], self.end)

    def _reach_due(self, start: float) -> float:
        """Where the axis ends. Adds the due date's guide if it fits."""
        due, is_single = self._course.of.due, len(self.rows) + len(self.reports) == 1
        right = max(self.end, start + (DAY_SECONDS if is_single else 1))
        if due is None or not date(1971, 1, 1) < due < _LAST_DUE_SHOWN:
            return right
        due_at = moments.end_of(due) / moments.SECOND
        furthest = math.inf if is_single and self._course.of.outcome == OPEN else (right - start) * _MOST_EMPTY_TIME
        hides_resolution = self._course.of.outcome != OPEN and abs(due_at - self.end) < (right - start) / 8
        if not 0 <= due_at - start <= furthest or hides_resolution:
            return right
        self.guides.append(Guide("x", due_at, "Due"))
        return max(right, due_at)
