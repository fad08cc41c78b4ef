"""Formal contexts, and the search for their Top-N δ-valid concepts. Knows nothing of text."""

from sidelight.concepts.checkpoint import Checkpoint
from sidelight.concepts.context import Context
from sidelight.concepts.results import Concept, TopConcepts
from sidelight.concepts.top import all_concepts, top_concepts

__all__ = ["Checkpoint", "Concept", "Context", "TopConcepts", "all_concepts", "top_concepts"]
