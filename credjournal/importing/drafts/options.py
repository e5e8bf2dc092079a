"""A question that a file gives as a row for each option."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from credjournal.importing.cells.dates import When
from credjournal.importing.cells.outcomes import NO, YES
from credjournal.importing.context import Inquiry
from credjournal.importing.drafts.history import Said, lasting_id, stated, story
from credjournal.importing.quoting import quoted
from credjournal.model.credences import as_outcomes, normalised, percent, tidy, yes_no
from credjournal.model.entries import Draft
from credjournal.model.errors import JournalError
from credjournal.model.kinds import Create
from credjournal.model.names import LONGEST_NOTE, LONGEST_TITLE, clean_outcomes
from credjournal.model.propositions import OPEN, VOID

SCALE, OTHER, SEPARATE = "scale", "other", "separate"
ROUNDING = 1e-6


class Offer(NamedTuple):
    """One forecaster's credence in one option."""

    line: int
    option: str
    peer: str
    probability: float
    when: When | None
    note: str
    outcome: int
    """The option's own."""


class Sitting(NamedTuple):
    """One forecaster's credences in all options, after the offers that they made at one go."""

    last: Offer
    shares: dict[str, float]
    note: str

    @property
    def total(self) -> float:
        return math.fsum(self.shares.values())


def option_stories(
    inquiry: Inquiry, uid: str, defined: Create, offers: Sequence[Offer], resolved: When | None
) -> dict[str, list[Draft]]:
    """For a spreadsheet, where the person says what to do with totals other than 100%."""
    sat = list(sittings(offers))
    remedy = SCALE
    if odd := next((sitting for sitting in sat if abs(sitting.total - 1) > ROUNDING), None):
        choices = [
            (SCALE, "scale them to 100%"),
            (OTHER, "give what is left to “Other”"),
            (SEPARATE, "make each option a yes/no proposition"),
        ]
        total = percent(odd.total) if odd.total < 1 else f"{odd.total * 100:.6g}%"
        text = f"On line {odd.last.line}, the options of {quoted(defined.title)} total {total}. What should be done?"
        remedy = inquiry.ask("totals", text, choices)
    try:
        if remedy == SEPARATE and odd:
            return separate_stories(uid, defined, offers, dict.fromkeys(option_names(offers), resolved))
        if remedy == OTHER and any(sitting.total > 1 + ROUNDING for sitting in sat):
            raise JournalError("The options total over 100%, which leaves nothing for “Other”.")
        return {uid: exclusive_story(uid, defined, offers, sat, resolved, with_other=remedy == OTHER)}
    except JournalError as error:
        inquiry.problem(offers[0].line, "option", error)
        return {}


def option_names(offers: Sequence[Offer]) -> dict[str, str]:
    """Each as first spelled, by its casefolded name."""
    names: dict[str, str] = {}
    for offer in offers:
        names.setdefault(offer.option.casefold(), offer.option)
    return names


def sittings(offers: Sequence[Offer], pause: int = 0) -> Iterator[Sitting]:
    """Offers no more than `pause` apart are one sitting. An option that is not mentioned keeps its credence."""
    by_peer: dict[str, list[Offer]] = {}
    for offer in sorted(offers, key=lambda offer: offer.when.moment if offer.when else math.inf):
        by_peer.setdefault(offer.peer.casefold(), []).append(offer)
    for own in by_peer.values():
        shares: dict[str, float] = {}
        current: dict[str, Offer] = {}
        for offer, following in zip(own, [*own[1:], None], strict=True):
            shares[offer.option.casefold()] = offer.probability
            current[offer.option.casefold()] = offer
            if following and _gap(offer, following) <= pause and following.option.casefold() not in current:
                continue
            notes = dict.fromkeys(each.note for each in current.values() if each.note)
            yield Sitting(offer, dict(shares), "\n".join(notes)[:LONGEST_NOTE])
            current = {}


def exclusive_story(
    uid: str,
    defined: Create,
    offers: Sequence[Offer],
    sat: Sequence[Sitting],
    resolved: When | None,
    *,
    with_other: bool,
) -> list[Draft]:
    """One proposition. What a sitting leaves over goes to “Other” if asked; otherwise it is scaled."""
    names = option_names(offers)
    outcome_of = _outcomes(offers)
    all_lost = all(outcome_of.get(key) == NO for key in names)
    if with_other and (all_lost or len(names) == 1 or any(sitting.total < 1 - ROUNDING for sitting in sat)):
        names.setdefault("other", "Other")
    winners = [key for key, outcome in outcome_of.items() if outcome == YES]
    if all_lost and "other" in names and "other" not in outcome_of:
        winners = ["other"]
    if VOID in outcome_of.values() and not winners:
        outcome = VOID
    elif len(winners) > 1 or (all_lost and not winners):
        raise JournalError(f"One option of {quoted(defined.title)} must be the true one, not {len(winners)}.")
    else:
        outcome = list(names).index(winners[0]) if winners else OPEN
    said: list[Said] = []
    for sitting in sat:
        shares = dict.fromkeys(names, 0.0) | sitting.shares
        if with_other and sitting.total < 1 - ROUNDING:
            # An option not yet forecast is not ruled out, so it shares in what is left.
            rest = [key for key in names if key not in sitting.shares] or ["other"]
            shares |= {key: shares[key] + round(1 - sitting.total, 15) / len(rest) for key in rest}
        if not any(shares.values()):
            raise JournalError("Every option is at 0%.")
        credence = [tidy(share) for share in normalised(shares.values())]
        said.append((sitting.last.peer, stated(credence), sitting.last.when, sitting.note))
    return story(uid, replace(defined, outcomes=as_outcomes(clean_outcomes(names.values()))), said, outcome, resolved)


def separate_stories(
    uid: str, defined: Create, offers: Sequence[Offer], resolved: dict[str, When | None]
) -> dict[str, list[Draft]]:
    """A yes/no proposition for each option."""
    stories, outcome_of = {}, _outcomes(offers)
    said: dict[str, list[Said]] = {}
    for offer in offers:
        saying = (offer.peer, stated(yes_no(offer.probability)), offer.when, offer.note)
        said.setdefault(offer.option.casefold(), []).append(saying)
    for key, name in option_names(offers).items():
        own_id, title = lasting_id(uid, key), f"{defined.title} – {name}"[:LONGEST_TITLE].strip()
        stories[own_id] = story(
            own_id, replace(defined, title=title), said[key], outcome_of.get(key, OPEN), resolved[key]
        )
    return stories


def _outcomes(offers: Sequence[Offer]) -> dict[str, int]:
    outcomes: dict[str, int] = {}
    for offer in offers:
        if offer.outcome != OPEN and outcomes.setdefault(offer.option.casefold(), offer.outcome) != offer.outcome:
            raise JournalError(f"Line {offer.line} gives the option {quoted(offer.option)} another outcome.")
    return outcomes


def _gap(one: Offer, other: Offer) -> float:
    if one.when and other.when:
        return other.when.moment - one.when.moment
    return 0 if one.when == other.when else math.inf
