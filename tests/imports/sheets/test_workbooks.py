import io
import zipfile

import openpyxl
import pytest

from bot.errors import UserError
from bot.i18n import ENGLISH
from tests.imports.sheets.reading import asked, problems, read, results, told, workbook

DOUBLES = ["date", "red_1", "red_2", "blue_1", "blue_2", "red_score", "blue_score"]
GAME = ["2025-03-05", "Otter", "Marten", "Badger", "Heron", 10, 4]
SINGLES = [["winner", "loser"], ["Otter", "Marten"]]


def with_cell(data, address, value):
    book = openpyxl.load_workbook(io.BytesIO(data))
    book.worksheets[0][address] = value
    book.save(out := io.BytesIO())
    return out.getvalue()


def open_document(*rows):
    namespaces = {
        "office": "urn:oasis:names:tc:opendocument:xmlns:office:1.0",
        "table": "urn:oasis:names:tc:opendocument:xmlns:table:1.0",
        "text": "urn:oasis:names:tc:opendocument:xmlns:text:1.0",
        "calcext": "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0",
    }
    declared = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in namespaces.items())
    table = f'<table:table table:name="Games">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(out := io.BytesIO(), "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr("content.xml", f"<office:document-content {declared}>{body}</office:document-content>")
    return out.getvalue()


def ods_row(cells, indent=0):
    error = 'office:string-value="" calcext:value-type="error"'
    written = (
        f'<table:table-cell office:value-type="string" {error * (cell in ("#REF!", "#N/A"))}><text:p>{cell}</text:p>'
        "</table:table-cell>"
        for cell in cells
    )
    gap = f'<table:table-cell table:number-columns-repeated="{indent}"/>' * bool(indent)
    return f"<table:table-row>{gap}{''.join(written)}</table:table-row>"


@pytest.mark.parametrize("column", range(len(GAME)))
@pytest.mark.parametrize(("indent", "error"), [(0, "#REF!"), (2, "#N/A")])
def test_an_error_cell_makes_a_bad_row(column, indent, error):
    spoilt = [*GAME[:column], error, *GAME[column + 1 :]]
    rows = [DOUBLES, GAME, spoilt, GAME]
    xlsx = workbook(Games=[[None] * indent + row for row in rows])
    for data in (xlsx, open_document(*(ods_row(row, indent) for row in rows))):
        sheet = read(data)
        assert [*problems(sheet)] == [3]
        assert [told(match) for match in sheet.matches] == ["Otter+Marten > Badger+Heron 10-4"] * 2


def test_an_error_in_a_column_that_is_not_read_spoils_nothing():
    assert results(workbook(Games=[["winner", "loser", "odds"], ["Otter", "Marten", "#DIV/0!"]])) == ["Otter > Marten"]


def test_an_id_stored_as_a_number_makes_a_bad_row():
    sheet = read(workbook(Games=[*SINGLES, [308123456789012345.0, "Otter"]]))
    assert "has rounded" in problems(sheet)[3]
    beside = read(workbook(Table=[["name", "discord_id", "rating"], ["Otter", 308123456789012345.0, 1200]]))
    assert "has rounded" in problems(beside)[2]


def test_ids_saved_with_zeros_for_their_last_digits_make_bad_rows():
    content = "name,discord_id,rating\nOtter,308123456789012000,1200\nMarten,{},1100\nHeron,,1000"
    sheet = read(content.format("1208123456789010000"))
    assert ([*problems(sheet)], [row.player.name for row in sheet.ratings]) == ([2, 3], ["Heron"])
    assert not read(content.format("1208123456789012345")).problems


@pytest.mark.parametrize("address", ["XFD5000", "SG1", "A1048576", "RZ900000"])
def test_a_stray_cell_is_named(address):
    with pytest.raises(UserError, match=f"Cell {address} of the tab “Games”"):
        read(with_cell(workbook(Games=SINGLES), address, "x"))


def test_a_stray_cell_of_an_open_document_is_named():
    gap = '<table:table-row table:number-rows-repeated="4997"><table:table-cell/></table:table-row>'
    with pytest.raises(UserError, match="Cell XFD5000 of the tab “Games”"):
        read(open_document(*map(ods_row, SINGLES), gap, ods_row(["x"], 16_383)))


def test_a_far_cell_that_is_only_coloured_is_no_stray():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Games=SINGLES)))
    book.active["XFD5000"].fill = openpyxl.styles.PatternFill("solid", "FF0000")
    book.save(out := io.BytesIO())
    assert results(out.getvalue()) == ["Otter > Marten"]


def test_a_stray_cell_does_not_keep_another_tab_from_being_read():
    data = with_cell(workbook(Old=SINGLES, New=SINGLES), "XFD5000", "x")
    question = asked(data)
    assert [ENGLISH(choice.detail) for choice in question.choices] == ["Cannot be read as it is", "winner | loser"]
    assert results(data, answers={question.key: "New"}) == ["Otter > Marten"]


def test_the_only_tab_with_results_is_not_asked_for():
    sheet = read(workbook(Notes=[["Welcome"]], Blank=[], Games=SINGLES))
    assert "Only the tab “Games” was read" in ENGLISH(sheet.describe_columns())
