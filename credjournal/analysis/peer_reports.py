"""What peers said, unpacked from the tracks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Values
from credjournal.analysis.paths import unpack_rows
from credjournal.replay.pooling import PEER_FLOOR


class Reports(NamedTuple):
    """A column of `said` and of `own` for each report, in the order that they were heard."""

    owners: Indexes
    """Which of the blobs it came from."""
    times: Values
    columns: Indexes
    """The peer's place among those of its own track."""
    rows_before: Indexes
    own_times: Values
    """When the own view was last given or reaffirmed."""
    said: Values
    own: Values
    """The person's view without peers or correction; NaN before their first statement."""

    @staticmethod
    def unpack(blobs: Sequence[bytes], outcome_count: int) -> "Reports":
        table, lengths = unpack_rows(blobs, 4 + 2 * outcome_count)
        columns, rows_before = table[:, 1:3].T.astype(np.intp)
        said, own = table[:, 4 : 4 + outcome_count].T, table[:, 4 + outcome_count :].T
        owners = np.repeat(np.arange(len(blobs)), lengths)
        return Reports(owners, table[:, 0], columns, rows_before, table[:, 3], said, own)


def poolable_logs(said: Values) -> Values:
    """As the journal pools them: an exact 0 counts as 0.5%."""
    return np.log(np.where(said > 0, said, PEER_FLOOR))


def running_pool(reports: Reports) -> Values:
    """After each report on one proposition, the normalised geometric mean of every peer's latest."""
    logs = poolable_logs(reports.said)
    by_peer = np.argsort(reports.columns, kind="stable")
    repeats = reports.columns[by_peer[1:]] == reports.columns[by_peer[:-1]]
    again, replaced = by_peer[1:][repeats], by_peer[:-1][repeats]
    changes, is_new = logs.copy(), np.ones(len(by_peer))
    changes[:, again] -= logs[:, replaced]
    is_new[again] = 0
    pool = np.exp(np.cumsum(changes, axis=1) / np.cumsum(is_new))
    shares: Values = pool / pool.sum(axis=0)
    return shares
