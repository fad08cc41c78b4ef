"""Files of weights, for a context's objects or attributes."""

import math
import re
from collections.abc import Sequence

from sidelight.errors import InputError
from sidelight.files.context_cells import Line, filled_rows, separator_of
from sidelight.files.reading import errors_at, read_text
from sidelight.text.fields import composed


def read_weights(data: bytes, name: str, names: Sequence[str], defaults: Sequence[float]) -> list[float]:
    """A line has a name and its weight, or only a weight if there is a line for each of `names`."""
    with errors_at(name):
        text = read_text(data)
    lines = [(number, [_plain(cell) for cell in cells if cell]) for number, cells in filled_rows(text)]
    names, separator = list(map(_plain, names)), separator_of(text)
    if not separator:
        lines = [(number, cells[0].rsplit(None, 1)) for number, cells in lines]
    known, given = set(names), dict[str, float]()
    while lines and not any(cell in known or _number(cell) is not None for cell in lines[0][1]):
        del lines[0]  # A title or a header.
    with errors_at(name):
        _check_decimal_marks(lines)
        if all(len(cells) == 1 for _, cells in lines):
            if len(lines) != len(names):
                raise InputError(
                    f"expected {len(names)} weights, or a name before each, but found {len(lines)}"
                )
            return [_weight(number, cells[0]) for number, cells in lines]
        for number, cells in lines:
            if len(cells) != 2:
                raise InputError(f"line {number} must have a name and a weight")
            if cells[0] not in known and cells[1] in known and _number(cells[1]) is None:
                cells.reverse()
            if cells[0] not in known or cells[0] in given:
                problem = "has a weight already" if cells[0] in given else "is not in the context"
                if separator == "," and re.search(r"(^| )\d+,\d+$", ",".join(cells)):
                    problem += ". If the comma is a decimal's, write a point."
                raise InputError(f"line {number}: “{cells[0]}” {problem}")
            given[cells[0]] = _weight(number, cells[1])
    return [given.get(name, default) for name, default in zip(names, defaults, strict=True)]


def _check_decimal_marks(lines: list[Line]) -> None:
    """Beside a decimal comma, a point before three digits may separate thousands."""
    if not any(re.fullmatch(r"\d+,(\d{1,2}|\d{4,})", cell) for _, cells in lines for cell in cells[-1:]):
        return
    for number, cells in lines:
        if cells and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cells[-1]):
            raise InputError(f"line {number}: “{cells[-1]}” is unclear beside decimal commas. Use one mark.")


def _plain(name: str) -> str:
    """Names that look the same are the same. Case counts, as `a` and `A` may be two attributes."""
    return " ".join(composed(name).split())


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _weight(number: int, cell: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise InputError(
            f"line {number}: write “{cell}” as {cell.replace(',', '')} or {cell.replace(',', '.')}"
        )
    weight = _number(cell)
    if weight is None or not 0 < weight < math.inf:
        raise InputError(f"line {number}: a weight must be a positive number, as 1200.5 is, not “{cell}”")
    return weight
