"""Tracks made directly, for tests and studies that need more propositions than are worth saving."""

from datetime import UTC, date, datetime

import numpy as np

from credjournal.analysis.dataset import Dataset
from credjournal.model.kinds import Cause
from credjournal.model.propositions import OPEN, Track
from tests import simulate_journal

TODAY = date(2025, 1, 15)
NOW = datetime(2025, 1, 15, tzinfo=UTC)
YES, NO = 0, 1
DAY = 86_400.0


def track(credences, outcome=OPEN, *, days=None, resolved=None, kinds=None, reports=(), **fields):
    """A credence is that of yes, or a tuple. Days count from 1970, and by default there is an entry on each.

    A report is (day, peer's column, own entries so far, their credence, the own view).
    """
    table = np.array(credences, float)
    table = np.column_stack((table, 1 - table)) if table.ndim == 1 else table
    times = (np.arange(len(table)) if days is None else np.array(days, float)) * DAY
    codes = kinds or [Cause.STATEMENT] * len(table)
    heard = [
        [day * DAY, column, rows, times[rows - 1], *_whole(said), *_whole(own)]
        for day, column, rows, said, own in reports
    ]
    resolved_at = None if outcome == OPEN else (len(table) if resolved is None else resolved) * DAY
    steps = np.column_stack((times, codes, table)).tobytes()
    plain = Track(0, table.shape[1], 0, outcome, resolved_at, 0, "", "", 0, 1, 0, 0, steps, np.array(heard).tobytes())
    return plain._replace(**fields)


def dataset(*tracks, today=TODAY):
    return Dataset([each._replace(id=number) for number, each in enumerate(tracks, 1)], today)


def one_a_day(credences, happened, **fields):
    """Each is made on its own day, and resolved before the next."""
    return [
        track([credence], YES if true else NO, days=[day], resolved=day + 0.5, **fields)
        for day, (credence, true) in enumerate(zip(credences, happened, strict=True))
    ]


def simulated(kind, count, seed, updates=3):
    return dataset(*tracks_of(simulate_journal.stories(kind, count, updates, np.random.default_rng(seed), NOW)))


def tracks_of(stories):
    """In due order."""
    return [
        track(
            credences,
            (YES if true else NO) if resolved else OPEN,
            days=[each.timestamp() / DAY for each in times],
            resolved=resolved and resolved.timestamp() / DAY,
            due=due.toordinal(),
        )
        for times, credences, due, true, resolved in sorted(stories, key=lambda story: story.due)
    ]


def _whole(credence):
    return credence if isinstance(credence, tuple) else (credence, 1 - credence)
