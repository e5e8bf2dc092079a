"""Commands that report and chart."""

from credjournal.cli.commands import Commands


def register(commands: Commands) -> None:
    pass
