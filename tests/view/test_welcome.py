"""The workbench's steps for loading the extension."""

from playwright.sync_api import expect

from sidelight.store.home import Home
from support.view import assert_accessible


def test_the_steps_go_when_dismissed_or_done_and_can_be_had_again(browser, daemon, tmp_path):
    home, page = Home(daemon.data), browser.new_page()
    card, again = page.locator(".welcome"), page.get_by_role("button", name="Add to a browser")
    page.goto(daemon.workbench_url())
    expect(card.locator(".folder code")).to_have_text([str(home.for_chromium), str(home.for_firefox)])
    card.get_by_role("button", name="Dismiss").click()
    page.reload()
    expect(again).to_be_visible()
    expect(card).to_have_count(0)

    home.extension_seen.touch()
    expect(card).to_contain_text("The extension is loaded")
    expect(card.get_by_role("link", name="Bing")).to_have_attribute(
        "href", "https://www.bing.com/search?q=jaguar"
    )
    assert_accessible(page)
    again.click()
    for words in ("Load unpacked", "Pin", "private windows"):
        expect(card).to_contain_text(words)
    assert_accessible(page)
    page.screenshot(path=tmp_path / "steps.png")
