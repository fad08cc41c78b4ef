"""CSV and TSV, as spreadsheets and scripts save them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sidelight.errors import InputError
from sidelight.files import spreadsheet
from sidelight.files.fields import USUAL, USUAL_NAMES, fit, name_key, names_text
from sidelight.files.records import Account, Listing, Record, group_by_query

# Tabs come first, so that a file of one column keeps its commas.
SEPARATORS = "\t,;|"
HEADER_WITHIN = 30
_LONGEST_HEADER = 10_000
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

# A column that is not used may hold whole pages. The length of those that are used is checked later.
csv.field_size_limit(2**31 - 1)


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def table_listings(text: str, account: Account) -> list[Listing]:
    lines = io.StringIO(text).readlines()
    header = _find_header(lines, account)
    is_export = spreadsheet.is_export(header.names)
    records = account.records(_records(lines, header), keep_blank=is_export)
    return spreadsheet.restored(records) if is_export else group_by_query(records)


def _find_header(lines: list[str], account: Account) -> Header:
    """The line, and the separator, that give the most known names. Titles and notes may stand above it."""
    chosen, known = set(map(name_key, filter(None, account.chosen.values()))), []
    filled = [(number, line) for number, line in enumerate(lines[:HEADER_WITHIN], 1) if line.strip()]
    for (number, line), separator in product(filled, SEPARATORS):
        cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))
        # Names ignore punctuation, so `title,` would pass for one name under any separator.
        names = [cell for cell in cells if not re.search(f"[{SEPARATORS}]|://", cell)]
        sure = sum(
            name_key(name) in chosen or any(fit(name, f) < USUAL for f in USUAL_NAMES) for name in names
        )
        telling = sum(names_text([name]) for name in names)
        # Further down, running text and rows of data too have words such as "Abstract".
        is_data = "://" in line or any(cell.strip().isdigit() for cell in cells)
        is_header = number == filled[0][0] or (len(cells) > 1 and not is_data and (sure or telling > 1))
        if is_header and (telling or chosen & set(map(name_key, names))) and (sure or "://" not in line):
            known.append((sure + 2 * telling, Header(number, separator, [cell.strip() for cell in cells])))
    if not known:
        raise InputError("expected JSON, or a table whose header row names a `title` or a `snippet`")
    return max(known, key=lambda pair: pair[0])[1]


def _records(lines: list[str], header: Header) -> Iterator[Record]:
    width = len(header.names)
    for number, row in _rows(lines, header):
        cells = [cell.strip().removeprefix("\ufeff") for cell in row]
        # Empty rows, the rule under a Markdown header, and the header of a second file joined to the first.
        if not "".join(cells).strip("-:") or cells == header.names:
            continue
        if any(cells[width:]):
            raise InputError(
                f"line {number} has more cells than the header on line {header.line}. "
                f"Put quotes around text that holds {header.separator!r}."
            )
        cells += [""] * (width - len(cells))
        # Of two columns with one name, the first counts.
        yield Record(
            f"line {number}",
            dict.fromkeys(header.names) | dict(zip(header.names[::-1], cells[width - 1 :: -1], strict=True)),
        )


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
