"""What the user opens and stars: how it is recorded, shown again, and kept from the engine's page."""

import pytest
from playwright.sync_api import expect

from support.browser_session import eventually
from support.engine import JAGUAR, mercury

FIRST = "https://site0.example/0"


def pages(browser, kind="opened"):
    return sorted(
        page["url"] or page["title"] for page in browser.sidelight.ask("GET", f"/v1/{kind}")["pages"]
    )


def follows_an_opened_page(browser):
    return "lastOpened" in browser.options.evaluate("chrome.storage.session.get().then(JSON.stringify)")


def forget_opened(browser):
    for page in browser.sidelight.ask("GET", "/v1/opened")["pages"]:
        browser.sidelight.ask("DELETE", f"/v1/opened/{page['id']}")


def first_result(tab):
    tab.open().frame.locator("li.cluster .opener").first.click()
    return tab.frame.locator("li.cluster li.result").first


def test_a_result_opened_on_the_page_is_marked_after_back_and_in_a_later_search(browser, tab, engine):
    tab.search("mercury").expect_results(10)
    browser.suspend_background()
    tab.page.locator("h3").first.click()
    tab.page.wait_for_url(FIRST)
    tab.back()
    expect(first_result(tab)).to_contain_text("Opened today")
    assert pages(browser) == [FIRST]
    engine.searches["quicksilver"] = mercury(10)
    expect(first_result(tab.search("quicksilver", "form"))).to_contain_text("Opened today")


def test_a_result_opened_in_the_sidebar_sends_no_referrer_and_is_kept_until_forgotten(browser, tab):
    tab.search("mercury").keep_out_of_cache()
    first_result(tab).locator("a.title").click()
    tab.page.wait_for_url(FIRST)
    assert tab.page.evaluate("document.referrer") == ""
    eventually(tab.page, lambda: pages(browser) == [FIRST])

    assert follows_an_opened_page(browser)
    forget_opened(browser)
    tab.back()
    eventually(tab.page, lambda: not follows_an_opened_page(browser))


def test_only_the_users_press_on_a_results_own_link_counts(browser, tab):
    tab.search("mercury").expect_results(10)
    cards, titles = tab.page.locator(".tF2Cxc"), tab.page.locator(".tF2Cxc h3")
    cards.nth(1).evaluate("""(card) => {
        const link = card.appendChild(document.createElement("a"));
        Object.assign(link, {href: "/translate", target: "_blank", text: "Translate"});
    }""")
    with browser.context.expect_page():
        tab.page.get_by_text("Translate").click()
    tab.page.bring_to_front()
    cards.nth(2).locator("a").evaluate(
        "(link) => link.dispatchEvent(new MouseEvent('auxclick', {button: 1}))"
    )
    titles.nth(3).click(button="right")
    titles.nth(4).click(button="middle")
    eventually(tab.page, lambda: pages(browser))

    # "Open link in new tab": no driver can use the browser's menu, so the tab is opened as that would.
    titles.nth(5).click(button="right")
    tab.page.evaluate("void open('https://site5.example/5')")
    eventually(tab.page, lambda: len(pages(browser)) > 1)
    assert pages(browser) == ["https://site4.example/4", "https://site5.example/5"]


def test_a_result_behind_an_opaque_link_is_known_again_by_its_title(browser, tab, engine):
    def serve(token):
        engine.searches["mercury"] = [r | {"url": f"/goto?url={token}{n}"} for n, r in enumerate(mercury(10))]

    serve("CAESa")
    tab.search("mercury").expect_results(10)
    tab.page.locator("h3").first.click()
    eventually(tab.page, lambda: pages(browser) == ["Mercury planet note0"])
    serve("CAESb")
    expect(first_result(tab.search("mercury"))).to_contain_text("Opened today")


