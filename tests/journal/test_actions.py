"""Actions as values, and that each does what it says."""

import pytest

from credjournal import Journal, JournalError
from credjournal.journal.actions import adding, organising, updates
from credjournal.parsing.sentences import read_sentence


@pytest.fixture
def linked(journal):
    journal.add("A", "50%")
    journal.add("B", "50%")
    journal.link(1, 2, "60%", "40%")
    return journal


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("build", [lambda j: updates.update(j, 1, "90%"), lambda j: organising.resolve_all(j, 1, "no")])
def test_a_preview_gives_what_applying_gives(linked, build):
    action, before = build(linked), linked.path.read_bytes()
    previewed = linked.preview(action)
    assert linked.path.read_bytes() == before
    applied = linked.apply(action)
    assert [move.id for move in applied.spread] == [2]
    assert (previewed.ids, previewed.spread) == (applied.ids, applied.spread)


@pytest.mark.parametrize(
    ("meanwhile", "cause"),
    [
        (lambda j: j.resolve(1, "no"), "is resolved"),
        (lambda j: j.delete(1), "in the bin"),
        (lambda j: (j.delete(1), j.empty_bin()), "no longer in the journal"),
        (lambda j: [j.undo() for _ in range(3)], "no longer in the journal"),
    ],
)
@pytest.mark.parametrize("build", [lambda j: updates.update(j, 1, "9%"), lambda j: organising.resolve_all(j, 1, "yes")])
def test_an_action_is_checked_against_the_journal_as_it_is_when_applied(linked, build, meanwhile, cause):
    action = build(linked)
    meanwhile(linked)
    with pytest.raises(JournalError, match=cause):
        linked.apply(action)


def test_no_work_on_files_happens_in_a_preview(linked, tmp_path):
    backup = linked.back_up()
    linked.delete(2)
    before = files_in(tmp_path)
    for work in (
        lambda: linked.restore(backup.path),
        lambda: linked.export(tmp_path / "log.csv"),
        lambda: linked.check(rebuild=True),
        lambda: linked.set_preferences(pooling="upco"),
        linked.empty_bin,
        linked.back_up,
        linked.back_up_if_due,
    ):
        with pytest.raises(JournalError, match="can be previewed"):
            linked.preview(work)
    assert files_in(tmp_path) == before


def test_undo_takes_back_the_action_that_it_names(journal):
    mine = journal.apply(adding.add(journal, "Mine", "50%")).action
    with Journal(journal.path) as script:
        script.add("The script's", "50%")
    assert journal.undo(mine) == ("Add", [1])
    assert [each.title for each in journal.list()] == ["The script's"]
    with pytest.raises(JournalError, match="already been undone"):
        journal.undo(mine)
    journal.redo()
    journal.update(1, "60%")
    with pytest.raises(JournalError, match="“Update” has built on it"):
        journal.undo(mine)


def test_effects_are_those_of_the_last_action(linked):
    linked.update(1, "90%")
    linked.add_readings([read_sentence("Rain 70%", linked.today())])
    assert (linked.effects.spread, linked.effects.ids) == ([], [3])


@pytest.mark.parametrize("options", [{"rule": "linear"}, {"record_only": True}])
@pytest.mark.parametrize("field", ["overlap", "weight", "shared_start"])
def test_a_setting_that_the_rule_ignores_must_still_make_sense(linked, options, field):
    with pytest.raises(JournalError) as refusal:
        linked.peer(1, "Mira", "60%", **options, **{field: "banana"})
    assert refusal.value.field == field


def test_a_proposition_whose_only_statement_is_struck_keeps_its_date(journal):
    journal.add("A", "50%", at="2024-03-01")
    journal.strike(1, 2)
    for _ in range(12):
        journal.edit(1, notes=str(journal.stamp()))
        journal.check(rebuild=True)
        assert journal.find("made:2024").tolist() == [1]


def test_a_new_action_leaves_nothing_to_redo(linked):
    linked.undo()
    linked.update(1, "60%")
    assert linked.undo_labels() == ("Update", None)


def test_what_is_in_the_bin_is_not_due(journal):
    journal.delete(journal.add("A", "50%", due="today").id)
    assert journal.due() == []
