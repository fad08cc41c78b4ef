"""What the user has open stays put when a page arrives."""

import random

import pytest
from playwright.sync_api import expect

from support.view import jaguar_answer


@pytest.fixture
def reading(sidebar):
    """The link that the user is on, in the open cluster "Cars", with pages 2 and 3 read."""
    sidebar.send(answer=jaguar_answer(range(11, 31)), visit=2)
    sidebar.group("Cars").click()
    link = sidebar.page.get_by_role("link", name="Jaguar F-Pace review")
    link.focus()
    link.hover()
    return link


def assert_stays(sidebar, link, **changes):
    before = link.bounding_box()
    sidebar.send(**changes)
    assert link.bounding_box() == pytest.approx(before, abs=1)
    expect(link).to_be_focused()


def test_later_pages_and_progress_move_nothing(sidebar, reading):
    assert_stays(sidebar, reading, deeper={"running": True})
    before = sidebar.groups()
    assert_stays(sidebar, reading, answer=jaguar_answer(range(1, 61)))
    assert sidebar.groups() == before
    assert sidebar.lit_ranks() == [11, 15, 19, 20, 23, 28, 29]
    assert_stays(sidebar, reading, deeper={"running": False, "ending": "lastPage", "possible": False})
    assert sidebar.groups()["Cars"] == 19


def test_an_earlier_page_does_not_push_the_listed_results_away(sidebar, reading):
    listed = sidebar.listed_ranks()
    assert_stays(sidebar, reading, answer=jaguar_answer(range(1, 31)))
    assert sidebar.listed_ranks() == [2, 4, 7, 10, *listed]


def test_a_failure_on_a_later_page_moves_nothing(sidebar, reading):
    assert_stays(sidebar, reading, problem={"kind": "unreachable", "detail": ""})
    assert_stays(sidebar, reading, problem=None, answer=sidebar.state["answer"] | {"warning": "Disk full."})


def test_an_open_cluster_outlasts_any_change_of_the_clusters(sidebar, reading):
    chance = random.Random(1)
    for last in range(32, 61, 2):
        answer = jaguar_answer(range(11, last))
        answer["clusters"] = chance.sample(answer["clusters"], chance.randint(2, 3))
        assert_stays(sidebar, reading, answer=answer)
    sidebar.group("Cars").click()
    sidebar.send(answer=answer)
    assert list(sidebar.groups()) == [cluster["label"] for cluster in answer["clusters"]]


def renamed(answer):
    """The same groups in the opposite order, under other labels, and each with the id of another."""
    clusters = answer["clusters"]
    others = zip(reversed(clusters), clusters, strict=True)
    return answer | {
        "clusters": [new | {"id": old["id"], "label": f"{new['label']}!"} for new, old in others]
    }


def test_what_was_hidden_ticked_and_coloured_follows_its_results(sidebar):
    sidebar.send(answer=jaguar_answer(range(1, 31)), visit=2)
    colours = sidebar.last("paint")["paint"]["colours"]
    sidebar.group("Cars").click()
    sidebar.button("Hide", exact=True).click()
    sidebar.page.get_by_label("Choose Fender guitar").check()
    sidebar.send(answer=renamed(jaguar_answer()))
    assert {*sidebar.groups()} == {"Big cat!", "Jacksonville Jaguars!", "Fender guitar!", "Atari console!"}
    assert sidebar.listed_ranks(".chosen") == [8, 21, 33, 45, 56]
    assert [sidebar.last("paint")["paint"]["colours"][index] for index in (0, 7)] == [colours[0], colours[7]]


def test_a_new_group_is_not_hidden_for_having_one_hidden_result(sidebar):
    sidebar.send(answer=jaguar_answer(range(1, 31)), visit=2)
    sidebar.group("Cars").click()
    sidebar.button("Hide", exact=True).click()
    answer = jaguar_answer()
    members = [{"index": rank - 1, "degree": 1, "terms": []} for rank in (2, 34, 52)]
    answer["clusters"].append(answer["clusters"][0] | {"label": "Aircraft", "members": members})
    sidebar.send(answer=answer)
    assert sidebar.groups()["Aircraft"] == 2


def test_a_ticked_group_that_the_answer_dropped_keeps_its_results(sidebar):
    sidebar.page.get_by_label("Choose Fender guitar").check()
    answer = jaguar_answer()
    del answer["clusters"][3]
    sidebar.send(answer=answer)
    assert sidebar.listed_ranks(".chosen") == sidebar.lit_ranks() == [8, 21, 33, 45, 56]


def test_a_saved_place_is_taken_up_again_in_a_new_frame(sidebar):
    sidebar.group("Big cat").click()
    sidebar.button("Hide", exact=True).click()
    sidebar.page.get_by_label("Choose Fender guitar").check()
    sidebar.button("Refine").click()
    sidebar.group("Cars").click()
    sidebar.button("Show 14 more").click()
    view = sidebar.page.locator("#view")
    view.evaluate("(view) => { view.scrollTop = 777; }")
    sidebar.page.wait_for_function("() => actions.findLast(({place}) => place).place.scroll === 777")
    text, place = view.text_content(), sidebar.last("keep")["place"]
    sidebar.page.reload()
    sidebar.send(place=place, shape="tab")
    sidebar.send(shape="panel")
    assert (view.text_content(), view.evaluate("(view) => view.scrollTop")) == (text, 777)


@pytest.mark.parametrize(("pointing", "ranks"), [(False, [31, 32]), (True, [31, 32, 33, 41, 42])])
def test_better_finds_lengthen_the_list_only_for_someone_who_is_reading_it(sidebar, pointing, ranks):
    def send(*found):
        finds = [{"index": rank - 1, "like": 0, "terms": ["cat"], "label": "Cats"} for rank in found]
        sidebar.send(answer=jaguar_answer() | {"finds": finds}, visit=2)

    send(41, 42, 43, 44, 45)
    if pointing:
        sidebar.page.get_by_role("region", name="Finds").locator(".result").last.hover()
    send(31, 32, 33, 41, 42)
    assert sidebar.listed_ranks("[aria-label=Finds]") == ranks


def test_a_kind_lists_all_that_is_read_while_the_groups_hold_still(sidebar):
    sidebar.send(answer=jaguar_answer(range(1, 31)), visit=2, deeper={"running": True})
    sidebar.send(answer=jaguar_answer())
    sidebar.button("Forums").click()
    assert sidebar.listed_ranks(".chosen") == [12, 21, 45]


def test_all_results_does_not_stay_open_as_other_results(sidebar):
    sidebar.send(answer=jaguar_answer([1, 2]), visit=2)
    sidebar.group("All results").click()
    sidebar.send(answer=jaguar_answer())
    expect(sidebar.page.locator(".group-body")).to_have_count(0)
    assert len(sidebar.lit_ranks()) == 60


def test_another_search_starts_afresh(sidebar):
    sidebar.group("Cars").click()
    sidebar.button("Hide", exact=True).click()
    sidebar.group("Big cat").click()
    sidebar.send(answer=jaguar_answer(range(31, 61)), visit=2)
    assert "Cars" in sidebar.groups()
    expect(sidebar.page.locator(".group-body")).to_have_count(0)
