"""The sentence model as set-up and `doctor` tell of it. Sidelight works without it."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path

from sidelight import model
from sidelight.errors import SidelightError
from sidelight.model.files import Progress, missing_files

LIBRARIES = ("onnxruntime", "tokenizers")
COST = "Results are grouped by their words alone, which gives rougher groups and finds."
ADVICE = "Run `sidelight setup` to fetch it, or `sidelight setup --model DIR` to copy it from a folder."


def why_it_cannot_run() -> str | None:
    if model.is_off():
        return "SIDELIGHT_MODEL turns the sentence model off."
    if lacking := [name for name in LIBRARIES if not find_spec(name)]:
        return f"The sentence model needs {lacking[0]}, which is missing. Python 3.13 has it on every system."
    return None


def fetch_model(
    folder: Path | None,
    step: Callable[[str], AbstractContextManager[Progress]],
    say: Callable[[str], None],
) -> bool:
    """Whether it is new. Only a fault in a folder that the user named is an error."""
    if folder and os.environ.get("SIDELIGHT_MODEL"):
        raise SidelightError("SIDELIGHT_MODEL overrides --model. Use one or the other.")
    if reason := why_it_cannot_run():
        say(f"{reason} {COST}")
        return False
    text = (
        f"Copying the sentence model from {folder}."
        if folder
        else f"Downloading the sentence model {model.NAME} ({model.SIZE / 1e6:.0f} MB) from huggingface.co. "
        "This happens once."
    )
    try:
        if os.environ.get("SIDELIGHT_MODEL") or not missing_files():
            return model.install()  # Only checks the files.
        with step(text) as progress:
            return model.install(folder, progress)
    except SidelightError as error:
        if folder:
            raise
        say(f"{error}. {COST} {ADVICE}")
        return False
