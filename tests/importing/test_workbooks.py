import zipfile
from datetime import date

import openpyxl
import pytest
import xlwt

from credjournal import JournalError
from credjournal.importing import detect

HEADER = ["Question", "Probability (%)", "Share"]


def xlsx(path, rows, formats=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for (row, column), code in dict(formats).items():
        book.active.cell(row + 1, column + 1).number_format = code
    book.save(path)
    return path


def xls(path, rows, formats=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for at, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(at, column, value, xlwt.easyxf(num_format_str=dict(formats).get((at, column), "General")))
    book.save(path)
    return path


def ods(path, rows, formats=()):
    def cell(value, code):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        kind, shown = ("percentage", value * 100) if code == "0%" else ("float", value)
        text = f"<text:p>{shown}{'%' if code else ''}</text:p>"
        return f'<table:table-cell office:value-type="{kind}" office:value="{value}">{text}</table:table-cell>'

    cells = ["".join(cell(v, dict(formats).get((r, c))) for c, v in enumerate(row)) for r, row in enumerate(rows)]
    return ods_of(path, "".join(f"<table:table-row>{row}</table:table-row>" for row in cells))


def ods_of(path, rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>",
        )
    return path


@pytest.fixture(params=[xlsx, xls, ods])
def book(request, tmp_path):
    return lambda *values, formats: request.param(
        tmp_path / "book", [HEADER, *([f"Claim {value}", value, 0.3] for value in values)], formats
    )


def credences(journal, path):
    return [journal.show(id).credence[0] for id in journal.import_file(path).ids]


def test_a_percent_cell_elsewhere_says_nothing_about_the_credences(journal, book):
    assert "--numbers" in journal.plan_import(book(0.5, 1, formats={(1, 2): "0%"})).refusal


@pytest.mark.parametrize(("code", "read"), [("0%", [0.5, 1]), ('0.0"%"', [0.005, 0.01]), (r"0.0\%", [0.005, 0.01])])
def test_a_cell_is_read_as_it_shows(journal, book, code, read):
    assert credences(journal, book(0.5, 1, formats={(1, 1): code, (2, 1): code})) == read


def test_a_cell_that_shows_150_percent_is_a_problem(journal, book):
    (problem,) = journal.plan_import(book(1.5, 1, formats={(1, 1): "0%", (2, 1): "0%"})).problems
    assert (problem.line, "150%" in problem.cause) == (2, True)


def test_an_old_workbook_has_dates_and_truth_values(journal, tmp_path):
    rows = [["claim", "p", "due", "outcome"], ["Rain", 70, date(2025, 4, 3), False]]
    (read,) = map(journal.show, journal.import_file(xls(tmp_path / "old", rows, {(1, 2): "DD/MM/YYYY"})).ids)
    assert (read.credence[0], read.due, read.resolution) == (0.7, date(2025, 4, 3), "no")


@pytest.mark.parametrize("corner", ["Z1048576", "XFD100000"])
def test_a_stray_cell_far_away_is_refused(journal, tmp_path, corner):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[corner] = "stray"
    book.save(tmp_path / "book")
    with pytest.raises(JournalError, match=r"reaches row 1.* stray cell"):
        journal.plan_import(tmp_path / "book")


@pytest.mark.parametrize(
    ("rows", "columns", "text"),
    [(1_000_000, 90, "a"), (9_000, 900, "a" * 999), (9, 9, '<text:s text:c="2000000000"/>')],
)
def test_repeated_cells_are_refused(journal, tmp_path, rows, columns, text):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}<text:p>{text}</text:p></table:table-cell>'
    with pytest.raises(JournalError, match=r"workbook may (span|hold)"):
        journal.plan_import(ods_of(tmp_path / "book", f"{row}</table:table-row>"))


@pytest.mark.parametrize(("claimed", "uses"), [(1, 4_000), (2_000_000_000, 1)])
def test_shared_text_counts_each_time_it_is_used(journal, tmp_path, claimed, uses):
    parts = {
        "xl/sharedStrings.xml": f'<sst uniqueCount="{claimed}"><si><t>{"a" * 30_000}</t></si></sst>',
        "xl/worksheets/sheet1.xml": "<sheetData>" + '<row><c t="s"><v>0</v></c></row>' * uses + "</sheetData>",
    }
    with zipfile.ZipFile(xlsx(tmp_path / "plain", [])) as plain, zipfile.ZipFile(tmp_path / "book", "w") as book:
        for name, content in ({name: plain.read(name) for name in plain.namelist()} | parts).items():
            book.writestr(name, content)
    with pytest.raises(JournalError, match="workbook may hold"):
        journal.plan_import(tmp_path / "book")


def test_running_out_of_memory_is_a_clear_error(plan, monkeypatch):
    monkeypatch.setattr(detect, "read", lambda *_: bytes(2**60))
    with pytest.raises(JournalError, match="not enough memory"):
        plan("Rain 70%")
