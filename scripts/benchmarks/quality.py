"""Scores of the groups, finds, kinds and matches on the labelled searches. `clustering.py` prints them."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from statistics import mean
from typing import Any
from unittest.mock import patch

import numpy as np

import sidelight
from measuring import Plain, header, is_set_aside, read, row
from sidelight import pipeline
from sidelight.answer import Answer, Match
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.sample import Sample
from sidelight.clusters.wording import Wording
from sidelight.concepts import Context
from sidelight.evaluation import Truth, mean_scores, score
from sidelight.jit import Flags
from sidelight.pipeline import stages
from sidelight.search import Search, checked

# ari / named: the better of Carrot2's algorithms, BERTopic, and our target.
PEERS = {
    "web": (".109 / .124", ".171 / .172", ".33 / .25"),
    "web-more": (".180 / .152", ".256 / .150", ".38 / .27"),
    "everyday": (".174 / .314", ".251 / .291", ".35 / .40"),
    "ambient": (".420 / .324", ".561 / .410", ".70 / .46"),
    "ambient-30": (".404 / .300", "", ".63 / .36"),
    "semeval": (".247 / .149", "", ".42 / .24"),
    "moresque": (".266 / .186", ".329 / .178", ".45 / .25"),
    "world": (".219 / .113", ".204 / .104", ".38 / .24"),
    "odp-tr": (".153 / .105", "", ".42 / .21"),
}
RECENT = ("web", "web-more")
FIRST_PAGE, FIRST_MATCHES = 10, 3


def answer(search: Plain) -> Answer:
    return sidelight.cluster(search["results"], search["query"])


def labelled(names: tuple[str, ...], set_aside_only: bool) -> Iterator[tuple[str, Plain, Plain]]:
    """Each labelling, with its set's name and its search."""
    for name in names:
        searches = {search["id"]: search for search in read(f"labelled/{name}")}
        for gold in read(f"labelled/{name}.gold"):
            if is_set_aside(searches[gold["id"]]["query"]) or not set_aside_only:
                yield name, searches[gold["id"]], gold


def truth_of(gold: Plain) -> Truth:
    topics = [set(keys) for keys in gold["labels"]]
    return Truth(topics, gold["subtopics"], gold.get("wanted", []), gold.get("junk"), gold.get("kinds", []))


def single_attributes(sample: Sample, context: Context, _: object, has_topic: Flags) -> Concepts:
    """In place of the Top-N concepts: each attribute that two results have, with those results."""
    attributes = np.array(context.names)[context.attributes.sizes() > 1]
    wording, topics = Wording(sample, attributes[attributes >= 0]), -1 - attributes[attributes < 0]
    return Concepts(np.vstack([wording.extents, has_topic.T[topics]]), wording, topics, has_topic)


ABLATIONS: dict[str, Callable[[], AbstractContextManager[Any]]] = {
    "As it is": nullcontext,
    "Without topics": lambda: patch.object(stages, "topics_of", lambda s: np.zeros((len(s.rows), 0), bool)),
    "Without the model": lambda: patch.dict(os.environ, SIDELIGHT_MODEL="none"),
    "Without the Top-N concepts": lambda: patch.object(stages, "concepts_of", single_attributes),
}


@cache
def answers(name: str, variant: str) -> dict[str, Answer]:
    with ABLATIONS[variant]():
        return {search["id"]: answer(search) for search in read(f"labelled/{name}")}


def scores(names: tuple[str, ...], set_aside_only: bool, *measures: str, variant: str = "As it is") -> str:
    found = mean_scores(
        score(answers(name, variant)[search["id"]], truth_of(gold))
        for name, search, gold in labelled(names, set_aside_only)
    )
    return " / ".join(f"{found[measure]:.3f}".removeprefix("0") for measure in measures)


def both_parts(names: tuple[str, ...], *measures: str) -> list[str]:
    return [scores(names, set_aside_only, *measures) for set_aside_only in (True, False)]


def groups() -> Iterator[str]:
    yield header(
        "ari / named", "Set aside", "All", "Carrot2", "BERTopic", "Target", "Groups / covered / overlap"
    )
    for name, peers in PEERS.items():
        count = mean(len(each.clusters) for each in answers(name, "As it is").values())
        shape = f"{count:.1f} / {scores((name,), False, 'covered', 'overlap')}"
        yield row(name, *both_parts((name,), "ari", "named"), *peers, shape)


def ablation() -> Iterator[str]:
    yield header("ari / named", *ABLATIONS)
    for name in PEERS:
        yield row(name, *(scores((name,), False, "ari", "named", variant=each) for each in ABLATIONS))


def finds() -> Iterator[str]:
    yield header("On recent searches", "Set aside", "All", "Target")
    for measure, target in (("wanted", ".42"), ("reach", ".65"), ("junk", "at most .02")):
        yield row(f"Finds: `{measure}`", *both_parts(RECENT, measure), target)
    yield row(
        "Kinds on `web-more`: precision / recall", *both_parts(("web-more",), "kind_p", "kind_r"), ".85 / .60"
    )


def first_pages() -> Iterator[str]:
    yield header("First pages with two meanings", "Get groups (target 75%)", "Their ari (target .60)")
    for title, set_aside_only in (("Set aside", True), ("All", False)):
        pages = []
        for _, search, gold in labelled(("ambient", "semeval"), set_aside_only):
            labels = gold["labels"][:FIRST_PAGE]
            if sum(size > 1 for size in Counter(min(keys) for keys in labels if keys).values()) > 1:
                page = answer({**search, "results": search["results"][:FIRST_PAGE]})
                pages.append((page, truth_of({**gold, "labels": labels})))
        grouped = [score(page, truth) for page, truth in pages if page.clusters]
        yield row(title, f"{len(grouped)} of {len(pages)}", f"{mean_scores(grouped)['ari']:.2f}")


def precision(matches: list[Match], is_right: list[bool]) -> float:
    """Of the first three. An empty place counts as wrong, as long as a right result was left to fill it."""
    return sum(is_right[match.index] for match in matches[:FIRST_MATCHES]) / min(FIRST_MATCHES, sum(is_right))


def steering() -> Iterator[str]:
    wanted: list[tuple[bool, float]] = []
    liked: list[tuple[bool, float]] = []
    for _, search, gold in labelled(RECENT, set_aside_only=False):
        steer = pipeline.steering(
            checked({key: search[key] for key in ("query", "results")}, Search), None
        ).steer
        aside, labels = is_set_aside(search["query"]), gold["labels"]
        for key, description in gold["subtopics"].items():
            if any(is_right := [key in keys for keys in labels]):
                wanted.append((aside, precision(steer(description, []).matches, is_right)))
        for top, own in enumerate(labels[:FIRST_PAGE]):
            if any(
                is_right := [index != top and bool({*own} & {*keys}) for index, keys in enumerate(labels)]
            ):
                liked.append((aside, precision(steer(None, [top]).matches, is_right)))
    yield header("Precision of the first three matches", "Set aside", "All", "Target")
    for title, found, target in (
        ("`want` is a subtopic's name", wanted, ".75"),
        ("`like` is a top result", liked, ".65"),
    ):
        parts = [value for aside, value in found if aside], [value for _, value in found]
        yield row(title, *(f"{mean(part):.2f}".removeprefix("0") for part in parts), target)
