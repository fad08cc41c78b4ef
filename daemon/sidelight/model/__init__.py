"""The sentence model: fetched at set-up; texts in, vectors out."""

from sidelight.model.encoder import Encoder, Status, load, status
from sidelight.model.files import NAME, SIZE, install, is_off
from sidelight.model.vectors import Vectors, unit

__all__ = ["NAME", "SIZE", "Encoder", "Status", "Vectors", "install", "is_off", "load", "status", "unit"]
