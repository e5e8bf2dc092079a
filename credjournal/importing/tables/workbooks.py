"""A sheet of an Excel or OpenDocument workbook, as rows of text. A cell that shows a percent sign keeps it."""

import io
import struct
from collections.abc import Iterable
from datetime import date
from xml.parsers.expat import ExpatError

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum
from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDocError

from credjournal.importing.context import ImportContext
from credjournal.importing.plan import CannotReadError
from credjournal.importing.tables.archives import Archive
from credjournal.importing.tables.columns import find_header
from credjournal.importing.tables.grids import Grid
from credjournal.importing.tables.workbook_survey import percent_factor, survey_of
from credjournal.model.errors import JournalError

Rows = list[list[str]]

_UNREADABLE = (CalamineError, XLRDError, CompDocError, ExpatError, struct.error)
_MALFORMED = (LookupError, ValueError, OverflowError, AssertionError)


def chosen_sheet(context: ImportContext, data: bytes, archive: Archive | None) -> Grid:
    try:
        sheets = _zipped_sheets(data, archive) if archive else _xls_sheets(data)
    except (*_UNREADABLE, *_MALFORMED) as error:
        raise JournalError(
            "That is neither a Metaculus download nor a workbook that can be read (xlsx, xls or ods). "
            "It may be damaged or locked."
        ) from error
    sheets = {name: rows for name, rows in sheets.items() if any(map(any, rows))}
    if not sheets:
        raise CannotReadError("The workbook is empty.")
    name = next(iter(sheets))
    if len(sheets) > 1 or "sheet" in context.options.answers:
        likely = [name for name, rows in sheets.items() if find_header(rows)[0] > 1]
        choices = [(name, name) for name in dict.fromkeys([*likely, *sheets])]
        name = context.ask("sheet", "Which sheet should be read?", choices, likely[0] if len(likely) == 1 else None)
    return Grid(sheets[name], range(1, len(sheets[name]) + 1))


def _zipped_sheets(data: bytes, archive: Archive) -> dict[str, Rows]:
    survey, sheets = survey_of(archive), {}
    survey.claim_memory()
    has_merges = not archive.find("content.xml")  # An OpenDocument workbook does not tell its merged cells.
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=has_merges)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = sheets[about.name] = [[c if isinstance(c, str) else _text(c) for c in row] for row in values]
            for (row, column), factor in survey.percents[about.name].items():
                if row < len(rows) and column < len(rows[row]):
                    rows[row][column] = _text(values[row][column], factor)
            merges = sheet.merged_cell_ranges if has_merges else []
            _fill_merged(rows, ((top, bottom, left) for (top, left), (bottom, right) in merges if left == right))
    return sheets


def _xls_sheets(data: bytes) -> dict[str, Rows]:
    """xlrd, unlike calamine, tells each cell's format, and makes no room for empty cells."""
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    factors = [percent_factor(book.format_map[style.format_key].format_str or "") for style in book.xf_list]

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(float(cell.value), book.datemode).isoformat().removesuffix("T00:00:00")
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[int(cell.value)]
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return _text(value, factors[cell.xf_index or 0])

    sheets = {}
    for sheet in book.sheets():
        if not sheet.visibility:
            rows = sheets[sheet.name] = [[text(cell) for cell in row] for row in sheet.get_rows()]
            merges = sheet.merged_cells
            _fill_merged(rows, ((top, end - 1, left) for top, end, left, right in merges if right == left + 1))
    return sheets


def _text(cell: object, percent_factor: int = 0) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return f"{cell * percent_factor:.15g}%" if percent_factor else f"{cell:.15g}"
    if isinstance(cell, date):
        return cell.isoformat()
    return cell.value if isinstance(cell, CellError) else str(cell)


def _fill_merged(rows: Rows, merges: Iterable[tuple[int, int, int]]) -> None:
    """A cell that is merged down a column, from a top row to a bottom one, belongs to each of them."""
    for top, bottom, column in merges:
        if top < len(rows) and column < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row += [""] * (column + 1 - len(row))
                row[column] = rows[top][column]
