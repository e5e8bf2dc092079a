import itertools
from datetime import UTC, datetime

import pytest

from credjournal import Journal
from credjournal.importing.plan import ImportOptions, Pasted


@pytest.fixture
def clock(clock):
    """Later than every date in the samples."""
    clock.now = datetime(2026, 1, 15, 12).astimezone(UTC)
    return clock


@pytest.fixture
def another(tmp_path, clock):
    """Makes a further empty journal at each call."""
    numbers, opened = itertools.count(), []

    def make():
        opened.append(Journal(tmp_path / f"other-{next(numbers)}.db", clock))
        return opened[-1]

    yield make
    for each in opened:
        each.close()


@pytest.fixture
def plan(journal):
    def plan_of(text, columns=None, skip_problems=False, **answers):
        return journal.plan_import(Pasted(text), ImportOptions(answers, columns or {}, skip_problems))

    return plan_of


@pytest.fixture
def load(journal):
    """Imports text, and gives every proposition in the journal."""

    def load_text(text, **options):
        journal.import_file(Pasted(text), **options)
        return [journal.show(each.id) for each in journal.list()]

    return load_text
