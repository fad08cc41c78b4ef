"""The sheets of XLSX, XLS and ODS workbooks, each as CSV text."""

import csv
import io
from collections.abc import Callable
from typing import NamedTuple

from sidelight.errors import InputError
from sidelight.files.candidates import AmbiguousFileError, Candidate
from sidelight.files.decoding import unread_format

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_CELLS = 10_000_000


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
        workbook = load_workbook(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            cells = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            if cells.height * cells.width > _MOST_CELLS:
                raise InputError(
                    f"sheet “{about.name}” spans over {_MOST_CELLS:,} cells. Save the results as CSV."
                )
            text, filled_rows = io.StringIO(), 0
            writer = csv.writer(text, lineterminator="\n")
            for row in cells.iter_rows():
                writer.writerow(f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row)
                filled_rows += any(cell != "" for cell in row)
            is_visible = about.visible == SheetVisibleEnum.Visible
            sheets.append(Sheet(about.name, text.getvalue(), filled_rows, is_visible))
    except InputError:
        raise
    except (CalamineError, ValueError):
        raise unread_format("a ZIP archive, a Word document, or a locked or damaged workbook") from None
    return [sheet for sheet in sheets if sheet.filled_rows]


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
