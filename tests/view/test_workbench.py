"""The workbench in Chromium, on a real daemon."""

import csv
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sidelight.server.service import MAX_BODY
from support.browser import close
from support.daemon import PATIENCE, Sidelight
from support.engine import JAGUAR, mercury
from support.shared import shared_searches
from support.view import assert_accessible

TABLE = "title\tsnippet\n" + "".join(f"{row['title']}\t{row['snippet']}\n" for row in mercury(24))


@pytest.fixture
def page(browser, daemon):
    daemon.ask("DELETE", "/v1/searches")
    daemon.ask("PUT", "/v1/settings", {"retention_days": 30})
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    page.set_viewport_size({"width": 1400, "height": 900})
    yield page
    close(page)
    assert errors == []


@pytest.fixture
def stored(daemon, page):
    daemon.post_page("jaguar animal", JAGUAR[:30])
    daemon.post_page("mercury", mercury(12))
    visit(page, daemon)


def visit(page, daemon):
    page.goto(daemon.workbench_url())
    page.locator(".tile").first.wait_for(timeout=PATIENCE * 1000)  # Kernels may be compiling.


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_results(page, count):
    expect(page.locator(".refine-bar p")).to_have_text(re.compile(f"^{count} results"))


def expect_clusters_of(page, daemon, settings, query="jaguar"):
    answer = daemon.ask("POST", "/v1/cluster", {"query": query, "results": JAGUAR, "settings": settings})
    expect(page.locator("#bench")).to_have_attribute("aria-busy", "false", timeout=PATIENCE * 1000)
    expect(page.locator(".cluster .opener .label")).to_have_text(
        [each["label"] for each in answer["clusters"]]
    )
    return answer


def alert(page):
    return page.locator("#problem, #refusal").locator(".callout")


def stored_queries(daemon):
    return [search["query"] for search in daemon.ask("GET", "/v1/searches")["searches"]]


def transfer(page, event, *, text=None, files=()):
    page.evaluate(
        """([type, text, files]) => {
          const data = new DataTransfer();
          if (text) data.setData("text/plain", text);
          for (const [name, content] of files) data.items.add(new File([content], name));
          const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
          document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
        }""",
        [event, text, list(files)],
    )


def test_the_first_run_clusters_the_sample(page, daemon):
    visit(page, daemon)
    assert len(expect_clusters_of(page, daemon, {})["clusters"]) > 2
    assert page.locator("h1 img").evaluate("(image) => image.naturalWidth") > 0
    assert stored_queries(daemon) == []


def test_the_address_works_once_and_leaves_no_code_behind(page, daemon, browser):
    address = daemon.workbench_url()
    page.goto(address)
    expect_results(page, 60)
    assert page.url == address.split("#")[0]
    other = browser.new_page()
    other.goto(address)
    expect(alert(other)).to_contain_text("sidelight start")
    other.goto(daemon.workbench_url())
    expect_results(other, 60)
    close(other)


def test_a_stopped_daemon_is_told_and_is_sent_nothing_more(page, tmp_path):
    with Sidelight(tmp_path) as own:
        visit(page, own.serve())
    transfer(page, "paste", text=TABLE)
    expect(alert(page)).to_contain_text("has stopped")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    button(alert(page), "Dismiss").click()
    transfer(page, "paste", text=TABLE)
    expect(alert(page)).to_contain_text("has stopped")
    assert requests == []


def test_a_page_seen_before_is_found_by_its_words(page, stored):
    page.get_by_placeholder("Find a query or a page").fill("capybara")
    expect(page.locator(".stored-search")).to_contain_text(["jaguar animal"])
    expect(page.locator(".matches a")).to_have_attribute("href", JAGUAR[16]["url"])
    expect(page.locator(".matches mark")).to_have_text("capybara")
    page.locator(".stored-search").click()
    expect_results(page, 30)
    page.get_by_placeholder("Find a query or a page").fill('"unheard-of')
    expect(page.get_by_text("No stored search has these words.")).to_be_visible()


def test_every_match_can_be_reached_and_shows_its_word(page, daemon):
    snippet = "A long way into the text. " * 6 + "A holt."
    results = [
        {"title": f"Page {n}", "snippet": snippet, "link": f"https://a.example/goto?{n}"} for n in range(8)
    ]
    daemon.post_page("otter", results)
    visit(page, daemon)
    page.get_by_placeholder("Find a query or a page").fill("otter holts")
    expect(page.locator(".matches mark")).to_have_text(["holt"] * 3)
    page.locator("#history").get_by_role("button", name="Show 5 more").click()
    expect(page.locator(".matches a")).to_have_text([result["title"] for result in results])
    expect(page.get_by_role("link", name="Page 3")).to_be_focused()


