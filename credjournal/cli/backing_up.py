"""Commands that back up, check and restore."""

from credjournal.cli.commands import Commands


def register(commands: Commands) -> None:
    pass
