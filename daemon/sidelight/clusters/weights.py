"""The fitted scores: logistic regressions over named features. docs/fitting.md says how to refit them."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from sidelight.clusters.sample import Matrix

FOLDER = Path(__file__).parent / "fitted"
WORDS_ALONE = "words"

Subject = TypeVar("Subject")
Feature = Callable[[Subject], NDArray[Any]]


class Score(msgspec.Struct):
    bias: float
    weights: dict[str, float]  # By the name of a feature's function.

    def probability(self, features: Sequence[Feature[Subject]], subject: Subject) -> Matrix:
        log_odds: Any = self.bias
        for feature in features:
            if weight := self.weights.get(feature.__name__):
                log_odds = log_odds + np.float32(weight) * feature(subject)
        return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)  # The sigmoid, without overflow.


class Weights(msgspec.Struct):
    member: Score  # Whether a result belongs under a name.
    group: Score  # Whether a reader would call a group good.
    whole: Score  # Whether a group is one whole subject.
    find: Score  # Whether a page is worth a click.
    want: Score  # Whether a result fits what a searcher typed.
    like: Score  # Whether a result is on the subject of another.


@cache
def weights_named(name: str) -> Weights:
    return msgspec.json.decode((FOLDER / f"{name}.json").read_bytes(), type=Weights)
