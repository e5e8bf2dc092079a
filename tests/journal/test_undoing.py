import random
from contextlib import suppress

import pytest

from credjournal import Journal, JournalError
from tests.storage.test_projection import act_at_random, pages


@pytest.mark.parametrize("seed", range(3))
def test_undoing_from_memory_equals_a_replay_from_scratch(journal, clock, seed):
    chance = random.Random(seed)
    for number in range(1, 6):
        journal.add(f"Claim {number}", "50%", at="2025-01-01")
        if number > 1:
            journal.link(number - 1, number, "70%", "30%")
    for _ in range(25):
        for _ in range(chance.randint(1, 4)):
            with suppress(JournalError):
                act_at_random(journal, chance)
        for _ in range(chance.randint(1, 2)):
            journal.undo()
            with Journal(journal.path, clock) as fresh:
                assert pages(journal) == pages(fresh)
        journal.add("Something to undo", "50%")
