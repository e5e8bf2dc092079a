import json
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from pytest import approx

from credjournal import JournalError
from credjournal.analysis.scores import brier_scores

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
READ = [name for name, expected in EXPECTED.items() if "refused" not in expected]


def figures(journal):
    record = journal.record()
    scored, scores = record.scored, brier_scores(record)
    found = {"propositions": record.size, "scored": scored.sum()}
    if scored.any():
        found |= {"brier_first": scores.first[scored].mean(), "brier_last": scores.last[scored].mean()}
    return found


@pytest.mark.parametrize("name", READ)
def test_a_sample_reads_as_expected_and_only_once(journal, name):
    expected = {key: value for key, value in EXPECTED[name].items() if key not in ("about", "me")}
    journal.import_file(SAMPLES / name, me=EXPECTED[name].get("me"))
    assert {key: figures(journal)[key] for key in expected} == approx(expected)
    stamp = journal.stamp()
    assert journal.import_file(SAMPLES / name, me=EXPECTED[name].get("me")).ids == []
    assert journal.stamp() == stamp


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ask_right_wrong.csv", "What does “right” mean.*--right"),
        ("ask_day_or_month.csv", "day or the month.*--dates"),
        ("refuse_no_credences.csv", "No column is named as the credence.*--column credence="),
        ("refuse_bad_row.csv", "Line 3, credence.*160%.*Line 4, outcome.*sort of.*--skip-problems"),
        ("fatebook.csv", "Which forecaster.*--me.*Ada Example.*Bo Sample"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(journal, name, message):
    with pytest.raises(JournalError, match=message):
        journal.import_file(SAMPLES / name)
    assert not journal.path.exists()


def test_percents_read_back_as_typed(journal):
    journal.import_file(SAMPLES / "percent_true_false.csv")
    assert [each.credence[0] for each in journal.list()] == [0.03, 0.001, 0.836, 0.999, 0.4]
    assert journal.list()[1].title == r"We prove $x \neq y$, on paper"


def test_fatebook_in_detail(journal):
    summary = journal.import_file(SAMPLES / "fatebook.csv", me="ada example")
    late, _, party, city, atlas = map(journal.show, summary.ids)
    assert (late.credence[0], late.due) == (1e-7, date(2025, 3, 3))
    assert party.resolution == "void"
    assert (city.outcomes, city.credence, city.resolution) == (("Oslo", "Zürich", "Other"), (0.3, 0.6, 0.1), "Zürich")
    assert (atlas.heard, atlas.tags) == ({"Bo Sample": (0.25, 0.75)}, ("work", "q1", "maybe"))
    assert atlas.history[0].at == datetime(2025, 1, 5, 9, 3, 7, tzinfo=UTC)
    assert atlas.notes == "line one\nline two\n\nComments: Ada Example: risk: QA; then docs; Bo Sample: doubt it"
    assert brier_scores(journal.record("atlas")).time_averaged[0] == approx(0.0057143, abs=1e-7)
    assert "at 0.011 on its scale of 0 to 2" in summary.sentences[2]
    assert summary.sentences[2].endswith("here is 0.011.")


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [("governors_538.csv", 0.048509, 0.049625), ("predictionbook_forecaster.csv", 0.190127, 0.186545)],
)
def test_real_forecasts_score_as_published(journal, clock, real_data, name, first, last):
    clock.advance(days=365)
    journal.import_file(real_data(name))
    found = figures(journal)
    assert (found["brier_first"], found["brier_last"]) == approx((first, last), abs=1e-6)
