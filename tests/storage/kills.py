"""Kill a real process at a random moment of its work, and check that the journal is whole.

Run `python -m tests.storage.kills 200` for that many kills, shared among the four kinds of work.
"""

import itertools
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from credjournal import Journal
from credjournal.storage.checking import is_sound

ROWS = 500


def import_batch(journal, batch):
    sheet = journal.path.with_name("sheet.csv")
    sheet.write_text("proposition,credence\n" + "".join(f"Claim {batch}.{row},60%\n" for row in range(ROWS)))
    journal.import_file(sheet)


class Update:
    def prepare(self, journal):
        journal.add("A", "50%")
        journal.add("B", "50%")
        journal.link(1, 2, "60%", "40%")

    def act(self, journal, count):
        journal.evidence(1, "2:1" if count % 2 else "1:2")

    def is_as_after(self, journal, count):
        return [len(journal.show(number).history) for number in (1, 2)] == [count + 1, count + 2]


class Import:
    """Into a journal that does not exist yet."""

    def prepare(self, journal):
        pass

    def act(self, journal, count):
        import_batch(journal, count)

    def is_as_after(self, journal, count):
        return len(journal.list()) == count * ROWS


class Restore:
    """In turn from three backups of different sizes."""

    def prepare(self, journal):
        for batch in range(3):
            import_batch(journal, batch)
            journal.back_up().path.replace(journal.path.with_name(f"{batch}.db"))

    def act(self, journal, count):
        journal.restore(journal.path.with_name(f"{count % 3}.db"))

    def is_as_after(self, journal, count):
        return len(journal.list()) == ((count - 1) % 3 + 1) * ROWS


class Export:
    """Over an earlier export."""

    def prepare(self, journal):
        import_batch(journal, 0)
        for name in ("export.csv", "whole.csv"):
            journal.export(journal.path.with_name(name))

    def act(self, journal, count):
        journal.export(journal.path.with_name("export.csv"))

    def is_as_after(self, journal, count):
        return journal.path.with_name("export.csv").read_bytes() == journal.path.with_name("whole.csv").read_bytes()


WORK = {"update": Update(), "import": Import(), "restore": Restore(), "export": Export()}


def work_until_killed(name, path):
    journal = Journal(path)
    for count in itertools.count():
        print(count, flush=True)
        WORK[name].act(journal, count)


def kill_once(name, folder, delay):
    """Gives whether the kill fell inside a transaction that had begun to write."""
    path, work = folder / "journal.db", WORK[name]
    with Journal(path) as journal:
        work.prepare(journal)
    script = "import sys; from tests.storage.kills import work_until_killed; work_until_killed(*sys.argv[1:])"
    command = [sys.executable, "-c", script, name, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as worker:
        first = worker.stdout.readline()
        time.sleep(delay)
        assert worker.poll() is None
        worker.kill()
        confirmed = int((first + worker.stdout.read()).split()[-1])
    was_writing = Path(f"{path}-journal").exists()
    with Journal(path) as journal:
        kept = journal.list()
        journal.check(rebuild=True)
        assert journal.list() == kept
        assert work.is_as_after(journal, confirmed) or work.is_as_after(journal, confirmed + 1)
        assert all(is_sound(backup.path) for backup in journal.backups())
        journal.add("The journal goes on", "50%")
    return was_writing


if __name__ == "__main__":
    chance, kills, mid_write = random.Random(), Counter(), Counter()
    for name in itertools.islice(itertools.cycle(WORK), int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as folder:
            mid_write[name] += kill_once(name, Path(folder), chance.uniform(0, 0.4))
        kills[name] += 1
    for name, count in kills.items():
        print(f"{name}: whole after all {count} kills, {mid_write[name]} of them in the middle of a write")
