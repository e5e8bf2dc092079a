"""Review: what a record says about how the person thinks."""

from credjournal.analysis.dataset import Record
from credjournal.explain.review import calibration, convergence, drift, findings, quantities, scores
from credjournal.explain.review.calibration import CREDENCE_CHOICES
from credjournal.explain.review.convergence import Titles
from credjournal.explain.shapes import Chart, Section

__all__ = ["CREDENCE_CHOICES", "charts", "sections"]


def sections(record: Record, credences: str, titles: Titles) -> list[Section]:
    """Comparisons and quantities appear only where there are any."""
    every = [
        findings.section(record),
        scores.section(record),
        calibration.section(record, credences),
        drift.section(record),
        convergence.section(record, titles),
        scores.comparisons(record),
        quantities.section(record),
    ]
    return [section for section in every if section]


def charts(record: Record, subject: str, credences: str = "first") -> list[Chart]:
    """The views of one subject. A record's history is its score over time."""
    match subject:
        case "history":
            return [scores.over_time(record)]
        case "drift":
            return drift.charts(record)
        case "convergence":
            return convergence.charts(record)
    return calibration.charts(record, credences)
