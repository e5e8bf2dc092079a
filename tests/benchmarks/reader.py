"""Time the reader on long lines, as they are typed, and on a list: `python -m tests.benchmarks.reader`."""

import tempfile
import time
from datetime import datetime
from pathlib import Path
from statistics import median

from credjournal import Journal
from credjournal.importing.plan import Pasted
from credjournal.parsing.sentences import read_sentence

PROSE = "the plan shows that we could finish on time in a good way and then "
LINES = {
    "prose": PROSE * 60,
    "an interval, then prose": "Guests 80% between 10 and 20 " + PROSE * 60,
    "dates": "".join(f"by {day % 28 + 1} March {2030 + day}, " for day in range(250)),
    "numbers": "1 2 3 " * 700,
    "percents": "( 5% " * 800,
    "“end of”": "end of " * 600,
}


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


if __name__ == "__main__":
    now = datetime.now()
    print("Processor milliseconds a key, at 2,000 and 4,000 characters")
    for name, line in LINES.items():
        costs = (
            median(milliseconds(read_sentence, line[: end - key], now) for key in range(30)) for end in (2000, 4000)
        )
        print(f"  {name:26}", *(f"{cost:5.1f}" for cost in costs))
    items = "".join(f"- The council approves plan {n} in June: {n % 99 + 1}% {'✓✗'[n % 2]}\n" for n in range(1000))
    with tempfile.TemporaryDirectory() as folder, Journal(Path(folder, "journal.db")) as journal:
        print(f"A list of 1,000: {milliseconds(journal.plan_import, Pasted(items)):.0f} ms to its preview")
