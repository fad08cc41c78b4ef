"""Searches read from files, and answers written to them."""

from sidelight.files.answers import read_answers
from sidelight.files.candidates import AmbiguousFileError
from sidelight.files.exports import FORMATS, export, json_line
from sidelight.files.plain import printable
from sidelight.files.reading import read_file, read_for_workbench

__all__ = [
    "FORMATS",
    "AmbiguousFileError",
    "export",
    "json_line",
    "printable",
    "read_answers",
    "read_file",
    "read_for_workbench",
]
