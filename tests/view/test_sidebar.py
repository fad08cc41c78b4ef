"""The frame around the view: its shapes, what it says, and its use by everyone."""

import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from support.browser import EXTENSION
from support.shared import ROOT
from support.view import assert_accessible, jaguar_answer

DARK = {"scheme": "dark", "background": "rgb(32, 33, 36)"}
FEW = jaguar_answer(range(1, 4))


def types(sidebar):
    return [action["type"] for action in sidebar.actions()]


def test_look_deeper_shows_progress_and_can_be_stopped_by_key(sidebar):
    sidebar.button("Look deeper").press("Enter")
    sidebar.send(deeper={"running": True})
    expect(sidebar.page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "60")
    expect(sidebar.button("Stop")).to_be_focused()
    sidebar.page.keyboard.press("Enter")
    assert types(sidebar) == ["lookDeeper", "stop"]
    sidebar.send(deeper={"running": False, "possible": False, "ending": "lastPage"})
    expect(sidebar.group("Big cat")).to_be_focused()


def test_reading_and_its_end_take_no_room_from_the_groups(sidebar):
    before = sidebar.page.locator("#view").bounding_box()
    for deeper in ({"running": True}, {"running": False, "ending": "enough"}):
        sidebar.send(deeper=deeper)
        assert sidebar.page.locator("#view").bounding_box() == pytest.approx(before, abs=3)


def test_the_question_has_three_answers_and_says_what_it_costs(sidebar):
    sidebar.send(deeper={"asks": True})
    question = sidebar.page.get_by_role("region", name="When should Sidelight look deeper?")
    expect(question).to_have_accessible_description(re.compile("prove that you are human"))
    assert_accessible(sidebar.page)
    for choice in question.get_by_role("button").all():
        choice.click()
    assert [action["when"] for action in sidebar.actions()] == ["needed", "always", "pressed"]


def test_every_ending_problem_and_status_has_its_own_words(sidebar):
    table = (EXTENSION / "messages.js").read_text("utf-8")

    def said(place, name, state_of):
        names = re.findall(r'"(\w+)"', re.search(rf"\{{([^{{}}]+)\}} {name}\b", table)[1])
        texts = set()
        for each in names:
            sidebar.send(**state_of(each))
            assert all(sidebar.page.locator(place).all_text_contents()), each
            texts.add(" ".join(sidebar.page.locator(place).all_text_contents()))
        assert len(texts) == len(names) > 3

    said(".ending", "Ending", lambda ending: {"deeper": {"ending": ending}})
    said(".callout :is(h2, p)", "kind", lambda kind: {"problem": {"kind": kind, "detail": "Why."}})
    said("#messages :is(h2, p)", "status", lambda status: {"problem": None, "answer": None, "status": status})


def test_with_no_daemon_it_says_how_to_mend_that(sidebar):
    sidebar.send(answer=None, problem={"kind": "notInstalled", "detail": ""})
    expect(sidebar.page.locator("code")).to_have_text("sidelight setup")
    sidebar.button("Try again").click()
    assert types(sidebar) == ["retry"]


def test_a_failure_to_save_is_told_and_keeping_nothing_is_not(sidebar):
    sidebar.send(answer=jaguar_answer() | {"saved": False})
    expect(sidebar.page.locator(".callout")).to_have_count(0)
    sidebar.send(answer=jaguar_answer() | {"saved": False, "warning": "Nothing was saved. The disk is full."})
    expect(sidebar.page.locator(".callout")).to_have_text("Nothing was saved. The disk is full.")


def test_a_page_without_groups_points_to_look_deeper_while_that_can_help(sidebar):
    sidebar.send(answer=jaguar_answer([1]))
    expect(sidebar.page.locator(".empty")).to_contain_text("Look deeper")
    sidebar.send(deeper={"possible": False, "ending": "lastPage"})
    expect(sidebar.page.locator(".empty")).to_have_text("These results do not fall into groups.")


def test_forgetting_all_is_asked_twice(sidebar):
    for *clicks, expected in [
        ("Forget this search", ["forget"]),
        ("Forget all searches…", "Cancel", []),
        ("Forget all searches…", "Forget all", ["forgetAll"]),
    ]:
        for name in ["Menu", *clicks]:
            sidebar.button(name, exact=True).click()
        assert types(sidebar) == expected


