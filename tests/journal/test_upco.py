"""With the preference set, hearing a peer is plain Upco.

The worked examples and properties are those of the essay “A new Heuristic to Update on the Credences of Others”, on
Easwaran, Fenton-Glynn, Hitchcock and Velasco (2016).
"""

import itertools
import json
import random

import numpy as np
import pytest
from pytest import approx

from credjournal import JournalError
from credjournal.cli import main

SEEDS = range(5)


@pytest.fixture
def hear(journal):
    """The credence of someone who starts at `own`. A pair is a report and its weight, and a string is evidence."""
    journal.set_preferences(pooling="upco")

    def after(own, *heard):
        names = None if np.size(own) == 1 else [f"Outcome {index}" for index in range(len(own))]
        on = journal.add("A", own, outcomes=names)
        for name, each in enumerate(heard):
            if isinstance(each, str):
                on = journal.evidence(on.id, each)
            else:
                said, weight = each if isinstance(each, tuple) else (each, 1)
                on = journal.peer(on.id, f"Peer {name}", said, weight=weight)
        return np.array(on.credence)

    return after


def shares(chance, size):
    parts = np.array([chance.randint(1, 50) for _ in range(size)])
    return parts / parts.sum()


def test_the_worked_examples(hear):
    assert [hear(0.3, 0.6)[0], hear(0.6, 0.3)[0]] == approx([0.18 / 0.46] * 2)
    assert [hear(0.3, 0.5)[0], hear(0.5, 0.3)[0]] == approx([0.3, 0.3])
    assert hear(0.009, 0.5)[0] == approx(0.009)
    # The essay prints 0.099 for this one, but its own formula gives 0.1.
    assert hear([1 / 12] * 12, [0.1, *[0.9 / 11] * 11])[0] == approx(0.1)
    assert [hear(0.4, 0.7, 0.7)[0], hear(0.7, 0.4, 0.7)[0]] == approx([0.196 / 0.25] * 2)
    assert hear(0.5, (0.2, 2))[0] == approx(1 / 17)
    assert hear(0.3, 0.6, (0.6, 0)) == approx(hear(0.3, 0.6))
    assert hear(0.5, "2", "1.5") == approx(hear(0.5, 0.75))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_is_the_weighted_product_and_so_conditionalises(hear, seed):
    chance = random.Random(seed)
    own, one, other = (shares(chance, 2 + seed) for _ in range(3))
    product = own * one**2 * other**0.5
    assert hear(own, (one, 2), (other, 0.5)) == approx(product / product.sum())
    assert hear(own, one) == approx(hear(own, ":".join(map(str, one))))


@pytest.mark.parametrize("seed", SEEDS)
def test_order_never_matters_and_everyone_ends_alike(hear, seed):
    chance = random.Random(seed)
    group = [shares(chance, 3) for _ in range(3)]
    results = [hear(own, *chance.sample([*others, "3:2:1"], 3)) for own, *others in itertools.permutations(group)]
    assert np.ptp(results, axis=0) == approx(0, abs=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
def test_independence_is_kept(hear, seed):
    chance = random.Random(seed)
    own, theirs = (np.outer(shares(chance, 2), shares(chance, 3)).ravel() for _ in range(2))
    table = hear(own, theirs).reshape(2, 3)
    assert table == approx(np.outer(table.sum(1), table.sum(0)))


def test_it_is_synergistic(hear):
    assert hear(0.95, 0.949)[0] > 0.99


@pytest.mark.parametrize("size", [2, 3, 12])
def test_a_report_is_in_favour_above_one_in_k_and_a_uniform_one_is_no_news(hear, size):
    own = shares(random.Random(size), size)
    for said, direction in ((1.1 / size, 1), (0.9 / size, -1)):
        assert np.sign(hear(own, [said, *[(1 - said) / (size - 1)] * (size - 1)])[0] - own[0]) == direction
    assert hear(own, [1 / size] * size) == approx(own) == hear([1 / size] * size, own)


def test_it_depends_on_the_partition(hear):
    assert hear([0.01, 0.495, 0.495], [0.5, 0.25, 0.25])[0] > hear(0.01, 0.5)[0] == approx(0.01)


def test_commands_honour_the_preference_and_old_entries_keep_their_own(journal, capsys):
    def run(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    run("add", "A", "30%")
    assert run("peer", "1", "Mira", "60%")["credence"][0] == approx(0.437, abs=5e-4)
    assert run("preferences", "--pooling", "upco")["pooling"] == "upco"
    assert run("peer", "1", "Bo", "80%")["credence"][0] == approx(0.757, abs=5e-4)
    with pytest.raises(JournalError, match="not a preference"):
        journal.set_preferences(pooling="banana")
