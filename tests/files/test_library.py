"""`sidelight.cluster` as someone with data in a notebook meets it."""

import math
import re

import numpy as np
import pytest

import sidelight
from support.searches import SAMPLE, ambiguous_results

RESULTS = ambiguous_results(1, 24)


def test_strings_are_snippets():
    texts = [result["snippet"] for result in RESULTS]
    expected = sidelight.cluster([{"snippet": text} for text in texts])
    assert expected.clusters
    assert sidelight.cluster(texts) == sidelight.cluster(np.array(texts)) == expected


@pytest.mark.parametrize("names", [("title", "body", "href"), ("Article Title", "Abstract", "link")])
def test_fields_have_the_names_that_files_give_them(names):
    renamed = [dict(zip(names, result.values(), strict=True)) for result in RESULTS]
    assert sidelight.cluster(renamed, "mercury") == sidelight.cluster(RESULTS, "mercury")


def test_every_row_keeps_its_index():
    rows = [{"title": 1984, "snippet": math.nan, "type": "ad"}, {"title": "<b>Otter</b>", "query": "x"}]
    assert [(r.title, r.snippet) for r in sidelight.cluster(rows).results] == [("1984", ""), ("Otter", "")]


@pytest.mark.parametrize("results", ["otter", {"title": ["a", "b"]}, [["a", "b"]], [{"colour": "red"}]])
def test_what_is_no_list_of_results_is_refused(results):
    with pytest.raises(sidelight.InputError, match="results"):
        sidelight.cluster(results)


def test_an_answer_prints_as_a_short_outline():
    answer = sidelight.cluster(ambiguous_results(1, 200), "mercury")
    lines = str(answer).splitlines()
    assert lines[0].startswith("mercury: 200 results")
    assert all(any(line.startswith(cluster.label) for line in lines) for cluster in answer.clusters)
    assert len(repr(answer)) < 3_000


def test_a_notebook_gets_html_in_which_text_stays_text():
    answer = sidelight.cluster(SAMPLE["results"], "<script>")
    first, second = (answer.results[member.index] for member in answer.clusters[0].members[:2])
    answer.clusters[0].label = first.title = "<img src=x>"
    first.url, second.url = 'https://a.example/"><img>', "javascript:alert(1)"
    html = answer._repr_html_()
    assert set(re.findall(r"<(\w+)", html)) <= {
        "div",
        "p",
        "strong",
        "details",
        "summary",
        "ul",
        "li",
        "a",
        "em",
    }
    assert "&lt;img src=x&gt;" in html and "javascript" not in html


def test_rows_hold_every_membership_and_every_other_result():
    answer = sidelight.cluster([*RESULTS, {"title": "Alone"}], "mercury")
    memberships = [(member.index, cluster.label) for cluster in answer.clusters for member in cluster.members]
    rows = answer.to_rows()
    assert [(row["index"], row["cluster"]) for row in rows] == memberships + [(i, None) for i in answer.other]
    assert all(row["title"] == answer.results[row["index"]].title for row in rows)


@pytest.mark.parametrize("like", [[np.int64(3)], np.array([3])])
def test_settings_may_be_numpy_s_numbers(like):
    answer = sidelight.cluster(RESULTS, like=like, granularity=np.int64(1))
    assert answer == sidelight.cluster(RESULTS, like=[3], granularity=1)


def test_joined_data_frames_keep_the_text_under_each_name():
    rows = [{"snippet": "A big cat", "body": math.nan}, {"snippet": math.nan, "body": "A fast car"}]
    assert [result.snippet for result in sidelight.cluster(rows).results] == ["A big cat", "A fast car"]
