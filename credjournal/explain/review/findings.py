"""What the bookies found, in plain words with a next step, and what else deserves a look."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from credjournal.analysis import bookies
from credjournal.analysis.bookies import BOOKIES, EVIDENT, RECENT, Verdict
from credjournal.analysis.correction import fitted_correction
from credjournal.analysis.record import FEWEST_COUNTED, Record
from credjournal.analysis.scores import certain_and_wrong
from credjournal.explain.advice import replay_text
from credjournal.explain.shapes import Finding, Section
from credjournal.explain.words import COUNTED, agreeing, money
from credjournal.model.names import plural


class Fault(NamedTuple):
    headline: str
    next_step: str
    is_correctable: bool = False


FAULTS = {
    "overconfident": Fault("You are too sure.", "Before going near 0% or 100%, name a way to be wrong.", True),
    "underconfident": Fault("You hedge too much.", "When you lean one way, lean further.", True),
    "overreacts": Fault("You overreact to news.", "Ask how likely the news was either way, and log it as evidence."),
    "underreacts": Fault(
        "You cling to your first credence.", "When news comes, ask what you would say starting afresh."
    ),
    "jittery": Fault("Your moves tend to reverse.", "Sleep on an update, or go half as far as you feel like going."),
    "leans_yes": Fault("You say yes too readily.", "Start from how often such things happen.", True),
    "leans_no": Fault("You say no too readily.", "List the ways it could happen before you give a number.", True),
}
_LEANINGS = {"leans_yes": "yes", "leans_no": "no"}


def section(record: Record) -> Section:
    verdict = bookies.verdict(record)
    found = [_fault(record, verdict, bookie) for bookie in verdict.findings]
    found += [_withheld(record, verdict, bookie) for bookie in verdict.withheld]
    footnote = ""
    if found:
        footnote = (
            "A sound forecaster gets any finding at most 1 time in 20, for each search on its own, if unlinked "
            "propositions are independent and getting resolved does not depend on the outcome. Faults overlap, so "
            "findings show that something is off more surely than what."
        )
    return Section("Findings", [*(found or [_no_finding(record, verdict)]), *_notes(record)], footnote=footnote)


def _fault(record: Record, verdict: Verdict, bookie: str) -> Finding:
    fault, row = FAULTS[bookie], BOOKIES.index(bookie)
    detail = (
        f"A bookie betting against that would have turned $1 into {money(verdict.wealth[row])} across "
        f"{len(record.due_order):,} propositions"
    )
    detail += (
        f", or into {money(verdict.recent[row])} across the last {RECENT}." if len(verdict.places) > RECENT else "."
    )
    undated = int(np.count_nonzero(record.open & (record.due == 0)))
    if bookie in _LEANINGS and undated:
        detail += f" {plural(undated, 'open proposition')} without a due date could change this."
    payers = record.ids_of(bookies.paid_most(record, bookie))
    next_step = fault.next_step + (_try_correcting(record) if fault.is_correctable else "")
    return Finding("fault", fault.headline, detail, next_step, payers, f"The {len(payers)} that paid most")


def _try_correcting(record: Record) -> str:
    """Recommended only where it would have helped."""
    fit = fitted_correction(record, None, True)
    if fit is None or fit.replayed is None or fit.replayed.gain.mean <= 0:
        return ""
    return f" Or try the fitted correction. {replay_text(fit)}"


def _withheld(record: Record, verdict: Verdict, bookie: str) -> Finding:
    overdue, wealth = record.overdue & record.is_yes_no, money(verdict.wealth[BOOKIES.index(bookie)])
    return Finding(
        "note",
        f"You may lean toward {_LEANINGS[bookie]}, but what is overdue could explain it.",
        f"A bookie betting against that has turned $1 into {wealth}, and could lose it on "
        f"{plural(int(overdue.sum()), 'overdue proposition')}.",
        "Resolve what is overdue, and look again.",
        record.ids_of(overdue),
        "Show the overdue",
    )


def _no_finding(record: Record, verdict: Verdict) -> Finding:
    counted = len(record.due_order)
    if counted < FEWEST_COUNTED:
        detail = f"Findings need {FEWEST_COUNTED} counted propositions, and you have {counted or 'none'}."
        next_step = "Questions that resolve within days, about your own life, get you there soonest."
        return Finding("quiet", "Too early to say.", f"{detail} {COUNTED}", next_step)
    stake = f"Over {counted:,} propositions, seven bookies betting against you turned $1 into {money(verdict.pooled)}"
    return Finding(
        "quiet",
        "No evidence of a bias yet.",
        f"{stake} on average. A finding needs ${EVIDENT}. A small bias can take hundreds of propositions to show.",
    )


def _notes(record: Record) -> Iterator[Finding]:
    if overdue := record.ids_of(record.overdue):
        yield Finding(
            "note",
            f"{agreeing(len(overdue), 'proposition is', 'propositions are')} due and unresolved.",
            "What gets forgotten is often what did not happen, and leaving it out can skew this page.",
            behind=overdue,
            behind_label="Show what is due",
        )
    if wrong := record.ids_of(certain_and_wrong(record)):
        yield Finding(
            "note",
            f"You were certain and wrong {'once' if len(wrong) == 1 else f'{len(wrong):,} times'}.",
            "At some point you gave what happened less than 0.1%. No evidence can move a credence of 0% or 100%.",
            behind=wrong,
            behind_label="Show which",
        )
