"""Ranks as people and their programs write them."""

import re
from typing import Any

from sidelight.values import NO_VALUE, normalised

_ORNAMENT = re.compile(r"^#|,0$|[,\s](?=\d{3}\b)")


def read_rank(value: object) -> object:
    """A whole number for `2.0`, `"#2"` or `"1,200"`, and None for a blank. Anything else stays as it is."""
    if value is None or type(value) is int:
        return value
    written = normalised(str(value)[:100])
    if written in NO_VALUE:
        return None
    try:
        number = float(_ORNAMENT.sub("", written))
    except ValueError:
        return value
    return int(number) if number.is_integer() else value


def counted_from_one(ranks: list[Any]) -> list[Any]:
    """Ranks that count from 0 all move up. What is no rank stays, for the caller to refuse."""
    if not any(is_rank(rank) and rank == 0 for rank in ranks):
        return ranks
    return [rank + 1 if is_rank(rank) else rank for rank in ranks]


def is_rank(value: object) -> bool:
    return type(value) is int and value >= 0
