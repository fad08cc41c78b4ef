"""The rows and cells of a table that has no known header to tell its separator."""

import csv
import io
import re

from sidelight.files.table_input import HEADER_WITHIN, SEPARATORS

Line = tuple[int, list[str]]


def separator_of(text: str) -> str | None:
    """The one that most of the first lines have. Of equals the comma is last, as it may be a decimal's."""
    top = [
        re.sub(r'"[^"]*"', "q", line).strip()
        for line in text.lstrip().split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    ]
    lines_with = {
        separator: sum(separator in line for line in top) for separator in sorted(SEPARATORS, key=",".__eq__)
    }
    return max(lines_with, key=lines_with.__getitem__) if any(lines_with.values()) else None


def filled_rows(text: str) -> list[Line]:
    """The rows that are not empty, each with the number of its last line."""
    reader = csv.reader(io.StringIO(text), delimiter=separator_of(text) or "\t", skipinitialspace=True)
    lines = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
    return [line for line in lines if any(line[1]) and not line[1][0].lower().startswith("sep=")]
