"""Prints searches and their answers for a reader to grade: `reading.py lists/recent [QUERY ...]`."""

import sys
from collections.abc import Iterator

from measuring import Plain, print_lines, read
from sidelight.pipeline import continue_search
from sidelight.search import Search, checked

PAGE, MOST_RESULTS = 10, 100


def sheet(search: Plain) -> Iterator[str]:
    """It is sent page by page, as a browser would."""
    cache = None
    for count in range(PAGE, min(len(search["results"]), MOST_RESULTS) + PAGE, PAGE):
        answer, cache = continue_search(
            checked({**search, "results": search["results"][:count]}, Search), cache
        )
    yield f"# {search['query']}"
    for number, result in enumerate(answer.results, 1):
        yield " ".join(f"{number}. {result.title} | {result.site} | {result.summary[:170]}".split())
    for cluster in answer.clusters:
        yield f"GROUP {cluster.label}: {' '.join(str(member.index + 1) for member in cluster.members)}"
    for find in answer.finds:
        yield f"FIND {find.index + 1}, shown as: {find.label}"


if __name__ == "__main__":
    for each in read(sys.argv[1]):
        if each["query"] in sys.argv[2:] or not sys.argv[2:]:
            print_lines(sheet(each))
