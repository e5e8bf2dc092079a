"""Times each feature through the API and the command line on one journal. Prints JSON."""

import json
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from credjournal import Journal

LONG_SECONDS = 2


def median_ms(work, rounds):
    """What takes seconds is timed once."""
    times = []
    while len(times) < rounds and (not times or times[-1] < LONG_SECONDS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return [1000 * statistics.median(times)]


def process(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def through_the_api(path, number, folder):
    def afresh(method, *arguments, **options):
        with Journal(path) as reopened:
            method(reopened, *arguments, **options)

    def undo_and_redo():
        journal.undo()
        journal.redo()

    with Journal(path) as journal:
        timed = {"Backup": median_ms(journal.back_up, 1)}
        journal.back_up_if_due()
        features = {
            "`show`, first time": partial(afresh, Journal.show, number),
            "`update`": partial(journal.update, number, "40%"),
            "`evidence`": partial(journal.evidence, number, "1.1"),
            "`peer`": partial(journal.peer, number, "Mira", "60%"),
            "`correct`": partial(journal.correct, number, 0.9),
            "`undo`, then `redo`": undo_and_redo,
            "`add`": partial(journal.add, "The parcel arrives", "70%"),
            "`find`": partial(journal.find, "rent is:open", sort="credence"),
            "`report`, first time": partial(afresh, Journal.report),
            "`export`": partial(journal.export, folder / "log.csv"),
            "`export`, summary": partial(journal.export, folder / "summary.csv", summary=True),
        }
        return timed | {name: median_ms(work, 5) for name, work in features.items()}


def through_commands(path, number, folder):
    commands = {
        "`add`": ["add", "The parcel arrives", "70%"],
        "`evidence`": ["evidence", number, "1.1"],
        "`undo`": ["undo"],
        "`show --json`": ["show", number, "--json"],
        "`due`": ["due"],
        "`list rent is:open`": ["list", "rent is:open"],
        "`report`": ["report"],
        "`peers`": ["peers"],
        "`chart calibration`": ["chart", "calibration", "--output", folder / "chart.png"],
    }
    timed = {'`python -c "import sqlite_utils"`': median_ms(partial(process, "-c", "import sqlite_utils"), 7)}
    for name, words in commands.items():
        timed[name] = median_ms(partial(process, "-m", "credjournal", "--journal", path, *words), 5)
    return timed


def starts(path):
    names = {
        "An empty PySide6 window": ["empty"],
        "Start to a list that takes typing": ["list", path],
        "A bare script that paints one plot": ["plot"],
        "Start to the first chart": ["chart", path],
    }
    return {
        name: median_ms(partial(process, "-m", "tests.benchmarks.starting", *words), 7) for name, words in names.items()
    }


def main(path):
    with Journal(path) as journal:
        number = int(journal.find("is:open")[0])
    folder = Path(path).parent
    tables = {
        "Starting, ms": starts(path),
        "Python API, ms": through_the_api(path, number, folder),
        "Command line, whole process, ms": through_commands(path, number, folder),
    }
    print(json.dumps(tables))


if __name__ == "__main__":
    main(sys.argv[1])
