"""Printing a study's results as the manual's tables."""

import numpy as np

from credjournal.analysis.arrays import wilson_interval


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def rate(flags):
    """With its 90% interval."""
    share = np.mean(flags)
    low, high = wilson_interval(np.array([share]), np.array([len(flags)]))
    return f"{share:.1%} ({low[0]:.1%} to {high[0]:.1%})"
