"""Review: what a record says about how the person thinks."""

from credjournal.analysis.dataset import Dataset
from credjournal.explain.review import calibration, convergence, drift, overview, quantities, scores
from credjournal.explain.review.calibration import CREDENCE_CHOICES
from credjournal.explain.review.lookup import Lookup
from credjournal.explain.shapes import Chart, Section

__all__ = ["CREDENCE_CHOICES", "charts", "sections"]


def sections(dataset: Dataset, credences: str, journal: Lookup, first: Section | None = None) -> list[Section]:
    """Comparisons and quantities appear only where there are any. `first` is the overview, if that is ready."""
    every = [
        first or overview.section(dataset, journal),
        scores.section(dataset),
        calibration.section(dataset, credences),
        drift.section(dataset),
        convergence.section(dataset, journal),
        scores.comparisons(dataset),
        quantities.section(dataset, journal),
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
    counted, estimate = calibration.charts(dataset, credences), overview.chart(dataset)
    # Until there is a curve, the estimate says more than the buckets do.
    return [estimate, *counted] if len(counted) == 1 and credences == "first" else [*counted, estimate]
