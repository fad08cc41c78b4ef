"""The box and "More like this" in the sidebar, ranked by a real daemon."""

import pytest
from playwright.sync_api import expect

from support.browser import close
from support.view import SidebarPage, assert_accessible, jaguar_answer

GUITAR = [8, 21, 33, 45, 56]


@pytest.fixture
def sidebar(browser, daemon):
    sidebar = SidebarPage(browser, daemon)
    sidebar.send(answer=jaguar_answer())
    yield sidebar
    close(sidebar.page)
    assert sidebar.errors == []


def box(sidebar):
    return sidebar.page.get_by_role("searchbox", name="What are you after?")


def matches(sidebar):
    sidebar.page.locator(".steered[aria-busy=false]").wait_for(state="attached")
    return sidebar.listed_ranks(".steered")


def test_typing_lists_what_fits_and_escape_brings_the_groups_back(sidebar):
    sidebar.group("Cars").press("/")
    sidebar.page.keyboard.type('"Fender" guitar')
    listed = matches(sidebar)
    assert len(listed) > 2
    assert sorted(listed) == sidebar.lit_ranks()
    assert set(listed) <= set(GUITAR)
    assert sidebar.groups() == {}
    assert_accessible(sidebar.page)
    sidebar.page.keyboard.press("ArrowDown")
    expect(sidebar.page.locator(".steered .title").first).to_be_focused()
    sidebar.page.keyboard.press("Escape")
    expect(box(sidebar)).to_be_focused()
    assert len(sidebar.groups()) == 5
    assert sidebar.actions() == []


def test_the_box_stays_in_sight(sidebar):
    sidebar.group("Cars").click()
    sidebar.button("Show 14 more").click()
    sidebar.page.locator(".group-body .title").last.scroll_into_view_if_needed()
    expect(box(sidebar)).to_be_in_viewport(ratio=1)


def test_it_is_never_a_dead_end(sidebar):
    box(sidebar).fill(' -"')
    sidebar.group("Cars").click()
    box(sidebar).fill('Jaguar "no such words" -car')
    assert matches(sidebar) == []
    sidebar.button("Look deeper for it").click()
    sidebar.button("Search for").click()
    assert sidebar.actions() == [
        {"type": "lookDeeper"},
        {"type": "searchFor", "query": 'jaguar "no such words" -car'},
    ]


def test_it_sees_each_page_as_it_arrives_and_typing_goes_on(sidebar):
    sidebar.send(answer=jaguar_answer(range(1, 31)), visit=2, deeper={"running": True})
    sidebar.send(answer=jaguar_answer(range(1, 41)))
    box(sidebar).press_sequentially('"SEPAT"')
    for _ in range(3):
        sidebar.page.keyboard.press("ArrowLeft")
    sidebar.send(answer=jaguar_answer(range(1, 51)))
    sidebar.page.keyboard.type("EC")
    assert matches(sidebar) == [34]
    sidebar.send(answer=jaguar_answer())
    assert sorted(matches(sidebar)) == [34, 52]


def test_it_goes_on_when_the_daemon_has_dropped_the_search_and_says_when_it_cannot(sidebar, daemon):
    box(sidebar).fill('"Fender"')
    matches(sidebar)
    daemon.ask("DELETE", "/v1/private")
    box(sidebar).fill('"SEPECAT"')
    assert sorted(matches(sidebar)) == [34, 52]
    sidebar.page.evaluate("() => { window.working = askDaemon; askDaemon = () => Promise.reject(); }")
    box(sidebar).fill('"Aztec"')
    expect(sidebar.page.locator(".callout")).to_be_visible()
    assert matches(sidebar) == []
    sidebar.page.evaluate("() => { askDaemon = working; }")
    sidebar.button("Try again").click()
    expect(sidebar.page.locator(".steered .title").first).to_be_visible()


