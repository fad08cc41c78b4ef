"""Opened and starred pages: marking, recalling, finding, exporting and forgetting them."""

import asyncio
import csv
import io
import json
import os
import pty
import random
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from sidelight import model
from sidelight.server.service import Service
from sidelight.store import finding, meaning
from sidelight.store.home import Home
from support.daemon import wait_for
from support.store import choice, find, finder, keep, keep_for, on_disk, page, sql

needs_model = pytest.mark.skipif(not model.load(), reason="needs the sentence model")

HOLT = {"title": "Life in a holt", "snippet": "Where otters sleep.", "url": "https://www.wild.example/holt"}
HERON = {"title": "Grey heron", "snippet": "It wades.", "url": "https://birds.example/heron"}
COLIC = {
    "title": "Colic and laminitis in ponies",
    "snippet": "Common health problems, their symptoms, and when to call the vet.",
    "url": "https://stable.example/colic",
}


def choose(daemon, route, query, result, **fields):
    posted = {"engine": "google", "query": query, "private": False, "result": result}
    return daemon.ask("POST", f"/v1/{route}", posted | fields)


def open_and_star(daemon, query, result, **fields):
    search = daemon.post_page(query, [result], **fields)["search"]
    saved = [choose(daemon, route, query, result, **fields)["saved"] for route in ("opened", "stars")]
    return search, saved


def titles(daemon, path):
    return [each["title"] for each in daemon.ask("GET", path)["pages"]]


@pytest.mark.parametrize(
    ("listed", "is_marked"),
    [
        (HOLT | {"title": "Another title"}, True),
        (HOLT | {"url": "http://wild.example/holt/#:~:text=otters"}, True),
        ({"title": "Life in a Holt", "site": "wild.example", "link": "https://e.example/goto?1"}, True),
        (HOLT | {"url": "https://www.wild.example/holt?page=2"}, False),
        (HOLT | {"url": "https://www.wild.example/holt#/map"}, False),
        ({"title": HOLT["title"], "site": "other.example"}, False),
    ],
)
def test_a_later_search_marks_the_same_page(daemon, listed, is_marked):
    open_and_star(daemon, "otter", HOLT)
    (saved,) = daemon.ask("GET", "/v1/stars")["pages"]
    mark = {"index": 1, "opened": saved["opened"], "star": saved["star"], "starred_in": saved["search"]}
    expected = [mark] if is_marked else []
    assert daemon.post_page("river", [HERON, listed], engine="bing")["marks"] == expected
    asked = {"query": "river", "private": False, "results": [HERON, listed]}
    assert daemon.ask("POST", "/v1/marks", asked)["marks"] == expected


def test_a_click_counts_while_its_page_is_still_being_clustered(sidelight):
    """A daemon that has just started takes long over its first page."""
    sidelight.serve()
    with ThreadPoolExecutor(1) as pool:
        posting = pool.submit(sidelight.post_page, "otter", [HOLT])
        wait_for(lambda: choose(sidelight, "opened", "otter", HOLT)["saved"])
    assert sidelight.ask("GET", "/v1/opened")["pages"][0]["search"] == posting.result()["search"]


def test_an_opened_page_is_never_a_find(daemon, jaguar):
    answer = daemon.post_page("jaguar", jaguar)
    index = answer["finds"][0]["index"]
    choose(daemon, "opened", "jaguar", answer["results"][index], search=answer["search"])
    reopened = daemon.ask("POST", "/v1/searches/cluster", {"searches": [answer["search"]]})
    for later in (daemon.post_page("jaguar", jaguar), reopened):
        assert later["finds"] == answer["finds"][1:] + answer["spare_finds"][:1]
        assert later["spare_finds"] == answer["spare_finds"][1:]


def test_a_page_that_fits_the_query_is_recalled_unless_it_is_listed(daemon):
    open_and_star(daemon, "otter", HOLT)
    (recalled,) = daemon.post_page("otter holts", [HERON])["recalled"]
    assert (recalled["url"], recalled["site"], recalled["query"]) == (HOLT["url"], "wild.example", "otter")
    for query, result in [("otter holts", HOLT), ("tax return", HERON), ("hol", HERON), ("", HERON)]:
        assert daemon.post_page(query, [result], scope="another")["recalled"] == []


@needs_model
def test_pages_and_queries_are_found_and_recalled_by_meaning(daemon):
    daemon.post_page("cheap flights to Lisbon", [{"title": "Book today and pay less for all of them"}])
    open_and_star(daemon, "otter", HOLT)
    open_and_star(daemon, "shetland care", COLIC)
    (found,) = daemon.ask("GET", "/v1/searches?q=horse+diseases")["pages"]
    assert (found["title"], found["site"], found["by_meaning"]) == (COLIC["title"], "stable.example", True)
    (search,) = daemon.ask("GET", "/v1/searches?q=portugal+airfare")["searches"]
    assert (search["query"], search["by_meaning"]) == ("cheap flights to Lisbon", True)
    assert titles(daemon, "/v1/searches?q=horse+diseases&site=wild.example") == []
    assert titles(daemon, "/v1/searches?q=ponies.org") == []
    recalled = daemon.post_page("equine colic treatment", [HERON])["recalled"]
    assert [each["title"] for each in recalled] == [COLIC["title"]]
    listed = daemon.run("history", "--format", "list", "horse", "diseases").stdout.splitlines()
    assert listed[0].endswith(COLIC["title"]) and listed[1] == "    stable.example · search: shetland care"


