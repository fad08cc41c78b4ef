"""Comparing a question with stored queries and pages by their sentence vectors."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple, TypeVar

import numpy as np

from sidelight import model
from sidelight.model.declarations import model_for
from sidelight.text.languages import ENGLISH, UNDETERMINED

Key = TypeVar("Key", bound=Hashable)

# The least cosine that counts as a match, by model. Each is set by how often texts of unrelated searches
# reach it: `scripts/benchmarks/history.py` prints that.
# RELATED is for pages that the user looks for. CLOSE is for queries, which resemble each other more easily,
# and for pages that are offered unasked.
RELATED = {model.ENGLISH.name: 0.35, model.MULTILINGUAL.name: 0.5}
CLOSE = {model.ENGLISH.name: 0.5, model.MULTILINGUAL.name: 0.65}


class Embedding(NamedTuple):
    model: str  # Vectors of different models cannot be compared.
    vector: bytes  # float16, of length 1.


def model_name(language: str | None) -> str | None:
    declared = model_for(_or_english(language))
    return declared.name if declared else None


def embed(text: str, language: str | None) -> Embedding | None:
    """None if the language has no model that works."""
    if encoder := model.load(_or_english(language)):
        try:
            (vector,) = model.Vectors(encoder, {}).of([text])
        except model.ModelError:
            return None
        return Embedding(encoder.model.name, vector.astype(np.float16).tobytes())
    return None


def similar(
    questions: list[Embedding], stored: Mapping[Key, Embedding], thresholds: Mapping[str, float]
) -> dict[Key, float]:
    """The stored items that match, with their cosines. `questions` has one embedding for each model."""
    keys_by_model = defaultdict(list)
    for key, embedding in stored.items():
        keys_by_model[embedding.model, len(embedding.vector)].append(key)
    found = {}
    for question in questions:
        keys = keys_by_model[question.model, len(question.vector)]
        asked = np.frombuffer(question.vector, np.float16).astype(np.float32)
        rows = np.frombuffer(b"".join(stored[key].vector for key in keys), np.float16)
        cosines = rows.reshape(-1, len(asked)).astype(np.float32) @ asked
        for row in np.flatnonzero(cosines >= thresholds[question.model]):
            found[keys[row]] = float(cosines[row])
    return found


def _or_english(language: str | None) -> str:
    """Release 0.1.0 stored no language, and a few results may be too little to detect one."""
    return language if language and language != UNDETERMINED.code else ENGLISH.code
