import pytest

from tests.storage.kills import WORK, kill_once


@pytest.mark.parametrize("work", WORK)
def test_the_journal_is_whole_after_a_kill(tmp_path, work):
    kill_once(work, tmp_path, delay=0.25)
