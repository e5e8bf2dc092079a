"""Cuts down the ICU data that Qt brings on Linux: 32 MB, nearly all of it names and rules for other languages.

ICU falls back on its root locale for whatever is missing. Qt has its own data for dates, numbers and breaking lines.
"""

import re
import struct
import subprocess
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

# Code pages, character names, word lists, and every locale but English.
UNUSED = re.compile(rb"\.(cnv|dict|cfu)$|unames|/(translit|brkitr|rbnf)/|/(?!en\.|res_)[a-z]{2,3}(_\w+)?\.res$")
# The header of a package of ICU data, from its magic number to its format.
HEADER = re.compile(rb"(..)\xda\x27.{8}CmnD", re.DOTALL)


def cut_down(library: Path) -> None:
    """The library holds one symbol, which is a header, a table of names and offsets, and the items."""
    whole = library.read_bytes()
    header = HEADER.search(whole)
    table = header.start() + int.from_bytes(header[1], "little")
    (count,) = struct.unpack_from("<I", whole, table)
    offsets = [
        (table + name, table + item) for name, item in struct.iter_unpack("<II", whole[table + 4 :][: 8 * count])
    ]
    # The last item has no known end. It is a locale's, and goes.
    items = {whole[name : whole.index(0, name)]: whole[start:end] for (name, start), (_, end) in pairwise(offsets)}
    package = whole[header.start() : table] + _packed(
        {name: each for name, each in items.items() if not UNUSED.search(name)}
    )
    symbol = f"icudt{library.suffix[1:]}_dat"
    source = f'.section .rodata\n.globl {symbol}\n.type {symbol}, %object\n.balign 16\n{symbol}: .incbin "data"\n'
    with TemporaryDirectory() as folder:
        Path(folder, "data").write_bytes(package)
        options = ["-shared", "-nostdlib", f"-Wl,-soname,{library.name},-z,noexecstack", "-x", "assembler", "-"]
        subprocess.run(["cc", *options, "-o", library], input=source, text=True, cwd=folder, check=True)


def _packed(items: dict[bytes, bytes]) -> bytes:
    """Items start at multiples of 16 bytes, and each is padded to one already."""
    names = b"".join(name + b"\0" for name in items)
    name_at = 4 + 8 * len(items)
    names += bytes(-(name_at + len(names)) % 16)
    table, item_at = struct.pack("<I", len(items)), name_at + len(names)
    for name, item in items.items():
        table += struct.pack("<II", name_at, item_at)
        name_at, item_at = name_at + len(name) + 1, item_at + len(item)
    return table + names + b"".join(items.values())
