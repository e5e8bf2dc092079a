import json

import pytest

from credjournal.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_notes_series_conditions_and_no_news(run):
    assert run("add", "I run", "60%", "--repeat", "weekly", "--due", "2090-01-01")["repeat"] == "weekly"
    assert run("add", "I feel better 70%", "--if", "1")["if"] == 1
    assert run("note", "1", "Sore knee")["history"][-1]["note"] == "Sore knee"
    run("resolve", "1", "no")
    assert run("show", "2")["resolution"] == "void"
    assert [each["id"] for each in run("today")["next"]] == [1]
    made = run("again", "1", "40%")
    assert (made["due"], made["series"]) == ("2090-01-08", {"resolved": 1, "happened": 0, "ids": [1, 3]})
    run("add", "No outage by then", "64%", "--due", "2025-01-10", "--at", "2025-01-01")
    assert run("no-news", "4", "--holding", "--at", "2025-01-06")["credence"][0] == pytest.approx(0.8)
    assert [each["id"] for each in run("list", "has:notes")] == [1]


def test_the_preferences_of_dates_and_peers_are_honoured(run):
    run("preferences", "--dates", "day-first", "--peer", "Mira", "upco")
    assert run("add", "It rains by 3/4/2090 30% repeat:yearly")["due"] == "2090-04-03"
    assert run("hear", "1", "Mira 60")["credence"][0] == pytest.approx(9 / 23)
    assert run("preferences", "--peer", "mira", "default")["peers"] == {}
