"""Finding in a heavy user's history, what saved pages add to a search, and how well meaning discriminates."""

import random
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from interfaces_data import as_read, installation, leads, usual
from measuring import Plain, header, milliseconds, read, row, store_pages, table_command
from sidelight import model
from sidelight.search import checked
from sidelight.store import meaning
from sidelight.store.finding import EMBEDDED_PER_QUESTION
from sidelight.store.history import History
from sidelight.store.home import Home
from sidelight.store.saved import Choice

STORED = 950
QUESTIONS: list[Plain] = [
    {"q": "guide"},
    {"q": "guide", "offset": 50},
    {"q": "the"},
    {"q": "pet illness"},
    {"site": "wikipedia.org"},
]
DATA_BY_MODEL = {"en": ["labelled/web", "labelled/web-more"], "de": ["labelled/world", "labelled/odp-tr"]}


def page(searches: list[Plain], number: int) -> Plain:
    """Real searches of 45 to 100 results, over and over."""
    search = searches[number % len(searches)]
    posted = {"engine": "bing", "page": 1, "private": False, "scope": str(number)}
    return posted | {"query": search["query"], "results": as_read(search["results"])}


def open_one_result_of_each(home: Home) -> None:
    with closing(History(home)) as history:
        for number, search in enumerate(history.oldest_first()):
            result = random.Random(number).choice(search.results())
            posted = {"engine": "bing", "private": False, "search": search.id}
            texts = {"title": result.title, "snippet": result.snippet, "url": f"{result.url}?{number}"}
            history.note_opened(checked(posted | {"result": texts}, Choice))


def times() -> Iterator[str]:
    searches = read("labelled/web-more")
    numbers = count(STORED)

    def request(sidelight: Any, *asked: object) -> float:
        return milliseconds(sidelight.ask, *asked)

    def first_page(sidelight: Any) -> float:
        posted = page(searches, next(numbers))
        return request(sidelight, "POST", "/v1/pages", posted | {"results": posted["results"][:10]})

    def change_n(sidelight: Any) -> float:
        search = {"results": leads()[:1_000], "settings": {"n": 50 + next(numbers) % 10}}
        return request(sidelight, "POST", "/v1/cluster?reuse=true", search)

    yield header(f"With {STORED} stored searches, and a page opened in each", "ms")
    with installation() as sidelight:
        store_pages(Home(sidelight.data), partial(page, searches), STORED)
        open_one_result_of_each(Home(sidelight.data))
        sidelight.serve()
        yield row(
            "The first question, with nothing embedded yet", request(sidelight, "GET", "/v1/searches?q=a")
        )
        for _ in range(STORED // EMBEDDED_PER_QUESTION):  # In use, a page is embedded when it is opened.
            sidelight.ask("GET", "/v1/searches?q=a")
        for question in QUESTIONS:
            path = f"/v1/searches?{urlencode(question)}"
            yield row(f"`{path}`", usual(partial(request, sidelight, "GET", path)))
        yield row("The workbench's poll", usual(partial(request, sidelight, "GET", "/v1/history")))
        yield row(
            "`sidelight history guide`",
            usual(partial(milliseconds, sidelight.run, "history", "--format", "list", "guide")),
        )
        yield row("A first page, with marks and recall", usual(partial(first_page, sidelight)))
        sidelight.ask("PUT", "/v1/settings", {"remember_opened": False})
        yield row("The same with no opened pages", usual(partial(first_page, sidelight)))
        yield row("1,000 results in the workbench", change_n(sidelight))
        yield row("The same with another N", usual(partial(change_n, sidelight)))


def thresholds() -> Iterator[str]:
    """Some of the other searches are on the same subject, so those shares overstate false matches."""
    yield header("Model", "Cosine", "Own top ten", "Other searches' top ten", "Other queries")
    for language, names in DATA_BY_MODEL.items():
        if not (encoder := model.load(language)):
            continue
        searches = [search for name in names for search in read(name)]
        results = [
            (number, result)
            for number, search in enumerate(searches)
            for result in as_read(search["results"][:10])
        ]
        vectors = model.Vectors(encoder, {})
        queries = vectors.of([search["query"] for search in searches])
        to_pages = (
            queries @ vectors.of([f"{result['title']}. {result['snippet']}" for _, result in results]).T
        )
        is_own = np.arange(len(searches))[:, None] == np.array([number for number, _ in results])
        to_queries = (queries @ queries.T)[np.triu_indices(len(searches), 1)]
        for threshold in (meaning.RELATED[encoder.model.name], meaning.CLOSE[encoder.model.name]):
            shares = [
                np.mean(each >= threshold) for each in (to_pages[is_own], to_pages[~is_own], to_queries)
            ]
            yield row(encoder.model.name, threshold, *(f"{share:.2%}" for share in shares))


main = table_command({"times": times, "thresholds": thresholds}, __doc__)


if __name__ == "__main__":
    main()
