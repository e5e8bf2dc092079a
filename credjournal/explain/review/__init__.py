"""Review: what a record says about how the person thinks."""

from credjournal.analysis.dataset import Dataset
from credjournal.explain.review import calibration, convergence, drift, findings, quantities, scores
from credjournal.explain.review.calibration import CREDENCE_CHOICES
from credjournal.explain.review.convergence import Titles
from credjournal.explain.shapes import Chart, Section

__all__ = ["CREDENCE_CHOICES", "charts", "sections"]


def sections(dataset: Dataset, credences: str, titles: Titles) -> list[Section]:
    """Comparisons and quantities appear only where there are any."""
    every = [
        findings.section(dataset),
        scores.section(dataset),
        calibration.section(dataset, credences),
        drift.section(dataset),
        convergence.section(dataset, titles),
        scores.comparisons(dataset),
        quantities.section(dataset),
    ]
    return [section for section in every if section]


def charts(dataset: Dataset, subject: str, credences: str = "first") -> list[Chart]:
    """The views of one subject. A record's history is its score over time."""
    match subject:
        case "history":
            return [scores.over_time(dataset)]
        case "drift":
            return drift.charts(dataset)
        case "convergence":
            return convergence.charts(dataset)
    return calibration.charts(dataset, credences)
