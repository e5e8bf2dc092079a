"""A sheet of an Excel or OpenDocument workbook, as rows of text."""

import io
import re
from collections.abc import Iterable
from datetime import date
from functools import reduce

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from credjournal.importing.context import Inquiry
from credjournal.importing.limits import MOST_CELLS, check_size
from credjournal.importing.plan import Obstacle
from credjournal.importing.tables.archives import Archive
from credjournal.importing.tables.columns import find_header
from credjournal.importing.tables.grids import TOP_ROWS, Grid
from credjournal.model.errors import JournalError

_PERCENT_STYLE = re.compile(rb'<xf [^>]*numFmtId="(9|10)"|formatCode="[^"]*%|value-type="percentage"')
_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')


def chosen_sheet(inquiry: Inquiry, data: bytes, archive: Archive | None) -> Grid:
    for name in archive.names if archive else ():
        if archive and re.fullmatch(r"xl/worksheets/\w+\.xml", name):
            _check_extent(archive.read(name))
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheet = _chosen(inquiry, workbook)
            rows = _text_rows(sheet)
            # An OpenDocument workbook does not tell its merged cells.
            if not (archive and archive.find("content.xml")):
                _fill_merged(rows, workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
    except CalamineError as error:
        raise JournalError(
            "That is neither a Metaculus download nor a workbook that can be read. It may be damaged or locked."
        ) from error
    styles = archive.read("xl/styles.xml") or archive.read("content.xml") if archive else b""
    return Grid(rows, range(1, len(rows) + 1), percent_cells=bool(_PERCENT_STYLE.search(styles)))


def _chosen(inquiry: Inquiry, workbook: CalamineWorkbook) -> CalamineSheet:
    names = [
        each.name
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    sheets = {name: sheet for name, sheet in sheets.items() if sheet.height}
    if not sheets:
        raise Obstacle("The workbook is empty.")
    if len(sheets) == 1 and "sheet" not in inquiry.options.answers:
        return next(iter(sheets.values()))
    likely = [name for name, sheet in sheets.items() if find_header(_text_rows(sheet, TOP_ROWS))[0] > 1]
    choices = [(name, name) for name in dict.fromkeys([*likely, *sheets])]
    return sheets[inquiry.ask("sheet", "Which sheet should be read?", choices, likely[0] if len(likely) == 1 else None)]


def _text_rows(sheet: CalamineSheet, most: int | None = None) -> list[list[str]]:
    last_row, last_column = sheet.end or (0, 0)
    check_size(rows=last_row, columns=last_column, cells=last_row * last_column)
    rows = sheet.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
    return [[cell if isinstance(cell, str) else _text(cell) for cell in row] for row in rows]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, date):
        return cell.isoformat()
    return cell.value if isinstance(cell, CellError) else str(cell)


def _fill_merged(rows: list[list[str]], sheet: CalamineSheet) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _check_extent(sheet: bytes) -> None:
    """The reader makes room for the whole rectangle, so one stray cell far away could take all memory."""
    if not 0 < _area(_DIMENSION.findall(sheet[:2000])) <= MOST_CELLS:
        check_size(cells=_area(_FILLED_CELL.findall(sheet)))


def _area(cells: Iterable[tuple[bytes, bytes]]) -> int:
    width = height = 0
    for letters, digits in cells:
        width = max(width, reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0))
        height = max(height, int(digits))
    return width * height
