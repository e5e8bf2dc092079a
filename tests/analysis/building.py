"""Tracks made directly, for tests and studies that need more propositions than are worth saving."""

import itertools
from datetime import date, datetime

import numpy as np

from credjournal.analysis.dataset import Dataset
from credjournal.model.entries import Kind
from credjournal.model.propositions import OPEN, TRACK_KINDS, Track
from tests import simulate_journal

TODAY = date(2025, 1, 15)
YES, NO = 0, 1
DAY = 86_400.0


def track(credences, outcome=OPEN, *, days=None, resolved=None, kinds=None, reports=(), **fields):
    """A credence is that of yes, or a tuple. Days count from 1970, and by default there is an entry on each.

    A report is (day, peer's column, own entries so far, their credence, the own view).
    """
    table = np.array(credences, float)
    table = np.column_stack((table, 1 - table)) if table.ndim == 1 else table
    times = (np.arange(len(table)) if days is None else np.array(days, float)) * DAY
    codes = [TRACK_KINDS.index(kind) for kind in kinds or [Kind.STATEMENT] * len(table)]
    heard = [[day * DAY, column, rows, *_whole(said), *_whole(own)] for day, column, rows, said, own in reports]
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


def simulated(kind, count, seed):
    if kind == "early_yes":
        return dataset(*map(_from_row, simulate_journal.rows(kind, count, 3, seed)), today=date.today())
    rng = np.random.default_rng(seed)
    streams = itertools.starmap(simulate_journal.stream, [(rng, kind, 3)] * count)
    return dataset(*(track(each, YES if true else NO, resolved=100 + at) for at, (each, true) in enumerate(streams)))


def _from_row(row):
    _, credence, made, due, outcome, resolved, _ = row
    made_day, resolved_day = (datetime.fromisoformat(when or made).timestamp() / DAY for when in (made, resolved))
    ending = {"yes": YES, "no": NO, "": OPEN}[outcome]
    return track([float(credence)], ending, days=[made_day], resolved=resolved_day, due=due.toordinal())


def _whole(credence):
    return credence if isinstance(credence, tuple) else (credence, 1 - credence)
