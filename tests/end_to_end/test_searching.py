"""The way of a search, from the engine's page to the database and back."""

import re

import pytest
from playwright.sync_api import expect

from support.browser_session import eventually
from support.engine import JAGUAR, mercury


def test_a_search_its_second_page_and_a_click_on_a_cluster(browser, tab, engine, tmp_path):
    tab.search("mercury").expect_results(10)
    tab.page.click("#pnnext")
    tab.page.wait_for_url("**start=10")
    tab.expect_results(20)
    tab.expect_shape("panel")

    cluster = tab.frame.locator("li.cluster").first
    cluster.locator(".opener").click()
    cluster.locator(".more").click()
    links = cluster.locator("li.result > a.title").evaluate_all("links => links.map(link => link.href)")
    numbers = [int(link.rpartition("/")[2]) for link in links]
    assert numbers == list(range(numbers[0], 20, 3)), "one meaning, from both pages"

    cluster.locator(".opener").hover()
    here = [n - 10 for n in numbers if n >= 10]
    eventually(tab.page, lambda: tab.looking("pointed") == here)
    assert tab.looking("dimmed") == [place for place in range(10) if place not in here]
    assert len({card.colour for card in tab.cards() if card.look == "pointed"}) == 1
    tab.page.screenshot(path=tmp_path / "sidebar.png")

    (stored,) = browser.sidelight.history()
    assert [(r["rank"], r["title"]) for r in stored["results"]] == [
        (rank, result["title"]) for rank, result in enumerate(mercury(20), 1)
    ]
    assert engine.pages_served() == [1, 2], "no request that the user did not ask for"


def test_after_the_first_question_no_groups_leave_a_tab_that_offers_to_look_deeper(browser, tab, engine):
    engine.searches["mixed"] = [
        {"title": f"w{n}", "snippet": f"s{n}", "url": f"https://s{n}.example/"} for n in range(20)
    ]
    tab.search("mixed").expect_text("When should Sidelight look deeper?")
    eventually(tab.page, lambda: browser.storage().get("told"))
    tab.expect_shape("panel")
    tab.search("mixed")
    expect(tab.frame.locator("#slim")).to_have_text("Look deeper")
    tab.expect_shape("tab")
    tab.frame.locator("#slim .offer").click()
    tab.expect_text("That was the last page")


def test_results_behind_opaque_links_are_read_and_the_links_never_fetched(browser, tab, engine):
    engine.searches["mercury"] = [r | {"url": f"/goto?url=CAES{n}"} for n, r in enumerate(mercury(20))]
    tab.search("mercury").look_deeper("last page")
    tab.expect_results(20)
    tab.frame.locator(".opener").first.click()
    expect(tab.frame.locator("li.cluster a.title").first).to_have_attribute("href", re.compile("com/goto"))
    eventually(tab.page, tab.cards)
    assert not [request for request in engine.requests if request.path == "/goto"]
    assert "CAES" not in str(browser.sidelight.history())


def stored_ranks(browser):
    return {result["url"]: result["rank"] for result in browser.sidelight.history()[-1]["results"]}


@pytest.mark.parametrize("paging", ["link", "button"])
def test_ranks_stay_the_engines_when_a_page_repeats_results_or_changes(browser, tab, engine, paging):
    results = mercury(31)
    listed = engine.searches["mercury"] = [*results[:10], *results[7:27]]
    tab.search("mercury", paging).look_deeper("last page")
    expected = {result["url"]: listed.index(result) + 1 for result in listed}
    assert stored_ranks(browser) == expected

    engine.searches["mercury"] = [results[30], *listed[1:]]
    tab.search("mercury", paging).expect_results(28)
    assert stored_ranks(browser) == expected | {results[30]["url"]: 1}


def test_another_spelling_or_a_first_page_of_other_results_is_a_search_of_its_own(browser, tab, engine):
    engine.searches["mercury"] = mercury(20)
    tab.search("mercury").look_deeper("last page")
    tab.search("mercury", nfpr=1).expect_results(10)
    engine.searches["mercury"] = JAGUAR[:20]
    tab.search("mercury").expect_results(10)
    tab.look_deeper("last page")
    assert [count for _, count in browser.stored()] == [20, 10, 20]
    assert list(stored_ranks(browser)) == [result["url"] for result in JAGUAR[:20]]


def test_an_unknown_layout_falls_to_the_general_reader(tab):
    tab.page.goto("https://www.bing.com/search?q=jaguar")
    tab.expect_results(10)


