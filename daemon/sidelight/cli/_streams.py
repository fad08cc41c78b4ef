"""Where a command's input comes from and its output goes: a path, or a standard stream."""

import codecs
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from sidelight.errors import InputError, SidelightError
from sidelight.files import printable

STANDARD_STREAM = "-"


def read_input(path: str) -> tuple[bytes, str]:
    """The bytes, and what to call them in messages."""
    if path == STANDARD_STREAM:
        if sys.stdin.isatty():
            raise click.UsageError("Name a file, or pipe one in.")
        return sys.stdin.buffer.read(), "standard input"
    try:
        return Path(path).read_bytes(), path
    except OSError as error:
        raise InputError(f"{printable(path)}: {error.strerror}") from None


def write_output(text: str) -> None:
    """As UTF-8, whatever the locale, and with the line ends that it has."""
    try:
        click.echo(text.encode(), nl=False)
    except BrokenPipeError:
        raise  # As in `| head`, for which click leaves quietly.
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # Or Python would fail to flush it at exit, and say so again.
        raise SidelightError(f"standard output: {error.strerror}") from None


def write_file(path: Path, pieces: Iterable[str], encoding: str) -> None:
    """Any error, a full disk too, leaves an older file as it was."""
    data = list(codecs.iterencode(pieces, encoding))
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(b"".join(data))  # A pipe or a device.
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise SidelightError(f"{printable(str(path))}: {error.strerror}") from None


def _replace(path: Path, data: list[bytes]) -> None:
    new = path.with_name(f".sidelight-{os.getpid()}.tmp")
    try:
        with new.open("wb") as file:
            if path.exists():
                path.open("ab").close()  # Renaming would go past a file's write protection.
                shutil.copymode(path, new)
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
