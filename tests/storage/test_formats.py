"""A journal in each released format is kept here and never rewritten: it must always replay to the same credences."""

import csv
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from credjournal import Journal
from credjournal.model.errors import DamagedError, FileError
from credjournal.model.scales import Scale
from credjournal.storage import projection
from credjournal.storage.schema import FORMAT_VERSION

HERE = Path(__file__).parent

# By title: the credence in the first outcome after each update, worked by hand, and the resolution.
FORMAT_1 = {
    "Pooled": ([0.3, 9 / 23, 0.5, 2 / 3, 2 / 3, 2 / 3, 0.3, 0.437214, 0.3, 0.72, 0.3, 0.45, 0.45], None),
    "Revised": ([0.2, 0.5, 0.9, 18 / 19, 0.9, 0.75], "yes"),
    "Named": ([0.5, 0.25], "void"),
    "Quantity": ([0.1], "10 to 20"),
    "Parent": ([0.5, 0.52, 0.6, 0.7, 0.1], None),
    "Child": ([0.5, 0.5, 0.6, 8 / 13], None),
    "Planned": ([0.75, 0.75, 0.9], None),
    "Evidence": ([0.7], "yes"),
    "Imported": ([0.65], "no"),
    "Merged": ([0.25, 0.5], None),
}


def copy_of(version, folder):
    return shutil.copyfile(HERE / f"format_{version}.db", folder / "frozen.db")


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return {" ".join(text.split()) for (text,) in connection.execute(sql) if text}


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("pragma user_version").fetchone()[0]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_format_1_opens_whole(tmp_path):
    with Journal(copy_of(1, tmp_path)) as journal:
        kept = journal.list()
        journal.check(rebuild=True)
        assert journal.list() == kept
        assert [each.title for each in kept] == [*FORMAT_1]
        for each in kept:
            credences, resolution = FORMAT_1[each.title]
            assert [step.credence[0] for step in journal.show(each.id).history] == pytest.approx(credences, abs=5e-7)
            assert each.resolution == resolution
        assert [each.title for each in journal.list("is:binned")] == ["Binned"]
        assert journal.show(journal.list("Quantity")[0].id).scale == Scale((10, 20), interval=True)
        assert "Nour" in journal.peer_names()
        assert journal.undo().label == "Merge 1 proposition"


def test_a_unit_is_an_optional_key_of_the_scale(journal):
    journal.add("Guests", "80% between 10 and 20")
    journal.add("Weight", "80% between 78kg and 81.5kg")
    assert query(journal.path, "select json_extract(inputs, '$.scale') from entries") == {
        '{"cuts":[10.0,20.0],"interval":true}',
        '{"cuts":[78.0,81.5],"interval":true,"unit":"kg"}',
    }


def credences_in(path):
    """Each row that an export shows for a proposition that is there, and the numbers in it."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["credence"] or row["credences"]]
    names = [tuple(row[name] for name in ("proposition_id", "entry_id", "kind", "believed", "status")) for row in rows]
    return names, [share for row in rows for share in json.loads(row["credences"] or f"[{row['credence']}]")]


@pytest.mark.parametrize("source", ["journal", "backup", "export"])
def test_a_busy_journal_of_format_1_gives_the_credences_that_it_exported_then(tmp_path, source):
    frozen, then = shutil.copyfile(HERE / "format_1_busy.db", tmp_path / "frozen.db"), HERE / "format_1_busy.csv"
    with Journal(frozen if source == "journal" else tmp_path / "new.db") as journal:
        if source == "backup":
            journal.restore(frozen)
        elif source == "export":
            journal.import_file(then)
        journal.check()
        journal.export(tmp_path / "now.csv")
        assert journal.import_file(then).ids == []
    (names, shares), (old_names, old_shares) = credences_in(tmp_path / "now.csv"), credences_in(then)
    assert len(old_names) > 150
    assert names == old_names
    assert shares == pytest.approx(old_shares, rel=1e-9, abs=0)


def test_an_upgrade_is_backed_up_first_and_gives_the_tables_of_a_new_journal(journal, tmp_path):
    journal.add("It happens", "50%")
    with Journal(path := copy_of(1, tmp_path)) as old:
        old.list()
        (backup,) = old.backups()
    assert (backup.reason, version_of(backup.path), version_of(path)) == ("before upgrade", 1, FORMAT_VERSION)
    assert dump(backup.path) == dump(HERE / "format_1.db")
    assert query(path, "select sql from sqlite_master") == query(journal.path, "select sql from sqlite_master")


@pytest.mark.parametrize("stage", ["stamp.create", "projection.write", "stamp.advance"])
def test_a_killed_upgrade_leaves_format_1_whole(tmp_path, stage):
    path = copy_of(1, tmp_path)
    script = f"""if True:
        import os, sys
        from credjournal import Journal
        from credjournal.storage import projection, stamp
        real = {stage}
        {stage} = lambda *given: (real(*given), os._exit(9))
        Journal(sys.argv[1]).list()
    """
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert (version_of(path), dump(path)) == (1, dump(HERE / "format_1.db"))
    with Journal(path) as journal:
        assert [each.title for each in journal.list()] == [*FORMAT_1]


def test_a_journal_that_cannot_be_upgraded_can_still_be_read(tmp_path):
    path = copy_of(1, tmp_path)
    Path(f"{path}.backups").touch()
    with Journal(path) as journal:
        assert [each.title for each in journal.list()] == [*FORMAT_1]
        with pytest.raises(FileError, match="backups"):
            journal.add("More", "50%")
    assert path.read_bytes() == (HERE / "format_1.db").read_bytes()


def test_a_damaged_journal_of_format_1_is_left_as_it_is_and_can_be_salvaged(tmp_path):
    path = copy_of(1, tmp_path)
    path.write_bytes(spoilt := path.read_bytes().replace(b'{"likelihoods":', b'{"likelihoodz":', 1))
    with Journal(path) as journal:
        with pytest.raises(DamagedError):
            journal.list()
        assert (path.read_bytes(), journal.backups()) == (spoilt, [])
        assert len(journal.salvage().hurt) == 1
        assert [each.title for each in journal.list()] == [*FORMAT_1]


def test_a_projection_of_another_version_is_worked_out_again(journal, monkeypatch):
    added = journal.add("It happens", "50%")
    journal.close()
    monkeypatch.setattr(projection, "VERSION", projection.VERSION + 1)
    stamp = sqlite3.connect(journal.path)
    with closing(stamp), Journal(journal.path) as later:
        assert later.show(1) == added
        assert stamp.execute("select projection from stamp").fetchone() == (projection.VERSION,)
