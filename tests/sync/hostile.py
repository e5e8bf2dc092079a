"""Three journals act at random, over a carrier that delays, reorders, doubles, cuts and drops files, and are killed.

`uv run python -m tests.sync.hostile FIRST LAST` runs more seeds than the tests do.
"""

import itertools
import os
import sys
import tempfile
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch

from credjournal import Journal
from credjournal.model.kinds import Create, Erase
from credjournal.replay.sharing import syncing
from credjournal.storage import entry_table
from credjournal.sync import bundles, exchange, keys
from credjournal.sync.folder import Folder
from credjournal.sync.local import Link, Local
from tests.importing.test_convergence import WrongClock, listed
from tests.importing.test_properties import exported, use

KEY = keys.Key("key-0.age", b"locked", str(keys.pyrage.x25519.Identity.generate()))


class Killed(BaseException):
    pass


class Carrier:
    """Each computer has its own copy of the folder. What happens in one is queued for the others."""

    def __init__(self, folders, chance):
        self.folders, self.chance, self.queue = folders, chance, []
        self.seen = {folder: {} for folder in folders}

    def notice(self):
        for folder, seen in self.seen.items():
            now = {path.name: path.read_bytes() for path in folder.glob("[!.]*")}
            changes = [(name, None) for name in seen if name not in now]
            changes += [(name, contents) for name, contents in now.items() if name not in seen]
            self.queue += [(other, *change) for change in changes for other in self.folders if other != folder]
            self.seen[folder] = dict.fromkeys(now)

    def carry(self, share, hostile):
        self.notice()
        chance, later = self.chance, []
        if hostile:
            chance.shuffle(self.queue)
        for folder, name, contents in self.queue:
            luck = chance.random() if hostile else 1
            if chance.random() > share:
                later.append((folder, name, contents))
            elif contents is None:
                (folder / name).unlink(missing_ok=True)
                self.seen[folder].pop(name, None)
            elif luck < 0.15:
                self.put(folder, name, contents[: chance.randrange(len(contents))])
                later.append((folder, name, contents))
            elif luck < 0.25:
                (folder / name.replace(".age", " (conflicted copy).age")).write_bytes(contents)
                later.append((folder, name, contents))
            elif luck < 0.35:
                self.drop(name)
                later = [each for each in later if each[1] != name]
            else:
                self.put(folder, name, contents)
        self.queue = later

    def put(self, folder, name, contents):
        (folder / name).write_bytes(contents)
        self.seen[folder][name] = None

    def drop(self, name):
        for folder in self.folders:
            (folder / name).unlink(missing_ok=True)
            self.seen[folder].pop(name, None)

    def settle(self):
        """As a real carrier does in the end: every copy gets each file that any has whole, and loses the rest."""
        whole = {}
        for path in (path for folder in self.folders for path in folder.glob("[!.]*")):
            try:
                keys.decrypt(path.read_bytes(), [KEY])
                whole[path.name] = path.read_bytes()
            except keys.NotWholeError:
                path.unlink()
        for folder in self.folders:
            self.seen[folder] = dict.fromkeys(whole)
            for name in whole:
                if not (folder / name).exists():
                    (folder / name).write_bytes(whole[name])
        self.queue = []


def logs_of(journal):
    with journal.file.reading() as db:
        return entry_table.read(db, {uid: number for number, uid in entry_table.all_uids(db).items()})


def sync_or_die(journal, steps):
    """It dies at the given write, rename, removal or commit, and nothing is tidied after that."""
    left = itertools.count(steps, -1)

    def mortal(real):
        def call(*args, **kwargs):
            if next(left) <= 0:
                raise Killed
            return real(*args, **kwargs)

        return call

    with ExitStack() as stack, suppress(Killed):
        for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink"), (entry_table, "append")):
            stack.enter_context(patch.object(owner, name, mortal(getattr(owner, name))))
        journal.sync()


def has(log, kind):
    return any(isinstance(entry.inputs, kind) for entry in log)


def run(root, seed, rounds=16):
    chance, ticks = Random(seed), itertools.count()
    with ExitStack() as stack:
        stack.enter_context(patch.multiple(exchange, MOST_SMALL_FILES=4, ENTRIES_IN_A_FILE=chance.choice([24, 1000])))
        journals = [stack.enter_context(Journal(root / f"{name}.db", WrongClock(ticks))) for name in "abc"]
        folders = [Folder(root / name) for name in "abc"]
        for journal, folder in zip(journals, folders, strict=True):
            folder.entries.mkdir(parents=True)
            Local(journal.path).join(Link(str(folder.path), [KEY]))
        carrier = Carrier([folder.entries for folder in folders], chance)
        for _ in range(rounds):
            act(journals, chance, carrier)
        confirmed = {uid: set() for journal in journals for uid in logs_of(journal)}
        for journal in journals:
            for uid, log in logs_of(journal).items():
                confirmed[uid] |= {entry.id for entry in syncing(log)}
        carrier.settle()
        for _ in range(6):
            for journal in journals:
                assert not journal.sync().unread
                carrier.carry(1, hostile=False)
        check(journals, folders, confirmed)


def act(journals, chance, carrier):
    one, other = chance.sample(journals, 2)
    one.clock.error = timedelta(days=chance.choice([0, 0, 0, 0.01, 3, -3, 3650]))
    use(one, chance, ["a", "b"], 4, erasing=True)
    if (ids := one.find().tolist()) and chance.random() < 0.3:
        one.delete(chance.choice(ids))
    if chance.random() < 0.25:
        one.empty_bin()
    if chance.random() < 0.1:
        one.import_file(exported(other))
    for journal in chance.sample(journals, chance.randint(1, 3)):
        before, steps = logs_of(journal), journal.undo_labels()
        sync_or_die(journal, chance.randrange(12) if chance.random() < 0.35 else 10**6)
        after = logs_of(journal)
        assert journal.undo_labels() == steps
        for uid, log in before.items():
            assert {entry.id for entry in log} <= {entry.id for entry in after[uid]}
            assert not (has(log, Erase) and not has(log, Create) and has(syncing(after[uid]), Create))
        carrier.carry(0.6, hostile=True)
    if chance.random() < 0.06:
        for path in chance.choice(carrier.folders).iterdir():
            path.unlink()


def check(journals, folders, confirmed):
    assert listed(journals[0]) == listed(journals[1]) == listed(journals[2])
    names = sorted(folders[0].listing())
    in_folder = [bundles.unpack(keys.decrypt((folders[0].entries / name).read_bytes(), [KEY])).logs for name in names]
    for journal in journals:
        logs = logs_of(journal)
        for uid, ids in confirmed.items():
            shared = syncing(logs.get(uid, []))
            if has(shared, Create):
                assert ids <= {entry.id for entry in shared}
            elif shared:
                assert not any(has(each.get(uid, ()), Create) for each in in_folder)
            else:
                assert not ids
        assert journal.sync()[:2] == (0, 0)
    assert [sorted(folder.listing()) for folder in folders] == [names] * 3
    with Journal(journals[0].path.with_name("new.db")) as fresh:
        Local(fresh.path).join(Link(str(folders[0].path), [KEY]))
        fresh.sync()
        assert listed(fresh) == listed(journals[0])


if __name__ == "__main__":
    for number in range(int(sys.argv[1]), int(sys.argv[2])):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["CREDJOURNAL_LOCAL"] = scratch
            print(number, end=" ", flush=True)
            run(Path(scratch), number)
