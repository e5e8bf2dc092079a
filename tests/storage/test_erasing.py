import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from credjournal import Journal, JournalError
from credjournal.importing.plan import Pasted
from credjournal.journal import unsaved
from credjournal.model.errors import FileError
from credjournal.storage import erasing


def holding(folder, text):
    return sorted(path for path in folder.rglob("*") if path.is_file() and text in path.read_bytes().lower())


@pytest.mark.parametrize("seed", range(4))
def test_erased_text_is_nowhere_in_the_file(journal, tmp_path, seed):
    chance = random.Random(seed)
    doomed = set(chance.sample(range(1, 301), 30))
    with journal.file.writing():
        for number in range(1, 301):
            journal.add(f"{'Secret' if number in doomed else 'Plain'} {number}", "50%")
        for number in chance.choices(range(1, 301), k=500):
            journal.edit(number, notes=("secret " if number in doomed else "plain ") * chance.randint(1, 90))
    journal.delete(doomed)
    assert journal.empty_bin() == 30
    journal.close()
    assert holding(tmp_path, b"secret") == []
    journal.check()
    assert len(journal.list()) == 270


def test_erasing_reaches_the_apps_own_backups_and_names_the_rest(journal, clock, tmp_path):
    journal.add("Kept", "50%")
    too_early = journal.back_up()
    journal.add("Secret", "50%")
    journal.link(2, 1, "90%", "30%")
    journal.close()
    manual = journal.back_up()
    journal.restore(manual.path)
    clock.advance(days=1)
    spoilt = journal.back_up_if_due().path
    spoilt.write_bytes(spoilt.read_bytes()[:-100])
    shutil.copy(journal.path, manual.path.with_name("abandoned.partial"))
    shutil.copy(journal.path, set_aside := manual.path.with_name("earlier.damaged"))
    journal.delete(2)
    erased = journal.erase(journal.bin_contents())
    journal.close()
    assert sorted(erased.still_in) == holding(tmp_path, b"secret") == sorted([manual.path, set_aside])
    automatic = [each for each in journal.backups() if each not in (manual, too_early)]
    assert [each.reason for each in automatic] == ["daily", "replaced", "daily"]
    for backup in automatic:
        journal.restore(backup.path)
        assert [(each.title, each.credence) for each in journal.list()] == [("Kept", (0.5, 0.5))]


def test_erasing_reaches_a_backup_of_format_1(tmp_path):
    with Journal(shutil.copyfile(Path(__file__).with_name("format_1.db"), tmp_path / "old.db")) as journal:
        journal.delete(journal.find("planned"))
        assert len(holding(tmp_path, b"planned")) == 2
        journal.empty_bin()
        assert holding(tmp_path, b"planned") == []


def test_erasing_that_was_cut_short_is_finished_with_the_next_backup(journal, tmp_path, monkeypatch):
    journal.add("Secret", "50%")
    journal.close()
    journal.delete(1)
    with monkeypatch.context() as patch:
        patch.setattr(erasing, "finish", lambda *_: [])
        journal.empty_bin()
    assert holding(tmp_path, b"secret")
    journal.back_up_if_due()
    assert holding(tmp_path, b"secret") == []


def test_a_backup_that_is_in_use_is_owned_up_to(journal, clock):
    journal.add("Secret", "50%")
    journal.close()
    with (
        closing(sqlite3.connect(journal.backups()[0].path)) as other,
        Journal(journal.path, clock, lock_wait=0) as quick,
    ):
        other.execute("begin immediate")
        quick.delete(1)
        with pytest.raises(FileError, match=r"It is erased, but not yet .* locked"):
            quick.empty_bin()
        other.rollback()


def test_what_was_added_and_undone_is_not_exported_and_is_erased_with_the_bin(journal, tmp_path):
    journal.add("Secret", "50%", note="secret")
    journal.back_up_if_due()
    journal.undo()
    journal.add("Another", "50%")
    journal.export(tmp_path / "log.csv")
    assert tmp_path / "log.csv" not in holding(tmp_path, b"secret")
    assert journal.erase(journal.bin_contents()) == (0, 1, [])
    assert holding(tmp_path, b"secret") == []
    assert not any(journal.bin_contents())


def test_an_import_that_was_undone_and_erased_cannot_be_redone_but_can_be_made_again(journal):
    sheet = Pasted("claim,p\nRain,60%\nSun,10%")
    journal.import_file(sheet)
    journal.undo()
    journal.empty_bin()
    with pytest.raises(JournalError, match="nothing to redo"):
        journal.redo()
    journal.import_file(sheet)
    assert [each.title for each in journal.list()] == ["Rain", "Sun"]


def test_only_what_was_counted_is_erased(journal):
    for title in "ABCD":
        journal.add(title, "50%")
    journal.delete([1, 2])
    counted = journal.bin_contents()
    journal.delete([3, 4])
    journal.undelete(2)
    assert journal.erase(counted).binned == 1
    assert [[each.title for each in journal.list(search)] for search in ("", "is:binned")] == [["B"], ["C", "D"]]


def test_traces_in_the_free_space_go_too_even_from_a_backup_without_the_proposition(tmp_path):
    path = shutil.copyfile(Path(__file__).with_name("format_1.db"), tmp_path / "old.db")
    text = "printf('%.999999c secret %.9999c', 'x', 'x')"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"pragma secure_delete = off; create table t as select {text}; drop table t")
    with Journal(path) as journal:
        journal.delete(journal.add("Another", "50%").id)
        journal.undelete(journal.find("is:binned binned"))
        assert len(holding(tmp_path, b"secret")) == 2
        journal.empty_bin()
        assert holding(tmp_path, b"secret") == []


def test_a_peers_name_goes_with_the_last_proposition_that_holds_it(journal, tmp_path):
    for name in ("Secret", "Mira"):
        journal.peer(journal.add("A", "50%").id, name, "60%")
    journal.set_preferences(peers={"secret": "upco", "mira": "upco"})
    journal.close()
    journal.delete(1)
    journal.empty_bin()
    assert (holding(tmp_path, b"secret"), journal.preferences().peers) == ([], {"mira": "upco"})


def test_a_line_that_was_half_typed_at_the_time_of_a_backup_goes_too(journal, tmp_path):
    unsaved.write(journal, "", [("EntryLine", "", {"text": "Secret 5"})])
    journal.back_up_if_due()
    journal.delete(journal.add("Secret", "50%").id)
    journal.empty_bin()
    assert holding(tmp_path, b"secret") == []
