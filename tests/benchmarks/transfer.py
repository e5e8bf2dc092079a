"""Race import and export against sqlite-utils, whole process against whole process.

    python tests/benchmarks/transfer.py [--rows 100000] [--runs 5] [--no-scaling]

The rivals load and dump the same rows raw. Each figure is the best of the runs, which take turns.
"""

import argparse
import compileall
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

TESTS = Path(__file__).resolve().parents[1]
ROWS_PER_PROPOSITION = 4


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s ({self.processor_seconds:5.2f} s of processor, {self.megabytes:5.0f} MB)"


def measured(arguments: list[object], output: Path) -> Cost:
    memory, processor = 0, 0.0
    with output.open("wb") as sink:
        start = time.perf_counter()
        process = psutil.Popen([sys.executable, "-m", *map(str, arguments)], stdout=sink, cwd=TESTS.parent)
        while process.poll() is None:
            with suppress(psutil.Error):
                memory, processor = max(memory, process.memory_info().rss), sum(process.cpu_times()[:2])
            time.sleep(0.005)
        seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(f"{arguments} failed")
    return Cost(seconds, processor, memory / 1e6)


def race(rows: int, runs: int, *, with_rivals: bool) -> dict[str, Cost]:
    costs: dict[str, list[Cost]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "rows.csv")
        with source.open("wb") as file:
            simulate = [sys.executable, TESTS / "simulate_journal.py", "rational", str(rows // ROWS_PER_PROPOSITION)]
            subprocess.run(simulate, stdout=file, check=True)
        for _ in range(runs):
            with tempfile.TemporaryDirectory(dir=scratch) as name:
                folder = Path(name)
                ours = ["credjournal", "--journal", folder / "journal.db"]
                commands = {
                    "import": [*ours, "import", source],
                    "sqlite-utils insert": [
                        "sqlite_utils",
                        "insert",
                        folder / "raw.db",
                        "t",
                        source,
                        "--csv",
                        "--silent",
                    ],
                    "export": [*ours, "export", folder / "export.csv"],
                    "sqlite-utils rows": ["sqlite_utils", "rows", folder / "raw.db", "t", "--csv"],
                    "sqlite-utils rows, same log": ["sqlite_utils", "rows", folder / "journal.db", "entries", "--csv"],
                }
                for task, arguments in commands.items():
                    if with_rivals or arguments[0] == "credjournal":
                        costs.setdefault(task, []).append(measured(arguments, folder / "output"))
    return {task: Cost(*map(min, zip(*each, strict=True))) for task, each in costs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-scaling", action="store_true", help="skip the run with ten times the rows")
    options = parser.parse_args()
    compileall.compile_dir(TESTS.parent / "credjournal", quiet=1)
    costs = race(options.rows, options.runs, with_rivals=True)
    print(f"About {options.rows:,} rows")
    for task, cost in costs.items():
        ours = costs["import" if "insert" in task else "export"]
        verdict = f"  ours is {cost.seconds / ours.seconds:.2f}x as fast" if task.startswith("sqlite-utils") else ""
        print(f"  {task:28}{cost}{verdict}")
    if not options.no_scaling:
        print(f"About {10 * options.rows:,} rows")
        for task, cost in race(10 * options.rows, 1, with_rivals=False).items():
            time_ratio, memory_ratio = cost.seconds / costs[task].seconds, cost.megabytes / costs[task].megabytes
            print(f"  {task:28}{cost}  {time_ratio:.1f}x the time, {memory_ratio:.1f}x the memory")


if __name__ == "__main__":
    main()
