"""The searches that are graded and fitted to, and the third of them that is set aside."""

import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))

from measuring import Plain, is_set_aside, read
from sidelight import model
from sidelight.folders import cache_folder
from sidelight.pipeline.ranking import rank_order
from sidelight.pipeline.stages import Prepared, Work, prepare
from sidelight.search import Search, checked
from sidelight.text.analysis import analyse

LABELLED = ("web", "web-more", "everyday", "ambient", "semeval", "moresque", "world", "odp-tr")
UNLABELLED = ("english", "recent", "other-languages", "unlabelled")
MOST_RESULTS = 100  # As many as the sidebar reads.
FIRST_PAGE = 10


class Case(NamedTuple):
    """A search, or its first page. The latter's id ends in ":10"."""

    id: str
    source: str
    search: Search
    language: str
    labellings: list[Plain]  # Lines of a .gold.jsonl file.

    @property
    def is_set_aside(self) -> bool:
        return is_set_aside(self.search.query)

    @property
    def is_first_page(self) -> bool:
        return len(self.search.results) <= FIRST_PAGE


@cache
def cases() -> list[Case]:
    found: dict[str, Case] = {}
    for source in LABELLED + UNLABELLED:
        golds = read(f"labelled/{source}.gold") if source in LABELLED else []
        for search in read(f"labelled/{source}" if golds else f"lists/{source}"):
            labellings = [gold for gold in golds if gold["id"] == search["id"]]
            for name, count in ((search["id"], MOST_RESULTS), (f"{search['id']}:{FIRST_PAGE}", FIRST_PAGE)):
                cut = checked({"query": search["query"], "results": search["results"][:count]}, Search)
                language = analyse(cut.results, cut.query).vocabulary.language.code
                found.setdefault(name, Case(name, source, cut, language, labellings))
    return list(found.values())


def outside_grades() -> list[Plain]:
    return read("labelled/grades")


def cases_of(source: str, first_pages: bool, other_languages: bool, set_aside: bool) -> list[Case]:
    wanted = source, first_pages, other_languages, set_aside
    return [c for c in cases() if (c.source, c.is_first_page, c.language != "en", c.is_set_aside) == wanted]


def prepared(case: Case, encoder: model.Encoder | None) -> Prepared:
    ranked = rank_order(case.search.results)
    return prepare(
        analyse(ranked.results, case.search.query), ranked.ranks, case.search.settings, Work(), encoder
    )


@contextmanager
def remembered_vectors() -> Iterator[None]:
    """Keeps the model's vectors between runs, since embedding the corpus takes minutes."""
    path = cache_folder() / "fitting.pickle"
    known: dict[tuple[str, str], NDArray[np.int8]] = pickle.loads(path.read_bytes()) if path.exists() else {}
    embed, count = model.Encoder.vector, len(known)

    def vector(encoder: model.Encoder, text: str) -> NDArray[np.int8]:
        key = encoder.model.name, text
        if key not in known:
            known[key] = embed(encoder, text)
        return known[key]

    with patch.object(model.Encoder, "vector", vector):
        yield
    if len(known) > count:
        path.write_bytes(pickle.dumps(known))
