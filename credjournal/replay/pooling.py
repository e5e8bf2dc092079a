"""credence ∝ pool(statement × evidence, peers' latest reports) × correction, worked in logs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from credjournal.model.credences import Credence, normalised
from credjournal.model.errors import JournalError

Logs = tuple[float, ...]

PEER_FLOOR = 0.005
"""What a peer's exact 0 is pooled as, so that no one else can make the person certain."""


class Report(NamedTuple):
    entry: str
    credence: Credence
    weight: float
    overlap: float
    counted: Credence | None
    """What is already counted of this peer; None is uniform."""
    evidence_before: Logs


class Piece(NamedTuple):
    """Evidence as a linked list, newest first, so that adding a piece copies nothing."""

    entry: str
    likelihoods: Logs
    pooled_before: frozenset[str]
    """The entries of the reports that it came after."""
    earlier: "Piece | None"


class View(NamedTuple):
    """Everything since the last statement that makes up the credence."""

    statement: Credence
    evidence: Logs
    pieces: Piece | None
    reports: Mapping[str, Report]
    correction: tuple[str, Logs] | None

    @staticmethod
    def stated(credence: Credence) -> "View":
        return View(credence, (0.0,) * len(credence), None, {}, None)

    def credence(self) -> Credence:
        if not (self.pieces or self.reports or self.correction):
            return self.statement
        return from_logs(self._corrected())

    def own(self) -> Credence:
        return from_logs(_plus(to_logs(self.statement), self.evidence)) if self.pieces else self.statement

    def with_evidence(self, entry: str, likelihoods: Sequence[float]) -> "View":
        return self._with_piece(entry, to_logs(likelihoods))

    def moved_to(self, credence: Credence) -> "View | None":
        """With the evidence that makes this move, which has no entry of its own. None where a 0 comes back to life."""
        pairs = zip(self._corrected(), to_logs(credence), strict=True)
        logs = tuple([new - old if new > -math.inf else new for old, new in pairs])
        return None if math.inf in logs else self._with_piece("", logs)

    def with_report(
        self, entry: str, peer: str, credence: Credence, weight: float, overlap: float, counted: Credence | None
    ) -> "View":
        report = Report(entry, credence, weight, overlap, counted, self.evidence)
        return self._replace(reports={**self.reports, peer: report})

    def with_correction(self, entry: str, slope: float, shift: float) -> "View":
        """Kept as a factor on the uncorrected credence, so that a second correction replaces the first."""
        factor = [(slope - 1) * log if log > -math.inf else 0.0 for log in self._pooled()]
        factor[0] += shift
        return self._replace(correction=(entry, tuple(factor)))

    def entries(self) -> frozenset[str]:
        """What can still be withdrawn."""
        pooled = [report.entry for report in self.reports.values()]
        evidence = [piece.entry for piece in self._pieces() if piece.entry]
        return frozenset([*evidence, *pooled, *(self.correction or ())[:1]])

    def without(self, entry: str) -> "View":
        if entry not in self.entries():
            raise JournalError(
                "That entry is no part of the credence: it was absorbed, replaced, taken back or only recorded.",
                "entry",
            )
        kept = [piece for piece in self._pieces() if piece.entry != entry][::-1]
        pieces = None
        for piece in kept:
            pieces = piece._replace(earlier=pieces)
        reports = {
            peer: report._replace(evidence_before=self._total([p for p in kept if report.entry not in p.pooled_before]))
            for peer, report in self.reports.items()
            if report.entry != entry
        }
        correction = None if self.correction and self.correction[0] == entry else self.correction
        return View(self.statement, self._total(kept), pieces, reports, correction)

    def _with_piece(self, entry: str, logs: Logs) -> "View":
        pooled = frozenset(report.entry for report in self.reports.values()) if self.reports else _NO_ENTRIES
        pieces = Piece(entry, logs, pooled, self.pieces)
        return View(self.statement, _plus(self.evidence, logs), pieces, self.reports, self.correction)

    def _corrected(self) -> Logs:
        return _plus(self._pooled(), self.correction[1]) if self.correction else self._pooled()

    def _pieces(self) -> Iterator[Piece]:
        piece = self.pieces
        while piece:
            yield piece
            piece = piece.earlier

    def _total(self, pieces: Sequence[Piece]) -> Logs:
        return tuple(sum(piece.likelihoods[index] for piece in pieces) for index in range(len(self.statement)))

    def _pooled(self) -> Logs:
        """log pool = (log b + Σ w (log q + r log e − (1 − r) log s)) / (1 + Σ r w).

        Since b is the statement times all the evidence, and e is all the evidence less what came before the report,
        the evidence comes out of the fraction whole.
        """
        total, divisor = to_logs(self.statement), 1.0
        for report in self.reports.values():
            weight, overlap = report.weight, report.overlap
            counted = to_logs(floored(report.counted)) if report.counted else (0.0,) * len(total)
            terms = zip(total, to_logs(floored(report.credence)), counted, report.evidence_before, strict=True)
            total = tuple(
                so_far + weight * (said - (1 - overlap) * start - overlap * shared) if shared > -math.inf else shared
                for so_far, said, start, shared in terms
            )
            divisor += overlap * weight
        return tuple([part / divisor + evidence for part, evidence in zip(total, self.evidence, strict=True)])


_NO_ENTRIES: frozenset[str] = frozenset()


def to_logs(weights: Sequence[float]) -> Logs:
    return tuple([math.log(weight) if weight > 0 else -math.inf for weight in weights])


def from_logs(logs: Logs) -> Credence:
    top = max(logs)
    if top == -math.inf:
        raise JournalError("That rules out every outcome you thought possible. State a new credence instead.", "ratio")
    # The floor keeps a mountain of evidence from rounding to a certainty, which nothing could undo.
    weights = [math.exp(max(log - top, -700.0)) if log > -math.inf else 0.0 for log in logs]
    total = sum(weights)
    return tuple([weight / total for weight in weights])


def floored(credence: Credence) -> Credence:
    return credence if min(credence) > 0 else normalised(share or PEER_FLOOR for share in credence)


def linear_pool(own: Credence, report: Credence, weight: float) -> Credence:
    return tuple((mine + weight * theirs) / (1 + weight) for mine, theirs in zip(own, report, strict=True))


def jeffrey(credence: Credence, group: Sequence[int], total: float) -> Credence:
    """Set a group's total, keeping the proportions inside it and outside it."""
    inside = math.fsum(credence[index] for index in group)
    outside = math.fsum(share for index, share in enumerate(credence) if index not in group)
    if (inside == 0 and total > 0) or (outside == 0 and total < 1):
        raise JournalError("Those outcomes stand at 0%, so they have no proportions to keep. State a new credence.")
    return tuple(
        share and (share / inside * total if index in group else share / outside * (1 - total))
        for index, share in enumerate(credence)
    )


def likelihoods_between(before: Credence, after: Credence) -> tuple[float, ...] | None:
    """The evidence that would make this move, or None where a 0 comes back to life."""
    if any(old == 0 < new for old, new in zip(before, after, strict=True)):
        return None
    return tuple([new / old if old else 1.0 for old, new in zip(before, after, strict=True)])


def _plus(first: Logs, second: Logs) -> Logs:
    return tuple([one + other for one, other in zip(first, second, strict=True)])
