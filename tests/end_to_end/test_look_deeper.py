from itertools import pairwise

import pytest
from playwright.sync_api import expect

from support.browser_session import eventually
from support.engine import REDIRECTS, address, in_shift_jis, mercury, redirect_page_two


@pytest.mark.parametrize("paging", ["link", "form", "button"])
def test_it_reads_to_the_last_page_with_the_users_cookies(browser, tab, engine, paging):
    tab.search("mercury", paging).look_deeper("last page")
    tab.expect_results(30)
    expect(tab.button("Look deeper")).to_have_count(0)
    assert engine.pages_served() == [1, 2, 3]
    assert [request.cookie for request in engine.requests if request.page][1:] == ["visitor=known"] * 2
    (stored,) = browser.sidelight.history()
    assert [result["url"] for result in stored["results"]] == [result["url"] for result in mercury(30)]


def test_a_page_that_stalls_before_its_button_comes_back_is_still_read_to_the_end(tab):
    tab.search("mercury", "button").expect_results(10)
    tab.page.evaluate("""() => {
        const stall = () => { for (const end = Date.now() + 2000; Date.now() < end; ); };
        const observer = new MutationObserver(() => setTimeout(stall, 150));
        observer.observe(document.querySelector("ol"), {childList: true});
    }""")
    tab.look_deeper("last page")
    tab.expect_results(30)


def test_an_engine_is_read_and_asked_in_its_own_encoding(browser, tab, engine):
    query, titles = in_shift_jis(engine)
    tab.search(query, "form").look_deeper("last page")
    (stored,) = browser.sidelight.history()
    assert stored["query"] == query.decode(engine.encoding)
    assert [result["title"] for result in stored["results"]] == titles
    tab.frame.locator(".opener").first.click()
    tab.button("Search this").click()
    eventually(tab.page, lambda: engine.pages_served() == [1, 2, 3, 1])
    asked = [request for request in engine.requests if request.page][-1].fields["q"]
    assert set(stored["query"].split()) < set(asked.split())


def test_it_ends_at_a_hundred_results_by_the_pages_own_links_and_at_a_persons_pace(tab, engine):
    engine.searches["mercury"] = mercury(150)
    tab.search("mercury").look_deeper("enough")
    tab.expect_results(100)
    expect(tab.button("Look deeper")).to_be_visible()
    further = [request for request in engine.requests if request.page][1:]
    assert [request.fields for request in further] == [
        {"q": "mercury", "start": str(n)} for n in range(10, 100, 10)
    ]
    # A lower bound, which a slow machine cannot break.
    assert all(later.time - earlier.time > 0.9 for earlier, later in pairwise(further))
    assert not [r for r in engine.requests if r.path == "/aclk" or r.host.endswith(".example")]


@pytest.mark.parametrize(
    ("paging", "fault", "why"),
    [
        ("link", "challenge", "you are human"),
        ("link", "error", "did not load"),
        ("link", "elsewhere", "another address"),
        ("form", "challenge", "you are human"),
        ("button", "repeat", "repeat its results"),
        ("button", "challenge", "you are human"),
    ],
)
def test_a_fault_ends_it_keeps_what_it_has_and_says_why(browser, tab, engine, paging, fault, why):
    engine.searches["mercury"] = mercury(50)
    engine.faults = {3: fault, 4: fault}
    tab.search("mercury", paging).look_deeper(why)
    tab.expect_results(20)
    assert browser.stored() == [("mercury", 20)]
    assert engine.pages_served() == [1, 2, 3, *{"repeat": [4], "elsewhere": [3]}.get(fault, [])]
    assert "elsewhere.example" not in [request.host for request in engine.requests]
    links = [link.get_attribute("href") for link in tab.frame.get_by_role("link", name="the check").all()]
    where = {"link": [address("link", "mercury", start=20)], "form": [address("form", "mercury")]}
    assert links == (where.get(paging, []) if fault != "error" else [])


def test_progress_stop_and_going_on(tab, engine):
    engine.faults[3] = "hold"
    tab.search("mercury").open().button("Look deeper").click()
    tab.expect_text("20 of about 100")
    eventually(tab.page, lambda: 3 in engine.pages_served())
    tab.button("Stop").click()
    tab.expect_text("Stopped.")
    engine.release.set()
    tab.look_deeper("last page")
    assert engine.pages_served() == [1, 2, 3, 3]


@pytest.mark.parametrize("cached", [True, False])
def test_it_goes_on_after_back_from_a_result(tab, engine, cached):
    engine.searches["mercury"] = mercury(20)
    engine.faults[2] = "hold"
    tab.search("mercury").open().button("Look deeper").click()
    if not cached:
        tab.keep_out_of_cache()
    eventually(tab.page, lambda: 2 in engine.pages_served())
    tab.page.locator("h3").first.click()
    tab.page.wait_for_url("https://site0.example/0")
    engine.release.set()
    tab.back()
    tab.expect_text("last page")
    tab.expect_results(20)
    assert engine.pages_served().count(2) == 2


