"""The question that is asked when a file has several lists or sheets that could be its results."""

from textwrap import shorten

import msgspec

from sidelight.errors import InputError
from sidelight.files.plain import counted, printable

ANY_KEY = "*"  # In a path: each key of that object is the query of a search.
MOST_CANDIDATES = 100
_MOST_IN_MESSAGE = 10
_LONGEST_TITLE = 60
_LONGEST_PATH = 100


class Candidate(msgspec.Struct):
    path: str  # What `--path` takes.
    count: int
    first: str  # The title of its first row, or else that row's first text.


class AmbiguousFileError(InputError):
    """The workbench offers `candidates` as a menu. The message lists them for the command line."""

    def __init__(self, reason: str, candidates: list[Candidate]) -> None:
        self.candidates = [_shortened(candidate) for candidate in candidates[:MOST_CANDIDATES]]
        listed = [_described(candidate) for candidate in self.candidates[:_MOST_IN_MESSAGE]]
        if len(candidates) > len(listed):
            listed.append(f"and {len(candidates) - len(listed):,} more")
        super().__init__(f"{reason}. Choose with --path: {'; '.join(listed)}")


def _shortened(candidate: Candidate) -> Candidate:
    first = printable(candidate.first[: 2 * _LONGEST_TITLE])
    if len(first) > _LONGEST_TITLE:
        first = shorten(first, _LONGEST_TITLE, placeholder="") or first[:_LONGEST_TITLE]
        first += "…"
    return Candidate(candidate.path, candidate.count, first)


def _described(candidate: Candidate) -> str:
    first = f", first “{candidate.first}”" if candidate.first else ""
    if ANY_KEY in candidate.path.split("."):
        first += ", as a search for each key"
    return f"“{printable(candidate.path[:_LONGEST_PATH])}” ({counted(candidate.count, 'row')}{first})"
