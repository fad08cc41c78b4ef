"""Which sentence models set-up fetches, and what set-up and `doctor` say about them."""

import ctypes
import locale
import os
import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path

from sidelight.advice import advised
from sidelight.errors import SidelightError
from sidelight.model import ENGLISH, MULTILINGUAL, Model, is_off
from sidelight.model.files import files_to_install, model_folder, verified_path
from sidelight.model.install import Progress, hub, install

LIBRARIES = ("onnxruntime", "tokenizers")
COST = "Results are grouped by their words alone, which gives rougher groups and finds."

Step = Callable[[str], AbstractContextManager[Progress]]


def why_it_cannot_run() -> str | None:
    if is_off():
        return "SIDELIGHT_MODEL turns the sentence model off."
    if lacking := [name for name in LIBRARIES if not find_spec(name)]:
        return f"The sentence model needs {lacking[0]}, which is missing. Python 3.13 has it on every system."
    return None


def purpose(model: Model) -> str:
    return "English" if model is ENGLISH else "languages other than English"


def cost_and_remedy(model: Model) -> str:
    cost = f"Searches in {purpose(model)} are grouped by their words alone, which gives rougher groups."
    setup = "setup" if model is ENGLISH else "setup --all-languages"
    if os.environ.get("SIDELIGHT_MODEL"):
        return f"{cost} Put the file there, or unset SIDELIGHT_MODEL and run {advised(setup)}."
    return f"{cost} Run {advised(setup)} to fetch the model, and add `--model DIR` to copy it from a folder."


def system_is_english() -> bool:
    """A system that names no language counts as English."""
    # In gettext's order of precedence.
    names = [os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    name = next(filter(None, names), "C")
    return re.split("[_.:@-]", name)[0] in ("en", "C", "POSIX")


def wanted_models(source: Path | None = None, all_languages: bool = False) -> list[Model]:
    """The multilingual model stays wanted once its folder exists, so that set-up repairs it."""
    is_present = ((source or model_folder()) / MULTILINGUAL.subfolder).is_dir()
    is_needed_here = source is None and not system_is_english()
    return [ENGLISH, MULTILINGUAL] if all_languages or is_present or is_needed_here else [ENGLISH]


def fetch_models(source: Path | None, all_languages: bool, step: Step, say: Callable[[str], None]) -> bool:
    """Whether any is new. Only a fault in the folder `source`, which the user named, is an error."""
    if source and os.environ.get("SIDELIGHT_MODEL"):
        raise SidelightError("SIDELIGHT_MODEL overrides --model. Use one or the other.")
    if reason := why_it_cannot_run():
        say(f"{reason} {COST}")
        return False
    fetched = False
    for model in wanted_models(source, all_languages):
        try:
            fetched |= _fetch(model, source, step)
        except SidelightError as error:
            if source:
                raise
            say(f"{error}. {cost_and_remedy(model)}")
    return fetched


def _fetch(model: Model, source: Path | None, step: Step) -> bool:
    needed = files_to_install(model)
    if not needed:
        return False
    if os.environ.get("SIDELIGHT_MODEL"):
        # The user's own folder is never written to. This raises the error that names its fault.
        verified_path(model, needed[0], model_folder())
    megabytes = sum(file.size for file in needed) / 1e6
    what = f"the sentence model for {purpose(model)}, {model.name} ({megabytes:.0f} MB),"
    text = f"Copying {what} from {source}." if source else f"Downloading {what} from {hub()}."
    with step(text) as progress:
        install(model, source, progress)
    return True
