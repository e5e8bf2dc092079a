from datetime import timedelta

TEN_YEARS = 3650


def is_all_recent(journal, clock, number):
    entries = [step.entry for step in journal.show(number).log if step.status != "undone"]
    now = clock().timestamp() * 1e6
    return all(abs(time - now) < 60e6 for entry in entries for time in (entry.believed, entry.recorded))


def with_the_clock_ahead(clock, action):
    clock.advance(days=TEN_YEARS)
    action()
    clock.advance(days=-TEN_YEARS)


def test_an_undone_entry_from_the_future_dates_nothing_else(journal, clock):
    for title in "ABC":
        journal.add(title, "50%")
    with_the_clock_ahead(clock, lambda: journal.update(1, "60%"))
    journal.undo()
    journal.tag([1, 2, 3], ["all"])
    for number in (1, 2, 3):
        assert journal.update(number, "70%").credence[0] == 0.7
        assert is_all_recent(journal, clock, number)


def test_one_that_stands_is_followed_on_its_own_proposition_alone_and_can_be_amended(journal, clock):
    for title in "AB":
        journal.add(title, "50%")
    with_the_clock_ahead(clock, lambda: journal.update(1, "60%"))
    journal.resolve_all([1, 2], "yes")
    assert "dated in the future" in journal.effects.warnings[0]
    assert journal.show(1).credence[0] == 0.6
    assert is_all_recent(journal, clock, 2)
    journal.reopen(1)
    clock.advance(hours=1)
    journal.amend(1, journal.show(1).history[-1].entry.id, at=clock() - timedelta(minutes=1))
    assert journal.update(1, "70%").history[-1].at == clock()
    assert journal.resolve(1, "no").resolution == "no"


def test_an_edit_from_the_future_can_be_overruled_and_dates_no_update(journal, clock):
    journal.add("A", "50%")
    with_the_clock_ahead(clock, lambda: journal.edit(1, title="B"))
    assert journal.edit(1, title="C").title == "C"
    clock.advance(minutes=1)
    assert journal.update(1, "70%").history[-1].at == clock()
    assert journal.show(1).track.backdated == 0


def test_with_the_clock_set_back_each_action_still_comes_last(journal, clock):
    journal.add("A", "50%")
    clock.advance(days=-TEN_YEARS)
    assert journal.update(1, "70%").credence[0] == 0.7
    journal.undo()
    journal.redo()
    assert journal.resolve(1, "yes").credence[0] == 0.7
    assert journal.reopen(1).resolution is None
    assert journal.resolve(1, "no").resolution == "no"


def test_a_reopening_from_the_future_does_not_take_back_the_next_resolution(journal, clock):
    journal.add("A", "50%")
    journal.resolve(1, "yes")
    with_the_clock_ahead(clock, lambda: journal.reopen(1))
    journal.resolve(1, "no")
    journal.check(rebuild=True)
    assert journal.show(1).resolution == "no"
