"""Spreading along links, against Jeffrey's rule on the full joint table."""

import random

import numpy as np
import pytest
from pytest import approx

from tests.replay.logs import added, credences, evidence, link, resolved, stated


class Joint:
    """A probability for every combination of truth values, with an axis for each proposition."""

    def __init__(self, chance, implications=0.0):
        yes = chance.uniform(0.05, 0.95)
        self.table, self.events = np.array([yes, 1 - yes]), added("0", (yes, 1 - yes))
        for child in range(1, chance.randint(2, 7)):
            parent, given = chance.randrange(child), [chance.uniform(0.02, 0.98) for _ in range(2)]
            if chance.random() < implications:
                given[chance.randrange(2)] = chance.choice([0.0, 1.0])
            child_yes = self.along(parent, given) * np.ones_like(self.table)
            self.table = np.stack([self.table * child_yes, self.table * (1 - child_yes)], axis=-1)
            self.events += [*added(str(child), (0.5, 0.5)), link(str(parent), str(child), *given)]

    def along(self, axis, pair):
        return np.reshape(pair, [2 if each == axis else 1 for each in range(self.table.ndim)])

    def marginal(self, axis):
        return np.moveaxis(self.table, axis, 0).reshape(2, -1).sum(1)

    def weigh(self, axis, likelihoods):
        self.table = self.table * self.along(axis, likelihoods)
        self.table /= self.table.sum()


@pytest.mark.parametrize("implications", [0, 0.5])
def test_spreading_equals_brute_force(implications):
    chance = random.Random(1)
    for _ in range(150):
        joint = Joint(chance, implications)
        still_open = list(range(joint.table.ndim))
        for _ in range(8):
            if not (uncertain := [node for node in still_open if joint.marginal(node).min() > 0]):
                break
            node, yes, way = chance.choice(uncertain), chance.uniform(0.01, 0.99), chance.random()
            if way < 0.4:
                joint.weigh(node, (yes, 1 - yes) / joint.marginal(node))
                joint.events.append(stated(str(node), (yes, 1 - yes)))
            elif way < 0.8:
                joint.weigh(node, (yes, 1 - yes))
                joint.events.append(evidence(str(node), (yes, 1 - yes)))
            else:
                joint.weigh(node, (1 - round(yes), round(yes)))
                joint.events.append(resolved(str(node), round(yes)))
                still_open.remove(node)
            found = credences(joint.events)
            for node in still_open:
                assert found[str(node)] == approx(joint.marginal(node), abs=1e-9)
                assert 0 <= min(found[str(node)]) <= max(found[str(node)]) <= 1


def test_evidence_gives_the_same_result_in_any_order():
    chance = random.Random(2)
    for _ in range(100):
        joint = Joint(chance, implications=0.2)
        seen = [evidence(str(chance.randrange(joint.table.ndim)), (chance.uniform(0.1, 9), 1)) for _ in range(6)]
        one, other = (credences(joint.events + chance.sample(seen, len(seen))) for _ in range(2))
        for uid, credence in one.items():
            assert other[uid] == approx(credence, abs=1e-9)


def test_very_long_odds_cross_a_link_and_come_back():
    start = [*added("a", (0.5, 0.5)), *added("b", (0.5, 0.5)), link("a", "b", 0.4, 0.0)]
    found = credences([*start, evidence("a", (1e-200, 1)), evidence("a", (1e200, 1))])
    assert found["b"] == approx((0.2, 0.8))
