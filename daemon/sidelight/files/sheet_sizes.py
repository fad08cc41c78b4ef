"""How far a workbook's cells reach, found without loading it.

calamine allocates the whole rectangle around a sheet's filled cells, at up to 64 bytes a cell. So one stray
cell can cost gigabytes, and an allocation that fails aborts the process.
"""

import io
import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from sidelight.errors import InputError

MAX_CELLS = 5_000_000
ZIP_SIGNATURE = b"PK\x03\x04"

Size = tuple[int, int]  # Rows and columns, from A1.

_XLSX_SHEET = re.compile(r"worksheets/[^/]+\.xml$")
_XLSX_ADDRESS = re.compile(r"([A-Z]+)(\d+)")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# BIFF8's Dimensions record: type and length, first row, row count, first column, column count, two zeros.
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)


def check_sheet_sizes(data: bytes) -> None:
    for rows, columns in _zipped_sizes(data) if data.startswith(ZIP_SIGNATURE) else _xls_sizes(data):
        check_size(rows, columns)


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"a sheet reaches to row {rows:,} and column {columns:,}, so it spans over {MAX_CELLS:,} cells. "
            "Delete any stray cell far from the table (Ctrl+End goes there), or copy the table to a new file."
        )


def _zipped_sizes(data: bytes) -> Iterator[Size]:
    with ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if _XLSX_SHEET.search(name):
                yield from _xlsx_sizes(archive.open(name))
            elif name == "content.xml":
                yield from _ods_sizes(archive.open(name))


def _xlsx_sizes(sheet: IO[bytes]) -> Iterator[Size]:
    """The size so far, at each filled row. The sheet's own `dimension` counts merely formatted cells too."""
    width = 0
    for _, element in iterparse(sheet):
        if element.tag.endswith("}row"):
            if address := _XLSX_ADDRESS.fullmatch(_last_filled_address(element)):
                width = max(width, _column_number(address[1]))
                yield int(address[2]), width
            element.clear()


def _last_filled_address(row: Element) -> str:
    return next((cell.get("r", "") for cell in reversed(row) if len(cell)), "")


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _ods_sizes(content: IO[bytes]) -> Iterator[Size]:
    """The size so far, at each filled cell. Cells have no addresses: a gap is a repeated empty one."""
    height = width = 0
    for _, element in iterparse(content):
        if element.tag == f"{_ODS_TABLE}table":
            height = width = 0
        elif element.tag == f"{_ODS_TABLE}table-row":
            height += int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
            column = 0
            for cell in element:
                column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
                if len(cell):
                    width = max(width, column)
                    yield height, width
            element.clear()


def _xls_sizes(data: bytes) -> Iterator[Size]:
    for rows, columns in _XLS_DIMENSIONS.findall(data):
        yield int.from_bytes(rows, "little"), int.from_bytes(columns, "little")
