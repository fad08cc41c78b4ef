"""Where the models' files are, and whether they are intact."""

import hashlib
import os
from pathlib import Path

from sidelight.folders import cache_folder
from sidelight.model.declarations import File, Model
from sidelight.model.errors import ModelError


def is_off() -> bool:
    return os.environ.get("SIDELIGHT_MODEL", "").lower() == "none"


def model_folder() -> Path:
    chosen = os.environ.get("SIDELIGHT_MODEL")
    return Path(chosen).expanduser() if chosen else cache_folder() / "model"


def verified_path(model: Model, file: File, root: Path) -> Path:
    """Finds the file under a model folder, and checks its digest."""
    folder = root / model.subfolder
    try:
        # A clone of the repository has the network under onnx/. Set-up and browsers save it at the top.
        path = folder / (file.name if (folder / file.name).exists() else file.path)
        intact = has_digest(path, file)
    except OSError:
        raise ModelError(model, "missing", f"There is no {file.name} in {folder}") from None
    if not intact:
        message = f"The {file.name} in {folder} is damaged, or is not that of {model.name}"
        raise ModelError(model, "damaged", message)
    return path


def has_digest(path: Path, file: File) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def files_to_install(model: Model) -> list[File]:
    """Those that are missing or damaged."""
    needed = []
    for file in model.files:
        try:
            verified_path(model, file, model_folder())
        except ModelError:
            needed.append(file)
    return needed