def test_an_opened_page_that_fits_a_new_search_is_offered_and_the_page_cannot_tell(browser, tab, engine):
    engine.searches["sun craters"] = JAGUAR[:10]
    seen_by_page = """() => [document.documentElement.outerHTML, document.documentElement.scrollHeight,
        ...[200, 400, 800].map((y) => document.elementFromPoint(1200, y).localName)]"""
    browser.set(deeper="pressed")
    tab.search("sun craters").expect_results(10)
    before = tab.page.evaluate(seen_by_page), tab.box()

    tab.search("mercury").expect_results(10)
    tab.page.locator("h3").first.click()
    eventually(tab.page, lambda: pages(browser))
    line = tab.search("sun craters").frame.locator(".seen-before")
    expect(line).to_contain_text("Mercury planet note0")
    assert (tab.page.evaluate(seen_by_page), tab.box()) == before

    tab.open().button("Close the sidebar").click()
    tab.button("A page you opened before").click()
    expect(line).to_contain_text("Opened today")
    browser.set(hiddenSites=["site0.example"])
    expect(line).to_have_count(0)
    browser.set(hiddenSites=[])
    line.get_by_role("link").click()
    tab.page.wait_for_url(FIRST)


def test_a_find_that_was_opened_is_no_find_after_back_and_is_followed_until_forgotten(browser, tab):
    tab.search("jaguar").expect_results(10)
    scope = f"{browser.storage()['profile']} www.google.com"
    browser.sidelight.post_page("jaguar", JAGUAR[10:], 2, scope=scope)
    finds = tab.search("jaguar").open().frame.locator("[data-list=finds] a.title")
    address = finds.first.get_attribute("href")
    finds.first.click()
    tab.page.wait_for_url(address)
    eventually(tab.page, lambda: pages(browser) == [address])
    tab.back()
    tab.expect_results(len(JAGUAR))
    expect(tab.frame.locator(f"[data-list=finds] a[href='{address}']")).to_have_count(0)

    following = tab.frame.get_by_text("More like the page you opened")
    following.hover()
    forget_opened(browser)
    tab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(following).to_have_count(0)
    eventually(tab.page, lambda: not follows_an_opened_page(browser))


def test_a_star_is_given_and_taken_and_forgetting_its_own_search_names_it(browser, tab, engine):
    star = first_result(tab.search("mercury")).get_by_role("button", name="Star Mercury planet note0")
    for pressed, starred in (("true", [FIRST]), ("false", []), ("true", [FIRST])):
        star.press("Enter")
        expect(star).to_have_attribute("aria-pressed", pressed)
        assert pages(browser, "stars") == starred

    engine.searches["quicksilver"] = mercury(10)
    tab.search("quicksilver").expect_results(10)
    tab.open().button("Menu").click()
    tab.button("Forget this search").click()
    tab.expect_text("Search forgotten")
    assert pages(browser, "stars") == [FIRST]

    tab.search("mercury").expect_results(10)
    tab.open().button("Menu").click()
    tab.button("Forget all searches…").click()
    tab.expect_text("1 starred page goes too.")
    tab.button("Cancel").click()
    tab.button("Menu").click()
    tab.button("Forget this search").click()
    tab.expect_text("The stars that you gave in it go too.")
    tab.frame.get_by_role("alertdialog").get_by_role("button", name="Forget this search").click()
    tab.expect_text("Search forgotten")
    assert pages(browser, "stars") == []


@pytest.mark.parametrize("off", ["option", "keep nothing"])
def test_turning_it_off_forgets_what_was_opened_and_records_no_more(browser, tab, off):
    result = first_result(tab.search("mercury"))
    result.locator("a.title").click(button="middle")
    expect(result).to_contain_text("Opened today")
    options = browser.context.new_page()
    options.on("dialog", lambda dialog: dialog.accept())
    options.goto(f"{browser.origin}/options/index.html")
    try:
        if off == "option":
            options.get_by_label("Remember the results that I open").click()
        else:
            options.get_by_label("Keep searches for").select_option("Keep nothing")
        expect(options.get_by_label("Remember the results that I open")).not_to_be_checked()
        expect(tab.frame.get_by_text("Opened today")).to_have_count(0)

        tab.page.bring_to_front()
        result = first_result(tab.search("mercury"))
        expect(result.locator(".star")).to_have_count(1 if off == "option" else 0)
        result.locator("a.title").click()
        tab.page.wait_for_url(FIRST)
        tab.back()
        tab.expect_results(10)
        assert pages(browser) == []
        assert follows_an_opened_page(browser)
    finally:
        browser.sidelight.ask("PUT", "/v1/settings", {"retention_days": 30, "remember_opened": True})
