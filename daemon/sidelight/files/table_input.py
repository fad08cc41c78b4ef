"""CSV and TSV, as spreadsheets and scripts save them."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product, zip_longest
from typing import NamedTuple

from sidelight.errors import InputError
from sidelight.files import spreadsheet
from sidelight.files.fields import USUAL, USUAL_NAMES, fit, name_key, names_text
from sidelight.files.records import RawSearch, Row, RowReader, group_by_query

# Tabs come first, so that a file of one column keeps its commas.
SEPARATORS = "\t,;|"
HEADER_WITHIN = 30
_LONGEST_HEADER = 10_000
_LONGEST_FOOTER = 5
_NUMBER = re.compile(r"[\d\s.,:/%+-]+")
_TOTAL = re.compile(r"(?i)(grand )?totals?\s*(:|\d|$)")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

# A column that is not used may hold whole pages. The length of those that are used is checked later.
csv.field_size_limit(2**31 - 1)


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def table_searches(text: str, reader: RowReader) -> list[RawSearch]:
    lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
    header = _find_header(lines, reader.chosen)
    if header is None:
        raise InputError("expected JSON, or a table whose header row names a `title` or a `snippet`")
    notes = [line for line in lines[: header.line - 1] if line.strip(f"{SEPARATORS} \n")]
    reader.left_out["above the header"] += sum(not line.startswith("sep=") for line in notes)
    rows = _without_footer(_body(lines, header, reader), reader)
    if spreadsheet.is_export(header.names):
        return spreadsheet.restored(rows, reader)
    return group_by_query(reader.records(rows, keep_blank=False))


def has_header(text: str, columns: Mapping[str, str]) -> bool:
    return _find_header(text.split("\n", HEADER_WITHIN), columns) is not None


def _find_header(lines: list[str], columns: Mapping[str, str]) -> Header | None:
    """The line, and the separator, that give the most known names. Titles and notes may stand above it."""
    chosen, known = set(map(name_key, filter(None, columns.values()))), []
    filled = [(number, line) for number, line in enumerate(lines[:HEADER_WITHIN], 1) if line.strip()]
    for (number, line), separator in product(filled, SEPARATORS):
        cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))
        # Names ignore punctuation, so `title,` would pass for one name under any separator.
        names = [cell for cell in cells if not re.search(f"[{SEPARATORS}]|://", cell)]
        sure = sum(
            name_key(name) in chosen or any(fit(name, f) < USUAL for f in USUAL_NAMES if f != "ad")
            for name in names
        )
        telling = sum(names_text([name]) for name in names)
        # Further down, running text and rows of data too have words such as "Abstract".
        is_data = "://" in line or any(cell.strip().isdigit() for cell in cells)
        has_columns_below = any(separator in below for below in lines[number : number + 2])
        has_names = sure or (telling > 1 and has_columns_below)
        is_header = number == filled[0][0] or (len(cells) > 1 and not is_data and has_names)
        if is_header and (telling or chosen & set(map(name_key, names))) and (sure or "://" not in line):
            known.append((sure + 2 * telling, Header(number, separator, [cell.strip() for cell in cells])))
    return max(known, key=lambda pair: pair[0])[1] if known else None


def _body(lines: list[str], header: Header, reader: RowReader) -> Iterator[Row]:
    """The rows below the header. An empty row has no cells."""
    width = len(header.names)
    for number, row in _rows(lines, header):
        cells = [cell.strip().removeprefix("\ufeff") for cell in row]
        if not "".join(cells).strip("-:"):  # Also the rule under a Markdown header.
            yield Row(f"line {number}", {})
        elif cells == header.names:  # Of a second file that was joined to the first.
            reader.left_out["repeating the header"] += 1
        elif any(cells[width:]):
            raise InputError(
                f"line {number} has more cells than the header on line {header.line}. "
                f"Put quotes around text that holds {header.separator!r}."
            )
        else:
            by_name: dict[str, str] = {}
            for name, cell in zip_longest(header.names, cells[:width], fillvalue=""):
                by_name.setdefault(name, cell)  # Of two columns with one name, the first counts.
            yield Row(f"line {number}", by_name)


def _without_footer(rows: Iterable[Row], reader: RowReader) -> Iterator[Row]:
    """Drops empty rows, and a footer: a few last rows of one text each, from an empty row or a total on."""
    held: list[Row] = []
    has_full_rows = False
    for row in rows:
        texts = [cell for cell in row.cells.values() if cell and not _NUMBER.fullmatch(cell)]
        is_full = len(texts) > 1 or any("://" in text for text in texts)
        has_full_rows = has_full_rows or is_full
        may_begin = not row.cells or any(map(_TOTAL.match, texts))
        if has_full_rows and not is_full and (held or may_begin) and len(held) <= _LONGEST_FOOTER:
            if row.cells or not held:
                held.append(row)
        else:
            yield from (each for each in (*held, row) if each.cells)
            held = []
    reader.left_out["in the footer"] += sum(bool(row.cells) for row in held)


def _rows(lines: list[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    body, first = lines[header.line :], header.line + 1
    tabs = len(header.names) - 1
    fitting = (line.rstrip().count("\t") <= tabs <= line.count("\t") for line in body if line.strip())
    if header.separator == "\t" and tabs and all(fitting):
        # Scripts write TSV with no quoting, where a title may well open with a quote.
        yield from enumerate(([_unquoted(cell) for cell in line.split("\t")] for line in body), first)
        return
    reader = csv.reader(body, delimiter=header.separator, skipinitialspace=True, strict=True)
    number = first
    try:
        for row in reader:
            yield number, row
            number = first + reader.line_num
    except csv.Error:
        raise InputError(
            f'line {number}: a quote is not closed, or text follows it. Inside quotes, write " as "".'
        ) from None


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell
