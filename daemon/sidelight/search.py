"""What goes in: a search, its results, and the settings that nobody needs to touch."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar, cast

import msgspec
import regex
from msgspec import Meta

from sidelight.errors import InputError
from sidelight.ranks import counted_from_one, read_rank

# Above the most that people bring: the 10,802 Reuters stories, the longest with 9,874 characters.
MAX_RESULTS = 20_000
MAX_RESULTS_FOR_CHEN = 11_000  # All of Reuters-21578 fits. Merging takes time by the square.
MAX_TEXT = 20_000
MAX_CHARACTERS = 12_000_000
MAX_QUERY = 4_000
MAX_WANT = 500
MAX_LIKE = 100
MAX_MARKS = 500  # On one letter. Unicode normalisation takes the square of that, and halts every thread.

TEXT_FIELDS = ("title", "snippet", "url", "link", "site")
_MARK = r"[\p{M}\uff9e\uff9f]"  # The last two become marks when normalised.
_TOO_MANY_MARKS = regex.compile(rf"(?<!{_MARK}){_MARK}{{{MAX_MARKS + 1}}}")
_PASSED_BOUND = re.compile(r"Expected `\w+`( of length)? ([<>]=?) (\S+?)(?:\.0)? - at `\$\.(.+)`")
_BOUNDS = {"<=": "at most", ">=": "at least", "<": "less than", ">": "more than"}

Method = Literal["sidelight", "uhac", "hac-single", "hac-average", "hac-complete", "k-means"]
Shape = TypeVar("Shape")


class Result(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """`link` is an engine's opaque redirect, and `site` the host that it shows: for results with no `url`."""

    rank: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    title: str | None = None
    snippet: str | None = None
    url: str | None = None
    link: str | None = None
    site: str | None = None

    def __post_init__(self) -> None:
        if self.title is None and self.snippet is None:
            raise ValueError("A result needs a `title` or a `snippet`")


class Settings(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is left as None is chosen from the results."""

    method: Method = "sidelight"
    granularity: Annotated[int, Meta(ge=-2, le=2)] = 0  # Below 0 for fewer groups, above for more.
    n: Annotated[int, Meta(ge=1, le=2_000)] | None = None
    delta: Annotated[float, Meta(gt=0, le=10**6)] | None = None
    k: Annotated[int, Meta(ge=1, le=1_000)] | None = None  # Clusters, for the methods of Chen et al.
    want: Annotated[str, Meta(max_length=MAX_WANT)] | None = (
        None  # What the searcher is after, in a few words.
    )
    like: Annotated[tuple[int, ...], Meta(max_length=MAX_LIKE)] = ()  # Indexes of results to have more like.


class Search(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    id: str | int | None = None
    query: Annotated[str, Meta(max_length=MAX_QUERY)] = ""
    results: Annotated[list[Result], Meta(max_length=MAX_RESULTS)]
    settings: Settings = Settings()


def checked(value: object, shape: type[Shape]) -> Shape:
    """Plain dicts and lists as `shape` and within the limits, or an error that names the field."""
    try:
        converted = _converted(value, shape)
    except msgspec.ValidationError as error:
        raise InputError(in_plain_words(error)) from None
    except UnicodeEncodeError:
        raise InputError("A name or a setting holds half of a character (a lone surrogate)") from None
    # Not in the types, since what an earlier release stored may be longer.
    if isinstance(converted, Result):
        return cast(Shape, _bounded(converted, ""))
    if isinstance(converted, Search):
        for index, result in enumerate(converted.results):
            converted.results[index] = _bounded(result, f"results[{index}].")
        within_limits(converted.results)
    return converted


def within_limits(results: list[Result]) -> list[Result]:
    """Those of one search, however they came together."""
    for count, limit, unit in (
        (len(results), MAX_RESULTS, "results"),
        (characters(results), MAX_CHARACTERS, "characters in its results"),
    ):
        if count > limit:
            raise InputError(f"The search has {count:,} {unit}; the limit is {limit:,}")
    return results


def check_fits_method(search: Search) -> None:
    if search.settings.method != "sidelight" and len(search.results) > MAX_RESULTS_FOR_CHEN:
        raise InputError(
            f"The search has {len(search.results):,} results; the limit for `{search.settings.method}` is "
            f"{MAX_RESULTS_FOR_CHEN:,}. Split it, or use the default method."
        )


def characters(results: Iterable[Result]) -> int:
    return sum(len(text) for r in results for text in (r.title, r.snippet, r.url, r.link, r.site) if text)


def in_plain_words(error: msgspec.ValidationError) -> str:
    if not (passed := _PASSED_BOUND.fullmatch(str(error))):
        return str(error)
    of_length, sign, bound, field = passed.groups()
    return f"`{field}` must {'have a length of' if of_length else 'be'} {_BOUNDS[sign]} {bound}"


def _bounded(result: Result, place: str) -> Result:
    """With its long text cut. Part of an address would lead elsewhere, so a long one is dropped."""
    for field in TEXT_FIELDS:
        text = getattr(result, field) or ""
        if len(text) > MAX_TEXT:
            text = text[:MAX_TEXT] if field in ("title", "snippet") else ""
            result = msgspec.structs.replace(result, **{field: text or None})
        if len(text) > MAX_MARKS and not text.isascii() and _TOO_MANY_MARKS.search(text):
            raise InputError(f"`{place}{field}` has over {MAX_MARKS} combining marks in a row")
    return result


def _converted(value: object, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        if not (isinstance(value, dict) and isinstance(shape, type) and issubclass(shape, Search)):
            raise
    # Most searches need no tidying, and it takes longer than the check.
    return msgspec.convert(_tidied(value), shape)


def _tidied(search: dict[str, object]) -> dict[str, object]:
    """As a file's search is read: a null field is left out, and a rank may be written loosely."""
    tidy = {name: value for name, value in search.items() if value is not None}
    results = tidy.get("results")
    if isinstance(results, list | tuple) and len(results) <= MAX_RESULTS:
        ranks = [read_rank(result.get("rank")) if isinstance(result, dict) else None for result in results]
        tidy["results"] = [
            result | {"rank": rank} if isinstance(result, dict) else result
            for result, rank in zip(results, counted_from_one(ranks), strict=True)
        ]
    return tidy
