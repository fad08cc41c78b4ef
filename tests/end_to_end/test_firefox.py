"""The same source in Firefox, where local network rules bar all but the background from the daemon."""

import pytest
from selenium.webdriver import ActionChains, Keys

from support.engine import REDIRECTS, in_shift_jis, mercury, redirect_page_two


def test_a_search_its_second_page_a_click_on_a_cluster_and_back(fox, sidelight, tmp_path):
    fox.search("mercury")
    fox.expect_text("10 results")
    fox.search("mercury", start=10)
    fox.expect_text("20 results")
    fox.find(".want input").click()
    ActionChains(fox.driver).send_keys('"note13"').perform()
    fox.expect_text("1 of 20 results")
    ActionChains(fox.driver).send_keys(Keys.ESCAPE).perform()
    fox.find(".opener").click()
    fox.expect_text("Search this")
    fox.driver.switch_to.default_content()
    assert fox.until(lambda: fox.find("html > div").shadow_root.find_elements("css selector", ".dimmed"))
    fox.driver.save_screenshot(tmp_path / "sidebar.png")
    assert (
        fox.driver.execute_script("return getComputedStyle(arguments[0]).position", fox.find("html > div"))
        == "absolute"
    )
    fox.expect_text("Search this")
    fox.find("li.cluster a.title").click()
    fox.until(lambda: ".example/" in fox.driver.current_url)
    fox.driver.back()
    fox.expect_text("Opened today")
    fox.driver.back()
    fox.expect_text("20 results")
    assert [len(search["results"]) for search in sidelight.history()] == [20]
    fox.driver.get(sidelight.workbench_url().replace("/#", "/history#"))
    fox.until(lambda: "Opened" in fox.find(".own-pages").text)


@pytest.mark.parametrize(
    ("paging", "fault", "why", "count"),
    [
        ("link", None, "last page", 30),
        ("form", None, "last page", 30),
        ("button", None, "last page", 30),
        ("link", "script", "last page", 30),
        ("form", "elsewhere", "another address", 20),
        ("form", "challenge", "you are human. The", 20),
    ],
)
def test_look_deeper(fox, engine, paging, fault, why, count):
    engine.faults[3] = fault
    if fault == "script":
        engine.policy = ""
    fox.search("mercury", paging)
    fox.click("Look deeper")
    fox.expect_text(why)
    fox.expect_text(f"{count} results")
    assert engine.pages_served() == [1, 2, 3, *[3] * (fault in ("script", "elsewhere"))]
    assert set([request.cookie for request in engine.requests if request.page][1:]) == {"visitor=known"}
    assert "elsewhere.example" not in [request.host for request in engine.requests]


@pytest.mark.parametrize("redirect", REDIRECTS)
def test_a_page_that_redirects_itself_in_the_frame_leaves_back_alone(fox, engine, redirect):
    redirect_page_two(engine, redirect)
    fox.search("jaguar")
    fox.search("mercury")
    fox.click("Look deeper")
    fox.expect_text("20 results")
    fox.driver.switch_to.default_content()
    fox.driver.execute_script("history.back()")
    fox.until(lambda: "jaguar" in fox.driver.current_url)


def test_back_restores_the_page_with_its_sidebar_and_what_was_hidden_since(fox):
    fox.search("mercury")
    fox.expect_text("10 results")
    fox.driver.switch_to.default_content()
    fox.driver.execute_script("window.isSamePage = true; document.querySelector('#pnnext').click()")
    fox.expect_text("20 results")
    fox.find(".opener").click()
    fox.press("//button[.='Hide']")
    fox.expect_text("of 20 results")
    fox.driver.back()
    fox.expect_text("of 20 results")
    fox.driver.switch_to.default_content()
    assert fox.driver.execute_script("return window.isSamePage")


def test_look_deeper_in_another_encoding(fox, sidelight, engine):
    query, titles = in_shift_jis(engine)
    fox.search(query, "form")
    fox.expect_text("Look deeper")
    fox.driver.execute_script("document.querySelector('#slim h1 button')?.click()")
    fox.click("Look deeper")
    fox.expect_text("last page")
    assert [result["title"] for result in sidelight.history()[0]["results"]] == titles


def test_automatic_reading_waits_while_its_tab_is_out_of_view(fox, engine):
    engine.searches["quicksilver"] = mercury(40)
    engine.faults[2] = "hold"
    fox.search("mercury")
    fox.click("Always")
    fox.until(lambda: 2 in engine.pages_served())
    first = fox.driver.current_window_handle
    fox.driver.switch_to.new_window("tab")
    engine.release.set()
    fox.search("quicksilver")
    fox.until(lambda: 4 in engine.pages_served())
    assert [request.page for request in engine.requests if request.fields.get("q") == "mercury"] == [1, 2]
    fox.driver.close()
    fox.driver.switch_to.window(first)
    fox.expect_text("30 results")
