"""What calamine does not tell about a workbook: how much memory it would take, and which cells show a percent sign.

calamine makes room for each sheet's whole rectangle, copies repeated text, and aborts the process if memory runs out.
So a few hundred bytes can end the program, unless they are measured first.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import PurePosixPath
from xml.parsers import expat

from credjournal.importing.limits import MOST_WORKBOOK_CELLS, MOST_WORKBOOK_CHARACTERS
from credjournal.importing.quoting import quoted
from credjournal.importing.tables.archives import Archive
from credjournal.model.errors import JournalError

Attributes = dict[str, str]

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_BYTES_A_CELL = 64
_LITERAL = re.compile(r'"[^"]*"|\\.')


class Survey:
    def __init__(self) -> None:
        self.percents: dict[str, dict[tuple[int, int], int]] = defaultdict(dict)
        """By sheet, and row and column from 0: what the value is multiplied by to give the percent that it shows."""
        self._corners: dict[str, tuple[int, int]] = {}
        self._cells = self._characters = 0

    def reach(self, sheet: str, rows: int, columns: int) -> None:
        height, width = self._corners.get(sheet, (0, 0))
        if rows <= height and columns <= width:
            return
        rows, columns = self._corners[sheet] = max(rows, height), max(columns, width)
        self._cells += rows * columns - height * width
        if self._cells > MOST_WORKBOOK_CELLS:
            raise JournalError(
                f"The sheet {quoted(sheet)} reaches row {rows:,} and column {columns:,}, and a workbook may span "
                f"{MOST_WORKBOOK_CELLS:,} cells. Delete any stray cell far from the table, or save it as CSV."
            )

    def claim_memory(self) -> None:
        """Run out of memory here, where that raises MemoryError, rather than inside calamine."""
        bytes(_BYTES_A_CELL * self._cells + 2 * self._characters)

    def hold(self, characters: int) -> None:
        self._characters += max(characters, 0)
        if self._characters > MOST_WORKBOOK_CHARACTERS:
            raise JournalError(f"A workbook may hold {MOST_WORKBOOK_CHARACTERS:,} characters. Save it as CSV.")


def percent_factor(number_format: str) -> int:
    """`0%` shows 0.5 as 50%, and `0.0"%"` as 0.5%. It is 0 for a format that shows no percent sign."""
    shown = re.sub(r"[_*].|\[[^\]]*\]", "", number_format)
    return 100 if "%" in _LITERAL.sub("", shown) else int("%" in shown)


def survey_of(archive: Archive) -> Survey:
    survey = Survey()
    if archive.find("xl/workbook.xml"):
        _survey_xlsx(archive, survey)
    elif archive.find("content.xml"):
        _survey_ods(archive.read("content.xml"), survey)
    else:
        raise ValueError("no workbook")
    return survey


def _survey_xlsx(archive: Archive, survey: Survey) -> None:
    factors, lengths = _style_factors(archive.read("xl/styles.xml")), _shared_lengths(archive, survey)
    relations = _elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {each["Id"]: PurePosixPath(each["Target"]) for each in relations}
    for sheet in _elements(archive.read("xl/workbook.xml"), "sheet"):
        if target := targets.get(next((value for key, value in sheet.items() if _local(key) == "id"), "")):
            xml = archive.read("/".join(target.parts[-2:]))
            _survey_worksheet(xml, sheet["name"], factors, lengths, survey)


def _survey_worksheet(xml: bytes, sheet: str, factors: dict[str, int], lengths: list[int], survey: Survey) -> None:
    row = column = 0
    cell: Attributes = {}
    is_shared = False

    def start(name: str, attributes: Attributes) -> None:
        nonlocal row, column, cell, is_shared
        name, is_shared = _local(name), False
        if name == "c":
            cell, column = attributes, column + 1
            if place := cell.get("r"):
                letters = place.rstrip("0123456789")
                row, column = int(place[len(letters) :]), _column_number(letters)
        elif name in ("v", "is"):
            survey.reach(sheet, row, column)
            is_shared = cell.get("t") == "s"
            if factor := factors.get(cell.get("s", "0")):
                survey.percents[sheet][row - 1, column - 1] = factor
        elif name == "row":
            row, column = int(attributes.get("r", row + 1)), 0

    def text(content: str) -> None:
        survey.hold(lengths[int(content)] if is_shared and content.strip() else len(content))

    _scan(xml, start, text)


def _style_factors(xml: bytes) -> dict[str, int]:
    formats = _BUILT_IN_FORMATS | {each["numFmtId"]: each.get("formatCode", "") for each in _elements(xml, "numFmt")}
    styles: list[int] = []
    in_cell_styles = False

    def start(name: str, attributes: Attributes) -> None:
        nonlocal in_cell_styles
        if _local(name) in ("cellXfs", "cellStyleXfs"):
            in_cell_styles = _local(name) == "cellXfs"
        elif _local(name) == "xf" and in_cell_styles:
            styles.append(percent_factor(formats.get(attributes.get("numFmtId", ""), "")))

    _scan(xml, start)
    return {str(index): factor for index, factor in enumerate(styles)}


def _shared_lengths(archive: Archive, survey: Survey) -> list[int]:
    lengths = [0]
    overhead = 24  # An empty string takes room too, and calamine reserves as many as the file says that it has.

    def start(name: str, attributes: Attributes) -> None:
        if _local(name) == "si":
            lengths.append(0)
            survey.hold(overhead)
        elif _local(name) == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_WORKBOOK_CELLS:
            survey.hold(MOST_WORKBOOK_CHARACTERS + 1)

    def text(content: str) -> None:
        lengths[-1] += len(content)
        survey.hold(len(content))

    _scan(archive.read("xl/sharedStrings.xml"), start, text)
    return lengths[1:]


def _survey_ods(xml: bytes, survey: Survey) -> None:
    sheet, kind = "", ""
    rows = columns = range(0)

    def mark(factor: int) -> None:
        survey.percents[sheet].update({(row, column): factor for row in rows for column in columns})

    def start(name: str, attributes: Attributes) -> None:
        nonlocal sheet, kind, rows, columns
        if name == "table:table":
            sheet, rows = attributes.get("table:name", ""), range(0)
        elif name == "table:table-row":
            rows = range(rows.stop, rows.stop + int(attributes.get("table:number-rows-repeated", 1)))
            columns = range(0)
        elif name in ("table:table-cell", "table:covered-table-cell"):
            columns = range(columns.stop, columns.stop + int(attributes.get("table:number-columns-repeated", 1)))
            kind = attributes.get("office:value-type", "")
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                survey.reach(sheet, rows.stop, columns.stop)
                survey.hold(sum(map(len, attributes.values())) * (len(rows) * len(columns) - 1))
            if kind == "percentage":
                mark(100)
        elif name == "text:s":
            survey.hold(int(attributes.get("text:c", 1)) * len(rows) * len(columns))

    def text(content: str) -> None:
        if kind:
            survey.hold(len(content) * len(rows) * len(columns))
        if kind == "float" and content.endswith("%"):
            mark(1)

    _scan(xml, start, text)


def _elements(xml: bytes, wanted: str) -> list[Attributes]:
    found: list[Attributes] = []
    _scan(xml, lambda name, attributes: found.append(attributes) if _local(name) == wanted else None)
    return found


def _scan(xml: bytes, start: Callable[[str, Attributes], None], text: Callable[[str], None] | None = None) -> None:
    if xml:
        parser = expat.ParserCreate()
        parser.buffer_text, parser.StartElementHandler, parser.CharacterDataHandler = True, start, text
        parser.Parse(xml, True)


def _local(name: str) -> str:
    return name.rpartition(":")[2]


@cache
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