def test_opened_pages_are_marked_by_day_and_offered_in_one_line(sidebar):
    sidebar.page.clock.set_fixed_time(datetime(2026, 3, 12, 15))  # A Thursday.
    opened = {
        "Opened today": datetime(2026, 3, 12, 14, 50),
        "Opened yesterday": datetime(2026, 3, 11, 23, 50),
        "Opened on Tuesday": datetime(2026, 3, 10, 9),
        "Opened on March 5": datetime(2026, 3, 5, 9),
        "Opened on December 24, 2025": datetime(2025, 12, 24, 9),
    }
    sidebar.group("Cars").click()
    marks = [
        {"index": rank - 1, "opened": time.astimezone().isoformat(), "star": None}
        for rank, time in zip(sidebar.listed_ranks(), opened.values(), strict=True)
    ]
    page = {"title": "<b>Spots</b>", "snippet": "", "url": "javascript:1", "opened": None, "star": "id"}
    sidebar.send(remembered={"marks": marks, "recalled": [page], "can_star": True})
    expect(sidebar.page.locator(".group-body .opened")).to_have_text(list(opened))

    line = sidebar.page.get_by_role("region", name="Pages that you have seen before")
    expect(line.locator("> .page")).to_have_text("<b>Spots</b>Starred")
    expect(line.get_by_role("link")).to_have_count(0)
    line.get_by_text("4 more that you have seen").click()  # Not the one opened ten minutes ago.
    expect(line.get_by_role("link")).to_have_count(4)
    assert_accessible(sidebar.page)


def test_a_page_on_a_hidden_site_is_not_offered_again(sidebar):
    seen = {"opened": "2024-03-04T12:00:00Z", "star": None}
    recalled = [
        seen | {"title": "By its address", "url": "https://en.spots.example/"},
        seen | {"title": "By its site", "url": None, "site": "spots.example"},
    ]
    sidebar.send(remembered={"marks": [seen | {"index": 7}], "recalled": recalled, "can_star": True})
    expect(sidebar.page.locator(".seen-before .page")).to_have_count(3)
    sidebar.send(hiddenSites=["spots.example", "fretboard.example"])
    assert sidebar.page.locator(".seen-before .page").count() == 0
    sidebar.send(shape="tab")
    expect(sidebar.page.locator(".offer")).to_contain_text("5 groups")


def test_any_other_page_offers_nothing_that_needs_an_engine(sidebar):
    sidebar.send(engine=None, answer=jaguar_answer() | {"search": None})
    sidebar.group("Cars").click()
    sidebar.button("Menu").click()
    expect(sidebar.button(re.compile("Look deeper|Search this|Forget this"))).to_have_count(0)


@pytest.mark.parametrize(("shape", "width", "height"), [("tab", 36, 250), ("chip", 250, 32)])
def test_the_slim_shapes_offer_the_next_step(sidebar, shape, width, height):
    sidebar.page.set_viewport_size({"width": width, "height": height})
    forums = jaguar_answer()
    for index, result in enumerate(forums["results"]):
        result["kind"] = "forum" if index < 2 else None
    for state, label, action in [
        ({"answer": forums}, "5 groups · 2 forums", "open"),
        ({"hiddenSites": [forums["results"][0]["site"]]}, "5 groups", "open"),
        ({"deeper": {"ending": "challenge"}}, "Answer a check", "open"),
        ({"answer": FEW, "deeper": {"asks": True, "ending": None}}, "Look deeper", "lookDeeper"),
        ({"deeper": {"running": True}}, "Stop · 3 read", "stop"),
        ({"deeper": {"running": False, "possible": False}}, "Look within these results", "open"),
        ({"modelNotice": {"cause": "missing", "command": "setup"}}, "Needs attention", "open"),
        ({"answer": None, "status": "blocked"}, "Answer a check", "open"),
        ({"answer": None, "status": "unreadable"}, "Cannot read this page", "open"),
        ({"problem": {"kind": "unreachable", "detail": ""}}, "Needs attention", "open"),
    ]:
        sidebar.send(shape=shape, **state)
        sidebar.button(label, exact=True).click()
        assert types(sidebar) == [action]
        label_fits = "(e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight"
        assert sidebar.page.locator(".offer .label").evaluate(label_fits), label
    assert_accessible(sidebar.page)


