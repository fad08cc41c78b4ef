"""The formats that answers are written in. None holds an opaque link, which may carry a login token."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from sidelight.answer import Answer
from sidelight.files.markdown import write_markdown
from sidelight.files.plain import CONTROLS
from sidelight.files.spreadsheet import write_csv

_PIECE = 1 << 20  # Bytes.


class Format(NamedTuple):
    """`write` gives the text piece by piece. `encoding` is for a saved file."""

    write: Callable[[Iterable[Answer]], Iterator[str]]
    suffix: str
    media_type: str
    encoding: str = "utf-8"


def export(answers: Iterable[Answer], format: str) -> str:
    return "".join(FORMATS[format].write(answers))


def _write_json(answers: Iterable[Answer]) -> Iterator[str]:
    """One answer as an object, several as a list."""
    plain = [_without_links(answer) for answer in answers]
    yield from _pieces(msgspec.json.format(msgspec.json.encode(plain[0] if len(plain) == 1 else plain)))


def _write_json_lines(answers: Iterable[Answer]) -> Iterator[str]:
    for answer in answers:
        yield from _pieces(msgspec.json.encode(_without_links(answer)))


def _pieces(encoded: bytes) -> Iterator[str]:
    """The text and a line end. A large answer would take several times its size if decoded at once."""
    chunks = (encoded[start : start + _PIECE] for start in range(0, len(encoded), _PIECE))
    yield from map(_escaped, codecs.iterdecode(chunks, "utf-8"))
    yield "\n"


def _without_links(answer: Answer) -> dict[str, Any]:
    plain = answer.to_dict()
    for result in plain["results"]:
        del result["link"]
    return plain


def json_line(value: object) -> str:
    return _escaped(msgspec.json.encode(value).decode())


def _escaped(json: str) -> str:
    """Escapes the characters that terminals obey, or that other programs take for line ends."""
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", json)


FORMATS = {
    "json": Format(_write_json, ".json", "application/json"),
    "jsonl": Format(_write_json_lines, ".jsonl", "application/jsonl"),
    # Excel reads UTF-8 only after a byte-order mark.
    "csv": Format(write_csv, ".csv", "text/csv", "utf-8-sig"),
    "markdown": Format(write_markdown, ".md", "text/markdown"),
}
