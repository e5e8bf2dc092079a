import hashlib
from pathlib import Path

from PySide6.QtCore import QSettings

from credjournal.gui import settings


def test_what_version_0_1_stored_is_read(prepared_app, tmp_path):
    (journal := tmp_path / "old.db").touch()
    key = hashlib.sha256(bytes(journal)).hexdigest()[:16]
    (tmp_path / "credjournal").mkdir()
    (tmp_path / "credjournal" / "credjournal.ini").write_text(
        f"[General]\nappearance=Dark\nfolder=/papers\ngeometry=@ByteArray(ab)\npanes=@ByteArray(cd)\n"
        f"recent={journal.as_posix()}\n\n[reminded]\n{key}=1:2025-01-16\n",
        encoding="utf-8",
    )
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    assert (settings.appearance(), settings.last_folder()) == ("Dark", Path("/papers"))
    assert (settings.layout("geometry").data(), settings.layout("panes").data()) == (b"ab", b"cd")
    assert (settings.recent_journals(), settings.reminded(journal)) == ([journal], {"1:2025-01-16"})
