"""A journal in each format is kept here and never rewritten: it must always replay to the same credences."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from credjournal import Journal
from credjournal.model.kinds import KINDS
from credjournal.model.scales import Scale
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


def test_the_format_changes_only_with_its_version(journal, tmp_path):
    journal.add("It happens", "50%")
    frozen = copy_of(FORMAT_VERSION, tmp_path)
    assert query(journal.path, "select sql from sqlite_master") == query(frozen, "select sql from sqlite_master")
    assert query(frozen, "select kind from entries") == set(KINDS)
