"""Formal contexts in files: Burmeister's .cxt, one object a line, and cross tables."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import chain, compress, pairwise
from typing import NamedTuple

from sidelight.errors import InputError
from sidelight.files.context_cells import Line, filled_rows, separator_of
from sidelight.files.fields import SURE, USUAL, names_text
from sidelight.files.json_values import is_json
from sidelight.files.reading import Reading, errors_at, read_searches, read_text
from sidelight.files.table_input import HEADER_WITHIN

# `B`, perhaps a name, and the numbers of objects and attributes.
_CXT_HEAD = re.compile(r"\s*+B[ \t]*+\n(?:.*\n)??\s*+(\d{1,9})[ \t]*+\n\s*+(\d{1,9})[ \t]*+(?:\n|$)")
_MARKS = {
    **dict.fromkeys(["x", "×", "✓", "✔", "+", "1", "1.0", "1,0", "true", "yes", "y"], True),
    **dict.fromkeys(["", ".", "-", "0", "0.0", "0,0", "false", "no", "n"], False),
}


class CrossTable(NamedTuple):
    objects: list[str]
    attributes: list[str]
    rows: list[list[str]]  # Each object's attributes.


def read_context(
    data: bytes, name: str, kind: str | None = None, path: str | None = None
) -> CrossTable | Reading:
    """`kind` is one of KINDS. Without it the content tells, helped by the name's ending."""
    with errors_at(name):
        text = read_text(data, path)
        kind = kind or _kind_of(text, name.lower())
        if kind != "searches":
            return _READERS[kind](text)
    return read_searches(data, name, {}, path)[0]


def _kind_of(text: str, name: str) -> str:
    if name.endswith(".cxt") or _CXT_HEAD.match(text):
        return "cxt"
    if is_json(text):
        return "searches"
    if name.endswith(".dat") or not (name.endswith((".csv", ".tsv")) or separator_of(text)):
        return "itemsets"
    return "searches" if _holds_results(filled_rows(text)) else "table"


def _holds_results(lines: list[Line]) -> bool:
    """A cross table too may name its objects under `title`, but has marks beside them."""
    top = [[cell for cell in cells if cell.casefold() != "name"] for _, cells in lines[:HEADER_WITHIN]]
    has_header = any(names_text(names, below=USUAL if at else SURE) for at, names in enumerate(top))
    beside = [
        cell.casefold() in _MARKS for _, cells in lines[1:][-HEADER_WITHIN:] for cell in cells[1:] if cell
    ]
    return has_header and 2 * sum(beside) <= len(beside)


def _are_marks(cells: list[str]) -> bool:
    return all(cell.casefold() in _MARKS for cell in cells)


