"""Which list of a JSON file holds the results: the only one that looks like them, or the user's choice."""

import re
from collections import defaultdict

from sidelight.errors import InputError
from sidelight.files.candidates import ANY_KEY, AmbiguousFileError, Candidate
from sidelight.files.fields import USUAL, name_key, names_text
from sidelight.files.json_lists import ORGANIC, FoundList, Path

# Where Sidelight's own searches, and Carrot2's requests, have their results.
SEARCH_PATHS = (("results",), ("documents",))
# The `likeness` of a title with an address, or of a name with a snippet.
_LIKE_RESULTS = 3
_ADS = re.compile(r"(?i)(?:^|[_-])(?:ads?|paid|sponsored)(?:$|[_-]| ?results)")


def is_ads(found: FoundList) -> bool:
    return any(map(_ADS.search, found.path))


def choose_path(lists: list[FoundList], asked: str | None) -> Path:
    if asked is not None:
        return _named_path(lists, asked)
    if (own := _search_path(lists)) is not None:
        return own
    contenders = _contenders(lists)
    organic = [found for found in contenders if any(map(ORGANIC.fullmatch, map(name_key, found.path[-1:])))]
    contenders = organic or contenders
    if len(contenders) == 1:
        return contenders[0].path
    if contenders:
        raise AmbiguousFileError("several lists could be the results", _candidates(contenders))
    if others := [found for found in lists if found.likeness or (found.count > 1 and found.text_length)]:
        raise AmbiguousFileError(
            "no list in it has results with a `title` or a `snippet`", _candidates(others)
        )
    raise InputError("no list in it has results with a `title` or a `snippet`")


def _named_path(lists: list[FoundList], asked: str) -> Path:
    for path in [*(found.path for found in lists), *_sibling_groups(lists)]:
        if (".".join(path) or ".") == asked:
            return path
    raise AmbiguousFileError("it has no list at that path", _candidates(_contenders(lists) or lists))


def _search_path(lists: list[FoundList]) -> Path | None:
    """The documented shapes need no question, unless their "results" are mere headings over another list."""
    if all(isinstance(item, str) for item in lists[0].sample):
        return None if lists[1:] else ()
    for found in lists:
        if found.path in SEARCH_PATHS and any(names_text(row, USUAL) for row in found.rows):
            inner = (other for other in lists if other.is_inside(found))
            if found.likeness >= _LIKE_RESULTS or all(other.likeness < _LIKE_RESULTS for other in inner):
                return found.path
    return None


def _contenders(lists: list[FoundList]) -> list[FoundList]:
    """The lists that a person might take for the results."""
    with_text = [found for found in lists if found.likeness]
    lesser = _parts_and_envelopes(with_text)
    remaining = [found for found in with_text if found not in lesser and not is_ads(found)]
    best = [found for found in remaining if found.likeness >= _LIKE_RESULTS] or remaining
    if not best:
        return []
    outer_paths = {found.path[:length] for found in best for length in range(len(found.path))}
    # Rows with text around the best lists may be headings, or may be the real results.
    contenders = {*best, *(found for found in remaining if found.path in outer_paths)}
    if len(best) == 1:
        contenders.update(found for found in lists if found not in lesser and _outweighs(found, best[0]))
    return [found for found in lists if found in contenders]


def _outweighs(found: FoundList, best: FoundList) -> bool:
    """A list with more text may be the real results, under column names that mean nothing to us."""
    if found.count < 2 or is_ads(found) or (found.is_inside(best) and best.count > 1):
        return False
    return found.text_length > best.text_length and not found.is_envelope


def _parts_and_envelopes(with_text: list[FoundList]) -> set[FoundList]:
    """Lists that describe a result (its authors or tags), and lists whose rows only hold the results."""
    by_path = {found.path: found for found in with_text}
    lesser = set()
    for inner in with_text:
        outer_paths = (inner.path[:length] for length in range(len(inner.path)))
        for outer in filter(None, map(by_path.get, outer_paths)):
            if outer.is_envelope:
                is_whole_file = not outer.path and outer.count == 1
                if is_whole_file or inner.likeness >= min(outer.likeness, _LIKE_RESULTS):
                    lesser.add(outer)
            elif outer.count == 1:  # Such as a feed, which has a title of its own.
                if inner.likeness >= outer.likeness:
                    lesser.add(outer)
            elif _describes(inner, outer):
                lesser.add(inner)
    return lesser


def _describes(inner: FoundList, outer: FoundList) -> bool:
    if inner.path[-1:] == outer.path[-1:]:
        return False  # A tree of folders, which can have results at every level.
    return inner.likeness < outer.likeness or inner.longest == 1


def _sibling_groups(lists: list[FoundList]) -> dict[Path, list[FoundList]]:
    """Lists whose paths differ in one key, by the path that stands for all of them."""
    groups = defaultdict(list)
    for found in lists:
        for at in range(len(found.path)):
            groups[(*found.path[:at], ANY_KEY, *found.path[at + 1 :])].append(found)
    return {path: group for path, group in groups.items() if len(group) > 1}


def _candidates(lists: list[FoundList]) -> list[Candidate]:
    """Lists under different keys may be separate searches, so all of them together are a candidate too."""
    candidates = [found.candidate() for found in lists]
    for path, group in _sibling_groups(lists).items():
        if len(group) == len(lists) and all(found.likeness for found in group):
            count = sum(found.count for found in group)
            candidates.insert(0, Candidate(".".join(path), count, candidates[0].first))
    return candidates
