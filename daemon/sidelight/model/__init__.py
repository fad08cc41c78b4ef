"""The sentence models: fetched at set-up; texts in, vectors out."""

from sidelight.model.declarations import ENGLISH, MODELS, MULTILINGUAL, Model
from sidelight.model.encoder import Encoder, Status, load, require, status
from sidelight.model.errors import ModelError
from sidelight.model.files import is_off
from sidelight.model.vectors import Vectors, unit

__all__ = [
    "ENGLISH",
    "MODELS",
    "MULTILINGUAL",
    "Encoder",
    "Model",
    "ModelError",
    "Status",
    "Vectors",
    "is_off",
    "load",
    "require",
    "status",
    "unit",
]
