"""One proposition's drift and settling, on the shapes that a credence takes."""

import pytest

approx = pytest.approx


@pytest.fixture
def moved(journal, clock):
    def add(first, *later, title="It works", step=None, **named):
        id = journal.add(title, first, **named).id
        for credence in later:
            clock.advance(**step or {"days": 1})
            journal.update(id, credence)
        return id

    return add


@pytest.mark.parametrize(
    ("credences", "sentence"),
    [
        ([0.7, 0.7], "Drift is which way your credence moves. This one has not moved yet."),
        ([0.3, 0.85], "Your credence moved once, up 55 points. That is too few moves to show a pattern."),
        (
            [0.2 + 0.02 * step for step in range(31)],
            "Your credence moved 30 times, always up: 60 points in all. A run like that is sound only if a large fall "
            "was possible each time. Was it?",
        ),
        (
            [0.2, 0.8] * 10 + [0.2],
            "Your credence moved 20 times, 10 up and 10 down: back to where it began. Its 20 swings across 20–80% are "
            "more than chance explains. Bets on your next move turned $1 into $",
        ),
        ([0.4, 0.6] * 30, "which luck rarely does: here you tend to reverse your moves."),
        ([0.5, 0.6, 0.45, 0.7, 0.38], "4 times, 2 up and 2 down: down 12 points in all. Neither its swings nor bets"),
    ],
)
def test_the_sentence_counts_the_moves_and_gives_a_verdict(journal, moved, credences, sentence):
    assert sentence in journal.charts("drift", moved(*credences))[0].sentence


def test_moves_are_signed_and_add_up_without_the_jump_to_the_outcome(journal, moved):
    journal.resolve(moved(0.5, 0.6, 0.45, 0.7), "yes")
    drift, movement = journal.charts("drift", 1)
    up, down, net = drift.series
    assert (up.x.tolist(), up.y, down.y, net.y) == ([1, 3], approx([10, 25]), approx([-15]), approx([0, 10, -5, 20]))
    assert (down.behind(0), down.hover(0).splitlines()[1]) == ([2], "Down 15 points, and down 5 points in all")
    assert movement.series[-1].y[-1] == approx(0.01 + 0.0225 + 0.0625)


@pytest.mark.parametrize(
    ("title", "said", "halfway", "end"), [("It ships by then", 0.75, "50%", 0), ("No outage by then", 0.64, "80%", 1)]
)
def test_a_deadline_drifts_though_it_never_moved(journal, clock, moved, title, said, halfway, end):
    moved(said, title=title, due="2025-01-24")
    assert journal.charts("drift", 1)[0].sentence.endswith(f"to about {halfway} halfway to the deadline.")
    clock.advance(days=4.75)
    (chart,) = journal.charts("drift", 1)
    assert chart.sentence.endswith(f"that is about {halfway} today.")
    assert chart.series[0].y[[0, -1]] == approx([said, end])
    clock.advance(days=9)
    assert journal.charts("drift", 1)[0].sentence.endswith(f"it is now {end:.0%}.")


def test_a_due_date_alone_is_no_deadline(journal, moved):
    assert not journal.charts("drift", moved(0.6, title="Ann wins", due="2025-03-01"))[0].series


def test_a_fall_toward_a_deadline_is_not_questioned(journal, moved):
    id = moved(0.7, 0.65, 0.6, 0.5, 0.4, 0.3, 0.2, title="It ships by March", due="2025-03-01")
    assert journal.charts("drift", id)[0].sentence.endswith("days without news should do just that.")


def test_settling_takes_time_and_a_look(journal, clock, moved):
    def settled():
        is_said = journal.charts("convergence", 1)[0].sentence.startswith("Settled")
        assert is_said == (journal.measures(journal.show(1))["convergence"]["settled_from_move"] is not None)
        return is_said

    moved(0.3, 0.7, 0.71, step={"minutes": 1})
    assert not settled()
    clock.advance(days=7)
    assert not settled()
    journal.reaffirm(1)
    assert settled()
    journal.update(1, 0.4)
    assert not settled()


def test_one_days_moves_are_spread_out(journal, clock, moved):
    moved(0.5, 0.6, 0.45, step={"minutes": 7})
    clock.advance(days=30)
    assert journal.charts("convergence", 1)[0].x.label == "Entry"
