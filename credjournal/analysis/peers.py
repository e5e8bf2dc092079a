"""Peers beside the person, on counted propositions, and what each kind of update has gained."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from credjournal.analysis.arrays import Indexes, Mask, Mean, Values, mean_with_margin, run_starts, totals
from credjournal.analysis.dataset import Dataset, cached
from credjournal.analysis.paths import Paths
from credjournal.analysis.peer_reports import Reports
from credjournal.analysis.scores import brier
from credjournal.model.kinds import Cause
from credjournal.model.moments import DAY_SECONDS

UPDATE_KINDS = {
    "second_thoughts": (Cause.STATEMENT, Cause.JEFFREY),
    "evidence": (Cause.EVIDENCE,),
    "peers": (Cause.PEER,),
    "corrections": (Cause.CORRECTION,),
    "links": (Cause.LINK, Cause.SPREAD),
    "withdrawals": (Cause.WITHDRAW,),
}


class Heard(NamedTuple):
    """Timely reports on counted propositions with one number of outcomes, by proposition and in the order heard."""

    indexes: Indexes
    peers: Indexes
    times: Values
    said: Values
    own: Values
    """The own view then. A report that came before any takes the first statement, and its time."""
    came_first: Mask

    def where(self, wanted: Mask) -> "Heard":
        return Heard._make(each[..., wanted] for each in self)


class PeerTable(NamedTuple):
    names: list[str]
    numbers: dict[str, int]
    """Places in `names`, by case-folded name."""
    groups: list[Heard]
    untimely: int
    """How many reports are left out, because they came over a day from any own credence."""


class Gains(NamedTuple):
    """What one kind of update moved, and how far it lowered each one's Brier score. Higher is better."""

    indexes: Indexes
    gain: Mean


class PeerScore(NamedTuple):
    """Mean Brier scores at the first moment when both had a credence."""

    name: str
    theirs: float
    yours: float
    lead: Mean
    """Yours less theirs, so above 0 the peer did better."""


@cached
def peer_table(dataset: Dataset) -> PeerTable:
    numbers: dict[str, int] = {}
    names: list[str] = []

    def number_of(name: str) -> int:
        if (number := numbers.setdefault(name.casefold(), len(names))) == len(names):
            names.append(name)
        return number

    groups, untimely = [], 0
    has_reports = dataset.counted & np.fromiter(map(bool, dataset.reports), bool, dataset.size)
    for paths in dataset.entered:
        wanted = has_reports[paths.members]
        if not wanted.any():
            continue
        indexes = paths.members[wanted].tolist()
        reports = Reports.unpack([dataset.reports[place] for place in indexes], paths.outcome_count)
        lists = [dataset.peer_lists[place].split("\t") for place in indexes]
        peers = np.array([number_of(name) for each in lists for name in each])
        starts = np.cumsum([0, *map(len, lists)])
        heard = _heard(paths, paths.first[wanted], reports, peers[starts[reports.owners] + reports.columns])
        # A report from long after the own view knows more than it did, and one from long before knows less.
        gaps = np.abs(reports.times - np.where(heard.came_first, heard.times, reports.own_times))
        is_timely = ~(gaps > DAY_SECONDS)
        untimely += int(np.count_nonzero(~is_timely))
        if is_timely.any():
            groups.append(heard.where(is_timely))
    return PeerTable(names, numbers, groups, untimely)


@cached
def peer_scores(dataset: Dataset) -> dict[str, PeerScore]:
    """By case-folded name, those who share most propositions first."""
    names, _, groups, _ = peer_table(dataset)
    if not groups:
        return {}
    peers, theirs, yours = map(np.concatenate, zip(*(_first_meetings(dataset, each) for each in groups), strict=True))
    order = np.argsort(peers, kind="stable")
    shared = np.split(order, np.flatnonzero(run_starts(peers[order]))[1:])
    scores = (
        PeerScore(
            names[peers[rows[0]]],
            float(theirs[rows].mean()),
            float(yours[rows].mean()),
            mean_with_margin(yours[rows] - theirs[rows]),
        )
        for rows in sorted(shared, key=len, reverse=True)
    )
    return {each.name.casefold(): each for each in scores}


def everyone_heard(dataset: Dataset) -> list[tuple[str, int]]:
    """Each peer, and on how many propositions. Those compared on most come first, then those heard on most."""
    spellings = Counter(name for joined in dataset.peer_lists if joined for name in joined.split("\t"))
    names, counts = dict[str, str](), Counter[str]()
    for name, count in spellings.most_common():
        names.setdefault(name.casefold(), name)
        counts[name.casefold()] += count
    compared = {key: each.lead.size for key, each in peer_scores(dataset).items()}
    return [
        (names[key], counts[key]) for key in sorted(names, key=lambda key: (-compared.get(key, 0), -counts[key], key))
    ]


def update_gains(dataset: Dataset) -> dict[str, Gains]:
    """For each of UPDATE_KINDS that has moved a counted proposition."""
    gains = {name: _gains(dataset, kinds) for name, kinds in UPDATE_KINDS.items()}
    return {name: Gains(indexes, mean_with_margin(each)) for name, (indexes, each) in gains.items() if len(indexes)}


def _gains(dataset: Dataset, kinds: tuple[Cause, ...]) -> tuple[Indexes, Values]:
    codes = list(kinds)
    gains, moves = np.zeros((2, dataset.size))
    for paths in dataset.entered:
        before = paths.previous(paths.credences)
        moved = (before != paths.credences).any(axis=0)
        steps = np.flatnonzero(np.isin(paths.kinds, codes) & dataset.counted[paths.indexes] & moved)
        indexes = paths.indexes[steps]
        outcomes = dataset.outcome[indexes]
        gains += totals(indexes, brier(before[:, steps], outcomes) - brier(paths.at(steps), outcomes), dataset.size)
        moves += totals(indexes, None, dataset.size)
    return np.flatnonzero(moves), gains[moves > 0]


def latest_by_peer(heard: Heard, among: Indexes) -> Indexes:
    """Of these reports, each peer's latest on each proposition, in the order of the propositions."""
    backwards = among[::-1]
    return backwards[np.unique(_pairs(heard)[backwards], return_index=True)[1]]


def _heard(paths: Paths, first_steps: Indexes, reports: Reports, peers: Indexes) -> Heard:
    first, came_first = first_steps[reports.owners], reports.rows_before == 0
    times = np.where(came_first, paths.times[first], reports.times)
    own = np.where(came_first, paths.at(first), reports.own)
    return Heard(paths.indexes[first], peers, times, reports.said, own, came_first)


def _pairs(heard: Heard) -> Indexes:
    pairs: Indexes = heard.indexes * (heard.peers.max() + 1) + heard.peers
    return pairs


def _first_meetings(dataset: Dataset, heard: Heard) -> tuple[Indexes, Values, Values]:
    """The report that stood at the person's first statement, or else the peer's first after it."""
    standing = latest_by_peer(heard, np.flatnonzero(heard.came_first))
    candidates = np.concatenate((standing, np.flatnonzero(~heard.came_first)))
    rows = candidates[np.unique(_pairs(heard)[candidates], return_index=True)[1]]
    outcomes = dataset.outcome[heard.indexes[rows]]
    return heard.peers[rows], brier(heard.said[:, rows], outcomes), brier(heard.own[:, rows], outcomes)