def test_a_page_that_yields_nothing_says_so(tab):
    tab.page.goto("https://www.bing.com/search?q=unknown")
    tab.expect_text("Cannot read this page")


def test_half_an_emoji_in_a_title_is_no_obstacle(tab, engine):
    engine.searches["cut"] = [JAGUAR[0] | {"title": "Cut \ud83d"}, *JAGUAR[1:10]]
    tab.search("cut", "button").expect_results(10)


def test_the_toolbar_says_where_sidelight_works(browser, tab):
    tab.search("jaguar").expect_results(10)
    browser.expect_toolbar(tab, "is working")
    tab.search("mercury", udm=2)
    browser.expect_toolbar(tab, "is off")
    assert browser.stored() == [("jaguar", 10)]


def test_a_content_script_that_is_injected_twice_runs_once(browser, tab):
    """As happens after two quick presses of the toolbar button."""
    tab.page.goto("https://blog.example/links")
    browser.click_toolbar(tab)
    tab.expect_shape("panel")
    inject = """async () => {
        const [tab] = await chrome.tabs.query({url: "https://blog.example/*"});
        await chrome.scripting.executeScript({target: {tabId: tab.id}, files: ["content/load.js"]});
    }"""
    browser.options.evaluate(inject)
    browser.click_toolbar(tab)
    browser.expect_toolbar(tab, "is off")
    tab.page.wait_for_timeout(300)  # A second copy would have opened its panel by now.
    browser.expect_toolbar(tab, "is off")


def test_cluster_this_page_works_on_any_site_and_stores_nothing(browser, tab):
    tab.page.goto("https://blog.example/links")
    assert len(tab.page.frames) == 1
    browser.click_toolbar(tab)
    tab.expect_results(len(JAGUAR))
    tab.expect_shape("panel")
    expect(tab.button("Look deeper")).to_have_count(0)
    browser.click_toolbar(tab)
    browser.expect_toolbar(tab, "is off")
    assert browser.stored() == []
    assert list(browser.storage()) == ["profile"]


def test_the_grey_button_stores_nothing_from_a_searxng_that_was_not_added(browser, tab):
    browser.click_toolbar(tab.search("mercury", "searxng"))
    browser.expect_toolbar(tab, "is working")
    tab.expect_results(10)
    assert browser.stored() == []


@pytest.mark.parametrize("scheme", ["file", "chrome"])
def test_where_no_page_can_be_read_the_button_says_so(browser, tab, tmp_path, scheme):
    tab.page.goto(tmp_path.as_uri() if scheme == "file" else "chrome://version/")
    browser.click_toolbar(tab)
    said = "chrome.extension.getViews({type: 'popup'})[0]?.document.body?.textContent ?? ''"
    eventually(tab.page, lambda: "cannot read this page" in browser.options.evaluate(said))
    browser.options.evaluate("chrome.extension.getViews({type: 'popup'})[0].close()")
    tab.page.goto("https://blog.example/links")
    browser.click_toolbar(tab)
    tab.expect_results(len(JAGUAR))


@pytest.mark.parametrize(
    ("paging", "host"), [("searxng", "searx.example"), ("undeclared", "library.example")]
)
def test_an_added_host_is_an_engine_until_it_is_taken_away(browser, tab, engine, paging, host):
    pattern = f"https://{host}/*"
    registered = "chrome.scripting.getRegisteredContentScripts()"
    # Stands in for the user's yes, as a headless browser shows no prompt.
    browser.configure(f"id => chrome.developerPrivate.addHostPermission(id, '{pattern}')")
    assert browser.options.evaluate("origins => chrome.permissions.request({origins})", [pattern])
    browser.set(addedHosts=[pattern])
    eventually(tab.page, lambda: browser.options.evaluate(registered))
    engine.searches["mercury"] = mercury(20)
    tab.search("mercury", paging).look_deeper("last page")
    assert browser.stored() == [("mercury", 20)]
    browser.set(addedHosts=[])
    eventually(tab.page, lambda: not browser.options.evaluate(registered))
    browser.expect_toolbar(tab, "is off")
    assert not tab.frame.frame_element().is_visible()


def test_searching_again_within_a_cluster_keeps_the_filters(tab):
    tab.search("mercury", tbs="qdr:y").open()
    tab.frame.locator(".opener").first.click()
    tab.button("Search this").click()
    tab.page.wait_for_url(re.compile(r"\?q=\w+\+[\w+]+&tbs=qdr%3Ay$"))
    assert "mercury" in tab.page.url.lower()