def test_the_key_starts_it(browser, tab):
    tab.search("mercury").expect_results(10)
    browser.press_shortcut("lookDeeper")
    tab.expect_results(30)


def test_the_users_own_click_on_more_joins_the_search_and_outlasts_a_reload(tab, engine):
    tab.search("mercury", "button").expect_results(10)
    tab.page.click("#more-results")
    tab.expect_results(20)
    tab.page.reload()
    tab.expect_results(20)
    tab.look_deeper("last page")
    tab.expect_results(30)


@pytest.mark.parametrize(
    ("paging", "stored", "requested"),
    [
        ("link", [2, 3, 5], [4, 6]),
        ("link", [2, 3, 4, 5, 6, 7, 8], [6, 8]),  # The first page's numbers end at 6.
        ("form", [2, 3], [2, 3, 4]),
    ],
)
def test_stored_pages_are_skipped_where_a_link_leads_past_them_and_are_never_taken_for_repeats(
    browser, tab, engine, paging, stored, requested
):
    results = engine.searches["mercury"] = mercury(10 * requested[-1])
    tab.search("mercury", paging).expect_results(10)
    name, host = {"link": ("google", "www.google.com"), "form": ("duckduckgo-html", "html.duckduckgo.com")}[
        paging
    ]
    scope = f"{browser.storage()['profile']} {host}"
    for page in stored:
        browser.sidelight.post_page(
            "mercury", results[page * 10 - 10 : page * 10], page, engine=name, scope=scope
        )
    tab.page.reload()
    tab.expect_results(10 + 10 * len(stored))
    tab.look_deeper("last page")
    assert engine.pages_served() == [1, 1, *requested]
    (search,) = browser.sidelight.history()
    assert [result["url"] for result in search["results"]] == [result["url"] for result in results]


def test_skipped_pages_are_read_and_ranks_are_the_engines(browser, tab, engine):
    results = engine.searches["mercury"] = mercury(60)
    for count, start in ((10, 0), (20, 10), (30, 40)):
        tab.search("mercury", start=start).expect_results(count)
    (search,) = browser.sidelight.history()
    assert [result["rank"] for result in search["results"]] == [*range(1, 21), *range(41, 51)]
    tab.look_deeper("last page")
    assert engine.pages_served() == [1, 2, 5, 3, 4, 6]
    (search,) = browser.sidelight.history()
    assert [(r["rank"], r["url"]) for r in search["results"]] == [
        (n, r["url"]) for n, r in enumerate(results, 1)
    ]


@pytest.mark.parametrize(("paging", "fault"), [("link", "first"), ("form", "repeat")])
def test_one_repeated_page_neither_ends_it_nor_takes_the_button_away(tab, engine, paging, fault):
    engine.faults[2] = fault
    tab.search("mercury", paging).look_deeper("repeat its results")
    tab.expect_results(20)
    engine.faults.clear()
    tab.look_deeper("last page")
    tab.expect_results(30)
    assert engine.pages_served() == [1, 2, 3, 2]


def test_two_repeats_in_a_row_end_it(tab, engine):
    engine.searches["mercury"] = mercury(50)
    engine.faults = dict.fromkeys([2, 3, 4, 5], "first")
    tab.search("mercury").look_deeper("repeat its results")
    assert engine.pages_served() == [1, 2, 3]


def test_a_page_that_needs_its_scripts_is_read_in_a_frame(browser, tab, engine):
    engine.policy = ""
    engine.faults = {2: "script", 3: "script"}
    tab.search("mercury").look_deeper("last page")
    tab.expect_results(30)
    assert engine.pages_served() == [1, 2, 2, 3]
    assert len(tab.page.frames) == 2


@pytest.mark.parametrize("redirect", REDIRECTS)
def test_a_page_that_redirects_itself_in_the_frame_leaves_back_and_forward_alone(tab, engine, redirect):
    redirect_page_two(engine, redirect)
    tab.page.goto("https://blog.example/before")
    tab.search("mercury").expect_results(10)
    entries = tab.page.evaluate("history.length")
    tab.look_deeper("last page")
    tab.expect_results(20)
    assert tab.page.evaluate("history.length") == entries
    tab.back()
    assert tab.page.url == "https://blog.example/before"


def test_where_no_frame_is_allowed_its_link_is_offered(browser, tab, engine):
    engine.faults[2] = "script"
    tab.search("mercury").look_deeper("only in a tab")
    assert "restingUntil" not in browser.storage()
    tab.frame.get_by_role("link", name="Open the next page").click()
    tab.page.wait_for_url("**start=10")
    tab.expect_results(20)