def test_older_searches_come_on_request(page, daemon):
    for number in range(53):
        daemon.post_page(f"query {number}", JAGUAR[:1])
    visit(page, daemon)
    button(page, "Show more").click()
    expect(page.locator(".stored-search > :first-child")).to_have_text(
        [f"query {n}" for n in range(52, -1, -1)]
    )


def test_ticked_searches_are_clustered_together_and_a_forgotten_one_leaves(page, daemon, stored):
    page.get_by_label("Include mercury").check()
    page.get_by_label("Include jaguar animal").check()
    expect_results(page, 42)
    button(page, "Forget mercury").click()
    expect_results(page, 30)
    expect(page.locator("body")).not_to_contain_text("mercury", ignore_case=True)
    assert stored_queries(daemon) == ["jaguar animal"]


def test_a_double_click_forgets_one_search(page, daemon, stored):
    box = button(page, "Forget mercury").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(button(page, "Forget mercury")).to_have_count(0)
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    page.locator(".stored-search").click()
    expect_results(page, 30)
    assert stored_queries(daemon) == ["jaguar animal"]


def test_a_search_that_was_forgotten_elsewhere_leaves_by_itself(page, daemon):
    page.clock.install()
    daemon.post_page("jaguar animal", JAGUAR[:30])
    forgotten = daemon.post_page("mercury", mercury(12))["search"]
    visit(page, daemon)
    page.get_by_label("Include mercury").check()
    page.get_by_label("Include jaguar animal").check()
    expect_results(page, 42)
    daemon.ask("DELETE", f"/v1/searches/{forgotten}")
    page.clock.fast_forward(5000)
    expect_results(page, 30)
    expect(page.locator("body")).not_to_contain_text("mercury", ignore_case=True)
    assert "mercury" not in page.evaluate("JSON.stringify(sessionStorage)").lower()
    downloads = []
    page.on("download", downloads.append)
    daemon.ask("DELETE", "/v1/searches")
    button(page, "JSON").click()
    expect_results(page, 60)
    assert downloads == []


def test_forgetting_all_is_confirmed(page, daemon, stored):
    page.get_by_label("Include mercury").check()
    button(page, "Forget all").click()
    button(page, "Cancel").click()
    assert len(stored_queries(daemon)) == 2
    button(page, "Forget all").click()
    button(page.get_by_role("dialog"), "Forget all").click()
    expect(page.locator("body")).not_to_contain_text("mercury", ignore_case=True)
    assert stored_queries(daemon) == []


def test_keeping_less_is_confirmed_and_keeping_more_is_not(page, daemon, stored):
    period = page.get_by_label("Keep searches for")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        period.select_option(label="90 days")
    period.select_option(label="Keep nothing")
    page.keyboard.press("Escape")
    expect(period).to_have_value("90")
    assert (daemon.ask("GET", "/v1/settings")["retention_days"], len(stored_queries(daemon))) == (90, 2)
    daemon.ask("PUT", "/v1/settings", {"retention_days": 1000})
    period.select_option(label="365 days")
    button(page, "Cancel").click()
    expect(period).to_have_value("1000")
    period.select_option(label="Keep nothing")
    button(page, "Forget them").click()
    expect(page.get_by_text("No searches are kept.")).to_be_visible()
    assert stored_queries(daemon) == []


def test_results_come_by_drop_paste_or_file_and_are_not_stored(page, daemon, tmp_path):
    visit(page, daemon)
    transfer(page, "drop", files=[("one.json", json.dumps({"results": JAGUAR[:20]}))])
    expect_results(page, 20)
    transfer(page, "paste", text=TABLE)
    expect_results(page, 24)
    file = tmp_path / "two.jsonl"
    searches = [{"query": "a", "results": JAGUAR[:11]}, {"query": "b", "results": mercury(9)}]
    file.write_text("\n".join(map(json.dumps, searches)), "utf-16")
    with page.expect_file_chooser() as chooser:
        button(page, "Open file").click()
    chooser.value.set_files(file)
    expect_results(page, 11)
    page.get_by_label("Search in the file").select_option(label="b (9)")
    expect_results(page, 9)

    transfer(page, "paste", text=json.dumps({"cats": JAGUAR[:12], "planets": mercury(8)}))
    menu = page.get_by_label("List or sheet")
    expect(menu.locator("option").nth(2)).to_have_text(f"planets · 8 rows · {mercury(8)[0]['title']}")
    assert_accessible(page)
    menu.select_option("planets")
    page.locator("#dialog .filled").click()
    expect_results(page, 8)
    assert stored_queries(daemon) == []


