import json
import math
from dataclasses import replace
from datetime import date

import pytest

from credjournal.explain import advice
from credjournal.explain.proposition import charts, figures
from credjournal.journal.reviewing import SUBJECTS
from credjournal.model.errors import JournalError
from tests.analysis.building import one_a_day, record, track
from tests.explain.checking import check_chart

approx = pytest.approx


@pytest.fixture
def believe(journal, clock):
    """Add a proposition, with a credence on each day."""

    def add(first, *later, ending=None, **named):
        id = journal.add("It works", first, **named).id
        for credence in later:
            clock.advance(days=1)
            journal.update(id, credence)
        clock.advance(days=1)
        return journal.resolve(id, ending) if ending else journal.show(id)

    return add


def views(journal, id, subject, **named):
    return {chart.title: chart for chart in journal.charts(subject, id, **named)}


def test_the_worked_example(journal, believe):
    of = believe("30%", "60%", "90%", ending="yes")
    said = {title: chart.sentence for subject in SUBJECTS for title, chart in views(journal, 1, subject).items()}
    assert said["History"] == "Your credence went from 30% to 90% in 2 updates."
    assert said["Movement"] == "You moved about as much as you learnt: 0.190 against 0.210."
    assert "turned $1 into $0.97" in said["Bookies"]
    assert said["Truth"] == "You began 70 points from the truth and ended 10 points from it."
    assert said["Score"] == "Your Brier score went from 0.490 to 0.010, and averaged 0.220 over time."
    assert [figure.value for figure in figures(of)] == ["0.490", "0.010", "0.220"]
    drift = journal.measures(of)["drift"]
    assert [drift["movement"], drift["resolved"], drift["pooled"]] == approx([0.19, 0.21, 0.968358], abs=1e-6)


@pytest.mark.parametrize("ending", [None, "void", "scored"])
@pytest.mark.parametrize(
    ("credences", "named", "outcome"),
    [
        (["0%"], {"due": date.max}, "yes"),
        (["100%", "0%", "100%"], {"due": "tomorrow"}, "no"),
        (["70%", "70%"], {"outcomes": "Ann,Bo"}, "Bo"),
        (["50/50/0", "0/0/100"], {"outcomes": "a,b,c"}, "a"),
        ([":".join("1" * 100), ":".join("12" * 50)], {"outcomes": [f"o{n}" for n in range(100)]}, "o7"),
        (["80% between 10 and 20", "5/60/35"], {}, "25"),
    ],
)
def test_every_chart_of_an_awkward_proposition(journal, clock, believe, credences, named, outcome, ending):
    of = believe(*credences, ending=outcome if ending == "scored" else ending, **named)
    others = record(*one_a_day([0.2, 0.8] * 15, [False, True, True] * 10))
    for subject in SUBJECTS:
        for options in ({}, {"outcome": 1, "log_odds": True, "record": others}):
            assert [check_chart(chart) for chart in charts(of, subject, now=clock(), **options)]
    json.dumps(journal.measures(of), allow_nan=False)
    assert bool(figures(of)) == (ending == "scored")


def test_history_marks_each_kind_and_leads_back_to_it(journal, clock):
    journal.add("It works", "50%", due="in 9 days")
    for act in (
        lambda: journal.peer(1, "Ann", "20%", record_only=True),
        lambda: journal.reaffirm(1),
        lambda: journal.evidence(1, "9:1", note="the demo ran"),
        lambda: journal.correct(1, 0.5),
    ):
        clock.advance(days=1)
        act()
    chart = views(journal, 1, "history")["History"]
    marks = {series.name: series for series in chart.series if series.style == "dots"}
    heights = {name: series.y[0] for name, series in marks.items()}
    assert heights == approx({"Peers": 0.2, "You said": 0.5, "Evidence": 0.9, "Corrected": 0.75})
    assert marks["Evidence"].hover(0).endswith("Evidence 9:1\n50% → 90%\nthe demo ran")
    assert (marks["Corrected"].behind(0), marks["Peers"].hover(0)) == ([2], "16 Jan 2025: Ann says 20%")
    assert [guide.label for guide in chart.guides] == ["Due"]
    assert views(journal, 1, "history", log_odds=True)["History"].series[0].y[1] == approx(math.log(9))


