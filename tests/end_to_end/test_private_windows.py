import pytest
from playwright.sync_api import expect

from support.browser import close
from support.browser_session import Tab, eventually
from support.engine import mercury

HEAR_THE_HOST = """() => {
    const connect = chrome.runtime.connectNative;
    globalThis.replies = [];
    chrome.runtime.connectNative = (name) => {
        const channel = connect(name);
        channel.onMessage.addListener((reply) => replies.push(reply));
        return channel;
    };
}"""


@pytest.fixture(scope="module", autouse=True)
def allowed_in_private(open_browser):
    open_browser.reload_extension(
        "id => chrome.developerPrivate.updateExtensionConfiguration({extensionId: id, incognitoAccess: true})"
    )


def private_tab(browser):
    with browser.context.expect_page() as opened:
        browser.options.evaluate("chrome.windows.create({incognito: true, url: 'about:blank'})")
    return Tab(opened.value)


def test_nothing_private_is_stored_or_joined_and_it_goes_with_the_last_window(browser, tab):
    tab.search("mercury").expect_results(10)
    first, second = private_tab(browser), private_tab(browser)
    first.search("mercury", start=20).expect_results(10)
    first.open().expect_text("Private")
    first.frame.locator(".opener").first.click()
    expect(first.frame.locator(".result .star")).to_have_count(0)
    # Past searches records what is opened from it, so it must not open here.
    first.button("Menu").click()
    with browser.context.expect_page() as opened:
        first.button("Past searches").click()
    opened.value.wait_for_url("**/history")
    workbenches = browser.options.evaluate("chrome.tabs.query({url: 'http://127.0.0.1/*'})")
    assert [each["incognito"] for each in workbenches] == [False]
    first.page.locator("h3").first.click()
    first.page.wait_for_url("https://site20.example/20")
    close(first.page)
    second.search("mercury", start=10).expect_results(20)

    tab.page.reload()
    tab.expect_results(10)
    assert browser.stored() == [("mercury", 10)]
    assert browser.sidelight.files_holding("note7")
    assert browser.sidelight.files_holding("note17") == browser.sidelight.files_holding("note20") == []

    # A private search can be asked for by its id for as long as the daemon holds it.
    scope = f"{browser.storage()['profile']} www.google.com"
    held = browser.sidelight.post_page("mercury", [], page=9, private=True, scope=scope)
    assert len(held["results"]) == 20
    close(second.page)
    together = {"searches": [held["search"]]}
    eventually(
        tab.page, lambda: browser.sidelight.request("POST", "/v1/searches/cluster", together)[0] != 200
    )
    private_tab(browser).search("mercury").expect_results(10)


def test_what_is_chosen_in_private_holds_there_and_is_never_written(browser, engine):
    engine.faults[2] = "challenge"
    tab = private_tab(browser).search("mercury").open()
    tab.button("Always").click()
    tab.expect_text("is resting")
    tab.frame.locator(".opener").first.click()
    tab.frame.locator("li.result").first.hover()
    tab.button("Always hide site0.example").first.click()
    expect(tab.page.get_by_text("planet note0")).to_be_hidden()
    browser.suspend_background()
    tab.page.reload()
    tab.open().expect_text("is resting")
    expect(tab.page.get_by_text("planet note0")).to_be_hidden()
    assert list(browser.storage()) == ["profile"]
    close(tab.page)
    eventually(browser.options, lambda: browser.options.evaluate("chrome.storage.session.get()") == {})


def test_the_options_overrule_what_was_chosen_in_private_and_bring_its_hidden_sites_back(browser, engine):
    engine.searches["quicksilver"] = mercury(50)
    tab = private_tab(browser).search("mercury").open()
    tab.frame.locator(".opener").first.click()
    tab.frame.locator("li.result").first.hover()
    tab.button("Always hide site0.example").first.click()
    tab.button("Always").click()
    tab.expect_text("last page")
    browser.set(hiddenSites=["site1.example"])
    expect(tab.page.get_by_text("poisoning note1")).to_be_hidden()
    expect(tab.page.get_by_text("planet note0")).to_be_hidden()

    options = browser.context.new_page()
    options.goto(f"{browser.origin}/options/index.html")
    options.get_by_label("Only when I press").check()
    options.get_by_role("button", name="Show site0.example again").click()
    expect(tab.page.get_by_text("planet note0")).to_be_visible()
    tab.page.bring_to_front()
    tab.search("quicksilver").expect_text("9 of 10 results")
    expect(tab.open().button("Look deeper")).to_be_visible()
    assert engine.pages_served() == [1, 2, 3, 1]


def test_closing_a_window_leaves_a_stopped_daemon_stopped(browser):
    # A new background has no host yet, so it must ask one, and the reply tells when it is done.
    worker = browser.reload_extension("id => chrome.developerPrivate.reload(id)")
    browser.sidelight.stop()
    eventually(
        browser.options, lambda: worker.evaluate("globalThis.chrome?.windows?.onRemoved.hasListeners()")
    )
    worker.evaluate(HEAR_THE_HOST)
    close(private_tab(browser).page)
    eventually(browser.options, lambda: worker.evaluate("replies"))
    assert browser.sidelight.address is None
