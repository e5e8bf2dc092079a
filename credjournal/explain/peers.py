"""The Peers page: who has been worth hearing, how best to pool, and what each kind of update has gained."""

import numpy as np

from credjournal.analysis.arrays import Mean, mean_with_margin
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.peers import peer_scores, peer_table, update_gains
from credjournal.analysis.pooling import League, league, learned_pooling, learned_weight
from credjournal.explain.shapes import Axis, Chart, Figure, Finding, Guide, Section, Series, Table
from credjournal.explain.words import BRIER_SCALE, COUNTED, NONE, key_name, score, share, verdict, with_margin
from credjournal.model.kinds import DEFAULT_OVERLAP
from credjournal.model.names import plural, short
from credjournal.parsing.search import filter_term

_RULES = {
    "ignore": "Ignoring peers",
    "upco": "No overlap (Upco)",
    "default": f"Overlap {DEFAULT_OVERLAP:.0%}",
    "geometric": "Full overlap",
    "linear": "Plain average",
    "learned": "Learned",
}
_MOST_PEERS = 25
_HOW_TO_READ = (
    "Overlap is how much of a peer's evidence you already share: with none the odds multiply, and with all they are "
    "averaged geometrically. "
    "Each counted proposition is taken at its last report, and your own view then is pooled with each peer's latest in "
    "every way. A dot is how far that lowered your log score, with a 90% interval. “Learned” uses only the overlap and "
    "weights that could have been learned by that day. Only reports within a day of a credence of yours "
    "are used, since a later one knows more than you did. Pooling looks worse than it is where you had already taken a "
    "report into your number."
)


def sections(dataset: Dataset) -> list[Section]:
    table = league(dataset)
    if table is None:
        missing = Finding(
            "quiet",
            "No peer to compare with yet.",
            f"This page needs a counted proposition with a credence from you and, within a day of it, one from a peer. "
            f"{COUNTED}",
            "Use Peer on a proposition to log what someone else thinks. It can be recorded without moving you.",
        )
        return [Section("Peers", [missing]), *_updates(dataset)]
    return [_pooling(dataset, table), _peers(dataset), *_updates(dataset)]


def _pooling(dataset: Dataset, table: League) -> Section:
    rules = [rule for rule in table.losses if rule != "learned" or table.learned_on]
    rules.sort(key=lambda rule: float(table.losses[rule].mean()))
    gains = {rule: mean_with_margin(table.losses["ignore"] - table.losses[rule]) for rule in rules if rule != "ignore"}
    rows = [
        [_RULES[rule], score(table.losses[rule].mean())]
        + ([with_margin(gains[rule]), verdict(gains[rule], "helped", "hurt")] if rule in gains else [NONE, NONE])
        for rule in rules
    ]
    figures = [Figure("With peers", f"{len(table.indexes):,}", "counted propositions")]
    figures.append(Figure("Peers", f"{len(peer_table(dataset).names):,}", "heard on them"))
    if learned := learned_pooling(dataset):
        figures.append(Figure("Learned overlap", share(learned.overlap), f"the default is {DEFAULT_OVERLAP:.0%}"))
    header = ("Rule", "Log score", "Gain on ignoring", "Verdict")
    return Section(
        "Pooling",
        figures=figures,
        charts=[_league_chart(table, gains)],
        tables=[
            Table("League table", "Best first: a lower log score is better. ± gives a 90% interval.", header, rows)
        ],
    )


def _league_chart(table: League, gains: dict[str, Mean]) -> Chart:
    count, rules = len(table.indexes), list(gains)
    if count < FEWEST_COUNTED:
        missing = f"Comparing rules needs {FEWEST_COUNTED} counted propositions with a peer, and you have {count}."
        return Chart("Pooling rules", missing, _HOW_TO_READ)
    default = gains["default"]
    effect = {1: "helped", 0: "made no clear difference", -1: "hurt"}[default.sign]
    sentence = f"Over {count:,} propositions, pooling with your peers at the default overlap would have {effect}."
    if rules[0] != "default" and gains[rules[0]].mean > 0:
        is_clear = mean_with_margin(table.losses["default"] - table.losses[rules[0]]).sign
        sentence += f" “{_RULES[rules[0]]}” did best{'' if is_clear else ', by a gap that could be chance'}."
    means, margins = np.array([(each.mean, each.margin or 0) for each in gains.values()]).T
    x, low, high = np.arange(len(rules), dtype=np.float64), means - margins, means + margins

    def hover(point: int) -> str:
        return f"{_RULES[rules[point]]}: {with_margin(gains[rules[point]])}"

    return Chart(
        "Pooling rules",
        sentence,
        _HOW_TO_READ,
        Axis(
            "Way of pooling",
            "number",
            (-0.5, len(rules) - 0.5),
            [(float(at), _RULES[rule]) for at, rule in enumerate(rules)],
        ),
        Axis("Gain (higher is better)", "number", (min(low.min(), -0.01), max(high.max(), 0.01))),
        [Series("dots", x, means, low=low, high=high, hover=hover)],
        [Guide("y", 0.0, _RULES["ignore"])],
    )


def _peers(dataset: Dataset) -> Section:
    scores = list(peer_scores(dataset).values())
    listed = scores[:_MOST_PEERS]
    rows = [
        [
            short(name),
            f"{lead.size:,}",
            score(theirs),
            score(yours),
            with_margin(lead),
            verdict(lead, "they lead", "you lead"),
            NONE if (weight := learned_weight(dataset, name)) is None else f"{weight:.2f}",
        ]
        for name, theirs, yours, lead in listed
    ]
    sentence = "Brier scores (lower is better) on the same propositions, when you both first had a credence."
    if len(scores) > len(listed):
        sentence += f" These are the {len(listed)} of {plural(len(scores), 'peer')} who share most with you."
    header = ("Peer", "Shared", "Them", "You", "Their lead", "Verdict", "Weight")
    table = Table("", sentence, header, rows, [filter_term("peer:", each.name) for each in listed])
    footnote = (
        f"{BRIER_SCALE} Reports over a day from any credence of yours are left out. Of ten equal peers one will look "
        "different by chance. A weight starts at 1 and moves only as far as the record supports."
    )
    return Section("Peers", tables=[table], footnote=footnote)


def _updates(dataset: Dataset) -> list[Section]:
    gains = update_gains(dataset)
    rows = [
        [key_name(kind), f"{len(indexes):,}", with_margin(gain), verdict(gain, "helped", "hurt")]
        for kind, (indexes, gain) in gains.items()
    ]
    table = Table(
        "",
        "How far each kind of update lowered the Brier score of the counted propositions that it moved.",
        ("Kind", "Propositions", "Mean gain", "Verdict"),
        rows,
        [dataset.ids_of(each.indexes) for each in gains.values()],
    )
    return [Section("What updating has gained", tables=[table])] if rows else []
