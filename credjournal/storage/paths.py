"""Where a journal and its backups are, and putting a finished file in its place."""

import os
from pathlib import Path


def default_path() -> Path:
    if chosen := os.environ.get("CREDJOURNAL_FILE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("credjournal", appauthor=False) / "journal.db"


def backup_folder(journal: Path) -> Path:
    return Path(f"{journal}.backups")


def backup_files(journal: Path, pattern: str) -> list[Path]:
    """A journal that is a symbolic link may also have been opened, and backed up, under its real name."""
    folders = {folder.resolve(): folder for folder in map(backup_folder, (journal.resolve(), journal))}
    return [path for folder in folders.values() for path in folder.glob(pattern)]


def put_in_place(finished: Path, target: Path) -> None:
    """Rename it, so that the new name outlasts a power cut."""
    finished.replace(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    # Windows can't open a folder, and logs renames itself.
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
