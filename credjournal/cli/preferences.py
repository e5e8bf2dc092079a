"""The command that shows and sets preferences."""

import argparse
from typing import get_args

import msgspec

from credjournal.cli.commands import Commands, Output
from credjournal.journal import Journal
from credjournal.model.preferences import Pooling, Preferences


def register(commands: Commands) -> None:
    parser = commands.add("preferences", "show the journal's preferences, or change those that are given", _run)
    parser.add_argument("--pooling", choices=get_args(Pooling), help="how peers are pooled, where you give no overlap")


def _run(journal: Journal, options: argparse.Namespace) -> Output:
    given = {
        name: value for name in Preferences.__struct_fields__ if (value := getattr(options, name, None)) is not None
    }
    chosen = msgspec.structs.asdict(journal.set_preferences(**given))
    return Output(lambda: [f"{name}: {value}" for name, value in chosen.items()], lambda: chosen)
