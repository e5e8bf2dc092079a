"""What the person's record suggests for a correction, and for pooling with a peer."""

from typing import NamedTuple

from credjournal.analysis.correction import FEWEST_FOR_TAG, Correction, fitted_correction
from credjournal.analysis.dataset import FEWEST_COUNTED, Dataset
from credjournal.analysis.peers import peer_scores
from credjournal.analysis.pooling import cases_of, learned_pooling, learned_weight
from credjournal.analysis.reference import best_tag, members, whole_class
from credjournal.explain.words import scope, score, share
from credjournal.model.names import plural
from credjournal.model.propositions import Summary

_TAGS_WARMED = 8


class CorrectionAdvice(NamedTuple):
    slope: float
    shift: float
    sentence: str
    available: bool
    """Without enough of a record, the slope and shift change nothing and the sentence says what is missing."""


class PoolingAdvice(NamedTuple):
    overlap: float
    weight: float
    sentence: str


def fit_for(dataset: Dataset, proposition: Summary) -> tuple[str | None, Correction | None]:
    """Fitted on its tag where that has enough, else on the whole record. Only yes/no gets a shift."""
    tag = best_tag(dataset, proposition.tags, FEWEST_FOR_TAG)
    return tag, fitted_correction(dataset, tag, proposition.is_yes_no)


def correction_for(dataset: Dataset, proposition: Summary) -> CorrectionAdvice:
    tag, fit = fit_for(dataset, proposition)
    if fit is None:
        counted = len(members(dataset, None).indexes)
        missing = f"A fitted correction needs {FEWEST_COUNTED} counted yes/no propositions, and you have {counted}."
        return CorrectionAdvice(1.0, 0.0, missing, False)
    sentence = f"Fitted to {fit.size:,} first credences{scope(tag)}. {replay_text(fit)}"
    return CorrectionAdvice(round(fit.slope, 2), round(fit.shift, 2) + 0.0, sentence, True)


def replay_text(fit: Correction) -> str:
    if fit.replayed is None:
        return "It is untested: no dated credence came after enough outcomes were known."
    stated, corrected, gain = fit.replayed
    tried = f"Using only what was known at the time, correcting {plural(gain.size, 'credence')} would"
    if score(stated) == score(corrected):
        return f"{tried} have made no difference: Brier {score(stated)} either way."
    verb = "have helped" if gain.mean > 0 else "not have helped"
    doubt = "" if gain.sign else ", a gap that could be chance"
    return f"{tried} {verb}: Brier {score(corrected)} instead of {score(stated)}{doubt}."


def pooling_for(dataset: Dataset, peer_name: str) -> PoolingAdvice | None:
    """None until enough counted propositions have a peer's report."""
    learned = learned_pooling(dataset)
    if learned is None:
        return None
    overlap, cases = round(learned.overlap, 2), len(cases_of(dataset)[1])
    sentence = f"Your {cases:,} counted propositions with peers suggest an overlap of {share(overlap)}."
    peer = peer_scores(dataset).get(" ".join(peer_name.split()).casefold())
    if peer is None:
        return PoolingAdvice(overlap, 1.0, f"{sentence} This peer has no record yet, so their weight stays 1.")
    weight = round(learned_weight(dataset, peer.name) or 1.0, 2)
    scores = f"Brier {score(peer.theirs)} to your {score(peer.yours)} on {peer.lead.size:,} shared"
    return PoolingAdvice(overlap, weight, f"{sentence} {peer.name} gets weight {weight:g} ({scores}).")


def warm(dataset: Dataset) -> None:
    """Work out ahead what forms and a proposition's calibration will ask for, so that they need not wait."""
    largest = sorted(dataset.tags.values(), key=lambda tag: -len(tag.indexes))[:_TAGS_WARMED]
    for tag in (None, *(each.name for each in largest)):
        whole_class(dataset, tag)
        fitted_correction(dataset, tag, True)
    learned_pooling(dataset)
    peer_scores(dataset)
