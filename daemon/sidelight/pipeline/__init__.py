"""The one way from a search to its answer, for the extension, workbench, command line and library."""

from sidelight.answer import Answer
from sidelight.model import ModelError
from sidelight.pipeline import cache as caching
from sidelight.pipeline.ranking import in_given_order, rank_order
from sidelight.pipeline.stages import Work, run_stages
from sidelight.pipeline.steered import Steered, Steering
from sidelight.search import Search, check_fits_method, checked

__all__ = ["Steered", "Steering", "answer_search", "continue_search", "steering", "warm_up"]


def answer_search(search: Search) -> Answer:
    return _answer(search, caching.Cache())[0]


def continue_search(search: Search, cache: bytes | None) -> tuple[Answer, bytes]:
    """Answer a search that has grown. `cache` is what its last answer left, and decides only the ids."""
    answer, work, _ = _answer(search, caching.load(cache))
    return answer, caching.dump(work, answer)


def steering(search: Search, cache: bytes | None) -> Steering:
    """For steering one search many times. With its `cache`, no result is embedded again."""
    return _answer(search, caching.load(cache))[2]


def _answer(search: Search, earlier: caching.Cache) -> tuple[Answer, Work, Steering]:
    """On words alone if the model is missing or fails, and the answer then says so."""
    check_fits_method(search)
    try:
        return _steered_answer(search, earlier, with_model=True)
    except ModelError as error:
        answer, work, steering = _steered_answer(search, earlier, with_model=False)
        answer.model_notice = error.notice()
        return answer, work, steering


def _steered_answer(
    search: Search, earlier: caching.Cache, with_model: bool
) -> tuple[Answer, Work, Steering]:
    ranked, settings = rank_order(search.results), search.settings
    answer, work, matcher = run_stages(search, ranked, earlier.work, with_model)
    answer, steering = in_given_order(answer, ranked), Steering(matcher, ranked)
    caching.keep_ids(answer, earlier)
    if (settings.want or "").strip() or settings.like:
        steered = steering.steer(settings.want, list(settings.like))
        answer.matches, answer.finds, answer.spare_finds = steered.matches, steered.finds, []
    return answer, work, steering


def warm_up() -> None:
    """Builds the word tables, loads the model, and compiles or loads the search, so that no search waits."""
    results = [
        {"title": f"The wild {animal}", "url": "https://a.example/"} for animal in ("cat", "dog", "fox")
    ]
    _, cache = continue_search(checked({"results": results[:2]}, Search), None)
    continue_search(checked({"results": results}, Search), cache)