def test_more_like_this_says_what_is_shared_and_leads_back(sidebar):
    sidebar.group("Fender guitar").click()
    more_like = sidebar.page.locator(".group-body").get_by_role("button", name="More like this").first
    more_like.press("Enter")
    listed = matches(sidebar)
    assert 8 not in listed
    assert set(listed[:3]) <= set(GUITAR)
    expect(sidebar.page.locator(".steered .reason").first).to_contain_text("Fender")
    assert_accessible(sidebar.page)
    sidebar.page.keyboard.press("Escape")
    expect(more_like).to_be_focused()
    assert sidebar.actions() == []


def test_more_like_this_leads_back_to_its_place_in_a_long_list_of_matches(sidebar):
    box(sidebar).fill('"jaguar"')
    matches(sidebar)
    sidebar.page.locator(".steered .more").click()
    before = matches(sidebar)
    more_like = sidebar.page.locator(".steered .result > .facts [data-key^=like]").nth(15)
    more_like.focus()
    position = more_like.bounding_box()
    sidebar.page.keyboard.press("Enter")
    assert len(matches(sidebar)) <= 6
    sidebar.page.keyboard.press("Escape")
    assert matches(sidebar) == before
    expect(more_like).to_be_focused()
    assert more_like.bounding_box() == position


def test_an_empty_more_like_this_says_that_the_box_narrows_it(sidebar):
    box(sidebar).fill('"SEPECAT" "Fender"')
    expect(sidebar.page.locator(".steered .hint")).to_have_text("Nothing that has been read fits that.")
    box(sidebar).fill('"Fender"')
    sidebar.page.locator(".steered").get_by_role("button", name="More like this").first.click()
    box(sidebar).fill('"SEPECAT" "Fender"')
    expect(sidebar.page.locator(".steered .hint")).to_contain_text("and also fits the words in the box")


def test_matches_that_are_all_hidden_say_by_what_and_can_be_shown(sidebar):
    hint, offers = sidebar.page.locator(".steered .hint"), sidebar.page.locator(".ways-on button")
    sidebar.group("Fender guitar").click()
    sidebar.button("Hide", exact=True).click()
    sidebar.button("Forums").click()
    box(sidebar).fill('"Fender" "guitar"')
    assert matches(sidebar) == []
    assert offers.all_text_contents() == ["Remove filter: Forums", "Stop hiding Fender guitar"]
    offers.last.click()
    sidebar.button("Forums").click()
    assert 8 in matches(sidebar)

    sidebar.send(hiddenSites=["fretboard.example"])
    box(sidebar).fill("fretboard.example")
    expect(hint).to_have_text("1 match is hidden.")
    expect(offers).to_have_text(["Stop hiding fretboard.example"])
    offers.click()
    assert sidebar.actions() == [
        {"type": "setSiteListed", "list": "hiddenSites", "site": "fretboard.example", "present": False}
    ]


def test_back_from_a_result_the_finds_follow_it_and_the_box_keeps_its_text(sidebar):
    sidebar.send(lastOpened=7)
    like_opened = "[aria-label='More like the page you opened']"
    sidebar.page.locator(like_opened).wait_for()
    assert set(sidebar.listed_ranks(like_opened)) <= set(GUITAR[1:])
    box(sidebar).fill('"SEPECAT"')
    before = matches(sidebar)
    place = sidebar.last("keep")["place"]
    sidebar.page.reload()
    sidebar.send(place=place)
    assert matches(sidebar) == before


def test_an_opened_page_is_no_find_even_where_no_history_is_kept(sidebar):
    assert sidebar.listed_ranks("[data-list=finds]") == [58, 60]
    sidebar.send(lastOpened=57)
    assert 58 not in sidebar.listed_ranks(".section")
    place = sidebar.last("keep")["place"]
    sidebar.send(visit=2, place=place, lastOpened=59)
    assert sidebar.listed_ranks("[data-list=finds]") == []
