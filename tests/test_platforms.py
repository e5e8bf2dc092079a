"""What Windows does differently. All of it should hold on any system."""

import os
import subprocess
import sys
from datetime import UTC, date, datetime

import pytest

from credjournal import Journal, JournalError, __version__
from credjournal.cli import main
from credjournal.model.moments import local_day, moment_text, start_of, to_moment

PROGRAM = [sys.executable, "-m", "credjournal"]


@pytest.mark.parametrize(
    "mend", [lambda journal, backup: journal.restore(backup), lambda journal, _: journal.salvage()]
)
def test_a_damaged_journal_is_mended_while_another_connection_has_it_open(journal, mend):
    journal.add("Worth keeping", "60%")
    backup = journal.back_up().path
    journal.add("To be damaged", "60%")
    with Journal(journal.path) as worker:
        assert len(worker.find("")) == 2
        with journal.path.open("r+b") as file:
            whole = file.read()
            file.seek(0)
            file.write(whole.replace(b"To be damaged", b"To be dXmaged"))
        mend(journal, backup)
        worker.check()
        assert worker.summaries([1])[0].title == "Worth keeping"
    assert [path.name for path in journal.path.parent.iterdir() if path.is_file()] == ["journal.db"]


@pytest.mark.parametrize("day", [date(1900, 1, 2), date(1969, 7, 20), date(1970, 1, 1), date(2999, 12, 30)], ids=str)
def test_local_time_is_known_in_every_year_that_a_journal_allows(day):
    assert local_day(start_of(day)) == day
    assert moment_text(start_of(day)) == f"{day.day} {day:%b %Y} 00:00"
    assert abs(start_of(day) - to_moment(datetime(day.year, day.month, day.day, tzinfo=UTC))) <= 16 * 3600e6


def test_commands_work_on_forecasts_from_before_1970(tmp_path, capsys):
    sheet = tmp_path / "old.csv"
    sheet.write_text("Prediction,Probability,Date,Due,Outcome\nThey land on the Moon,70%,1961-05-25,1969-12-31,yes\n")
    for arguments in (
        ["import", str(sheet)],
        ["add", "They come back by Friday 90%", "--at", "1969-07-20"],
        ["show", "1"],
        ["show", "2"],
        ["list", "made:1969"],
        ["report"],
        ["export", str(tmp_path / "review.html")],
        ["export", str(tmp_path / "due.ics")],
    ):
        assert main(arguments) == 0, arguments
    printed = capsys.readouterr().out
    assert "25 May 1961" in printed and "25 Jul 1969" in printed


def test_piped_output_keeps_every_script(journal):
    journal.add("Снег → 雪", "60%")
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    assert "Снег → 雪" in subprocess.run([*PROGRAM, "list"], capture_output=True, env=settings).stdout.decode()
    assert "“雪”" in subprocess.run([*PROGRAM, "update", "1", "雪"], capture_output=True, env=settings).stderr.decode()


def test_a_closed_pipe_is_no_error(journal):
    journal.add("It rains", "60%")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "list"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_command_works_without_a_console(journal, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["add", "It rains", "60%"]) == 0
    sys.stdout.close()
    assert journal.summaries([1])[0].title == "It rains"


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_an_export_over_a_file_that_is_open_elsewhere_says_so(journal, tmp_path):
    journal.add("It rains", "60%")
    (target := tmp_path / "log.csv").write_text("before")
    with target.open(), pytest.raises(JournalError, match="such as Excel, may have it open"):
        journal.export(target)
    assert target.read_text() == "before"
    assert list(tmp_path.glob("log.csv?*")) == []


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"credjournal {__version__}\n"
