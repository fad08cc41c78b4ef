"""Everything that differs between sentence models. To add a model, declare it here and fit its weights."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidelight.model.blends import USUAL_BLENDS, Blend, Blends
from sidelight.model.tokenizing import Tokenizer, load_tokenizer_json, load_xlm_roberta

Floats = NDArray[np.float32]


class File(NamedTuple):
    path: str  # In the model's repository.
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


class Model(NamedTuple):
    name: str
    repository: str  # On Hugging Face.
    revision: str
    network: File
    tokenizer: File
    load_tokenizer: Callable[[Path], Tokenizer]
    subfolder: str  # Where its files are kept, under the model folder.
    dimensions: int
    pooling: Callable[[Floats], Floats]  # Turns a vector for each token into one for the text.
    languages: frozenset[str]  # Codes, as in an answer's `language`.
    blends: Blends
    weights: str  # Names the weights in `clusters` that were fitted to this model's similarities.
    idle_seconds: float | None  # It is unloaded after this long without use. None keeps it loaded.

    @property
    def files(self) -> tuple[File, File]:
        return self.network, self.tokenizer

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def mean_pooling(token_vectors: Floats) -> Floats:
    return np.asarray(token_vectors.mean(axis=0))


ENGLISH = Model(
    name="all-MiniLM-L6-v2",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    network=File(
        "onnx/model_quantized.onnx",
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    tokenizer=File(
        "tokenizer.json",
        711_661,
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    ),
    load_tokenizer=load_tokenizer_json,
    subfolder=".",
    dimensions=384,
    pooling=mean_pooling,
    languages=frozenset({"en"}),
    blends=USUAL_BLENDS,
    weights="english",
    idle_seconds=None,
)

# Those of the model card's languages that `text` can detect. The model is worse in English than the other.
_OTHER_LANGUAGES = """
    ar bg ca cs da de el es et fa fi fr gu he hi hu hy id it ja ko lt
    lv mk mr ms nb nl pl pt ro ru sh sk sl sv tr uk ur vi zh
"""

MULTILINGUAL = Model(
    name="paraphrase-multilingual-MiniLM-L12-v2",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="main",  # Some mirrors have the network under no other revision. The digests pin the content.
    network=File(
        "onnx/model_quint8_avx2.onnx",
        118_453_870,
        "98a01d88b7de996cdea58c32ca71208c09968d143798814b2ea09d3439dc334f",
    ),
    tokenizer=File(
        "sentencepiece.bpe.model",
        5_069_051,
        "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    ),
    load_tokenizer=load_xlm_roberta,
    subfolder="paraphrase-multilingual-MiniLM-L12-v2",
    dimensions=384,
    pooling=mean_pooling,
    languages=frozenset(_OTHER_LANGUAGES.split()),
    # Its vectors tell pages apart less well, so words count for more, and a short title alone for less.
    blends=Blends(
        meanings=Blend(title=1.4, centring=0.6, words=0.8),
        aspects=Blend(title=1.4, centring=0.9, words=0.5),
    ),
    weights="multilingual",
    idle_seconds=300,
)

MODELS = (ENGLISH, MULTILINGUAL)


def model_for(language: str) -> Model | None:
    return next((model for model in MODELS if language in model.languages), None)
