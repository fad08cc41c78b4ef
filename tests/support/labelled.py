"""The labelled searches that are written for the tests."""

import tomllib
from itertools import zip_longest
from pathlib import Path


def written_searches():
    """Each has `subjects`: by result, the pattern that a true label for it matches, or None for spam."""
    searches = []
    for query, subjects in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items():
        spam = subjects.pop("spam", {"results": []})["results"]
        lists = [[(line, subject["label"]) for line in subject["results"]] for subject in subjects.values()]
        dealt = [entry for turn in zip_longest(*lists) for entry in turn if entry]
        dealt[10:10] = [(line, None) for line in spam]  # Where it is likeliest to be a find.
        results = []
        for line, _ in dealt:
            title, address, snippet = line.split(" | ")
            results.append({"title": title, "url": f"https://{address}", "snippet": snippet})
        searches.append({"query": query, "results": results, "subjects": [pattern for _, pattern in dealt]})
    return searches


def written_search(query):
    return next(search for search in written_searches() if search["query"] == query)
