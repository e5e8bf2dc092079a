import os
import shutil
from datetime import date, timedelta

import pytest

from tests.sync.test_exchanging import settle, titles


@pytest.fixture
def drop(folder, clock):
    def write(text, name="note.txt", **ago):
        path = folder / "inbox" / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        os.utime(path, ((clock() - timedelta(**ago)).timestamp(),) * 2)
        return path

    return write


def test_lines_are_read_as_of_the_files_time_and_stay_off_the_undo_stack(pair, drop, clock):
    desk, _ = pair
    path = drop("\ufeffIt rains tomorrow 70% #home\r\n\r\n- Café opens 20%\r\n", days=3)
    assert desk.sync().added == [1, 2]
    rain = desk.show(1)
    assert (rain.due, rain.tags, rain.credence[0]) == (date(2025, 1, 13), ("home",), 0.7)
    assert rain.history[0].at == clock() - timedelta(days=3)
    assert desk.show(2).title == "Café opens"
    assert not path.exists()
    assert desk.undo_labels() == (None, None)


def test_two_computers_that_read_one_file_make_one_forecast(pair, drop, folder, tmp_path):
    desk, laptop = pair
    drop("Rain 70%")
    desk.sync()
    shutil.move(folder / "entries", tmp_path / "on the way")
    drop("Rain 70%", "note (conflicted copy).txt", seconds=2)
    assert laptop.sync().added == [1]
    shutil.copytree(tmp_path / "on the way", folder / "entries", dirs_exist_ok=True)
    settle(desk, laptop)
    for journal in pair:
        assert titles(journal) == ["Rain"]
        assert len(journal.show(1).history) == 1
        assert journal.sync_status().notes == []


def test_the_same_words_are_a_new_forecast_on_another_day_or_after_the_first_is_over(pair, drop, clock):
    desk, _ = pair
    for _ in range(2):
        drop("The bus is late 30%\nIt rains tomorrow 70%\nWe ship by 1 March 60%")
        desk.sync()
        clock.advance(days=1)
    assert [len(desk.list(word)) for word in ("bus", "rains", "ship")] == [2, 2, 1]
    desk.delete(3)
    clock.advance(minutes=1)
    drop("We ship by 1 March 60%")
    assert len(desk.sync().added) == 1


def test_a_line_that_needs_a_look_waits_on_every_computer(pair, drop, clock):
    desk, laptop = pair
    drop("Buy milk\nIt rains tomorrow 70\nSnow 10%", days=2)
    desk.sync()
    assert titles(desk) == ["Snow"]
    milk, rain = laptop.sync_status().waiting
    assert (milk.line.text, rain.line.text) == ("Buy milk", "It rains tomorrow 70")
    assert "how likely" in milk.why
    laptop.settle_line(milk.line, None)
    laptop.settle_line(rain.line, "It rains tomorrow 70%")
    assert laptop.list("rains")[0].due == date(2025, 1, 14)
    assert desk.sync_status().waiting == []


def test_what_is_not_a_short_text_is_left_where_it_is(pair, drop):
    desk, _ = pair
    reported = [drop(b"\xff\xfeR\0", "wide.txt"), drop("Rain 70%\n" * 20_000, "long.txt"), drop("Rain 70%", "a.rtf")]
    ignored = [drop("", "new.txt"), drop("Rain 70%", ".syncthing.a.txt.tmp")]
    assert {each.name for each in desk.sync().unread} == {f"inbox/{path.name}" for path in reported}
    assert all(path.exists() for path in reported + ignored)
    assert titles(desk) == []