def test_undated_entries_are_drawn_in_turn(journal, tmp_path):
    (tmp_path / "rows.csv").write_text("id,proposition,credence,outcome\n1,Rain,20%,yes\n1,Rain,60%,yes\n")
    journal.import_file(tmp_path / "rows.csv")
    chart = journal.charts("history", 1)[0]
    assert (chart.x.label, chart.series[0].x.tolist()) == ("Entry", [1, 2, 3])
    assert all(check_chart(each) for subject in SUBJECTS for each in journal.charts(subject, 1))


def test_a_proposition_on_which_only_peers_spoke(journal, tmp_path):
    (tmp_path / "rows.csv").write_text("proposition,forecaster,credence\nRain,Me,20%\nSnow,Ann,60%\n")
    journal.import_file(tmp_path / "rows.csv")
    (id,) = journal.find("snow")
    assert [chart.series for subject in SUBJECTS for chart in journal.charts(subject, id)] == [()] * 4
    assert journal.measures(journal.show(id))["drift"]["pooled"] == approx(1)


@pytest.mark.parametrize(
    ("credences", "sentence"),
    [
        (["70%"], "Not revisited. One credence alone can't show whether a belief is settling."),
        (["70%", "70%"], "You have looked again 1 time and stayed at 70%."),
        (["40%", "70%", "75%", "72%"], "Your credence stayed within 5 points from 16 Jan 2025 on."),
        (["20%", "80%", "20%", "80%"], "Not settling: 3 swings across 20–80%, more than chance explains."),
    ],
)
def test_settling(journal, believe, credences, sentence):
    of = believe(*credences)
    assert journal.charts("convergence", 1)[0].sentence == sentence
    assert journal.measures(of)["convergence"]["not_settling"] == sentence.startswith("Not settling")


def test_its_place_in_its_reference_class(clock, believe):
    of = believe("80%", tags=["work"])
    work = one_a_day([0.8] * 22, [True] * 14 + [False] * 8, tags="work")
    chart = charts(of, "calibration", now=clock(), record=record(of.track, *work, *one_a_day([0.8], [True])))[0]
    assert chart.sentence == "When you said about 80% on #work, it happened 14 times of 22."


def test_a_long_history_is_thinned(clock, believe):
    of = believe("50%")
    long = replace(of, track=track([0.3, 0.6, 0.5] * 5_000))
    lengths = [
        len(series.x) for subject in SUBJECTS for chart in charts(long, subject, now=clock()) for series in chart.series
    ]
    assert 1_000 < max(lengths) <= 2_000


def test_the_fitted_correction_is_applied_when_none_is_given(journal, believe):
    for number in range(19):
        believe("90%", ending=("yes", "no")[number % 2])
    of = believe("90%")
    with pytest.raises(JournalError, match="needs 20 counted yes/no propositions, and you have 19"):
        journal.correct(of.id)
    for number in range(5):
        believe("90%", ending=("no", "yes")[number % 2])
    slope, shift, sentence, _ = journal.correction_advice(of.id)
    assert "Fitted to 24 first credences" in sentence
    assert "would have helped" in sentence
    expected = 1 / (1 + math.exp(-slope * math.log(9) - shift))
    assert journal.correct(of.id).credence[0] == approx(expected)
    assert views(journal, of.id, "calibration")["Corrected"].series[0].y[0] == approx(expected, abs=1e-9)
    assert expected < 0.8
    assert journal.correction_advice(believe("3:2:1", outcomes="a,b,c").id).shift == 0


def test_a_credence_that_carries_a_correction_is_not_shown_corrected_again(journal, clock, believe):
    believe("90%")
    journal.correct(1, 0.5)
    others = record(*one_a_day([0.9] * 30, [True, False] * 15))
    shown = charts(journal.evidence(1, "2:1"), "calibration", now=clock(), record=others)
    assert [chart.title for chart in shown] == ["Among others"]


def test_a_correction_that_would_have_hurt_says_so(believe):
    fickle = record(*one_a_day([0.8] * 60, [False] * 20 + [True] * 40))
    assert "would not have helped" in advice.correction_for(fickle, believe("80%")).sentence


def test_pooling_advice_waits_for_a_record(journal):
    for number in range(20):
        assert journal.pooling_advice("Ann") is None
        id = journal.add(f"Question {number}", "50%").id
        journal.peer(id, "Ann", "90%", record_only=True)
        journal.resolve(id, "yes")
    advice.warm(journal.record())
    known, unknown = journal.pooling_advice(" ann"), journal.pooling_advice("Bo")
    assert known.weight > unknown.weight == 1
    assert "Brier 0.010 to your 0.250 on 20 shared" in known.sentence
