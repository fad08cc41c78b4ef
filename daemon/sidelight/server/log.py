"""Logging that records where an error happened, and never the user's data."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path


class RedactingFormatter(logging.Formatter):
    """Omits the messages of exceptions and of other libraries, since both may quote their input."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.startswith("sidelight.")
        line = f"{self.formatTime(record)} {record.getMessage() if ours else f'Trouble in {record.name}'}"
        kind, _, trace = record.exc_info or (None, None, None)
        return f"{line}\n{''.join(traceback.format_tb(trace))}{kind.__name__}" if kind else line


def log_to(path: Path) -> None:
    logging.raiseExceptions = False  # A full disk would have each record printed whole.
    logging.captureWarnings(True)
    file = RotatingFileHandler(path, maxBytes=2**18, backupCount=1, encoding="utf-8", delay=True)
    handlers: list[logging.Handler] = [logging.StreamHandler(), file]
    for handler in handlers:
        handler.setFormatter(RedactingFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=handlers)