def test_each_search_of_a_file_keeps_its_corrected_query(page, daemon):
    visit(page, daemon)
    transfer(page, "paste", text=json.dumps([{"results": JAGUAR[:12]}, {"results": mercury(8)}]))
    query, which = page.get_by_label("What was searched for"), page.get_by_label("Search in the file")
    query.fill("big cat")
    which.select_option("1")
    expect(query).to_have_value("mercury")
    query.fill("planet")
    which.select_option(label="big cat (12)")
    expect(query).to_have_value("big cat")
    page.reload()
    which.select_option(label="planet (8)")
    expect(query).to_have_value("planet")


def test_a_file_is_shown_as_it_was_read_with_its_settings_and_a_query_that_can_be_changed(page, daemon):
    visit(page, daemon)
    settings = {"method": "k-means", "k": 3}
    file = json.dumps({"results": [*JAGUAR, {"url": "https://a.example/"}], "settings": settings})
    transfer(page, "drop", files=[("cats.json", file)])
    expect(page.locator(".note")).to_contain_text("Left out: 1")
    query = page.get_by_label("What was searched for (a guess)")
    expect(query).to_have_value(re.compile("^jaguar$", re.I))
    expect(page.get_by_label("Groups (k)")).to_have_value("3")
    expect_clusters_of(page, daemon, settings)
    page.get_by_label("Method").select_option(label="Sidelight")
    query.fill("car")
    expect_clusters_of(page, daemon, {}, "car")


def test_a_reload_keeps_the_place(page, stored):
    page.get_by_placeholder("Find a query or a page").fill("capybara")
    page.locator(".matches").wait_for()
    for source, count in (("stored", 30), ("pasted", 24)):
        page.locator(".stored-search").click() if source == "stored" else transfer(page, "paste", text=TABLE)
        expect_results(page, count)
        page.get_by_text("Advanced").click()
        page.get_by_label("Concepts (N)").fill("77")
        expect(button(page, "JSON")).to_be_enabled()
        page.locator(".opener").first.click()
        before = page.locator("#bench").text_content()
        page.reload()
        expect(page.locator("#bench")).to_have_text(before)
        expect(page.get_by_label("Concepts (N)")).to_have_value("77")
        expect(page.locator(".matches mark")).to_have_text("capybara")


def test_a_damaged_history_is_told_until_that_is_dismissed(page, tmp_path):
    with Sidelight(tmp_path) as own:
        own.serve().post_page("otter", JAGUAR[:3])
        own.stop()
        (own.data / "history.sqlite3").write_bytes(b"not a database" * 999)
        warning = own.serve().ask("GET", "/v1/searches")["warning"]
        page.goto(own.workbench_url())
        told = page.locator("#history-trouble")
        expect(told).to_have_text(warning.replace("`", ""))
        button(told, "Dismiss").click()
        expect(told).to_be_empty()


def test_bad_input_gets_one_line_and_changes_nothing(page, daemon, tmp_path):
    visit(page, daemon)
    huge = tmp_path / "huge.json"
    huge.write_bytes(b" " * (MAX_BODY + 1))
    page.locator("[type=file]").set_input_files(huge)
    expect(alert(page)).to_contain_text("limit")
    transfer(page, "drop", files=[("broken.json", '{"results": [')])
    expect(alert(page)).to_contain_text("broken.json")
    expect_results(page, 60)
    button(page, "Paste").click()
    page.get_by_role("textbox").fill('{"results": 3}')
    button(page, "Group them").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("results")
    page.get_by_role("textbox").fill(TABLE)
    button(page, "Group them").click()
    expect_results(page, 24)
    expect(page.locator(".callout:visible")).to_have_count(0)


