"""A search that grows page by page."""

import subprocess
import sys

import msgspec
import pytest

from sidelight import model
from sidelight.pipeline import answer_search, cache, continue_search, stages
from sidelight.search import Search, checked
from support.searches import SAMPLE, ambiguous_results
from support.shared import ROOT, shared_searches


def first(search, count):
    return checked({**search, "results": search["results"][:count]}, Search)


def growing(search, counts):
    saved = None
    for count in counts:
        answer, saved = continue_search(first(search, count), saved)
        yield count, answer


def without_ids(answer):
    def plain(clusters):
        return [msgspec.structs.replace(c, id="", aspects=plain(c.aspects)) for c in clusters]

    return msgspec.structs.replace(answer, clusters=plain(answer.clusters))


@pytest.mark.parametrize("name", ["sample", "other-languages", "recent"])
def test_the_previous_answer_decides_ids_alone(name):
    for search in [SAMPLE] if name == "sample" else shared_searches(f"lists/{name}")[:3]:
        for count, answer in growing(search, (10, 20, 30, 50)):
            assert without_ids(answer) == without_ids(answer_search(first(search, count)))
            parts = [part for cluster in answer.clusters for part in (cluster, *cluster.aspects)]
            assert len({part.id for part in parts}) == len(parts)


def test_a_group_that_stays_together_keeps_its_id_under_another_label():
    results = ambiguous_results(0, 80)
    for result in results[36::4]:
        result["title"] = "Mercury: Caloris Basin"
    (_, before), (_, after) = growing({"query": "mercury", "results": results}, (32, 80))
    old, new = (next(c for c in answer.clusters if c.members[0].index == 0) for answer in (before, after))
    assert (new.id, new.label) == (old.id, "Caloris Basin") != (old.id, old.label)


def test_an_added_page_resumes_the_concept_search(monkeypatch):
    found, search = [], stages.top_concepts
    monkeypatch.setattr(stages, "top_concepts", lambda *a, **k: found.append(search(*a, **k)) or found[-1])
    list(growing(SAMPLE, (58, 60)))
    answer_search(first(SAMPLE, 60))
    _, resumed, fresh = found
    assert list(resumed) == list(fresh)
    assert resumed.work < fresh.work


def test_a_result_is_embedded_once(with_model, monkeypatch):
    read, vector = [], model.Encoder.vector
    monkeypatch.setattr(model.Encoder, "vector", lambda self, text: read.append(text) or vector(self, text))
    list(growing(SAMPLE, (20, 40, 60)))
    sentences = [text for text in read if len(text.split()) > 6]
    assert len(sentences) == len(set(sentences)) >= 60


def test_the_model_s_work_is_bounded(with_model, monkeypatch):
    read, vector = [], model.load().vector("planet")
    monkeypatch.setattr(model.Encoder, "vector", lambda _, text: read.append(text) or vector)
    answer_search(checked({"query": "mercury", "results": ambiguous_results(0, 3000)}, Search))
    assert 300 < len(read) < 1500


def test_a_cache_that_does_not_fit_changes_nothing():
    search = first(SAMPLE, 40)
    _, of_another = continue_search(
        checked({"query": "x", "results": [{"title": "Other words"}]}, Search), None
    )
    _, own = continue_search(first(SAMPLE, 30), None)
    of_another_format = msgspec.msgpack.encode(msgspec.msgpack.decode(own) | {"format": 1})
    assert cache.load(of_another_format) == cache.Cache() != cache.load(own)
    for saved in (b"", b"damaged", of_another, of_another_format, own[:-100]):
        assert continue_search(search, saved)[0] == answer_search(search)


def test_warm_up_leaves_nothing_to_compile_or_load():
    program = """
import gc, numba
from support.searches import SAMPLE, ambiguous_results
from sidelight import cluster, pipeline

def loaded():
    kernels = [o for o in gc.get_objects() if type(o) is numba.core.registry.CPUDispatcher]
    return {(kernel.__name__, len(kernel.signatures)) for kernel in kernels}

pipeline.warm_up()
before = loaded()
for query in ("jaguar", "jaguar cars and cats"):
    for count in (0, 10, 60):
        cluster(SAMPLE["results"][:count], query)
cluster(ambiguous_results(0, 500), "mercury")
cluster([{"title": "Die Katze schläft auf dem Sofa"}, {"title": "寿司を食べに行きます"}])
print(sorted(loaded() - before))
"""
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT / "tests", capture_output=True, text=True)
    assert run.stdout.strip() == "[]", run.stderr
