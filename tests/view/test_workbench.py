"""The workbench in Chromium, on a real daemon."""

import csv
import json
import re
import time
from contextlib import closing
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sidelight.server.lifetime import GRACE_SECONDS
from sidelight.server.service import MAX_BODY
from support.browser import close
from support.daemon import PATIENCE, Sidelight
from support.engine import JAGUAR, mercury
from support.shared import shared_searches
from support.view import assert_accessible

IDLE_SECONDS = 1
TYPE_AT_ONCE = """(field, text) => [...text].forEach((key) => {
  field.value += key;
  field.dispatchEvent(new Event("input"));
})"""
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
    page.goto(daemon.workbench_url().replace("/#", "/history#"))
    queries(page).first.wait_for()


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def look_for(page, words):
    page.get_by_placeholder("Find a query or a page").fill(words)


def queries(page):
    return page.locator(".stored-search .query")


def save(daemon, route, query, result):
    daemon.ask(
        "POST", f"/v1/{route}", {"engine": "google", "query": query, "private": False, "result": result}
    )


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


def test_a_hidden_tab_keeps_the_daemon_and_a_stopped_one_is_told_and_sent_nothing_more(page, tmp_path):
    with Sidelight(tmp_path) as own:
        address = own.serve("--idle", IDLE_SECONDS).address
        # Until the page holds its own request, this one keeps the daemon.
        with closing(HTTPConnection("127.0.0.1", address["port"])) as held:
            held.request(
                "GET", "/v1/watch?stay=true", headers={"Authorization": f"Bearer {address['token']}"}
            )
            visit(page, own)
            page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
            with page.expect_request("**/v1/watch?stay=true"):
                page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        time.sleep(IDLE_SECONDS + 2 * GRACE_SECONDS)
        with page.expect_download():
            button(page, "JSON").click()
    transfer(page, "paste", text=TABLE)
    expect(alert(page)).to_contain_text("has stopped")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    button(alert(page), "Dismiss").click()
    transfer(page, "paste", text=TABLE)
    expect(alert(page)).to_contain_text("has stopped")
    assert requests == []


def test_a_page_seen_before_is_found_by_its_words_site_and_day(page, daemon, stored):
    save(daemon, "opened", "jaguar animal", JAGUAR[16])
    poll(page)
    host = urlsplit(JAGUAR[16]["url"]).hostname.removeprefix("www.")
    expect(page.locator(".own-pages a")).to_have_text(JAGUAR[16]["title"])
    expect(page.locator("#bench")).to_be_hidden()
    look_for(page, "capybara")
    expect(page.locator("#past-page h3")).to_have_text(["Pages that you opened or starred", "Searches"])
    expect(page.locator(".saved-page .hint")).to_have_text(
        re.compile(f"^{host} · Opened .*\\d.* · From the search “jaguar animal”$")
    )
    expect(page.locator(".matches a")).to_have_attribute("href", JAGUAR[16]["url"])
    expect(page.locator(".matches mark")).to_have_text("capybara")
    queries(page).click()
    expect_results(page, 30)
    page.go_back()
    look_for(page, '"unheard-of')
    expect(page.get_by_text("Nothing stored matches that.")).to_be_visible()
    look_for(page, "猫" * 9000)
    expect(page.get_by_role("alert").get_by_text("Shorten it to 500 characters")).to_be_visible()

    button(page, "Clear").click()
    page.get_by_label("On site").fill(host)
    expect(queries(page)).to_have_text(["jaguar animal"])
    page.get_by_label("To", exact=True).fill(f"{date.today() - timedelta(1)}")
    expect(queries(page)).to_have_count(0)
    for field in ("To", "From"):
        page.get_by_label(field, exact=True).fill(f"{date.today()}")
    expect(queries(page)).to_have_text(["jaguar animal"])


def test_pages_are_opened_starred_exported_and_forgotten(page, daemon, stored):
    title = JAGUAR[16]["title"]
    look_for(page, "capybara")
    with page.expect_popup() as popup:
        page.locator(".matches a").click()
    close(popup.value)
    poll(page)
    button(page, f"Star {title}").click()
    expect(button(page, f"Star {title}")).to_have_attribute("aria-pressed", "true")
    button(page, f"Forget that you opened {title}").click()
    expect(page.locator(".saved-page .hint")).not_to_contain_text("Opened")

    button(page, "Starred").click()
    with page.expect_download() as download:
        button(page, "Bookmarks").click()
    assert f'HREF="{JAGUAR[16]["url"]}"' in Path(download.value.path()).read_text("utf-8")
    button(page, f"Star {title}").click()
    expect(page.locator(".saved-page")).to_have_count(0)
    button(page, "Undo").click()
    expect(page.locator(".saved-page .hint")).to_contain_text("“jaguar animal”")

    button(page, "Everything").click()
    for asking in ("Forget jaguar animal", "Forget all"):
        button(page, asking).click()
        expect(page.get_by_role("dialog")).to_contain_text("1 starred page goes too.")
        button(page, "Cancel").click()
    assert len(stored_queries(daemon)) == 2
    button(page, "Forget all").click()
    button(page.get_by_role("dialog"), "Forget all").click()
    expect(page.locator("body")).not_to_contain_text(title)
    assert daemon.ask("GET", "/v1/history").items() >= {("searches", 0), ("stars", 0)}


