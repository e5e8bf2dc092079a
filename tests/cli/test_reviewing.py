import json
import subprocess
import sys

import pytest

from credjournal.cli import main


@pytest.fixture
def run(capfd):
    def command(*arguments, status=0):
        assert main([str(each) for each in arguments]) == status
        printed = capfd.readouterr()
        return printed.err if status else printed.out

    return command


@pytest.fixture
def one_resolved(run):
    run("add", "The parcel arrives", "30%", "--tag", "home")
    run("peer", 1, "Ann", "80%", "--record-only")
    run("update", 1, "60%")
    run("resolve", 1, "yes")


def test_an_empty_journal_reports_nulls(run):
    report = json.loads(run("report", "--json"))
    assert (report["propositions"], report["brier"]["first"], report["calibration"]["brier"]) == (0, None, None)
    assert (report["bookies"]["pooled"], report["bookies"]["findings"]) == (1, [])
    assert "No verdict yet." in run("report")
    assert "You have not heard from anyone yet." in run("peers")
    assert json.loads(run("peers", "--json"))["peers"] == []


def test_report_as_text_and_json(run, one_resolved):
    assert json.loads(run("report", "#home", "--json"))["brier"]["last"] == pytest.approx(0.16)
    assert json.loads(run("report", "#work", "--json"))["scored"] == 0
    assert json.loads(run("report", "--credences", "every", "--json"))["calibration"]["brier"] == pytest.approx(0.325)
    assert "Brier score 0.490 1 scored" in " ".join(run("report").split())


def test_peers_as_text_and_json(run, one_resolved):
    (peer,) = json.loads(run("peers", "--json"))["peers"]
    assert (peer["name"], peer["theirs"], peer["yours"]) == ("Ann", pytest.approx(0.04), pytest.approx(0.49))
    assert "Ann 1 1 0.040 0.490 too few" in " ".join(run("peers").split())


@pytest.mark.parametrize("subject", ["history", "drift", "convergence", "calibration"])
def test_charts_are_saved(run, one_resolved, qapp, tmp_path, subject):
    run("chart", subject, 1, "--output", tmp_path / "one.png")
    run("chart", subject, "--output", tmp_path / "all.svg", "--dark")
    assert (tmp_path / "one.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (tmp_path / "all.svg").read_text(encoding="utf-8")


def test_another_view(run, one_resolved, qapp, tmp_path):
    saved = json.loads(run("chart", "drift", 1, "--view", "movement", "--output", tmp_path / "a.svg", "--json"))
    assert (saved["view"], saved["views"]) == ("Movement", ["Net drift", "Movement"])


@pytest.mark.parametrize(
    ("arguments", "name", "complaint"),
    [
        (["history", 9], "a.png", "9"),
        (["drift", 1, "--view", "pie"], "a.png", "Choose from: Net drift, Movement"),
        (["history", 1, "--outcome", "maybe"], "a.png", "maybe"),
        (["history", "--log-odds"], "a.png", "Give its ID"),
        (["calibration", "--credences", "last"], "a.png", "Choose credences"),
        (["history", 1], "a.gif", ".png or .svg"),
    ],
)
def test_a_bad_chart_is_one_line_and_no_file(run, one_resolved, qapp, tmp_path, arguments, name, complaint):
    error = run("chart", *arguments, "--output", tmp_path / name, status=1)
    assert complaint in error
    assert error.count("\n") == 1
    assert not (tmp_path / name).exists()


def test_adding_loads_no_analysis_and_reporting_no_qt():
    script = (
        "import sys; from credjournal.cli import main;"
        "main(['add', 'Rain', '70%']); assert 'credjournal.analysis' not in sys.modules;"
        "main(['report']); assert 'PySide6' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize(
    ("name", "start"), [("a.html", b"<!doctype html>"), ("a.MD", b"# Forecast"), ("a.pdf", b"%PDF")]
)
def test_a_review_is_exported_by_the_ending_of_its_name(run, one_resolved, qapp, tmp_path, name, start):
    assert json.loads(run("export", tmp_path / name, "--with-notes", "--json"))["rows"] == 1
    assert (tmp_path / name).read_bytes().startswith(start)
