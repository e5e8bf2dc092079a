"""What every command has in common: how it is declared, and how its result is printed."""

import argparse
import errno
import os
import re
import sys
from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from credjournal.journal import Journal

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Output(NamedTuple):
    """Functions, so that only the form that is asked for gets worked out."""

    lines: Callable[[], Iterable[str]]
    data: Callable[[], object]
    warnings: Sequence[str] = ()
    """For standard error."""

    def print(self, *, as_json: bool) -> None:
        if as_json:
            _write(orjson.dumps(self.data(), option=orjson.OPT_SERIALIZE_NUMPY) + b"\n")
        else:
            text = printable("".join(line + "\n" for line in self.lines()))
            _write(text.encode(sys.stdout.encoding, "replace"))


def _write(output: bytes) -> None:
    try:
        sys.stdout.buffer.write(output)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is what Windows says of a closed pipe.
            raise
        # The reader, such as `head`, has had enough. Python would otherwise complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def prepare_streams() -> None:
    """On Windows, a pipe would get a code page that lacks most scripts, and a start from Explorer has no streams."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def printable(text: str) -> str:
    """Imported text must not be able to send escape codes to the terminal."""
    return _CONTROLS.sub("�", text)


def optional_positional(parser: argparse.ArgumentParser, name: str, help: str) -> None:
    """Unlike `nargs="?"`, this may come after an option."""
    parser.add_argument(name, metavar=name.upper(), help=help).required = False


def aligned(rows: Sequence[Sequence[str]], numbers: Container[int] = ()) -> list[str]:
    """Lines of a table. The columns in `numbers` are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(widths[at]) if at in numbers else cell.ljust(widths[at]) for at, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]


def message(text: str, **data: object) -> Output:
    return Output(lambda: [text], lambda: data)


Run = Callable[[Journal, argparse.Namespace], Output]


class Commands:
    def __init__(self, subparsers: Any) -> None:
        self._subparsers = subparsers

    def add(self, name: str, summary: str, run: Run) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = self._subparsers.add_parser(name, help=summary, description=summary % ())
        parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")
        parser.add_argument("--journal", metavar="FILE", default=argparse.SUPPRESS, help=argparse.SUPPRESS)
        parser.set_defaults(run=run)
        return parser

    def on_one(self, name: str, summary: str, run: Run) -> argparse.ArgumentParser:
        parser = self.add(name, summary, run)
        parser.add_argument("id", type=int, metavar="ID")
        return parser