def test_a_stored_search_s_results_are_opened_and_starred_in_the_view_and_a_file_s_are_not(
    page, daemon, stored
):
    def open_first_result():
        page.locator(".opener").first.click()
        result = page.locator(".group-body .result").first
        with page.expect_popup() as popup:
            result.locator("a.title").click()
        close(popup.value)
        return result

    transfer(page, "paste", text=json.dumps({"results": JAGUAR[30:]}))
    expect_results(page, 30)
    expect(open_first_result().locator(".star")).to_have_count(0)
    go(page, "Past searches")
    queries(page).get_by_text("jaguar animal").click()
    expect(page.locator("#heading h2")).to_have_text("jaguar animal")
    result = open_first_result()
    poll(page)
    expect(result).to_contain_text("Opened today")
    result.hover()
    result.locator(".star").first.click()
    expect(result.locator(".star").first).to_have_attribute("aria-pressed", "true")
    (saved,) = daemon.ask("GET", "/v1/opened")["pages"]
    assert (saved["query"], saved["engine"], bool(saved["star"])) == ("jaguar animal", "google", True)


def test_every_match_can_be_reached_and_shows_its_word(page, daemon):
    snippet = "A long way into the text. " * 9 + "A holt."
    results = [
        {"title": f"Page {n}", "snippet": snippet, "link": f"https://a.example/goto?{n}"} for n in range(8)
    ]
    daemon.post_page("otter", results)
    visit(page, daemon)
    go(page, "Past searches")
    look_for(page, "otter holts")
    expect(page.locator(".matches mark")).to_have_text(["holt"] * 3)
    button(page.locator("#past-page"), "Show 5 more").click()
    expect(page.locator(".matches a")).to_have_text([result["title"] for result in results])
    expect(page.get_by_role("link", name="Page 3")).to_be_focused()


def test_a_slow_list_shows_work_and_arrives_and_an_idle_one_is_not_asked_for(page, daemon):
    for number in range(53):
        daemon.post_page(f"query {number}", JAGUAR[:1])
    page.goto(daemon.workbench_url().replace("/#", "/history#"))
    held = []
    # A click during a refresh asks for all 100 rows, since those on show may be stale.
    more_rows = re.compile(r"/v1/searches\?.*(offset=50|limit=100)")
    page.route(more_rows, lambda route: held.append(route), times=1)
    with page.expect_request(more_rows):
        button(page, "Show more").click()
    expect(button(page, "Looking…")).to_be_visible()
    forgotten = daemon.ask("GET", "/v1/searches?limit=1")["searches"][0]["search"]
    daemon.ask("DELETE", f"/v1/searches/{forgotten}")
    poll(page)
    held[0].continue_()
    expect(queries(page)).to_have_text([f"query {n}" for n in range(51, -1, -1)])
    poll(page)
    expect(page.locator(".found")).to_have_attribute("aria-busy", "false")
    asked = []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    poll(page), poll(page)
    assert set(asked) <= {"/v1/history", "/v1/status"}


def poll(page):
    """As when the user returns to the tab, without the wait for its timer."""
    with page.expect_request_finished(lambda request: request.url.endswith("/v1/history")):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_double_click_forgets_one_search(page, daemon, stored):
    button(page, "Forget mercury").dblclick(delay=100)
    expect(queries(page)).to_have_text(["jaguar animal"])
    assert stored_queries(daemon) == ["jaguar animal"]


def test_ticked_searches_are_grouped_together_and_the_view_follows_them(page, daemon, stored):
    page.get_by_label("Include mercury").check()
    page.get_by_label("Include jaguar animal").check()
    button(page, "Group 2 searches together").click()
    expect_results(page, 42)
    daemon.post_page("jaguar animal", JAGUAR[30:35], 2)
    poll(page)
    expect_results(page, 47)
    daemon.ask("DELETE", f"/v1/searches/{daemon.post_page('mercury', mercury(12))['search']}")
    expect_results(page, 35)
    expect(page.locator("body")).not_to_contain_text("mercury", ignore_case=True)
    assert "mercury" not in page.evaluate("JSON.stringify(sessionStorage)").lower()


