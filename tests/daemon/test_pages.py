from concurrent.futures import ThreadPoolExecutor

import pytest


def urls(results):
    return [result.get("url") for result in results]


def test_a_search_is_clustered_and_not_stored(daemon, jaguar):
    answer = daemon.ask("POST", "/v1/cluster", {"id": "mine", "query": "jaguar", "results": jaguar})
    assert (answer["id"], answer["query"]) == ("mine", "jaguar")
    assert len(answer["clusters"]) >= 2
    placed = {member["index"] for cluster in answer["clusters"] for member in cluster["members"]}
    assert placed | set(answer["other"]) == set(range(len(jaguar)))
    assert daemon.files_holding("panthera") == []


@pytest.mark.parametrize("titles", [[], ["Alone"], ["Granite", "Violins"]])
@pytest.mark.parametrize("path", ["/v1/cluster", "/v1/pages"])
def test_too_little_to_cluster_is_an_ordinary_answer(daemon, path, titles):
    posted = {"query": "q", "results": [{"title": title} for title in titles]}
    answer = daemon.ask("POST", path, posted | {"engine": "bing", "page": 1, "private": False})
    assert (answer["clusters"], answer["other"]) == ([], list(range(len(titles))))


def test_pages_join_in_page_order_with_overall_ranks(daemon, jaguar):
    third = daemon.post_page("jaguar", jaguar[20:30], 3)
    daemon.post_page("  JAGUAR ", jaguar[:10], 1)
    ranked_within_page = [result | {"rank": rank} for rank, result in enumerate(jaguar[10:20], 1)]
    answer = daemon.post_page("ｊａｇｕａｒ", ranked_within_page[::-1], 2, id=7)
    assert urls(answer["results"]) == urls(jaguar[:30])
    assert [result["rank"] for result in answer["results"]] == list(range(1, 31))
    assert (answer["id"], answer["search"], answer["pages"]) == (7, third["search"], [1, 2, 3])
    assert answer["saved"] and "warning" not in answer


def test_page_by_page_gives_the_members_of_all_at_once(daemon, jaguar):
    for page in range(6):
        answer = daemon.post_page("jaguar", jaguar[page * 10 : page * 10 + 10], page + 1)
    whole = daemon.ask("POST", "/v1/cluster", {"query": "jaguar", "results": jaguar})
    first, second = (
        sorted([member["index"] for member in cluster["members"]] for cluster in each["clusters"])
        for each in (answer, whole)
    )
    assert first == second


@pytest.mark.parametrize(
    "other", [{"engine": "bing"}, {"query": "jaguars"}, {"private": True}, {"scope": "week"}]
)
def test_pages_that_disagree_stay_apart(daemon, jaguar, other):
    daemon.post_page("jaguar", jaguar[:10], 1)
    answer = daemon.post_page(**{"query": "jaguar", "results": jaguar[10:20], "page": 2} | other)
    assert urls(answer["results"]) == urls(jaguar[10:20])
    assert urls(daemon.post_page("jaguar", jaguar[:10], 1)["results"]) == urls(jaguar[:10])


@pytest.mark.parametrize("private", [False, True])
def test_a_page_posted_again_takes_its_place_and_loses_no_result(daemon, jaguar, private):
    daemon.post_page("jaguar", jaguar[:10], 1, private=private)
    daemon.post_page("jaguar", jaguar[10:20], 2, private=private)
    swapped = [*jaguar[:9], jaguar[10], jaguar[9], *jaguar[11:20]]
    for number, results in [(1, swapped[:10]), (1, swapped[:10]), (2, swapped[10:]), (1, [])]:
        assert urls(daemon.post_page("jaguar", results, number, private=private)["results"]) == urls(swapped)


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    ("posts", "ranked"),
    [
        ([(1, "abcd"), (2, "cedf"), (3, "ghij")], "a b c d . e . f g h i j"),
        ([(1, "abcd"), (2, "efgh"), (1, "aXbc")], "a X b cd e f g h"),
        ([(1, "abcd"), (2, "efgh"), (1, "abc")], "a b c d e f g h"),
        ([(1, "abcd"), (2, "efgh"), (1, "aXc"), (3, "ijkl")], "a Xb c d e f g h i j k l"),
        ([(1, "abcdefgh"), (1, "abcd"), (2, "efgh")], "a b c d e f g h"),
        ([(1, "abcd"), (2, "efgh"), (2, "eghX"), (2, "ghXY")], "a b c d ge hf X Y"),
    ],
    ids=["repeats", "a new result", "a shorter page", "both", "a long page and then two", "a later page"],
)
def test_results_keep_the_engine_s_ranks(daemon, posts, ranked, private):
    """A word is a rank, and its letters the results that have it. A dot has none."""
    for page, titles in posts:
        results = [{"title": title, "rank": rank} for rank, title in enumerate(titles, page * 4 - 3)]
        answer = daemon.post_page("q", results, page, private=private)
    reopened = daemon.ask("POST", "/v1/searches/cluster", {"searches": [answer["search"]]})
    expected = [(rank, title) for rank, word in enumerate(ranked.split(), 1) for title in word.strip(".")]
    for each in (answer, reopened):
        assert [(result["rank"], result["title"]) for result in each["results"]] == expected


def test_a_result_dropped_from_the_first_page_keeps_its_rank_and_is_no_find(daemon, jaguar):
    unranked = [result | {"rank": None} for result in jaguar]
    daemon.post_page("jaguar", unranked[:10], 1)
    daemon.post_page("jaguar", [unranked[0], *unranked[2:11]], 1)
    answer = daemon.post_page("jaguar", unranked[11:], 2)
    index = urls(answer["results"]).index(jaguar[1]["url"])
    assert answer["results"][index]["rank"] == 2
    assert answer["finds"] and index not in [find["index"] for find in answer["finds"]]


