"""The sidebar as a guest in the engine's page."""

import re

import pytest
from playwright.sync_api import expect

from support import engine_pages as pages
from support.browser_session import eventually
from support.engine import address, mercury

RESULT_BOXES = "results => results.map(result => result.getBoundingClientRect().toJSON())"
HEIGHTS_OVER_FRAMES = """async (element) => {
    const heights = [];
    while (heights.push(element.offsetHeight) < 10) await new Promise(requestAnimationFrame);
    return heights;
}"""


def result_boxes(tab):
    return tab.page.locator(".tF2Cxc").evaluate_all(RESULT_BOXES)


def assert_covers_no_result(tab, tmp_path, name):
    tab.page.screenshot(path=tmp_path / f"{name}.png")
    frame = tab.box()
    assert frame["x"] >= 0 and frame["x"] + frame["width"] <= tab.page.viewport_size["width"]
    for scroll in (300, 0):
        tab.page.evaluate("top => scrollTo({top})", scroll)
        frame = tab.box()
        for result in result_boxes(tab):
            across = min(frame["x"] + frame["width"], result["right"]) - max(frame["x"], result["left"])
            down = min(frame["y"] + frame["height"], result["bottom"]) - max(frame["y"], result["top"])
            assert min(across, down) < 1


@pytest.mark.parametrize(
    ("size", "root", "shape"),
    [
        ((1400, 850), "", "panel"),
        ((1400, 850), 'dir="rtl" class="dark"', "panel"),
        ((1400, 850), 'class="fluid"', "chip"),
        ((1000, 700), 'class="rigid"', "tab"),
        ((800, 700), "", "tab"),
        ((640, 400), "", "chip"),  # A laptop's window at 200%.
        ((380, 700), 'dir="rtl"', "chip"),
    ],
)
def test_it_never_covers_a_result_and_moves_the_page_only_when_opened(
    tab, engine, tmp_path, size, root, shape
):
    engine.root = root
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    tab.search("mercury", udm=2)
    untouched = result_boxes(tab)
    tab.search("mercury").expect_results(10)
    tab.expect_shape(shape)
    assert result_boxes(tab) == untouched
    assert_covers_no_result(tab, tmp_path, "unasked")

    tab.open()
    assert tab.box()["width"] >= 280
    assert_covers_no_result(tab, tmp_path, "opened")

    tab.button("Close the sidebar").click()
    expect(tab.frame.locator("#slim")).to_be_visible()
    tab.page.evaluate("scrollTo({top: 0})")
    assert result_boxes(tab) == untouched


def test_it_keeps_out_of_the_room_that_a_page_holds_free_for_a_scroll_bar(tab, engine):
    engine.root = 'class="gutter"'
    engine.searches["short"] = engine.searches["mercury"][:1]
    tab.search("short").expect_shape("tab")
    frame = tab.box()
    assert frame["x"] + frame["width"] == tab.page.evaluate("document.documentElement.offsetWidth")


@pytest.mark.parametrize(("lines", "moves_results"), [(28, False), (60, True)])
def test_it_covers_no_side_column(tab, engine, lines, moves_results):
    engine.aside = (
        f"<aside>{'<div>A related search that is long enough to fill the column</div>' * lines}</aside>"
    )
    tab.search("mercury").expect_results(10)
    tab.expect_shape("tab")
    height = tab.page.locator("main").bounding_box()["height"]
    frame, column = tab.open().box(), tab.page.locator("aside").bounding_box()
    assert frame["y"] >= column["y"] + column["height"] or frame["x"] + frame["width"] <= column["x"]
    heights = tab.page.locator("main").evaluate(HEIGHTS_OVER_FRAMES)
    assert {later > height + 1 for later in heights} == {moves_results}


def test_the_chip_keeps_clear_of_a_line_above_the_results(tab, engine):
    engine.root = 'class="fluid"'
    tab.search("mercury").expect_shape("chip")
    before = tab.box()
    tab.page.evaluate("""() => {
        const line = Object.assign(document.createElement("p"), {id: "sorting", textContent: "Sort by date"});
        Object.assign(line.style, {textAlign: "end", margin: "40px 0 0", lineHeight: "1"});
        document.querySelector("main").prepend(line);
    }""")
    eventually(tab.page, lambda: tab.box() != before)
    chip, line = tab.box(), tab.page.locator("#sorting").bounding_box()
    assert chip["y"] + chip["height"] <= line["y"]


