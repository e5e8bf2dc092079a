import pyrage
import pytest

from credjournal import Journal

PASSPHRASE = "correct horse"


@pytest.fixture
def quick_keys(monkeypatch):
    """Locking a key under a passphrase is slow on purpose. One test does it for real, and the others use this."""

    def unlock(locked, passphrase):
        if not locked.startswith(start := passphrase.encode() + b"\n"):
            raise pyrage.DecryptError("Decryption failed")
        return locked.removeprefix(start)

    monkeypatch.setattr(pyrage.passphrase, "encrypt", lambda key, passphrase: passphrase.encode() + b"\n" + key)
    monkeypatch.setattr(pyrage.passphrase, "decrypt", unlock)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "carried"


@pytest.fixture
def pair(tmp_path, clock, folder, quick_keys):
    with Journal(tmp_path / "desk.db", clock) as desk, Journal(tmp_path / "laptop.db", clock) as laptop:
        for journal in (desk, laptop):
            journal.start_sync(folder, PASSPHRASE)
        yield desk, laptop
