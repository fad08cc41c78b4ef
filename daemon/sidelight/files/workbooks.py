"""The sheets of XLSX, XLS and ODS workbooks, each as CSV text."""

import csv
import io
import zlib
from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from sidelight.errors import InputError
from sidelight.files.candidates import AmbiguousFileError, Candidate
from sidelight.files.decoding import unread_format
from sidelight.files.sheet_sizes import ZIP_SIGNATURE, check_sheet_sizes, check_size

_SIGNATURES = (ZIP_SIGNATURE, b"\xd0\xcf\x11\xe0")
# zipfile raises RuntimeError for a password or an unknown compression.
_DAMAGE = (BadZipFile, EOFError, ParseError, RuntimeError, ValueError, zlib.error)


class Sheet(NamedTuple):
    name: str
    text: str
    filled_rows: int
    is_visible: bool


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_sheets(data: bytes) -> list[Sheet]:
    """The sheets that are not empty."""
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    sheets = []
    try:
        check_sheet_sizes(data)
        workbook = load_workbook(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            cells = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            check_size(cells.height, cells.width)  # For formats that cannot be measured beforehand.
            sheets.append(_sheet(about.name, cells.to_python(), about.visible == SheetVisibleEnum.Visible))
    except InputError:
        raise
    except (CalamineError, *_DAMAGE):
        raise unread_format("a ZIP archive, a Word document, or a locked or damaged workbook") from None
    return [sheet for sheet in sheets if sheet.filled_rows]


def _sheet(name: str, rows: Sequence[Sequence[object]], is_visible: bool) -> Sheet:
    """Without its empty columns, of which a stray cell can bring thousands."""
    filled_rows = [row for row in rows if row.count("") < len(row)]
    is_filled = [column.count("") < len(column) for column in zip(*filled_rows, strict=True)]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        cells = compress(row, is_filled)
        writer.writerow(f"{cell:.15g}" if isinstance(cell, float) else cell for cell in cells)
    return Sheet(name, text.getvalue(), len(filled_rows), is_visible)


def choose_sheet(
    sheets: list[Sheet], path: str | None, preview: Callable[[Sheet], Candidate | None]
) -> Sheet:
    """The sheet named `path`, or the only usable visible one. `preview` is None for an unusable sheet."""
    for sheet in sheets:
        if sheet.name == path:
            return sheet
    visible = [sheet for sheet in sheets if sheet.is_visible]
    if not visible:
        raise InputError("there is nothing in its visible sheets")
    if len(visible) == 1 and path is None:
        return visible[0]
    usable = {sheet: candidate for sheet in visible if (candidate := preview(sheet))}
    if len(usable) == 1 and path is None:
        return next(iter(usable))
    candidates = list(usable.values()) or [any_sheet(sheet) for sheet in visible]
    if path is not None:
        raise AmbiguousFileError("it has no sheet of that name", candidates)
    if usable:
        raise AmbiguousFileError("several sheets could be meant", candidates)
    raise AmbiguousFileError("no sheet has a header row that names a `title` or a `snippet`", candidates)


def any_sheet(sheet: Sheet) -> Candidate:
    """A preview that takes the sheet's first line for its title."""
    return Candidate(sheet.name, sheet.filled_rows, sheet.text.lstrip(",\n").partition("\n")[0])