def test_a_search_that_was_just_forgotten_is_not_exported(page, daemon, stored):
    page.route("**/v1/history", lambda route: route.fulfill(json={"revision": "unchanged"}))
    queries(page).first.click()
    expect(button(page, "JSON")).to_be_enabled()
    downloads = []
    page.on("download", downloads.append)
    daemon.ask("DELETE", "/v1/searches")
    button(page, "JSON").click()
    expect_results(page, 60)
    assert downloads == []


def test_a_file_shows_progress_and_a_later_click_wins(page, stored):
    held = []
    page.route("**/v1/read?*", lambda route: held.append(route))
    transfer(page, "drop", files=[("large.tsv", TABLE)])
    expect(page.locator("#progress")).to_contain_text("Reading large.tsv…")
    go(page, "Past searches")
    with page.expect_event("requestfailed", lambda request: "/v1/read" in request.url):
        queries(page).get_by_text("mercury").click()
    expect_results(page, 12)
    expect(page.locator("#progress, #problem")).to_have_text(["", ""])


def test_keeping_less_is_confirmed_and_keeping_more_is_not(page, daemon, stored):
    period = page.get_by_label("Keep searches for")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        period.select_option(label="90 days")
    period.select_option(label="Keep nothing")
    button(page, "Cancel").click()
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
    look_for(page, "capybara")
    page.locator(".matches").wait_for()
    page.reload()
    expect(page.locator(".matches mark")).to_have_text("capybara")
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


def test_a_damaged_history_and_a_missing_model_are_told_until_they_are_dismissed(page, tmp_path):
    with Sidelight(tmp_path) as own:
        own.env["SIDELIGHT_MODEL"] = str(tmp_path / "no model")
        own.data.mkdir()
        (own.data / "history.sqlite3").write_bytes(b"not a database" * 999)
        warning = own.serve().ask("GET", "/v1/searches")["warning"]
        visit(page, own)
        expect(page.locator("#damage")).to_have_text(warning.replace("`", ""))
        expect(page.locator("#model-notice")).to_contain_text("The sentence model is missing")
        for told in (page.locator("#damage"), page.locator("#model-notice")):
            button(told, "Dismiss").click()
            expect(told).to_be_empty()
        page.reload()
        expect_results(page, 60)
        expect(page.locator(".callout")).to_have_count(0)


def test_bad_input_gets_one_line_and_changes_nothing(page, daemon, tmp_path):
    visit(page, daemon)
    huge = tmp_path / "huge.json"
    huge.write_bytes(b" " * (MAX_BODY + 1))
    page.locator("[type=file]").set_input_files(huge)
    expect(alert(page)).to_contain_text("huge.json is too large to open here. Split it")
    transfer(page, "drop", files=[("commas.csv", "," * (MAX_BODY // 8))])
    expect(alert(page)).to_contain_text("commas.csv is too large to open here.")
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
    asked = []
    page.on("request", lambda request: request.method == "POST" and asked.append(request.post_data_json))
    page.get_by_label("Concepts (N)").evaluate(TYPE_AT_ONCE, "50")
    expect_clusters_of(page, daemon, {"n": 50})
    assert [search["settings"] for search in asked] == [{"n": 50}]
    page.get_by_label("Concepts (N)").fill("3")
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
    expect(page.locator("#view .chip[aria-pressed=true]")).to_have_text(part.text_content())


def test_the_box_and_more_like_this_steer_a_file_and_the_tab_stores_no_typed_text(page, daemon):
    visit(page, daemon)
    page.get_by_role("searchbox", name="What are you after?").fill('"SEPECAT" -xylophonist')
    expect(page.locator(".steered .result")).to_have_count(2)
    assert "xylophonist" not in page.evaluate("JSON.stringify(sessionStorage)")
    button(page, "More like this").first.click()
    expect(page.locator(".steered .reason")).to_contain_text("SEPECAT")
    page.locator(".whole").first.press("Enter")
    expect(page.locator(".group-body")).to_be_visible()


def test_exports_hold_the_answer(page, daemon):
    visit(page, daemon)
    held = []
    page.route("**/v1/cluster?*", lambda route: held.append(route), times=1)
    button(page, "Refine").click()
    with page.expect_request("**/v1/cluster?*"):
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
def test_no_axe_violation_and_no_sideways_scrolling(page, daemon, stored, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    save(daemon, "stars", "jaguar animal", JAGUAR[16])
    look_for(page, "capybara")
    page.locator("section > ul > .saved-page").wait_for()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    go(page, "Workbench")
    page.locator(".whole").first.press("Enter")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    button(page, "Paste").click()
    assert_accessible(page)
