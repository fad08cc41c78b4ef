"""Tables 3 and 5 of Chen et al. (2016) on Reuters-21578, beside our default method and a baseline."""

import time
from collections.abc import Iterator
from pathlib import Path

import click

from measuring import Plain, header, reuters_stories, row
from sidelight.chen.measures import bcubed, matched, memberships
from sidelight.pipeline import answer_search
from sidelight.search import Result, Search, Settings, checked

SUBSETS = {"Reu-Te": {"test"}, "Reu-Tr": {"train"}, "Reuters": {"test", "train"}}
MEASURES = ["BCubed P", "BCubed R", "FCubed", "P(S,D)", "R(S,D)", "F(S,D)"]

# In the order of MEASURES. Table 3 prints the FCubed of UHAC and k-means on Reu-Tr swapped, as their
# precision and recall show; here each has its own.
PUBLISHED = {
    "Reu-Te": {
        "uhac": (0.8021, 0.2276, 0.3546, 0.0497, 0.1624, 0.0761),
        "k-means": (0.7872, 0.7138, 0.7487, 0.0138, 0.0236, 0.0174),
        "hac-single": (0.8026, 0.7729, 0.7875, 0.0103, 0.0142, 0.0119),
        "hac-average": (0.8026, 0.7729, 0.7875, 0.0103, 0.0142, 0.0119),
        "hac-complete": (0.8026, 0.7729, 0.7875, 0.0103, 0.0142, 0.0119),
    },
    "Reu-Tr": {
        "uhac": (0.5275, 0.3201, 0.3985, 0.0358, 0.1631, 0.0588),
        "k-means": (0.4600, 0.8138, 0.5878, 0.0084, 0.0210, 0.0120),
        "hac-single": (0.4797, 0.8734, 0.6193, 0.0071, 0.0145, 0.0095),
        "hac-average": (0.4797, 0.8739, 0.6194, 0.0077, 0.0150, 0.0102),
        "hac-complete": (0.4788, 0.8709, 0.6179, 0.0064, 0.0127, 0.0085),
    },
    "Reuters": {
        "uhac": (0.5404, 0.3213, 0.4030, 0.0340, 0.1616, 0.0561),
        "k-means": (0.4684, 0.8247, 0.5975, 0.0070, 0.0158, 0.0097),
        "hac-single": (0.4937, 0.8833, 0.6334, 0.0070, 0.0166, 0.0099),
        "hac-average": (0.4937, 0.8838, 0.6335, 0.0082, 0.0156, 0.0108),
        "hac-complete": (0.4931, 0.8817, 0.6324, 0.0064, 0.0149, 0.0090),
    },
}


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--subset", "subsets", type=click.Choice(list(SUBSETS)), multiple=True, default=list(SUBSETS))
def main(path: Path | None, subsets: list[str]) -> None:
    every = reuters_stories(path)
    print("The paper's figures are in brackets. Seconds are processor time.")
    for subset in subsets:
        stories = [story for story in every if story["split"] in SUBSETS[subset]]
        topics = [story["topics"] for story in stories]
        k = len(set[str]().union(*topics))
        print(f"\n{subset}: {len(stories):,} stories, k = {k} topics\n")
        print(header("Method", "Clusters", *MEASURES, "Seconds"))
        for method, found, seconds in clusterings(stories, list(PUBLISHED[subset]), k):
            scores = bcubed(found, topics), matched(found, topics)
            cells = [f"{figure:.3f}" for score in scores for figure in (*score, score.f)]
            if method in PUBLISHED[subset]:
                pairs = zip(cells, PUBLISHED[subset][method], strict=True)
                cells = [f"{ours} ({theirs:.3f})" for ours, theirs in pairs]
            print(row(method, str(len(set[int]().union(*found))), *cells, f"{seconds:.1f}"), flush=True)


def search_of(stories: list[Plain], settings: Plain) -> Search:
    results = [Result(title=story["title"], snippet=story["text"]) for story in stories]
    return Search(results=results, settings=checked(settings, Settings))


def clusterings(
    stories: list[Plain], methods: list[str], k: int
) -> Iterator[tuple[str, list[set[int]], float]]:
    for method in [*methods, "sidelight"]:
        start = time.process_time()
        settings = {} if method == "sidelight" else {"method": method, "k": k}
        clusters = answer_search(search_of(stories, settings)).clusters
        yield method, memberships(clusters, len(stories)), time.process_time() - start
    yield "all in one cluster", [{0}] * len(stories), 0.0


if __name__ == "__main__":
    main()
