"""What the bookies found, in plain words with a next step, and what else deserves a look."""

from collections.abc import Iterator

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.bookies import BOOKIES, RECENT, Verdict
from credjournal.analysis.correction import fitted_correction
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.scores import certain_and_wrong
from credjournal.explain.advice import replay_text
from credjournal.explain.review.supporting_counts import said_and_happened, supporting_count
from credjournal.explain.shapes import Finding, Section
from credjournal.explain.words import COUNTED, EVIDENCE_NEEDS, MISTAKES, agreeing, average_went, money, times
from credjournal.model.names import plural

_NEXT_STEPS = {
    "overconfident": "Before going near 0% or 100%, name a way to be wrong.",
    "underconfident": "When you lean one way, lean further.",
    "overreacts": "Ask how likely the news was either way, and log it as evidence.",
    "underreacts": "When news comes, ask what you would say starting afresh.",
    "jittery": "Sleep on an update, or go half as far as you feel like going.",
    "leans_yes": "Start from how often such things happen.",
    "leans_no": "List the ways it could happen before you give a number.",
}
_LEANINGS = {"leans_yes": "happened", "leans_no": "did not happen"}
"""How the overdue would have to turn out to undo each."""
_CORRECTABLE = ("overconfident", "underconfident", *_LEANINGS)
_SHOW_DUE = "Show what is due"
_FOOTNOTE = (
    "Someone with no bias gets a finding at most 1 time in 20, for any one search. That assumes that unlinked "
    "propositions are independent, and that you resolve them whichever way they go. One fault can look like another, "
    "so read findings together."
)


def section(dataset: Dataset) -> Section:
    verdict = bookies.verdict(dataset)
    to_correct = next((bookie for bookie in verdict.findings if bookie in _CORRECTABLE), None)
    found = [_fault(dataset, verdict, bookie, bookie == to_correct) for bookie in verdict.findings]
    found += [_withheld(dataset, bookie) for bookie in verdict.withheld]
    cards = [*(found or [_no_finding(dataset, verdict)]), *_notes(dataset, verdict)]
    return Section("Findings", cards, footnote=_FOOTNOTE if verdict.findings else "")


def _fault(dataset: Dataset, verdict: Verdict, bookie: str, offers_correction: bool) -> Finding:
    row = BOOKIES.index(bookie)
    detail = (
        f"{supporting_count(dataset, bookie)} A bookie betting on this mistake would have turned $1 into "
        f"{money(verdict.wealth[row])} across {len(dataset.due_order):,} propositions"
    ).lstrip()
    detail += (
        f", or into {money(verdict.recent[row])} across the last {RECENT}." if len(verdict.indexes) > RECENT else "."
    )
    undated = int(np.count_nonzero(dataset.open & (dataset.due == 0)))
    if bookie in _LEANINGS and undated:
        detail += f" {plural(undated, 'open proposition')} without a due date could change this."
    payers = dataset.ids_of(bookies.paid_most(dataset, bookie))
    next_step = _NEXT_STEPS[bookie] + (_try_correcting(dataset) if offers_correction else "")
    return Finding(
        "fault", f"You {MISTAKES[bookie]}.", detail, next_step, payers, f"The {len(payers)} that show it most"
    )


def _try_correcting(dataset: Dataset) -> str:
    """Recommended only where it would have helped."""
    fit = fitted_correction(dataset, None, True)
    if fit is None or fit.replayed is None or fit.replayed.gain.mean <= 0:
        return ""
    return f" Or try the fitted correction. {replay_text(fit)}"


def _withheld(dataset: Dataset, bookie: str) -> Finding:
    overdue = dataset.overdue & dataset.is_yes_no
    detail = (
        f"{supporting_count(dataset, bookie)} That leaves out {plural(int(overdue.sum()), 'overdue proposition')}. If "
        f"enough of what is overdue {_LEANINGS[bookie]}, the evidence would go, so this is not yet a finding."
    )
    next_step = "Resolve what is overdue, and look again."
    return Finding(
        "note", f"You may {MISTAKES[bookie]}.", detail.lstrip(), next_step, dataset.ids_of(overdue), _SHOW_DUE
    )


def _no_finding(dataset: Dataset, verdict: Verdict) -> Finding:
    counted = len(dataset.due_order)
    if counted < FEWEST_COUNTED:
        detail = f"Findings need {FEWEST_COUNTED} counted propositions, and you have {counted or 'none'}."
        next_step = "Questions that resolve within days, about your own life, get you there soonest."
        return Finding("quiet", "Too early to say.", f"{detail} {COUNTED}", next_step)
    detail = (
        f"{said_and_happened(dataset)} Betting against you {counted:,} times, {average_went(verdict.pooled)}. "
        f"{EVIDENCE_NEEDS}, and a small bias can take hundreds of propositions to show."
    )
    return Finding("quiet", "No evidence of a bias yet.", detail.lstrip())


def _notes(dataset: Dataset, verdict: Verdict) -> Iterator[Finding]:
    # A withheld leaning has already asked for these.
    if not verdict.withheld and (overdue := dataset.ids_of(dataset.overdue)):
        yield Finding(
            "note",
            f"{agreeing(len(overdue), 'proposition is', 'propositions are')} due and unresolved.",
            "What is unresolved is left out, which skews this page if you mostly forget what went one way.",
            behind=overdue,
            behind_label=_SHOW_DUE,
        )
    if wrong := dataset.ids_of(certain_and_wrong(dataset)):
        yield Finding(
            "note",
            f"You were certain and wrong {times(len(wrong))}.",
            "At some point you gave what happened less than 0.1%. No evidence can move a credence of 0% or 100%.",
            behind=wrong,
            behind_label="Show which",
        )
