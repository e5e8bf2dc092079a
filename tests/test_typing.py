"""Slips that the types must catch, so that a new kind of entry can't be half added."""

import re
from pathlib import Path

from mypy import api

SLIPS = """
from typing import assert_never
from credjournal.model import kinds
from credjournal.model.entries import Entry

def slips(entry: Entry, report: kinds.Peer, update: kinds.Update) -> None:
    report.crefence
    entry.inputs.credence
    kinds.Statement(credense=(0.5, 0.5))
    kinds.Statment
    report.rule == "liniar"
    match update:
        case kinds.Statement():
            pass
        case _:
            assert_never(update)
"""


def test_a_misspelt_input_or_kind_and_a_forgotten_case_are_type_errors(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    (path := tmp_path / "slips.py").write_text(SLIPS)
    report, _, _ = api.run([str(path), "--cache-dir", str(tmp_path)])
    assert set(map(int, re.findall(r"slips.py:(\d+): error", report))) == {7, 8, 9, 10, 11, 16}
