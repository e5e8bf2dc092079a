import os
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import settings

from credjournal import Journal
from credjournal.assets import asset

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(asset("fonts")))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


class Clock:
    """Stands still at noon on Wednesday 15 January 2025 until it is moved."""

    def __init__(self):
        self.now = datetime(2025, 1, 15, 12).astimezone(UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture(autouse=True)
def _never_the_real_journal(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CREDJOURNAL_FILE", str(tmp_path / "journal.db"))
    monkeypatch.setenv("CREDJOURNAL_LOCAL", str(tmp_path_factory.mktemp("local")))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def journal(tmp_path, clock):
    with Journal(tmp_path / "journal.db", clock) as opened:
        yield opened


@pytest.fixture
def move_to_zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone can't be changed on this platform")

    def move(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def real_data():
    """The path of a file of real public forecasts, which are kept outside the project."""

    def path_of(name):
        if not (SHARED_DATA / name).exists():
            pytest.skip(f"{name} is public data that is not part of the project")
        return SHARED_DATA / name

    return path_of
