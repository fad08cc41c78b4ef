"""The one way from a search to its answer, for the extension, workbench, command line and library."""

from typing import Any

from sidelight.answer import Answer
from sidelight.pipeline import cache as caching
from sidelight.pipeline.ranking import in_given_order, rank_order
from sidelight.pipeline.stages import Work, run_stages
from sidelight.search import Search, checked

__all__ = ["answer_search", "cluster", "continue_search", "warm_up"]


def cluster(results: list[dict[str, Any]], query: str = "", **settings: Any) -> Answer:
    """Cluster results given as dicts. `settings` are the fields of `sidelight.search.Settings`."""
    return answer_search(checked({"query": query, "results": results, "settings": settings}, Search))


def answer_search(search: Search) -> Answer:
    ranked = rank_order(search.results)
    return in_given_order(run_stages(search, ranked, Work())[0], ranked)


def continue_search(search: Search, cache: bytes | None) -> tuple[Answer, bytes]:
    """Answer a search that has grown. `cache` is what its last answer left, and decides only the ids."""
    ranked, earlier = rank_order(search.results), caching.load(cache)
    answer, work = run_stages(search, ranked, earlier.work)
    caching.keep_ids(answer, earlier)
    cache = caching.dump(work, answer)
    return in_given_order(answer, ranked), cache


def warm_up() -> None:
    """Builds the word tables, loads the model, and compiles or loads the search, so that no search waits."""
    results = [
        {"title": f"The wild {animal}", "url": "https://a.example/"} for animal in ("cat", "dog", "fox")
    ]
    _, cache = continue_search(checked({"results": results[:2]}, Search), None)
    continue_search(checked({"results": results}, Search), cache)