def test_a_snippet_worded_anew_makes_no_second_result(daemon):
    for snippet in ("It wades.", "It stands still."):
        answer = daemon.post_page("river", [{"title": "Heron", "snippet": snippet, "site": "a.example"}])
    assert [result["snippet"] for result in answer["results"]] == ["It stands still."]


def test_ranks_skip_the_pages_that_were_skipped(daemon, jaguar):
    def post(page, count=10):
        results = [jaguar[at] | {"rank": at + 1} for at in range(page * 10 - 10, page * 10)][:count]
        return daemon.post_page("jaguar", results, page)

    post(1, count=9), post(2)
    answer = post(5)
    assert [result["rank"] for result in answer["results"]] == [*range(1, 20), *range(41, 51)]
    reopened = daemon.ask("POST", "/v1/searches/cluster", {"searches": [answer["search"]]})
    assert reopened["results"] == answer["results"]
    post(3)
    assert [result["rank"] for result in post(4)["results"]] == list(range(1, 50))


@pytest.mark.parametrize("private", [False, True])
def test_a_tab_can_learn_that_its_search_was_forgotten(daemon, private):
    path = f"/v1/searches/{daemon.post_page('q', [{'title': 'Otter'}], private=private)['search']}"
    before = daemon.ask("GET", path)["revision"]
    daemon.post_page("q", [{"title": "Heron"}], 2, private=private)
    assert daemon.ask("GET", path)["revision"] != before
    daemon.ask("DELETE", "/v1/searches")
    status, reply = daemon.request("GET", path)
    assert (status, reply["forgotten"]) == (404, private)


def test_of_two_equal_results_the_first_stays(daemon):
    first = [
        {"title": "Otter", "url": "https://a.example/"},
        {"title": "Heron", "snippet": "wades", "link": "https://engine.example/goto?1"},
    ]
    second = [
        {"title": "Otter again", "url": "https://a.example/"},
        {"title": "Heron", "snippet": "wades", "url": "", "link": "https://engine.example/goto?2"},
        {"title": "Heron", "snippet": "flies"},
        {"title": "Otter", "url": "https://b.example/"},
    ]
    daemon.post_page("river", second, 2)
    results = daemon.post_page("river", first, 1)["results"]
    assert [(result["rank"], result["title"]) for result in results] == list(
        zip([1, 2, 5, 6], ["Otter", "Heron", "Heron", "Otter"], strict=True)
    )
    assert results[1]["link"].endswith("?1")


def test_twenty_tabs_at_once_get_their_own_answers(daemon, jaguar):
    def post(job):
        tab, page = job
        results = [r | {"url": f"{r['url']}#{tab}"} for r in jaguar[page * 10 - 10 : page * 10]]
        return daemon.post_page(f"jaguar {tab}", results, page)

    jobs = [(tab, page) for tab in range(20) for page in (1, 2, 3)]
    with ThreadPoolExecutor(20) as pool:
        for (tab, page), answer in zip(jobs, pool.map(post, jobs), strict=True):
            assert answer["query"] == f"jaguar {tab}" and page in answer["pages"]
            assert {url.rpartition("#")[2] for url in urls(answer["results"])} == {str(tab)}
    assert [search["results"] for search in daemon.ask("GET", "/v1/searches")["searches"]] == [30] * 20


def test_stored_searches_cluster_together_rank_by_rank(daemon, jaguar):
    ids = [
        daemon.post_page("jaguar cat", jaguar[:30])["search"],
        daemon.post_page("Jaguar car", jaguar[20:], private=True)["search"],
    ]
    answer = daemon.ask("POST", "/v1/searches/cluster", {"searches": ids})
    assert answer["query"] == "jaguar cat · Jaguar car"
    assert urls(answer["results"][:4]) == urls([jaguar[0], jaguar[20], jaguar[1], jaguar[21]])
    assert sorted(urls(answer["results"])) == sorted(urls(jaguar))
    assert answer["clusters"]
    assert daemon.request("POST", "/v1/searches/cluster", {"searches": [*ids, "gone"]})[0] == 404


def test_settings_reach_the_pipeline_and_scipy_still_loads(daemon, jaguar):
    answer = daemon.post_page("jaguar", jaguar, settings={"method": "hac-average", "k": 3})
    assert len(answer["clusters"]) == 3


def test_the_list_pages_backwards_in_time(daemon):
    for query in "abc":
        daemon.post_page(query, [{"title": query}])
    first = daemon.ask("GET", "/v1/searches?limit=2&q=&before=")["searches"]
    rest = daemon.ask("GET", f"/v1/searches?before={first[-1]['time']}")["searches"]
    assert [search["query"] for search in first + rest] == ["c", "b", "a"]


def test_a_file_is_read_and_its_answer_exported_without_opaque_links(daemon):
    (search,) = daemon.ask("POST", "/v1/read?name=a.csv", "title,snippet\nCrème,One\n".encode())["searches"]
    search["results"][0]["link"] = "https://engine.example/goto?secret"
    answer = daemon.ask("POST", "/v1/cluster", search)
    for name in ("json", "csv", "markdown"):
        exported = daemon.ask("POST", f"/v1/export?format={name}", answer)
        text = exported.decode() if isinstance(exported, bytes) else str(exported)
        assert "Crème" in text and "secret" not in text