def _cxt(text: str) -> CrossTable:
    head = _CXT_HEAD.match(text)
    if not head:
        raise InputError("a .cxt file begins with `B`, the number of objects and the number of attributes")
    height, width = int(head[1]), int(head[2])
    numbered = enumerate(text[head.end() :].split("\n"), head[0].count("\n") + 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    expected = height + width + (height if width else 0)
    if len(lines) != expected:
        raise InputError(
            f"{height} objects and {width} attributes need {expected} lines of names and crosses, "
            f"but there are {len(lines)}"
        )
    names = [name for _, name in lines[: height + width]]
    marks = [(number, list("".join(line.split()))) for number, line in lines[height + width :]]
    return _crossed(names[:height], names[height:], marks or [(0, [])] * height)


def _itemsets(text: str) -> CrossTable:
    """An object is named by its line's number, so an empty line is an object with no attributes."""
    text = text.rstrip()
    rows = [line.split() for line in text.split("\n")]
    if separator := separator_of(text):
        parted = [number for number, row in enumerate(text.split("\n"), 1) if separator in row]
        spaced = sum(len(row) > 1 and separator not in "".join(row) for row in rows)
        if len(parted) < spaced and separator != "\t":
            raise InputError(f"line {parted[0]} has {separator!r}, but most have only spaces. Use one kind.")
        rows = [[] for _ in rows]
        for number, cells in filled_rows(text):
            rows[number - 1] = [cell for cell in cells if cell]
    return CrossTable(_numbers(len(rows)), list(dict.fromkeys(chain.from_iterable(rows))), rows)


def _table(text: str) -> CrossTable:
    lines = filled_rows(text)
    try:
        return _cross_table(lines)
    except InputError as error:
        # Rows of one length are pairs or a table of values, which as itemsets would give wrong concepts.
        rows = [list(filter(None, cells)) for _, cells in lines]
        if len(set(map(len, rows))) == 1 or any(_are_marks(row[1:]) for row in rows if row[1:]):
            raise
        raise InputError(
            f"{error} If each line lists an object's attributes, use --input itemsets."
        ) from None


def _cross_table(lines: list[Line]) -> CrossTable:
    top = next((at for at, pair in enumerate(pairwise(lines)) if _is_header(pair[0][1], pair[1][1])), None)
    if top is None:
        raise InputError("expected a header row of attributes, and then a row for each object.")
    header, body = lines[top][1], [line for line in lines[top + 1 :] if line[1] != lines[top][1]]
    if _are_marks(header):
        raise InputError("the first row must be a header that names the attributes")
    if all(len(cells) == len(header) + 1 and not _are_marks(cells[:1]) for _, cells in body) and header[0]:
        header = ["", *header]  # R writes no cell above the rows' names.
    for number, cells in body:
        if (len(cells) < len(header) and any(header[len(cells) :])) or any(cells[len(header) :]):
            raise InputError(f"the header has {len(header)} cells, but line {number} has {len(cells)}.")
    padded = [(cells + [""] * len(header))[: len(header)] for _, cells in body]
    columns = [column for column in zip(header, *padded, strict=True) if any(column)]
    named = next((at for at, column in enumerate(columns) if _has_names(column, at == 0)), None)
    objects = _numbers(len(body)) if named is None else list(columns.pop(named)[1:])
    if "" in objects:
        raise InputError(f"line {body[objects.index('')][0]} has no object's name")
    marks = [(number, [column[at] for column in columns]) for at, (number, _) in enumerate(body, 1)]
    return _crossed(objects, [column[0] for column in columns], marks)


def _has_names(column: tuple[str, ...], is_first: bool) -> bool:
    """Names are expected first, where they may repeat or be numbers. Elsewhere there must be no doubt."""
    heading, *cells = column
    words, is_distinct = sum(not _are_marks([cell]) for cell in cells), len(set(cells)) == len(cells)
    if is_first:
        return not heading or 2 * words > len(cells) or (words > 0 and is_distinct)
    return words == len(cells) and is_distinct


def _is_header(cells: list[str], below: list[str]) -> bool:
    """A title or a note above the header has one cell, or at least fewer than the header has names."""
    names, names_below = (sum(not _are_marks([cell]) for cell in row) for row in (cells, below))
    return any(cells[1:]) and (names >= names_below or names_below < 3)


def _crossed(objects: list[str], attributes: list[str], marks: list[Line]) -> CrossTable:
    rows = []
    for number, cells in marks:
        if len(cells) != len(attributes):
            raise InputError(
                f"line {number} has {len(cells)} marks, but there are {len(attributes)} attributes"
            )
        marked = [_MARKS.get(cell.casefold()) for cell in cells]
        if None in marked:
            cell = cells[marked.index(None)]
            raise InputError(f"line {number}: “{cell}” is neither a cross nor a blank.")
        rows.append(list(compress(attributes, marked)))
    for name, uses in Counter(attributes).items():
        if uses > 1 or not name:
            raise InputError(
                f"{uses} attributes are named “{name}”" if name else "a column of crosses has no name"
            )
    return CrossTable(objects, attributes, rows)


_READERS: dict[str, Callable[[str], CrossTable]] = {"cxt": _cxt, "itemsets": _itemsets, "table": _table}
KINDS = [*_READERS, "searches"]


def _numbers(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]
