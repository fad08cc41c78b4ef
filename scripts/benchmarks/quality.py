"""Scores of the groups, labels, finds and kinds on the labelled searches. `clustering.py` prints them."""

import os
import runpy
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from statistics import mean
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import sidelight
from measuring import Plain, header, read, row, shared
from sidelight.concepts import Context
from sidelight.pipeline import stages
from sidelight.text import phrases

# ari / named, from ../shared/peers.md: the better of Carrot2's algorithms, BERTopic, and our target.
PEERS = {
    "web": (".109 / .117", ".171 / .172", ".33 / .27"),
    "everyday": (".174 / .314", ".251 / .291", ".39 / .42"),
    "ambient": (".420 / .324", ".561 / .410", ".75 / .50"),
    "ambient-30": (".404 / .300", "", ".70 / .44"),
    "semeval": (".247 / .149", "", ".47 / .25"),
    "odp-tr": (".153 / .105", "", ".36 / .20"),
}
# finds / reach: of just reading ranks 11 to 15, and our target.
FINDS = {
    "web": (".90 / .37", ".90 / .70"),
    "everyday": (".73 / .46", ".85 / .70"),
    "ambient": (".53 / .31", ".60 / .45"),
    "semeval": (".76 / .19", ".75 / .45"),
    "odp-tr": (".89 / .37", "– / .40"),
}
# The parameters were chosen on every other search of each set, from the first.
TUNED, HELD_OUT, ALL = slice(0, None, 2), slice(1, None, 2), slice(None)


def answer(search: Plain) -> Plain:
    return {**sidelight.cluster(search["results"], search["query"]).to_dict(), "id": search["id"]}


@cache
def scorer() -> Plain:
    return runpy.run_path(str(shared("score.py")))


class SingleWords(list[SimpleNamespace]):
    """In place of the Top-N concepts: each word that is heavy enough, with the results that have it."""

    exact = True

    def __init__(self, context: Context, n: int, delta: float, **_: Any) -> None:
        starts, holders, weights = context.attributes
        for word, name in enumerate(context.names):
            if weights[word] >= delta:
                extent = holders[starts[word] : starts[word + 1]].tolist()
                self.append(SimpleNamespace(extent=extent, intent={name}))

    def checkpoint(self) -> None:
        return None


def variant(name: str) -> list[AbstractContextManager[Any]]:
    if name == "no model":
        return [patch.dict(os.environ, SIDELIGHT_MODEL="none"), nullcontext()]
    if name == "single words":
        return [patch.object(stages, "top_concepts", SingleWords), patch.object(phrases, "LONGEST_PHRASE", 1)]
    return [nullcontext(), nullcontext()]


@cache
def answers(name: str, without: str) -> list[Plain]:
    one, other = variant(without)
    with one, other:
        return list(map(answer, read(f"labelled/{name}")))


def scores(name: str, part: slice, *measures: str, without: str = "") -> str:
    searches = read(f"labelled/{name}")[part]
    golds = [gold for gold in read(f"labelled/{name}.gold") if gold["id"] in {s["id"] for s in searches}]
    found = scorer()["score"](searches, golds, answers(name, without)[part])
    return " / ".join(f"{found[measure]:.3f}".removeprefix("0") for measure in measures)


def groups() -> Iterator[str]:
    yield header("ari / named", "Tuned on", "Held out", "All", "Carrot2", "BERTopic", "Target")
    for name, peers in PEERS.items():
        yield row(name, *(scores(name, part, "ari", "named") for part in (TUNED, HELD_OUT, ALL)), *peers)


def shapes() -> Iterator[str]:
    measures = "bcubed", "clusters", "covered", "overlap"
    yield header("All searches", *measures)
    for name in PEERS:
        yield row(name, *(f"{float(scores(name, ALL, measure)):.2f}" for measure in measures))


def ablation() -> Iterator[str]:
    yield header("ari / named", "As it is", "Without the model", "Single words for concepts")
    for name in PEERS:
        variants = "", "no model", "single words"
        yield row(name, *(scores(name, ALL, "ari", "named", without=each) for each in variants))


def finds() -> Iterator[str]:
    parts = TUNED, HELD_OUT, ALL
    yield header("finds / reach", "Tuned on", "Held out", "All", "Ranks 11 to 15", "Target")
    for name, others in FINDS.items():
        yield row(name, *(scores(name, part, "finds", "reach") for part in parts), *others)
    yield row("web: `wanted`", *(scores("web", part, "wanted") for part in parts), ".26", ".33")
    kinds = (scores("web", part, "kind_p", "kind_r") for part in parts)
    yield row("web: precision / recall of kinds", *kinds, "", ".85 / .55")


def first_pages() -> Iterator[str]:
    yield header("First pages with two meanings", "Get groups (target 70%)", "Their ari (target .60)")
    for title, part in (("Tuned on", TUNED), ("Held out", HELD_OUT), ("All", ALL)):
        found: list[float | None] = []
        for name in ("ambient", "semeval"):
            golds = {gold["id"]: gold for gold in read(f"labelled/{name}.gold")}
            for whole in read(f"labelled/{name}")[part]:
                search, labels = (
                    {**whole, "results": whole["results"][:10]},
                    golds[whole["id"]]["labels"][:10],
                )
                if sum(size > 1 for size in Counter(min(keys) for keys in labels if keys).values()) > 1:
                    page, gold = answer(search), {**golds[whole["id"]], "labels": labels}
                    found.append(
                        scorer()["score_search"](search, gold, page)["ari"] if page["clusters"] else None
                    )
        grouped = [ari for ari in found if ari is not None]
        yield row(title, f"{len(grouped)} of {len(found)}", f"{mean(grouped):.2f}")
