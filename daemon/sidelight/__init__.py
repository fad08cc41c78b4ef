"""Sidelight: labelled, overlapping clusters of search results, from their Top-N formal concepts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sidelight.errors import InputError

if TYPE_CHECKING:
    from sidelight.concepts import Context, top_concepts
    from sidelight.library import cluster

__all__ = ["Context", "InputError", "cluster", "top_concepts"]

# Loaded on first use: numba takes half a second to import, and most commands do without it.
_MODULES = {"Context": "concepts", "top_concepts": "concepts", "cluster": "library"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'sidelight' has no attribute {name!r}")
    return getattr(import_module(f"sidelight.{_MODULES[name]}"), name)
