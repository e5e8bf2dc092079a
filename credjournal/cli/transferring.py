"""Commands that import and export."""

from credjournal.cli.commands import Commands


def register(commands: Commands) -> None:
    pass