@needs_model
def test_a_question_embeds_the_newest_few_queries_and_finds_the_rest_by_words(home, history, monkeypatch):
    monkeypatch.setattr(finding, "EMBEDDED_PER_QUESTION", 1)
    for query in ("portugal by train", "kite", "cheap flights to Lisbon"):
        keep(history, page(query, "a"), "en")
    assert find(history, "portugal airfare") and sql(home, "SELECT count(*) FROM query_vectors") == [(1,)]
    assert find(history, "train") and sql(home, "SELECT count(*) FROM query_vectors") == [(2,)]


@needs_model
def test_another_model_s_vectors_are_replaced_and_never_compared(home, history):
    keep(history, page("cheap flights to Lisbon", "a"), "en")
    assert find(history, "portugal airfare")
    sql(home, "UPDATE query_vectors SET model = 'another', vector = zeroblob(length(vector))")
    assert find(history, "portugal airfare")
    assert sql(home, "SELECT model FROM query_vectors") == [(model.ENGLISH.name,)]


@needs_model
def test_queries_of_an_earlier_release_are_embedded_when_the_daemon_starts(home, history):
    keep(history, page("kite", "a"))
    keep(history, page("潮汐", "a"), "ja")
    asyncio.run(Service(home).warm_up())
    assert sql(home, "SELECT model FROM query_vectors") == [(model.ENGLISH.name,)]


@pytest.mark.parametrize("state", ["private", "keep nothing", "a private search's id"])
def test_nothing_is_recorded_where_nothing_is_kept(daemon, state):
    if state == "keep nothing":
        daemon.ask("PUT", "/v1/settings", {"retention_days": 0})
    answer = daemon.post_page("otter", [HOLT], private=state != "keep nothing")
    for route in ("opened", "stars"):
        reply = choose(daemon, route, "otter", HOLT, private=state == "private", search=answer["search"])
        assert not reply["saved"]
    assert not answer["can_star"] and daemon.files_holding("holt") == []


def test_a_private_window_is_shown_nothing_that_was_saved(daemon):
    open_and_star(daemon, "otter", HOLT)
    for result in (HOLT, HERON):
        answer = daemon.post_page("otter", [result], private=True, scope=result["url"])
        assert answer["marks"] == answer["recalled"] == []


def test_turning_it_off_forgets_what_was_opened_and_keeps_the_stars(daemon):
    open_and_star(daemon, "otter", HOLT)
    choose(daemon, "opened", "otter", HERON)
    assert daemon.ask("PUT", "/v1/settings", {"remember_opened": False})["retention_days"] == 30
    daemon.run("retention", 7)
    assert not choose(daemon, "opened", "otter", HERON)["saved"]
    assert daemon.files_holding("heron") == [] and titles(daemon, "/v1/opened") == []
    assert titles(daemon, "/v1/stars") == [HOLT["title"]]


def test_a_star_outlives_its_search_and_an_opening_does_not(home, history):
    search = keep(history, page("otter", HOLT, HERON), days=10)
    assert history.note_opened(choice(search, HERON)) and history.note_opened(choice(search, HOLT))
    star = history.star(choice(search, HOLT))
    assert history.star(choice(search, HOLT)) == star
    keep_for(history, 7)
    (kept,) = finder(history, "otter").pages()
    assert (kept.query, kept.star, kept.opened) == ("otter", star, None)
    assert b"heron" not in on_disk(home) and not history.note_opened(choice(search, HERON))
    assert history.saved.forget_page(star, is_star=True)
    assert b"otter" not in on_disk(home) and finder(history).pages() == []


def test_forgetting_leaves_no_byte_of_a_page_or_its_vector_however_rows_have_moved(
    home, history, monkeypatch
):
    """With this seed, text stays behind if the rows have no padding."""
    chance, searches = random.Random(5), {}
    monkeypatch.setattr(
        "sidelight.store.saved_store.embed",
        lambda text, language: meaning.Embedding(model.ENGLISH.name, text[:8][::-1].encode() * 4),
    )
    for batch in range(6):
        for number in range(batch * 40, batch * 40 + 40):
            word = f"word{number:03}x"
            searches[word] = keep(history, page(word, "a"))
        for word in chance.choices(sorted(searches), k=60):
            save = chance.choice([history.note_opened, history.star])
            save(choice(searches[word], f"{word} " * chance.choice([1, 3, 10, 200])))
        for item in [*history.saved.pages().records, *history.headers()]:
            history.saved.embed(item)
        for word in chance.sample(sorted(searches), 30):
            traces, before = (word.encode(), word[::-1].encode()), on_disk(home)
            history.forget(searches.pop(word).id)
            after = on_disk(home)
            assert [(trace in before, trace in after) for trace in traces] == [(True, False)] * 2
    assert {record.query for record in history.saved.pages().records} <= set(searches)


