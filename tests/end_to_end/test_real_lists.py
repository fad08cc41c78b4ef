"""The page's answer to the sidebar, and Back, on lists and pages that engines really gave."""

import pytest
from playwright.sync_api import expect

from support.browser_session import eventually
from support.shared import shared, shared_searches

SEARCH = next(s for s in shared_searches("lists/english") if s["query"].lower() == "seattle")
RESULTS = [{"snippet": "", **result} for result in SEARCH["results"][:50]]
BOXES = "results => results.map(result => result.getBoundingClientRect().toJSON())"
# Pieces of text that lie under the box, by where they are on the page as it is scrolled now.
COVERED = """({x, y, width, height}) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), covered = [];
    for (const range = new Range(); texts.nextNode(); ) {
        range.selectNode(texts.currentNode);
        const parent = texts.currentNode.parentElement;
        const isUnder = ({left, right, top, bottom}) => {
            const [across, down] = [Math.min(right, x + width) - 2, Math.min(bottom, y + height) - 2];
            return across > Math.max(left, x) && down > Math.max(top, y)
                && document.elementsFromPoint(across, down).includes(parent);
        };
        if (`${range}`.trim() && [...range.getClientRects()].some(isUnder)) covered.push(`${range}`);
    }
    return covered;
}"""


@pytest.fixture
def seattle(browser, tab, engine):
    """The first page, with the other four stored."""
    engine.searches["seattle"] = RESULTS
    browser.set(deeper="pressed")
    tab.search("seattle").expect_results(10)
    scope = f"{browser.storage()['profile']} www.google.com"
    browser.sidelight.post_page("seattle", RESULTS[10:], 2, scope=scope)
    tab.page.reload()
    tab.expect_shape("panel")
    return tab


def on_first_page(tab):
    """Opens the first group that has results on the page, and returns their places."""
    for cluster in tab.frame.locator("li.cluster").all():
        cluster.locator(".opener").first.click()
        ranks = [int(rank[1:]) for rank in cluster.locator(".rank").all_text_contents()]
        if places := sorted({rank - 1 for rank in ranks if rank <= 10}):
            return places
    raise AssertionError("no group has a result of the first page")


def test_results_carry_their_groups_colour_and_choosing_dims_the_others_but_moves_nothing(seattle, tmp_path):
    page = seattle.page
    before = page.locator(".tF2Cxc").evaluate_all(BOXES)
    assert all(card.colour and not card.look for card in eventually(page, seattle.cards))
    chosen = on_first_page(seattle)
    seattle.frame.locator("#header").hover()
    dimmed = eventually(page, lambda: not seattle.looking("pointed") and seattle.looking("dimmed"))
    page.screenshot(path=tmp_path / "chosen.png")
    assert not set(chosen) & set(dimmed)
    assert page.locator(".tF2Cxc").evaluate_all(BOXES) == before
    seattle.button("Close the sidebar").click()
    eventually(page, lambda: not seattle.cards())


def test_steering_from_the_page_from_the_box_and_by_coming_back(seattle):
    page, first = seattle.page, seattle.page.locator(".tF2Cxc").first
    box = first.bounding_box()
    right, bottom = box["x"] + box["width"] - 30, box["y"] + box["height"]
    page.mouse.move(right, bottom - 10)
    page.mouse.move(right, bottom + 8, steps=9)  # The button is in a closed shadow root.
    page.mouse.click(right, bottom + 8)
    expect(seattle.frame.locator(".steered h2")).to_contain_text(f"More like “{RESULTS[0]['title'][:10]}")
    expect(seattle.frame.locator(".steered .reason").first).to_be_visible()
    seattle.button("Back to the list").click()

    page.evaluate("window.heard = []; addEventListener('keydown', ({key}) => heard.push(key), true)")
    seattle.frame.get_by_role("searchbox").press_sequentially("baseball")
    expect(seattle.frame.locator(".steered .result").first).to_contain_text("Mariners")
    assert page.evaluate("heard") == []
    page.keyboard.press("Escape")

    page.route(RESULTS[0]["url"], lambda route: route.fulfill(body="A result"))
    first.get_by_role("link").first.click()
    page.wait_for_url(RESULTS[0]["url"])
    seattle.back()
    seattle.expect_text("More like the page you opened")


def test_a_hidden_site_is_folded_on_the_page_and_can_be_shown(browser, seattle, tmp_path):
    page, second = seattle.page, seattle.page.locator(".tF2Cxc").nth(1)
    answer = browser.sidelight.ask("POST", "/v1/cluster", {"results": RESULTS[:10]})
    sites = [result["site"] for result in answer["results"]]
    browser.set(hiddenSites=[sites[1]])
    expect(second).to_be_hidden()
    assert seattle.looking("folded") == [at for at, site in enumerate(sites) if site == sites[1]]
    page.screenshot(path=tmp_path / "folded.png")
    page.locator("#pnnext ~ a").last.focus()
    for _ in range(sites[:2].count(sites[1])):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(second).to_be_visible()


@pytest.mark.parametrize("cached", [True, False])
def test_back_keeps_the_place_and_the_page_is_cached_as_without_us(seattle, engine, cached):
    page = seattle.page
    page.set_viewport_size({"width": 1400, "height": 500})
    page.evaluate("window.isSamePage = true")
    if not cached:
        # No page that has opened a window is cached.
        page.evaluate("window.open('about:blank'), null")
        page.bring_to_front()
    on_first_page(seattle)
    link = seattle.frame.locator("li.cluster a.title").last
    link.hover()
    place = "[document.querySelector('#view').scrollTop, document.querySelector('#view').innerText]"
    before = seattle.frame.evaluate(place)
    assert before[0] > 0

    link.evaluate("link => link.href = 'https://result.example/'")
    link.click()
    page.wait_for_url("https://result.example/")
    seattle.back()
    eventually(page, lambda: seattle.frame.evaluate(place) == before)
    assert bool(page.evaluate("window.isSamePage")) == cached
    eventually(page, lambda: seattle.looking("dimmed"))


@pytest.mark.parametrize(
    ("name", "width"), [("aio-paa-videos-sky-blue", 1280), ("sitelinks-react-github", 1400)]
)
def test_nothing_of_a_saved_page_is_covered(tab, engine, tmp_path, name, width):
    engine.policy = ""
    engine.saved["saved"] = shared(f"pages/google/{name}.html").read_text("utf-8")
    tab.page.set_viewport_size({"width": width, "height": 800})
    tab.search("saved")
    tab.frame.locator("#view > *").first.wait_for(state="attached")
    for moment in ("unasked", "opened"):
        tab.page.screenshot(path=tmp_path / f"{moment}.png")
        for down in (0, 400, -400):
            tab.page.evaluate("top => scrollBy({top, behavior: 'instant'})", down)
            assert tab.page.evaluate(COVERED, tab.box()) == [], moment
        tab.open()
