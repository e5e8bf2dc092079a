from datetime import date

import pytest

from credjournal import JournalError


@pytest.mark.parametrize(
    "text",
    [
        "- claim: Rain\n  p: 0.6\n  happened: yes\n- claim: Snow\n  p: 1:4\n  happened: no",
        "title: My year\npredictions:\n  - {claim: Rain, p: 60, result: true}\n  - {claim: Snow, p: 20, result: false}",
        "Prediction: Rain\nConfidence: 60%\nOutcome: ✓\n\nPrediction: Snow\nConfidence: 20%\nOutcome: ✗\n",
        "a1:\n  claim: Rain\n  p: 60\n  outcome: y\na2:\n  claim: Snow\n  p: 20\n  outcome: n\n",
        '[{"question": "Rain", "p": 0.6, "outcome": true}, {"Question": "Snow", "p": 0.2, "outcome": 0}]',
        '{"claim": "Rain", "p": 60, "outcome": true}\n{"claim": "Snow", "p": 20, "outcome": false}\n',
        '// mine\r{"claim": "Rain", "p": 60, "outcome": true}\r{"claim": "Snow", "p": 20, "outcome": false}',
        '{"data": [{"claim": "Rain", "p": 60, "end": {"outcome": 1}}, {"claim": "Snow", "p": 20, "outcome": "no"}]}',
    ],
)
def test_records_are_read_as_the_rows_of_a_table(load, text):
    assert [(e.title, e.credence[0], e.resolution) for e in load(text)] == [("Rain", 0.6, "yes"), ("Snow", 0.2, "no")]


def test_updates_inside_a_record(load):
    updates = '[{"date": "2025-01-01", "p": 0.3}, {"date": "2025-02-01", "p": 0.6}]'
    (read,) = load(f'[{{"claim": "Rain", "tags": ["a", "b"], "updates": {updates}}}]')
    assert ([step.credence[0] for step in read.history], read.tags) == ([0.3, 0.6], ("a", "b"))


def test_a_problem_names_its_line_or_record(plan):
    assert str(plan("- claim: A\n  p: 60%\n- claim: B\n  p: 160%").problems[0]).startswith("Line 3, p:")
    assert str(plan('[{"claim": "A", "p": 6}, {"claim": "B", "p": 160}]').problems[0]).startswith("Record 2, p:")


def test_a_folder_of_notes(journal, tmp_path):
    (vault := tmp_path / "vault" / "2025").mkdir(parents=True)
    (vault / "It rains.md").write_text("---\nconfidence: 60%\ndue: 2025-03-01\ntags: [home]\n---\nClouds.\n")
    (vault / "Shopping.md").write_text("Milk")
    summary = journal.import_file(vault.parent)
    (read,) = map(journal.show, summary.ids)
    assert (read.title, read.due, read.tags, read.history[0].note) == (
        "It rains",
        date(2025, 3, 1),
        ("home",),
        "Clouds.",
    )
    assert "Shopping.md" in summary.sentences[-1]
    assert journal.import_file(vault / "It rains.md").ids == []


def test_a_yaml_tag_builds_nothing(load):
    assert load("claim: !!python/name:os.getcwd Rain\np: 60%")[0].title == "Rain"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("claim: &a Rain\np: 60%\nnote: *a", "aliases"),
        ("claim: Rain\np: 60%\nnote: " + "[" * 500, "deep nesting"),
        ('{"claim": "A", "p": 6}\n{"claim": "B", "p": }', "Line 2: the JSON is broken"),
        ("claim: Rain: heavy\np: 60%", "Line 1: the YAML is broken"),
        ('{"a":' * 50 + "1" + "}" * 50, "nested too deeply"),
    ],
)
def test_records_that_are_refused(plan, text, cause):
    with pytest.raises(JournalError, match=cause):
        plan(text)
