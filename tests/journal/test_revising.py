from datetime import datetime

import pytest
from pytest import approx

from credjournal import Journal, JournalError
from credjournal.model.propositions import Status

STATEMENT, EVIDENCE = 2, 3


@pytest.fixture
def weighed(journal, clock):
    journal.add("It happens", "50%", note="first thought")
    clock.advance(days=2)
    journal.evidence(1, "3:1")
    clock.advance(days=2)
    return journal


def history(proposition):
    return [step.credence[0] for step in proposition.history]


def test_amending_carries_later_credences_along_and_keeps_the_original(weighed):
    amended = weighed.amend(1, STATEMENT, "25%")
    assert history(amended) == approx([0.25, 0.5])
    assert amended.history[0].note == "first thought"
    assert [step.inputs.credence for step in amended.log if step.status == Status.AMENDED] == [(0.5, 0.5)]


def test_amending_a_report_keeps_what_was_not_mentioned(journal):
    journal.add("It happens", "50%")
    report = journal.peer(1, "Mira", "80%", weight=2, overlap=0).steps[-1].entry.id
    assert journal.amend(1, report, "20%").credence[0] == approx(1 / 17)
    assert journal.amend(1, report, weight=1, name="Noor").heard == {"Noor": (0.2, 0.8)}
    assert journal.show(1).credence[0] == approx(0.2)


def test_striking_rewrites_the_past_and_withdrawing_does_not(weighed):
    assert history(weighed.strike(1, EVIDENCE)) == [0.5]
    weighed.undo()
    assert weighed.show(1).withdrawable == {weighed.show(1).steps[-1].entry.id}
    assert history(weighed.withdraw(1, EVIDENCE)) == approx([0.5, 0.75, 0.5])
    with pytest.raises(JournalError, match="no part of the credence"):
        weighed.withdraw(1, EVIDENCE)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda j: j.strike(1, 9), "lines 1 to 3"),
        (lambda j: j.strike(1, 1), "not an update"),
        (lambda j: j.withdraw(1, STATEMENT), "Only evidence"),
        (lambda j: j.amend(1, STATEMENT), "Say what to change"),
        (lambda j: j.amend(1, STATEMENT, weight=2), "no weight"),
        (lambda j: j.amend(1, EVIDENCE, at="2025-01-01"), "no credence"),
        (lambda j: j.evidence(1, "2:1", at="2025-01-01"), "no credence"),
    ],
)
def test_bad_revisions_are_refused(weighed, action, cause):
    with pytest.raises(JournalError, match=cause):
        action(weighed)
    assert len(weighed.show(1).log) == 3


def test_an_entry_that_can_no_longer_apply_is_flagged_and_the_person_is_told(weighed):
    (warning,) = weighed.preview(lambda: weighed.amend(1, STATEMENT, "0%")).warnings
    assert "evidence entry of 17 Jan 2025 12:00 is now skipped" in warning
    assert weighed.amend(1, STATEMENT, "0%").steps[-1].status == Status.SKIPPED
    assert weighed.effects.warnings == [warning]
    weighed.update(1, "10%")
    assert weighed.effects.warnings == []


def test_a_backdated_entry_takes_its_place_in_time(weighed):
    backdated = weighed.update(1, "25%", at="2025-01-16")
    assert history(backdated) == approx([0.5, 0.25, 0.5])
    assert backdated.history[1].at == datetime(2025, 1, 16).astimezone()
    assert backdated.track.backdated == 1


def test_what_was_said_after_one_knew_does_not_count(weighed):
    assert weighed.resolve(1, "yes", at="2025-01-15").credence == (0.5, 0.5)
    assert weighed.effects.warnings == ["In “It happens”, 1 entry now comes after the resolution."]
    assert weighed.reopen(1).credence[0] == approx(0.75)
    assert weighed.resolve(1, "yes", at="2025-01-01").track.steps == b""
    assert "not scored at all" in weighed.effects.warnings[0]


def test_a_resolved_proposition_takes_no_credence_until_reopened(weighed):
    weighed.resolve(1, "no")
    for action in (lambda: weighed.update(1, "5%"), lambda: weighed.resolve(1, "yes")):
        with pytest.raises(JournalError, match="Reopen it first"):
            action()
    assert weighed.reopen(1).resolution is None
    assert weighed.update(1, "5%").credence[0] == 0.05


def test_changes_after_the_resolution_are_counted_even_by_way_of_reopening(weighed):
    first = weighed.resolve(1, "no").steps[0].entry.id
    assert weighed.amend(1, first, note="only a note").track.changed_late == 0
    assert weighed.amend(1, first, "10%").track.changed_late == 1
    weighed.reopen(1)
    weighed.amend(1, first, "5%")
    assert weighed.resolve(1, "no").track.changed_late == 2


def test_undo_and_redo_survive_a_restart(weighed, clock):
    assert weighed.undo() == ("Evidence", [1])
    with Journal(weighed.path, clock) as again:
        assert again.undo_labels() == ("Add", "Evidence")
        assert again.redo() == ("Evidence", [1])
    assert history(weighed.show(1)) == approx([0.5, 0.75])


def test_a_clock_that_is_set_back_does_not_reorder_anything(weighed, clock):
    clock.advance(days=-400)
    weighed.update(1, "20%")
    weighed.undo()
    weighed.redo()
    weighed.evidence(1, "4:1", at="now")
    resolved = weighed.resolve(1, "yes", at="today")
    assert history(resolved) == approx([0.5, 0.75, 0.2, 0.5])
    assert {step.status for step in resolved.steps} == {Status.COUNTS}
