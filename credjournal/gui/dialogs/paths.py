"""Asking for a file, and remembering where the person has been."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

_MOST_RECENT = 8


def ask_where_to_save(parent: QWidget, title: str, name: Path, *, may_exist: bool = False) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder(), f"{name.suffix[1:].upper()} files (*{name.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, may_exist)
    dialog.setDefaultSuffix(name.suffix)
    dialog.selectFile(name.name)
    return _chosen(dialog)


def ask_what_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder(), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def recent_journals() -> list[Path]:
    return [Path(line) for line in str(QSettings().value("recent", "")).splitlines() if Path(line).exists()]


def remember_journal(path: Path) -> None:
    recent = list(dict.fromkeys([path, *recent_journals()]))[:_MOST_RECENT]
    QSettings().setValue("recent", "\n".join(map(str, recent)))


def _last_folder() -> str:
    return str(QSettings().value("folder", str(Path.home())))


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        QSettings().setValue("folder", str(path.parent))
    return path