def test_the_commands_remove_single_pages_and_say_how_many_stars_go(daemon):
    first, _ = open_and_star(daemon, "otter", HOLT)
    open_and_star(daemon, "heron", HERON)
    open_and_star(daemon, "pony", COLIC)
    open_and_star(daemon, "river", HERON)  # Its star stays that of the earlier search.
    assert [search["stars"] for search in daemon.ask("GET", "/v1/searches")["searches"]] == [0, 1, 1, 1]
    assert daemon.run("forget", first).stdout == f"Forgot {first} and 1 starred page.\n"
    assert daemon.files_holding("holt") == []
    newest = json.loads(daemon.run("history", "--opened").stdout.splitlines()[0])
    daemon.run("forget", "--opened", newest["id"])
    assert titles(daemon, "/v1/opened") == [COLIC["title"]]
    assert "no opened page" in daemon.run("forget", "--opened", newest["id"], check=False).stderr
    refused = daemon.run("forget", "--all", input="n\n", check=False)
    assert "and 2 starred pages?" in refused.stdout and daemon.ask("GET", "/v1/history")["stars"] == 2


@pytest.mark.parametrize(("reply", "days"), [(b"n\n", 30), (b"y\n", 0)])
def test_keeping_nothing_asks_on_a_terminal(daemon, reply, days):
    open_and_star(daemon, "otter", HOLT)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, reply)
    asked = daemon.run("retention", 0, stdin=terminal, check=False)
    os.close(keyboard), os.close(terminal)
    assert "Forget every stored search and 1 starred page, and keep nothing" in asked.stdout
    assert daemon.ask("GET", "/v1/settings")["retention_days"] == days
    assert bool(daemon.files_holding("holt")) == bool(days)


def test_the_command_and_http_find_by_site_and_day(daemon):
    old, _ = open_and_star(daemon, "otter", HOLT)
    open_and_star(daemon, "heron", HERON)
    daemon.ask("PUT", "/v1/settings", {"retention_days": 36_500})
    sql(
        Home(daemon.data),
        "UPDATE searches SET started = '2020-05-10T12:00:00.000000+00:00' WHERE id = ?",
        old,
    )

    def printed(*options):
        return [json.loads(line)["query"] for line in daemon.run("history", *options).stdout.splitlines()]

    assert printed("--since", "2020-05-09", "--until", "2020-05-11") == ["otter"]
    assert printed("--site", "birds.example") == printed("--starred", "wades") == ["heron"]
    listed = daemon.ask("GET", "/v1/searches?since=2021-01-01T00:00:00Z")["searches"]
    assert [(search["query"], search["pages"][0]["url"]) for search in listed] == [("heron", HERON["url"])]
    assert titles(daemon, "/v1/stars?before=2021-01-01T00:00:00Z") == []


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name == "href"]


def test_stars_are_exported_as_text_and_without_opaque_links(daemon):
    hostile = {"title": '=1+1 <script>[x](y) "Crème"', "url": 'https://a.example/?q="><img src=x>&b'}
    hidden = {"title": "Hidden", "site": "b.example", "link": "https://e.example/goto?secret"}
    for result in ({"title": "Script", "url": "javascript:alert(1)"}, hidden, hostile):
        choose(daemon, "stars", "<b>query", result)
    exported = {
        name: daemon.ask("GET", f"/v1/stars?format={name}") for name in ("markdown", "csv", "bookmarks")
    }
    assert not any(b"secret" in data for data in exported.values())

    bookmarks = Links(exported["bookmarks"].decode())
    assert bookmarks.links == [hostile["url"], "https://b.example/"]
    markdown = Links(MarkdownIt().render(exported["markdown"].decode()))
    assert len(markdown.links) == 1 and not {"script", "img", "b"} & (bookmarks.tags | markdown.tags)
    rows = list(csv.DictReader(io.StringIO(exported["csv"].decode("utf-8-sig"))))
    assert [row["title"] for row in rows] == [f"'{hostile['title']}", "Hidden", "Script"]
    assert {row["query"] for row in rows} == {"<b>query"}
    assert (
        daemon.run("history", "--starred", "--format", "bookmarks").stdout == exported["bookmarks"].decode()
    )


@pytest.mark.parametrize("result", [{}, {"title": "a" + "\u0301" * 600}, "Otter"])
def test_a_bad_result_is_refused(daemon, result):
    status, reply = daemon.request("POST", "/v1/stars", {"engine": "e", "private": False, "result": result})
    assert status == 400 and reply["error"] and daemon.ask("GET", "/v1/history")["stars"] == 0