def test_the_answer_follows_the_settings_within_the_daemon_s_bounds(page, daemon):
    visit(page, daemon)
    usual = expect_clusters_of(page, daemon, {})
    page.get_by_text("Advanced").click()
    page.get_by_label("Concepts (N)").press_sequentially("3")
    assert expect_clusters_of(page, daemon, {"n": 3})["clusters"] != usual["clusters"]
    page.get_by_label("Shared weight (δ)").press_sequentially("0.5")
    expect_clusters_of(page, daemon, {"n": 3, "delta": 0.5})
    for wrong in ("0", "2001", "1.5"):
        page.get_by_label("Concepts (N)").fill(wrong)
        expect(alert(page)).to_contain_text("Concepts (N) must be a whole number from 1 to 2,000.")
        expect(page.locator(":is(#view, #charts):visible, .exports :enabled")).to_have_count(0)
    page.get_by_label("Method").select_option(label="k-means")
    page.get_by_label("Groups (k)").fill("4")
    expect_clusters_of(page, daemon, {"method": "k-means", "k": 4})
    expect(alert(page)).to_have_count(0)
    for method, name, field in (
        ("Sidelight", "n", "(N)"),
        ("Sidelight", "delta", "(δ)"),
        ("UHAC", "k", "(k)"),
    ):
        page.get_by_label("Method").select_option(label=method)
        most = int(page.locator(".settings").get_by_label(field).get_attribute("max"))
        searches = ({"results": [], "settings": {name: value}} for value in (most, most + 1))
        assert [daemon.request("POST", "/v1/cluster", search)[0] for search in searches] == [200, 400]


def test_tiles_of_a_real_search_have_whole_words_and_their_own_colours(page, daemon):
    search = shared_searches("lists/english")[0]
    visit(page, daemon)
    transfer(page, "paste", text=json.dumps(search))
    expect_results(page, len(search["results"]))
    button(page, "Refine").click()
    for granularity in ("-2", "1", "-1", "2"):
        page.get_by_role("slider").fill(granularity)
        expect(button(page, "JSON")).to_be_enabled()
        colours = page.locator(".tile").evaluate_all(
            "(tiles) => tiles.map(({style}) => style.getPropertyValue('--colour'))"
        )
        assert len({*colours}) == min(len(colours), 7) > 1  # Six colours, and grey.
        cut_short = """(tiles) => tiles
            .filter((tile) => tile.scrollWidth > tile.clientWidth || tile.scrollHeight > tile.clientHeight)
            .map((tile) => tile.innerText).filter((text) => !Number(text))"""
        assert page.locator(".tile button").evaluate_all(cut_short) == []


def test_the_treemap_is_true_to_the_answer_and_opens_its_clusters(page, daemon):
    visit(page, daemon)
    answer = expect_clusters_of(page, daemon, {})
    counts = [int(tile.get_attribute("title").split()[-1]) for tile in page.locator(".whole").all()]
    assert sorted(counts) == sorted(map(int, page.locator(".cluster .opener .count").all_text_contents()))
    whole = page.locator(".treemap").bounding_box()
    for tile, count in zip(page.locator(".tile").all(), counts, strict=True):
        box = tile.bounding_box()
        share = (box["width"] + 3) * (box["height"] + 3) / (whole["width"] * whole["height"])
        assert share == pytest.approx(count / sum(counts), rel=0.01)

    tile = page.locator(".whole").first
    tile.press("Enter")
    label = tile.get_attribute("title").rsplit(" ", 1)[0]
    assert label in {cluster["label"] for cluster in answer["clusters"]}
    expect(page.locator(".opener[aria-expanded=true] .label")).to_have_text(label)
    part = page.locator(".part").first
    part.click()
    expect(page.locator(".chip[aria-pressed=true]")).to_have_text(part.text_content())


def test_exports_hold_the_answer(page, daemon):
    visit(page, daemon)
    held = []
    page.route("**/v1/cluster", lambda route: held.append(route), times=1)
    button(page, "Refine").click()
    with page.expect_request("**/v1/cluster"):
        page.get_by_role("slider").fill("1")
    expect(page.locator(".exports :disabled")).to_have_count(3)
    held[0].continue_()
    answer = expect_clusters_of(page, daemon, {"granularity": 1})
    files = {}
    for name in ["JSON", "CSV", "Markdown"]:
        with page.expect_download() as download:
            button(page, name).click()
        files[download.value.suggested_filename] = Path(download.value.path()).read_text("utf-8-sig")
    assert json.loads(files["jaguar.json"])["clusters"] == answer["clusters"]
    assert {row["title"] for row in csv.DictReader(files["jaguar.csv"].splitlines())} == {
        r["title"] for r in JAGUAR
    }
    assert f"]({JAGUAR[0]['url']})" in files["jaguar.md"]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 360)])
def test_no_axe_violation_and_no_sideways_scrolling(page, stored, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    page.get_by_placeholder("Find a query or a page").fill("capybara")
    page.locator(".matches").wait_for()
    page.locator(".whole").first.press("Enter")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    button(page, "Paste").click()
    assert_accessible(page)