def test_it_comes_back_when_the_page_stays_after_all(tab):
    first = tab.search("mercury").open().frame
    tab.page.evaluate("location = '/download'")
    eventually(tab.page, first.is_detached)
    tab.page.mouse.click(5, 5)
    tab.expect_results(10)


def test_it_remembers_being_closed_until_it_is_opened(browser, tab):
    tab.search("mercury").button("Close the sidebar").click()
    eventually(tab.page, lambda: browser.storage().get("closed"))
    tab.page.reload()
    tab.expect_results(10)
    tab.expect_shape("tab")
    browser.click_toolbar(tab)
    eventually(tab.page, lambda: not browser.storage()["closed"])
    tab.page.reload()
    tab.expect_shape("panel")


def test_the_key_moves_into_an_open_panel_and_only_then_closes_it(browser, tab):
    tab.search("mercury").expect_shape("panel")
    box = tab.page.locator("header input")
    box.click()
    browser.press_shortcut("sidebar")
    expect(tab.frame.locator("#panel :focus")).to_be_visible()
    browser.press_shortcut("sidebar")
    tab.expect_shape("tab")
    expect(box).to_be_focused()
    browser.press_shortcut("sidebar")
    expect(tab.frame.locator("#panel :focus")).to_be_visible()


@pytest.mark.parametrize("results_level", ["auto", "5"])
def test_the_engines_suggestions_lie_above_the_panel_and_its_results_below(tab, results_level):
    tab.search("mercury").expect_shape("panel")
    tab.page.evaluate(
        """(zIndex) => {
            const suggestions = Object.assign(document.createElement("ul"), {id: "suggestions"});
            Object.assign(suggestions.style, {position: "absolute", inset: "70px 0 auto", height: "200px"});
            suggestions.style.zIndex = (Number(zIndex) || 0) + 1;
            document.querySelector("header").append(suggestions);
            const main = document.querySelector("main");
            const wrapper = main.parentElement.appendChild(document.createElement("section"));
            Object.assign(wrapper.style, {position: "relative", zIndex});
            wrapper.append(main);
        }""",
        results_level,
    )
    on_top = "[200, 500].map((y) => document.elementFromPoint(1300, y).localName)"
    eventually(tab.page, lambda: tab.page.evaluate(on_top) == ["ul", "div"])


def test_the_sidebar_comes_after_a_body_that_arrives_late(tab, engine):
    held = []
    tab.page.route("**/slow.js", lambda route: held.append(route))
    engine.saved["late"] = '<script src="/slow.js"></script>' + pages.google("late", mercury(10), 1, False)
    tab.page.goto(address("link", "late"), wait_until="commit")
    eventually(tab.page, lambda: held)
    tab.page.wait_for_timeout(300)  # Time for the content script to start.
    held[0].fulfill(body="")
    tab.expect_results(10)
    children = tab.page.evaluate("[...document.documentElement.children].map((child) => child.localName)")
    assert children == ["head", "body", "div"]


def test_a_group_with_no_result_on_this_page_dims_nothing(tab, engine):
    results = mercury(30)
    engine.searches["mercury"] = [*results[0::3], *results[1:15:3], *results[2:15:3]]
    tab.search("mercury").expect_results(10)
    tab.search("mercury", start=10).expect_results(20)
    tab.open()
    planets, poisons = (
        tab.frame.locator("li.cluster .opener", has_text=re.compile(words, re.IGNORECASE))
        for words in ("planet|sun|orbit|crater", "poison|toxic|metal|vapour|kidney")
    )
    for group in (planets, poisons):
        group.click()
    eventually(tab.page, lambda: tab.looking("dimmed") == [5, 6, 7, 8, 9])
    poisons.click()
    expect(planets).to_have_attribute("aria-expanded", "true")
    eventually(tab.page, lambda: tab.looking("dimmed") == [])


