import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from credjournal.analysis import convergence
from credjournal.analysis.drift import total_drift
from tests.analysis.building import NO, YES, dataset, simulated, track

approx = pytest.approx


def test_movement_and_uncertainty_resolved():
    drift = total_drift(dataset(track([0.3, 0.6, 0.9], YES), track([0.3, 0.5]), track([(0.5, 0.3, 0.2)], 0)))
    assert drift.movement == approx([0.19, 0.04, (0.25 + 0.09 + 0.04) / 2])
    assert drift.resolved == approx([0.21, -0.04, (0.25 + 0.21 + 0.16) / 2])


@pytest.mark.parametrize(
    ("kind", "low", "high"), [("rational", 0.95, 1.05), ("jittery", 1.3, 9), ("underconfident", 0, 0.9)]
)
def test_movement_equals_what_is_resolved_only_for_the_sound(kind, low, high):
    movement, resolved = total_drift(simulated(kind, 3_000, 0))
    assert low < movement.sum() / resolved.sum() < high


@given(st.lists(st.lists(st.integers(0, 20), min_size=1, max_size=12), min_size=1, max_size=5))
def test_swings_match_a_count_by_hand(paths):
    counts = convergence.swings(dataset(*(track(np.array(path) / 20) for path in paths)).paths[0])
    for band, (low, high) in enumerate([(7, 13), (4, 16), (1, 19)]):
        sides = [[value >= high for value in path if not low < value < high] for path in paths]
        expected = [sum(a != b for a, b in itertools.pairwise(each)) for each in sides]
        assert counts[band].tolist() == [expected, expected]


def test_three_wide_swings_are_not_settling_unless_there_are_more_outcomes():
    low, high = (0.2, 0.4, 0.4), (0.8, 0.1, 0.1)
    swung = dataset(
        track([0.2, 0.8] * 2), track([0.2, 0.8, 0.2], YES), track([low, high] * 2), track([low, high] * 2 + [low])
    )
    assert convergence.not_settling(swung).tolist() == [True, False, False, True]


def test_the_range_narrows_and_settles():
    credences = np.array([0.3, 0.8, 0.65, 0.7, 0.68])
    low, high = convergence.later_range(credences)
    assert (low.tolist(), high.tolist()) == ([0.3, 0.65, 0.65, 0.68, 0.68], [0.8, 0.8, 0.7, 0.7, 0.68])
    assert convergence.steady_from(credences) == 2


def test_the_end_of_a_climb_is_not_steady_but_a_slowing_approach_is():
    assert convergence.steady_from(np.linspace(0.2, 0.5, 31)) == 30
    assert convergence.steady_from(np.array([0.5, 0.7, 0.75, 0.77, 0.78])) == 2


def test_resolving_late_does_not_hide_closing_in():
    def closing_in(resolved):
        tracks = [track([0.5, 0.9], YES, days=[0, 35.5], resolved=resolved, due=719_163 + 40)] * 10
        return convergence.scores_by_lead(dataset(*tracks)).briers

    assert closing_in(300) == approx(closing_in(42))
    assert closing_in(300)[[0, -1], 0] == approx([0.25, 0.01])


def test_only_open_beliefs_are_listed_as_restless():
    wild = [0.2, 0.8] * 4
    flagged = convergence.restless(
        dataset(track([0.5]), track(wild[:4]), track(wild), track(wild, YES), track([0.4, 0.5]))
    )
    assert (flagged.indexes.tolist(), flagged.tested, flagged.by_chance) == ([2, 1], 3, approx(0.3))


def test_error_before_the_resolution_compares_like_with_like():
    old, young = track([0.5, 0.9], YES, days=[0, 38], resolved=40), track([0.4], NO, days=[35], resolved=40)
    indexes, days, briers = convergence.scores_by_lead(dataset(old, young))
    assert (indexes.tolist(), days) == ([0, 1], [3, 1, 0])
    assert briers.mean(axis=1) == approx([0.205, 0.085, 0.085])
    indexes, days, briers = convergence.scores_by_lead(dataset(*[old] * 10, young))
    assert (len(indexes), days) == (10, [30, 14, 7, 3, 1, 0])
    assert briers.mean(axis=1) == approx([0.25] * 4 + [0.01] * 2)


def test_moves_in_turn():
    sizes = convergence.moves_in_turn(dataset(track([0.5, 0.8, 0.7]), track([(0.5, 0.3, 0.2), (0.4, 0.35, 0.25)])))
    assert (sizes.counts, sizes.means) == (approx([2, 1]), approx([0.2, 0.1]))
