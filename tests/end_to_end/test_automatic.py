"""Looking deeper with no press: the one question, and what each answer allows."""

import pytest
from playwright.sync_api import expect

from support.browser import close
from support.browser_session import eventually
from support.engine import mercury

NEEDED = "When the first page does not help (recommended)"


@pytest.fixture(autouse=True)
def short_searches(engine):
    engine.searches |= {query: mercury(20) for query in ("mercury", "mercury vapour", "quicksilver")}


def scroll_to_the_end(tab):
    """Returns when the page's scripts have heard of it."""
    tab.page.set_viewport_size({"width": 1400, "height": 600})
    tab.page.evaluate("new Promise((done) => { onscroll = done; scrollTo({top: 9999}); })")


def assert_idle(tab):
    """A run shows Stop from its start, in the same drawing that ends this round trip."""
    tab.expect_results(10)
    tab.open().button("Close the sidebar").click()
    tab.expect_shape("tab")
    expect(tab.open().button("Look deeper")).to_be_visible()
    tab.expect_results(10)


def test_nothing_is_asked_of_the_engine_before_the_answer_and_then_about_fifty(browser, tab, engine):
    engine.searches["mercury"] = mercury(100)
    tab.search("mercury").expect_text("When should Sidelight look deeper?")
    tab.expect_text("prove that you are human")
    scroll_to_the_end(tab)
    assert_idle(tab)
    assert engine.pages_served() == [1]

    tab.button(NEEDED).click()
    tab.expect_text("enough pages")
    tab.expect_results(50)
    assert engine.pages_served() == [1, 2, 3, 4, 5]
    assert_idle(tab.search("quicksilver"))
    expect(tab.button(NEEDED)).to_have_count(0)


def come_back(tab):
    tab.page.locator("a.zReHs").first.click()
    tab.page.wait_for_url("https://site0.example/0")
    tab.back()


@pytest.mark.parametrize("sign", [come_back, scroll_to_the_end, lambda tab: tab.search("mercury vapour")])
def test_each_sign_that_the_first_page_has_not_helped(browser, tab, engine, sign):
    browser.set(deeper="needed")
    assert_idle(tab.search("mercury"))
    sign(tab)
    tab.expect_results(20)


def test_only_when_i_press(browser, tab, engine):
    tab.search("mercury").button("Only when I press").click()
    eventually(tab.page, lambda: browser.storage().get("deeper") == "pressed")
    scroll_to_the_end(tab.search("mercury vapour"))
    assert_idle(tab)
    assert engine.pages_served() == [1, 1]


def test_always_never_reads_the_same_search_twice(browser, tab, engine):
    tab.search("mercury").button("Always").click()
    tab.expect_text("last page")
    tab.search("quicksilver", "form").expect_results(20)
    close(tab.page)
    again = browser.tab().search("mercury")
    again.expect_results(20)
    expect(again.open().button("Look deeper")).to_be_visible()
    assert engine.pages_served() == [1, 2, 1, 2, 1]


def test_each_engine_has_a_daily_limit_that_the_button_ignores(browser, tab, engine):
    engine.searches["mercury"] = mercury(30)
    today = browser.options.evaluate("new Date().toDateString()")
    browser.set(deeper="always", spent={"day": today, "pages": {"google": 99}})
    tab.search("mercury").expect_text("used up")
    assert engine.pages_served() == [1, 2]
    tab.look_deeper("last page")
    tab.search("quicksilver", "form").expect_results(20)
    browser.set(spent={"day": "another day", "pages": {"google": 100}})
    tab.search("quicksilver").expect_results(20)


@pytest.mark.parametrize("fault", ["challenge", "elsewhere"])
def test_it_rests_after_a_challenge(browser, tab, engine, fault):
    browser.set(deeper="always")
    engine.faults[2] = fault
    tab.search("mercury").open().expect_text("is resting")
    assert_idle(tab.search("quicksilver"))
    tab.expect_text("is resting")

    engine.faults.clear()
    browser.set(restingUntil={"google": 1})
    tab.expect_results(20)


def test_a_dropped_connection_is_called_that_and_brings_no_rest(browser, tab, engine):
    browser.set(deeper="always")
    engine.faults[2] = "drop"
    tab.search("mercury").open().expect_text("the connection to Google dropped")
    assert "restingUntil" not in browser.storage()


COMMON = {
    "hiddenSites": ["site0.example"],
    "restingUntil": {"bing": 10**14},
    "addedHosts": [],
    "closed": True,
}
STORED_BY_RELEASE = {
    "0.1.0": COMMON | {"automaticEngines": ["google"]},
    "0.2.0": COMMON | {"automaticEngines": [], "deeper": "always", "spent": {"day": "past", "pages": {}}},
}


@pytest.mark.parametrize(("release", "results"), [("0.1.0", 10), ("0.2.0", 20)])
def test_the_settings_of_each_release_carry_over(browser, release, results):
    stored = STORED_BY_RELEASE[release] | {
        "profile": eventually(browser.options, lambda: browser.storage().get("profile"))
    }
    browser.set(**stored)
    browser.reload_extension("id => chrome.developerPrivate.reload(id)")
    del stored["automaticEngines"]
    eventually(browser.options, lambda: browser.storage() == stored)

    tab = browser.tab().search("mercury")
    tab.expect_shape("tab")
    expect(tab.page.get_by_text("planet note0")).to_be_hidden()
    tab.open().expect_text(f"{results - 1} of {results} results")
    # A tick for one engine is no consent for the others, so its user is asked.
    expect(tab.button(NEEDED)).to_have_count(1 if release == "0.1.0" else 0)
