import pytest

from tests.sync import hostile


@pytest.mark.parametrize("seed", range(20))
def test_journals_converge_and_lose_nothing(tmp_path, seed):
    hostile.run(tmp_path, seed)
