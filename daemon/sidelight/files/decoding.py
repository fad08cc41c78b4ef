"""From a file's bytes to its text. What cannot be read is refused by the name of its format."""

import csv
import io
import re

from sidelight.errors import InputError

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = [*(f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1259))), "gb18030", "mac-roman"]
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CODE_FENCE = re.compile(r"\A\s*+```\w*+(.*)```\s*+\Z", re.DOTALL)
_OTHER_TEXT = {
    "HTML": r"(?i)<(!doctype html|html|head|body|meta|table|div)\b",
    "XML (such as RSS or Atom)": r"<[?!]|<[\w:]+[^<>]*>\s*<",
    "RIS": r"(.*\n){0,5}TY  ?- ",
    "BibTeX": r"(.*\n){0,5}@\w+ ?\{",
    "MEDLINE": r"PMID- ",
    "EndNote's tagged text": r"%0 ",
    "RTF": r"\{\\rtf",
}


def decode(data: bytes) -> tuple[str, str]:
    """The text, and what a user should know of its origin. A workbook gives its longest sheet, as CSV."""
    if data.startswith(_WORKBOOK_STARTS):
        return _longest_sheet(data)
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _CODE_PAGES)
    encoding, kind = found["encoding"], str(found["mime_type"]).replace("application/octet-stream", "")
    text = io.StringIO(data.decode(encoding or "utf-8", "replace"), newline=None).read()
    if not encoding and (kind or re.search("[\0\ufffd]", text)):
        raise _unread(re.sub(r"^application/(x-|vnd\.)?|^.*/", "", kind).upper() or "binary data")
    text = _CODE_FENCE.sub(r"\1", text) if "```" in text[:100] else text
    if not text.strip():
        raise InputError("there is nothing in it")
    for name, start in _OTHER_TEXT.items():
        if re.match(start, text[:2_000].lstrip()):
            raise _unread(name)
    return text, "" if data.isascii() or "utf" in str(encoding or "utf").lower() else f" as {encoding} text"


def _longest_sheet(data: bytes) -> tuple[str, str]:
    from python_calamine import CalamineError, load_workbook

    try:
        workbook = load_workbook(io.BytesIO(data))
        sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
        sheet = max(sheets, key=lambda sheet: sheet.height)
    except (CalamineError, ValueError):
        raise _unread("a ZIP archive, a Word document, or a locked or damaged workbook") from None
    text = io.StringIO()
    for row in sheet.to_python(skip_empty_area=False):
        cells = (f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row)
        csv.writer(text, lineterminator="\n").writerow(cells)
    count = len(workbook.sheet_names)
    return text.getvalue(), f" in sheet “{sheet.name}” (1 of {count} read)" if count > 1 else ""


def _unread(name: str) -> InputError:
    return InputError(f"this is {name}, which Sidelight does not read. It reads JSON, CSV, TSV and XLSX.")