def test_it_gives_way_when_the_window_shrinks_and_then_dims_nothing(tab):
    tab.search("mercury").frame.locator(".opener").first.click()
    eventually(tab.page, lambda: tab.looking("dimmed"))
    tab.page.set_viewport_size({"width": 800, "height": 700})
    tab.expect_shape("tab")
    assert tab.looking("dimmed") == []


@pytest.mark.parametrize("element", ["documentElement", "body"])
def test_it_follows_the_pages_theme_and_direction(tab, element):
    root = tab.search("mercury").frame.locator("html")
    expect(root).to_have_css("color-scheme", "light")
    tab.page.evaluate(f"document.{element}.classList.add('dark')")
    expect(root).to_have_css("color-scheme", "dark")
    tab.page.evaluate(f"document.{element}.dir = 'rtl'")
    expect(root).to_have_attribute("dir", "rtl")
    assert tab.box()["x"] < 20


def test_it_comes_back_when_the_page_throws_it_out(tab):
    first = tab.search("mercury").open().frame
    tab.page.evaluate("document.querySelector('html > div').remove()")
    eventually(tab.page, first.is_detached)
    tab.expect_results(10)


def test_the_page_sees_nothing_of_stored_pages_hidden_sites_or_colours(browser, tab):
    browser.set(hiddenSites=["unloved.example"])
    tab.page.add_init_script("window.heard = []; addEventListener('message', ({data}) => heard.push(data))")
    tab.search("mercury", start=10).expect_results(10)
    tab.search("mercury", udm=2)
    # Off the web tab, the frame's empty host is there for a moment and then removed.
    untouched = tab.page.content().replace("<div></div>", "", 1)
    tab.search("mercury").expect_results(20)
    tab.frame.locator(".opener").first.click()
    eventually(tab.page, tab.cards)
    assert tab.page.content().replace("<div></div>", "", 1) == untouched
    seen = """[window.length, document.querySelector("html > div").shadowRoot, heard,
        performance.getEntries().filter(({name}) => name.includes("sidebar")).length]"""
    assert tab.page.evaluate(seen) == [0, None, [], 0]


def test_a_site_cannot_fetch_any_file_to_learn_that_sidelight_is_installed(browser, tab, engine):
    engine.policy = ""
    tab.page.goto("https://blog.example/")
    folder = browser.sidelight.extension
    addresses = [f"{browser.origin}/{file.relative_to(folder).as_posix()}" for file in folder.rglob("*.*")]
    assert len(addresses) > 50
    fetched = "urls => Promise.all(urls.map((url) => fetch(url).then(() => url, () => null)))"
    assert set(tab.page.evaluate(fetched, addresses)) == {None}


def test_the_page_cannot_restyle_the_sidebar_into_a_trap(tab):
    tab.search("mercury").expect_shape("panel")
    before = tab.box()
    opacity = tab.page.evaluate("""() => {
        const host = document.querySelector("html > div");
        host.style.cssText = "opacity: 0 !important; transform: scale(9) !important";
        return getComputedStyle(host).opacity;
    }""")
    assert (opacity, tab.box()) == ("1", before)


def test_a_copy_that_the_page_frames_shows_nothing_and_does_nothing(browser, tab, engine):
    engine.policy = ""
    real = tab.search("mercury").open().frame
    tab.expect_results(10)
    tab.page.evaluate(
        "src => document.body.append(Object.assign(document.createElement('iframe'), {src, name: 'copy'}))",
        # As if the address, which changes with each session, had leaked.
        browser.options.evaluate("chrome.runtime.getURL('sidebar/index.html#guess')"),
    )
    copy = eventually(tab.page, lambda: next((f for f in tab.page.frames if f.url.endswith("#guess")), None))
    copy.wait_for_load_state()
    requests = [
        {"type": "act", "argument": {"ticket": "guess", "action": {"type": "forgetAll"}}},
        {"type": "forgetAll"},
    ]
    for request in requests:
        copy.evaluate("request => chrome.runtime.sendMessage(request)", request)

    real.get_by_role("button", name="Look deeper").click()
    expect(real.locator(".ending")).to_contain_text("last page")
    assert copy.locator("body").inner_text().strip() == ""
    assert browser.stored() == [("mercury", 30)]
