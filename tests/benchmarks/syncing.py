"""Sync and quick capture: `uv run python -m tests.benchmarks.syncing [--journal NAME]`. Capture needs a display."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from credjournal import Journal
from tests.benchmarks import journals

PASSPHRASE = "correct horse battery"


def timed(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def show(name, times, unit="ms"):
    print(f"| {name} | {statistics.median(times):,.0f} {unit} | {max(times):,.0f} {unit} |", flush=True)


def exchanges(root, name):
    journals.build(name, root / "desk.db")
    with Journal(root / "desk.db") as desk, Journal(root / "laptop.db") as laptop:
        show("Set up", [timed(lambda: desk.start_sync(root / "carried", PASSPHRASE))])
        show("Join, with an empty journal", [timed(lambda: laptop.start_sync(root / "carried", PASSPHRASE))])
        show("Exchange with nothing new", [timed(desk.sync) for _ in range(20)])
        ids, sending, receiving = desk.find("is:open").tolist(), [], []
        for turn in range(45):
            desk.update(ids[turn * 7 % len(ids)], f"{turn + 10}%")
            sending.append(timed(desk.sync))
            receiving.append(timed(laptop.sync))
        show("Send one change", sending)
        show("Receive one change", receiving)


def a_year(root):
    """Two computers take turns, and each of five actions a day is exchanged by itself."""
    chance, counts = random.Random(0), []
    with Journal(root / "a.db") as one, Journal(root / "b.db") as other:
        for journal in (one, other):
            journal.start_sync(root / "year", PASSPHRASE)
        for day in range(365):
            journal = (one, other)[day % 2]
            journal.sync()
            for turn in range(5):
                if turn < 2:
                    journal.add(f"Forecast {day}.{turn}", "60%")
                else:
                    journal.update(chance.randint(1, 2 * day + 2), chance.uniform(0.1, 0.9))
                journal.sync()
                counts.append(len(list((root / "year" / "entries").iterdir())))
    show("Files in the folder, over a year of five actions a day", counts, "files")


def capture(root):
    """From starting the command to the first paint of the line, which has the keyboard by then."""
    starting, journal = [sys.executable, "-m", "tests.benchmarks.starting"], str(root / "desk.db")
    empty, cold = [], []
    for _ in range(9):
        empty.append(timed(lambda: subprocess.run([*starting, "empty"], check=True)))
        cold.append(timed(lambda: subprocess.run([*starting, "capture", journal], check=True)))
    show("An empty PySide6 window, from cold", empty)
    show("The capture line, from cold", cold)
    with subprocess.Popen([*starting, "captures", journal], stdout=subprocess.PIPE) as running:
        time.sleep(8)
        warm = []
        for _ in range(9):
            start = time.perf_counter()
            with subprocess.Popen([sys.executable, "-m", "credjournal", "--journal", journal, "capture"]):
                running.stdout.readline()
                warm.append(1000 * (time.perf_counter() - start))
            time.sleep(1)
        running.terminate()
    show("The capture line, with the app running", warm)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--journal", choices=journals.ROWS, default="100,000")
    parser.add_argument("--only", nargs="*", choices=("exchanges", "year", "capture"))
    options = parser.parse_args()
    print(f"| Sync and capture, with {options.journal} | Median | Most |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CREDJOURNAL_LOCAL=f"{folder}/local", XDG_CONFIG_HOME=f"{folder}/settings")
        parts = {"exchanges": lambda root: exchanges(root, options.journal), "year": a_year, "capture": capture}
        for name in options.only or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