def test_a_result_in_the_sidebar_opens_in_the_tab_and_a_cluster_can_be_copied(tab):
    tab.search("mercury").open().frame.locator(".opener").first.click()
    tab.button("Copy").click()
    tab.page.locator("header input").fill("")
    tab.page.keyboard.press("ControlOrMeta+V")
    expect(tab.page.locator("header input")).to_have_value(re.compile(r"\]\(<?https://site0.example/0"))
    tab.frame.locator("li.cluster a.title").first.click()
    tab.page.wait_for_url("https://site0.example/0")


def test_a_hidden_site_is_hidden_in_every_tab(browser, tab):
    other = browser.tab().search("mercury", "form")
    other.expect_results(10)
    tab.page.bring_to_front()
    tab.search("mercury").open().frame.locator(".opener").first.click()
    tab.frame.locator("li.result").first.hover()
    tab.button("Always hide site0.example").first.click()
    other.expect_text("9 of 10 results")
    assert browser.storage()["hiddenSites"] == ["site0.example"]
    for page in (tab.page, other.page):
        expect(page.get_by_text("planet note0")).to_be_hidden()


def test_fewer_groups_are_asked_of_the_daemon(browser, tab):
    tab.search("jaguar").expect_results(10)
    browser.sidelight.post_page(
        "jaguar", JAGUAR[10:], 2, scope=f"{browser.storage()['profile']} www.google.com"
    )
    tab.search("jaguar").expect_results(len(JAGUAR))
    tab.open().button("Refine").click()
    for key, granularity in (("End", 2), ("Home", -2)):
        search = {"query": "jaguar", "results": JAGUAR, "settings": {"granularity": granularity}}
        clusters = browser.sidelight.ask("POST", "/v1/cluster", search)["clusters"]
        tab.frame.get_by_role("slider").press(key)
        expect(tab.frame.locator("li.cluster")).to_have_count(len(clusters))


def test_forgetting_from_the_sidebar_outlasts_back_but_not_searching_afresh(browser, tab):
    for query in ("jaguar", "mercury"):
        tab.search(query).expect_results(10)
        tab.keep_out_of_cache()
    tab.open().button("Menu").click()
    tab.button("Forget this search").click()
    tab.expect_text("Search forgotten")
    assert browser.stored() == [("jaguar", 10)]
    assert browser.sidelight.files_holding("note7") == []
    tab.button("Menu").click()
    tab.button("Forget all searches…").click()
    tab.button("Forget all").click()
    eventually(tab.page, lambda: browser.stored() == [])

    tab.back()
    tab.open().expect_text("Search forgotten")
    assert browser.stored() == []
    assert "jaguar" not in str(browser.options.evaluate("chrome.storage.session.get()"))
    tab.search("jaguar").expect_results(10)
    assert browser.stored() == [("jaguar", 10)]


def test_a_search_forgotten_in_another_tab_or_by_command_leaves_the_sidebar(browser, tab):
    other = browser.tab().search("mercury")
    other.expect_results(10)
    tab.page.bring_to_front()
    tab.search("mercury").expect_shape("panel")
    tab.button("Menu").click()
    tab.button("Forget this search").click()
    other.expect_text("Search forgotten")

    tab.search("jaguar").open().expect_results(10)
    browser.sidelight.run("forget", "--all", "--yes")
    tab.page.locator("header input").click()
    tab.frame.evaluate("document.querySelector('#deeper .buttons button')?.click()")
    tab.expect_text("Search forgotten")
    assert browser.stored() == []
    assert "jaguar" not in str(browser.options.evaluate("chrome.storage.session.get()"))


def test_the_menu_opens_the_workbench(browser, tab):
    tab.search("jaguar").expect_results(10)
    tab.open().button("Menu").click()
    with browser.context.expect_page() as opened:
        tab.button("Past searches").click()
    opened.value.wait_for_url(f"http://127.0.0.1:{browser.sidelight.address['port']}/history")


def test_no_result_page_address_is_stored(browser, tab):
    tab.search("mercury", token="loginsecret").expect_results(10)
    assert browser.sidelight.files_holding("note7")
    assert browser.sidelight.files_holding("loginsecret") == []
    assert set(browser.storage()) <= {"profile", "told"}


def test_two_tabs_keep_their_own_searches(browser, tab):
    other = browser.tab().search("jaguar")
    tab.search("mercury").look_deeper("last page")
    other.expect_results(10)
    assert "mercury" not in other.open().frame.locator("body").inner_text().lower()
    assert sorted(browser.stored()) == [("jaguar", 10), ("mercury", 30)]


