"""The methods of Chen et al. (2016) on Reu-Te, at every level of the lattice and at several k."""

from itertools import product

import click

from measuring import header, reuters_stories, row
from reuters import search_of
from sidelight.chen.keywords import top_keywords
from sidelight.chen.levels import concept_vectors, levels
from sidelight.chen.measures import bcubed, matched
from sidelight.chen.merging import merge
from sidelight.text.analysis import analyse, content_stems

METHODS = ["uhac", "hac-average"]
KS = [10, 93, 500]  # There are 93 topics.
WIDEST = 5_000


@click.command(help=__doc__)
def main() -> None:
    stories = [story for story in reuters_stories() if story["split"] == "test"]
    topics = [story["topics"] for story in stories]
    stems, _ = content_stems(analyse(search_of(stories, {}).results, ""))
    measures = ["BCubed P", "BCubed R", "P, clustered alone", "R, clustered alone", "P(S,D)", "R(S,D)"]
    print(header("Level", "Concepts", "Stories in a cluster", "Method", "k", *measures))
    for number, level in enumerate(levels(top_keywords(stems).context), 1):
        vectors = concept_vectors(level, len(stories))
        # Merging takes time and memory with the square of a level's width.
        for method, k in product(METHODS, KS) if len(level) <= WIDEST else [("not merged", len(level))]:
            groups = merge(vectors, method, k)
            found = [set(groups[concepts].tolist()) for concepts in vectors.T.tolil().rows]
            judged: list[list[str]] = [true if own else [] for own, true in zip(found, topics, strict=True)]
            scores = *bcubed(found, topics), *bcubed(found, judged), *matched(found, topics)
            cells = number, len(level), sum(map(bool, found)), method, k
            print(row(*cells, *(f"{score:.3f}" for score in scores)), flush=True)


if __name__ == "__main__":
    main()
