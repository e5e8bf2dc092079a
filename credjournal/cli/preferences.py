"""The command that shows and sets preferences."""

import argparse
from typing import get_args

import msgspec

from credjournal.cli.commands import Commands, Output
from credjournal.journal import Journal
from credjournal.model.names import clean_line
from credjournal.model.preferences import Dates, PeerPooling, Pooling, Preferences


def register(commands: Commands) -> None:
    parser = commands.add("preferences", "show the journal's preferences, or change those that are given", _run)
    parser.add_argument("--pooling", choices=get_args(Pooling), help="how peers are pooled, where you give no overlap")
    parser.add_argument("--dates", choices=get_args(Dates), help="how a date such as 3/4 is read")
    ways = ", ".join(get_args(PeerPooling))
    parser.add_argument("--peer", nargs=2, metavar=("NAME", "WAY"), help=f"how one peer is pooled: {ways} or default")


def _run(journal: Journal, options: argparse.Namespace) -> Output:
    given = {
        name: value for name in Preferences.__struct_fields__ if (value := getattr(options, name, None)) is not None
    }
    if options.peer:
        name, way = clean_line(options.peer[0], "name").casefold(), options.peer[1]
        others = {peer: each for peer, each in journal.preferences().peers.items() if peer != name}
        given["peers"] = others if way == "default" else others | {name: way}
    chosen = msgspec.structs.asdict(journal.set_preferences(**given))
    lines = [f"{name}: {value}" for name, value in chosen.items() if name != "peers"]
    return Output(lambda: [*lines, *(f"peer {name}: {way}" for name, way in chosen["peers"].items())], lambda: chosen)
