"""Which rich bookies are findings: those that outlive their best days, what is overdue, and each other."""

import math
from typing import NamedTuple

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.arrays import Indexes, Mask, Values, floored_log, log_mean_exp, totals
from credjournal.analysis.attribution import distinct_faults
from credjournal.analysis.bookies import BOOKIES, LOG_EVIDENT
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset, cached, local_days
from credjournal.analysis.paths import certainty

MUST_KEEP = 5
"""The dollars that a bookie must keep without its three best days."""
MADE_BY_FORGETTING = ("leans_yes", "leans_no", "underconfident", "underreacts")
"""People leave unresolved what did not happen, and what they got wrong. The last three must therefore outlive every
overdue proposition going against them. The first must outlive the overdue going as forecast."""

_BEST_DAYS = 3
_SLIP_SECONDS = 300
_SLIP_FACTOR = 10


class BestDays(NamedTuple):
    bookie: str
    days: list[int]
    """Day numbers, best first. A proposition without a date is a day of its own: its id, negated."""
    slips: int
    """How many propositions with a slip were also left out."""
    indexes: Indexes
    """The propositions that paid the bookie, of those left out."""
    wealth_without: float


class Overdue(NamedTuple):
    """The overdue yes/no propositions, as they bear on one bookie."""

    size: int
    expected: float
    """How many would have gone against it, by the person's last credences."""
    break_even: int | None
    """How many would have to, to take it below $20. None if all of them would not."""


class Verdict(NamedTuple):
    findings: list[str]
    """The one that explains most comes first."""
    withheld: list[str]
    """What would be a finding, but that the overdue propositions could overturn."""
    short_lived: list[BestDays]
    """Rich bookies that owe it to three days."""


@cached
def verdict(dataset: Dataset) -> Verdict:
    standings = bookies.standings(dataset)
    if len(dataset.due_order) < FEWEST_COUNTED or standings.pooled < LOG_EVIDENT:
        return Verdict([], [], [])
    rich = [BOOKIES[row] for row in np.argsort(-standings.wealth) if standings.wealth[row] >= LOG_EVIDENT]
    days = {bookie: best_days(dataset, bookie) for bookie in rich}
    lasting = [bookie for bookie in rich if days[bookie].wealth_without >= math.log(MUST_KEEP)]
    faults = distinct_faults(dataset, lasting, [bookie for bookie in rich if bookie not in lasting])
    withheld = [bookie for bookie in faults if bookie in lasting and _is_withheld(dataset, bookie)]
    findings = [bookie for bookie in faults if bookie in lasting and bookie not in withheld]
    return Verdict(findings, withheld, [days[bookie] for bookie in faults if bookie not in lasting])


def best_days(dataset: Dataset, bookie: str) -> BestDays:
    """Each strength loses its own three best days, and if it outlives that, what it won on slips as well."""
    indexes, bets, _ = bookies.standings(dataset)
    won = bets[BOOKIES.index(bookie)]
    best = _without_best_days(dataset, bookie, won)
    slips = _has_slip(dataset)[indexes] & (won > 0)
    if best.wealth_without < math.log(MUST_KEEP) or not slips.any():
        return best
    best = _without_best_days(dataset, bookie, np.where(slips, 0, won))
    slipped = indexes[slips.any(axis=0)]
    return best._replace(slips=len(slipped), indexes=np.union1d(slipped, best.indexes))


def overdue_against(dataset: Dataset, bookie: str) -> Overdue:
    """From every overdue proposition going the bookie's way, they turn against it one by one, costliest first."""
    is_overdue, row = dataset.overdue & dataset.is_yes_no, BOOKIES.index(bookie)
    if not is_overdue.any():
        return Overdue(0, 0.0, None)
    paths = next(each.of_members(is_overdue[each.members]) for each in dataset.paths if each.outcome_count == 2)
    tilt = dict(bookies.tilts(dataset, paths))[bookie]
    if_yes, if_no = (
        bookies.bet(bookie, tilt, paths, certainty(np.full(len(paths.times), outcome), 2))[:, paths.last]
        for outcome in (0, 1)
    )
    so_far = bookies.standings(dataset).bets[row].sum(axis=1) + bookies.winnings(dataset)[row][:, is_overdue].sum(
        axis=1
    )
    at_best = so_far + np.maximum(if_yes, if_no).sum(axis=1)
    costs = -np.sort(-np.abs(if_yes - if_no), axis=1)
    wealth = log_mean_exp(at_best[:, None] - np.cumsum(np.pad(costs, ((0, 0), (1, 0))), axis=1), axis=0)
    yes, no = paths.at(paths.last)
    expected = float(np.where(if_yes[0] < if_no[0], yes, no).sum())
    return Overdue(len(yes), expected, int(np.argmax(wealth < LOG_EVIDENT)) if wealth[-1] < LOG_EVIDENT else None)


def _is_withheld(dataset: Dataset, bookie: str) -> bool:
    if bookie not in MADE_BY_FORGETTING:
        return False
    _, expected, break_even = overdue_against(dataset, bookie)
    return break_even is not None and (bookie != "leans_yes" or break_even <= round(expected))


def _without_best_days(dataset: Dataset, bookie: str, won: Values) -> BestDays:
    """The days named are the richest strength's."""
    days, day_of = _days(dataset)
    by_day = np.array([totals(day_of, each) for each in won])
    best = np.argsort(-by_day, axis=1, kind="stable")[:, :_BEST_DAYS]
    kept = by_day.sum(axis=1) - np.take_along_axis(by_day, best, axis=1).clip(0).sum(axis=1)
    richest = by_day.sum(axis=1).argmax()
    named = best[richest][by_day[richest, best[richest]] > 0]
    paid = bookies.standings(dataset).indexes[np.isin(day_of, named) & (won[richest] > 0)]
    return BestDays(bookie, days[named].tolist(), 0, paid, float(log_mean_exp(kept, axis=0)))


@cached
def _has_slip(dataset: Dataset) -> Mask:
    """Where a statement changed the odds of the entry before tenfold, within five minutes: 7 for 70, say."""
    has_slip = np.zeros(dataset.size, bool)
    for paths in dataset.paths:
        soon = np.flatnonzero(np.diff(paths.times) <= _SLIP_SECONDS) + 1
        soon = soon[(paths.indexes[soon] == paths.indexes[soon - 1]) & paths.is_statement[soon]]
        factors = floored_log(paths.at(soon)) - floored_log(paths.at(soon - 1))
        has_slip[paths.indexes[soon[np.ptp(factors, axis=0) >= math.log(_SLIP_FACTOR)]]] = True
    return has_slip


@cached
def _days(dataset: Dataset) -> tuple[Indexes, Indexes]:
    """The days of the bets, and which of them each bet is on."""
    resolved = local_days(dataset.resolved_at)
    days = np.where(dataset.due > 0, dataset.due, np.where(np.isnan(resolved), -dataset.ids, resolved))
    return np.unique(days.astype(np.intp)[bookies.standings(dataset).indexes], return_inverse=True)