def titles_by_query(browser):
    return {
        search["query"]: [r["title"] for r in search["results"]] for search in browser.sidelight.history()
    }


FIRST_PAGES = {"jaguar": [r["title"] for r in JAGUAR[:10]], "mercury": [r["title"] for r in mercury(10)]}


def test_back_and_forward_show_each_page_its_own_search(browser, tab, engine):
    engine.searches["jaguar"] = JAGUAR[:7]
    tab.search("jaguar").expect_results(7)
    tab.search("mercury").expect_results(10)
    tab.back()
    tab.expect_results(7)
    tab.page.evaluate("setTimeout(() => history.forward())")
    eventually(tab.page, lambda: "mercury" in tab.page.url)
    tab.expect_results(10)
    assert sorted(browser.stored()) == [("jaguar", 7), ("mercury", 10)]


def hide_first_group(tab):
    tab.open().frame.locator(".opener").first.click()
    tab.button("Hide").click()


def test_a_hidden_group_outlasts_back_and_paging_but_not_searching_afresh(tab):
    tab.search("mercury").open().frame.locator(".opener").first.click()
    tab.page.click("#pnnext")
    tab.expect_results(20)
    tab.button("Hide").click()
    tab.expect_text("of 20 results")
    tab.back()
    tab.expect_text("of 20 results")
    tab.search("mercury", start=0).expect_text("of 20 results")
    tab.search("mercury").expect_results(20)
    assert tab.looking("dimmed") == []


def test_searching_afresh_in_place_gives_a_clean_view(tab):
    hide_first_group(tab.search("mercury", "button"))
    tab.expect_text("of 10 results")
    tab.page.evaluate("""() => {
        const box = document.querySelector("header input");
        const form = box.parentElement.appendChild(document.createElement("form"));
        form.onsubmit = (event) => { event.preventDefault(); drawAddressed(); };
        form.append(box);
    }""")
    tab.page.locator("header input").press("Enter")
    tab.expect_results(10)


def test_an_address_that_changes_before_the_results_mixes_nothing(browser, tab):
    tab.search("jaguar", "button").expect_results(10)
    tab.page.evaluate("history.pushState(null, '', '?q=mercury')")
    browser.expect_toolbar(tab, "is off")
    # So late that the old results may be the new search's too.
    browser.expect_toolbar(tab, "is working")
    tab.expect_results(10)
    assert browser.stored() == [("jaguar", 10)]
    tab.page.evaluate("drawAddressed()")
    eventually(tab.page, lambda: len(browser.stored()) == 2)
    tab.open().frame.locator(".opener").first.click()
    tab.expect_text("Mercury")
    tab.page.go_back()
    expect(tab.frame.locator("body")).not_to_contain_text("Mercury")
    tab.expect_results(10)
    assert titles_by_query(browser) == FIRST_PAGES


@pytest.mark.parametrize("redrawn", [True, False])
def test_a_typo_mended_in_place_keeps_the_sidebar(browser, tab, engine, redrawn):
    engine.searches["mercury"] = engine.searches["mercuyr"] = mercury(20)
    tab.search("mercuyr", "button").expect_results(10)
    tab.page.evaluate("history.pushState(null, '', '?q=mercury')")
    browser.expect_toolbar(tab, "is off")
    if redrawn:
        tab.page.evaluate("drawAddressed()")
    browser.expect_toolbar(tab, "is working")
    tab.look_deeper("last page")
    assert browser.stored() == [("mercuyr", 10), ("mercury", 20)]


def test_results_that_change_before_the_address_mix_nothing(browser, tab):
    tab.search("jaguar", "button").expect_results(10)
    tab.page.evaluate("""async () => {
        await draw("mercury", 1);
        await new Promise((resolve) => setTimeout(resolve, 300));
        history.pushState(null, "", "?q=mercury");
    }""")
    eventually(tab.page, lambda: len(browser.stored()) == 2)
    assert titles_by_query(browser) == FIRST_PAGES


def test_a_page_still_on_its_way_never_joins_the_next_search(browser, tab, engine):
    engine.faults[2] = "hold"
    tab.search("jaguar").open().button("Look deeper").click()
    eventually(tab.page, lambda: 2 in engine.pages_served())
    tab.page.evaluate("history.pushState(null, '', '?q=mercury')")
    browser.expect_toolbar(tab, "is off")
    engine.release.set()
    tab.page.reload()
    eventually(tab.page, lambda: len(browser.stored()) == 2)
    assert titles_by_query(browser) == FIRST_PAGES
