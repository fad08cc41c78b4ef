"""Workbooks that LibreOffice saved, with one more cell far from the table."""

import io
import struct
import zipfile
from pathlib import Path

import pytest

from sidelight import InputError
from sidelight.files.reading import read_searches

SAVED = Path(__file__).with_name("libreoffice")
ODS_GAP = '<table:table-row table:number-rows-repeated="999991"><table:table-cell/></table:table-row>'
ODS_ROW = '<table:table-row><table:table-cell table:number-columns-repeated="25"/>{}</table:table-row>'
ODS_CELL = '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell>'


def inserted(name, before, xml):
    file = io.BytesIO()
    with zipfile.ZipFile(SAVED / name) as saved, zipfile.ZipFile(file, "w") as changed:
        for part in saved.namelist():
            changed.writestr(part, saved.read(part).replace(before.encode(), (xml + before).encode()))
    return file.getvalue()


def xlsx(row):
    return inserted("otters.xlsx", "</sheetData>", row)


def ods(cell):
    return inserted("otters.ods", "</table:table>", ODS_GAP + ODS_ROW.format(cell))


def xls(rows, columns):
    def dimensions(rows, columns):
        return struct.pack("<HHIIHHH", 0x200, 14, 0, rows, 0, columns, 0)

    return (SAVED / "otters.xls").read_bytes().replace(dimensions(8, 4), dimensions(rows, columns))


def searches(data):
    return read_searches(data, "file", {})[0].searches


@pytest.mark.parametrize(
    ("data", "reach"),
    [
        (xlsx('<row r="1048576"><c r="AB1048576"><v>1</v></c></row>'), "row 1,048,576 and column 28,"),
        (ods(ODS_CELL), "row 1,000,000 and column 26,"),
        (xls(65_536, 256), "row 65,536 and column 256,"),
    ],
    ids=["xlsx", "ods", "xls"],
)
def test_a_far_cell_is_refused_before_the_workbook_is_loaded(data, reach, monkeypatch):
    monkeypatch.setattr("python_calamine.load_workbook", None)
    with pytest.raises(InputError, match=f"{reach} .* stray cell"):
        searches(data)


@pytest.mark.parametrize(
    "data",
    [
        xlsx('<row r="1048576"><c r="AB1048576" s="0"/></row>'),
        ods("<table:table-cell/>"),
        xlsx('<row r="10"><c r="XFD10"><v>1</v></c></row>'),
    ],
    ids=["only formatted, xlsx", "only formatted, ods", "in the last column"],
)
def test_a_harmless_cell_changes_nothing(data):
    assert searches(data) == searches((SAVED / "otters.xlsx").read_bytes())


def test_a_damaged_sheet_is_named_as_such():
    with pytest.raises(InputError, match="damaged workbook"):
        searches(xlsx("<row"))
