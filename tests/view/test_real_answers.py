"""Whatever the pipeline answers, every result can be reached, and is counted as elsewhere."""

import functools
import re

import pytest
from playwright.sync_api import expect

import sidelight
from sidelight.cli._tree import write_trees
from sidelight.files import export
from support.engine import JAGUAR
from support.shared import shared_searches

OPEN_ALL = """() => {
  const closed = ".more, :is(.opener, .similar)[aria-expanded=false]";
  while (document.querySelector(closed)) document.querySelector(closed).click();
}"""

# Each count, and the length of the list that it stands for.
COUNTS = """() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const listed = (within) => {
    while (within.querySelector(".more")) within.querySelector(".more").click();
    return all(".result", within).length;
  };
  const count = (element) => Number(element.querySelector(".count").textContent);
  const pressed = (chip, list) => {
    chip.click();
    const pair = [count(chip), listed(list())];
    chip.click();
    return pair;
  };
  const sifted = () => document.querySelector(".chosen");
  const pairs = all(".refine .kinds .chip").map((chip) => pressed(chip, sifted));
  document.querySelector(".group-list > .more")?.click();
  for (const opener of all(".opener")) {
    const group = opener.closest("li");
    opener.click();
    pairs.push([count(opener), listed(group)]);
    for (const chip of all(".chip", group)) pairs.push(pressed(chip, () => group));
    opener.click();
  }
  return pairs;
}"""


@pytest.fixture(scope="module")
def seattle():
    """A real search's answers, by its number of results and the granularity."""
    search = shared_searches("lists/english")[0]
    return functools.cache(
        lambda count, granularity=0: sidelight.cluster(
            search["results"][:count], query=search["query"], granularity=granularity
        ).to_dict()
    )


def all_ranks(sidebar):
    sidebar.page.evaluate(OPEN_ALL)
    return {int(rank[1:]) for rank in sidebar.page.locator(".group-body .rank").all_text_contents()}


def assert_all_reached(sidebar, results, query):
    answer = sidelight.cluster(results, query=query).to_dict()
    sidebar.send(answer=answer, visit=sidebar.state["visit"] + 1)
    assert all_ranks(sidebar) == {result["rank"] for result in answer["results"]}


def hide_a_group(sidebar):
    sidebar.page.locator(".cluster .opener").nth(1).click()
    sidebar.button("Hide", exact=True).click()


def test_fewer_or_more_groups_change_neither_what_is_hidden_nor_what_is_ticked(sidebar, seattle):
    sidebar.send(answer=seattle(100), visit=2)
    hide_a_group(sidebar)
    shown = sidebar.lit_ranks()
    assert len(shown) < 100
    sidebar.page.locator(".choose input").nth(2).check()
    ticked = sidebar.lit_ranks()
    sidebar.button("Refine").click()
    for granularity in (-2, 2, 0):
        sidebar.page.get_by_role("slider").fill(str(granularity))
        sidebar.send(answer=seattle(100, granularity))
        assert {*ticked} <= {*sidebar.lit_ranks()}
        assert all_ranks(sidebar) == {*shown}
    sidebar.page.get_by_role("slider").fill("1")  # Closes the groups.
    assert sidebar.lit_ranks() == ticked


def test_every_count_agrees_with_its_list(sidebar, seattle):
    sidebar.send(answer=seattle(100), visit=2)
    hide_a_group(sidebar)
    counts, lengths = zip(*sidebar.page.evaluate(COUNTS), strict=True)
    assert len(counts) > 10
    assert counts == lengths


def test_groups_hold_still_while_pages_arrive_and_then_catch_up(sidebar, seattle):
    sidebar.send(answer=seattle(40), visit=2, deeper={"running": True})
    sidebar.page.locator(".cluster .opener").first.hover()
    before = list(sidebar.groups().items())
    for count in (70, 100):
        sidebar.send(answer=seattle(count))
        assert list(sidebar.groups().items()) == before
    sidebar.send(deeper={"running": False})
    sidebar.page.evaluate(OPEN_ALL)
    assert {*sidebar.groups()} == {cluster["label"] for cluster in seattle(100)["clusters"]}


def test_a_ticked_or_opened_group_shows_a_result_in_a_low_window(sidebar, seattle):
    sidebar.page.set_viewport_size({"width": 340, "height": 520})
    sidebar.send(answer=seattle(100, 2), visit=2)
    boxes = sidebar.page.locator(".choose input")
    for box in (boxes.first, boxes.last):
        box.check()
        expect(box).to_be_in_viewport()
        expect(sidebar.page.locator(".chosen .title").first).to_be_in_viewport(ratio=1)
    sidebar.page.locator(".cluster .opener").last.click()
    expect(sidebar.page.locator(".group-body .title").first).to_be_in_viewport(ratio=1)


def test_the_sample(sidebar):
    for count in (0, 1, 10, 60):
        assert_all_reached(sidebar, JAGUAR[:count], "jaguar")


def test_real_searches(sidebar):
    for search in shared_searches("lists/recent")[:2] + shared_searches("lists/other-languages")[:3]:
        assert_all_reached(sidebar, search["results"][:100], search["query"])


def test_the_tree_and_markdown_count_as_the_sidebar_does(sidebar):
    mirrors = [
        result | {"rank": 61 + n, "url": f"https://mirror{n}.example/"}
        for n, result in enumerate(JAGUAR[:20])
    ]
    answer = sidelight.cluster(JAGUAR + mirrors, query="jaguar")
    sidebar.send(answer=answer.to_dict(), visit=2)
    counts = sidebar.groups()
    assert sum(counts.values()) < sum(len(cluster.members) for cluster in answer.clusters)
    tree = "".join(write_trees([answer], 0, terminal=False))
    for pattern, text in (
        (r"^├── (.+)  \((\d+)\)$", tree),
        (r"^## (.+) \((\d+)\)$", export([answer], "markdown")),
    ):
        assert counts.items() <= {label: int(n) for label, n in re.findall(pattern, text, re.M)}.items()