def test_the_keyboard_reaches_everything_and_never_loses_its_place(sidebar):
    press = sidebar.page.keyboard.press
    sidebar.send(shape="tab")
    sidebar.button("Open Sidelight").press("Enter")
    sidebar.send(shape="panel")
    expect(sidebar.group("Big cat")).to_be_focused()
    for key in ["ArrowDown", "Enter", "Tab", "Enter"]:
        press(key)
    assert sidebar.listed_ranks() == [11, 28, 40, 51, 60]
    press("Escape")
    expect(sidebar.group("Cars")).to_be_focused()
    expect(sidebar.group("Cars")).to_have_attribute("aria-expanded", "false")
    press("Enter")
    sidebar.button("Hide", exact=True).press("Enter")
    expect(sidebar.page.get_by_label("Choose Big cat")).to_be_focused()
    press("Space")
    expect(sidebar.page.locator(".chosen")).to_be_visible()
    press("Escape")
    assert types(sidebar) == ["open", "close"]


def open_everything(sidebar):
    sidebar.page.get_by_label("Choose Fender guitar").check()
    sidebar.group("Big cat").click()
    for name in ["Mexico 5", "Same story on 2 more pages", "SEPECAT", "Refine", "Copy"]:
        sidebar.button(name).first.click()


@pytest.mark.parametrize("theme", [{}, DARK | {"direction": "rtl"}], ids=["light", "dark-rtl"])
def test_no_axe_violation(sidebar, theme):
    sidebar.page.set_viewport_size({"width": 360, "height": 3000})
    sidebar.send(theme=theme, private=True, answer=jaguar_answer() | {"warning": "Nothing was saved."})
    assert_accessible(sidebar.page)
    open_everything(sidebar)
    sidebar.send(deeper={"running": True}, problem={"kind": "noPermission", "detail": ""})
    assert_accessible(sidebar.page)
    sidebar.send(answer=None, problem=None, status="unreadable")
    sidebar.button("Menu").click()
    sidebar.button("Forget all searches…").click()
    assert_accessible(sidebar.page)


def test_it_wears_the_page_s_colours_font_and_direction(sidebar):
    sidebar.send(theme=DARK | {"direction": "rtl", "font": "Georgia"})
    expect(sidebar.page.locator("#panel")).to_have_css("background-color", DARK["background"])
    expect(sidebar.group("Cars")).to_have_css("font-family", re.compile("^Georgia"))
    label, count = (sidebar.group("Cars").locator(part).bounding_box() for part in (".label", ".count"))
    assert count["x"] < label["x"]


def test_each_result_reads_in_its_own_direction(sidebar):
    answer = jaguar_answer()
    answer["results"][0] |= {"title": "اليغور", "summary": "أكبر السنوريات في الأمريكتين."}
    sidebar.send(answer=answer)
    sidebar.group("Big cat").click()
    summaries = sidebar.page.locator(".group-body .summary")
    expect(summaries.nth(0)).to_have_css("direction", "rtl")
    expect(summaries.nth(1)).to_have_css("direction", "ltr")


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_nothing_sticks_out_of_the_smallest_panel(sidebar, direction):
    """A laptop's window at 200% zoom leaves this much."""
    sidebar.page.set_viewport_size({"width": 280, "height": 300})
    answer = jaguar_answer()
    answer["results"][0] |= dict.fromkeys(["title", "summary", "site", "host"], "W" * 300)
    answer["clusters"][1]["label"] = answer["also_means"][1]["label"] = "W" * 80
    sidebar.send(answer=answer, theme={"direction": direction})
    open_everything(sidebar)
    sticking_out = """[...document.querySelectorAll("#panel :is(a, p, button, input, select)")]
        .filter((e) => e.getBoundingClientRect().left < 0 || e.getBoundingClientRect().right > innerWidth)
        .map((e) => e.outerHTML)"""
    assert sidebar.page.evaluate(sticking_out) == []
    assert sidebar.page.locator("#view").bounding_box()["height"] >= 150


def test_no_string_says_daemon():
    strings = json.loads((EXTENSION / "_locales/en/messages.json").read_text("utf-8"))
    assert [key for key, string in strings.items() if "daemon" in string["message"].lower()] == []


def test_every_string_that_the_code_names_is_in_the_locale():
    strings = json.loads((EXTENSION / "_locales/en/messages.json").read_text("utf-8"))
    folders = [EXTENSION / "view", EXTENSION / "sidebar", ROOT / "daemon/sidelight/server/workbench"]
    code = "".join(file.read_text("utf-8") for folder in folders for file in folder.glob("*.js"))
    named = {*re.findall(r'\bt\(\s*"(\w+)"', code)}
    named |= {f"{key}_{form}" for key in re.findall(r'counted\("(\w+)"', code) for form in ("one", "other")}
    assert len(named) > 50
    assert named - strings.keys() == set()
