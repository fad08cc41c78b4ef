"""Opening, choosing, filtering and copying."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from support.view import jaguar_answer

GUITAR, CONSOLE = [8, 21, 33, 45, 56], [12, 26, 38, 49, 59]


def pasted(page):
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+v")
    return page.locator("textarea").input_value()


def test_a_cluster_opens_into_results_with_site_date_rank_and_marked_words(sidebar):
    assert list(sidebar.groups()) == [
        "Big cat",
        "Cars",
        "Jacksonville Jaguars",
        "Fender guitar",
        "Atari console",
    ]
    sidebar.group("Cars").click()
    result = sidebar.page.locator(".group-body .result", has_text="F-Type review")
    expect(result.get_by_role("link")).to_have_attribute(
        "href", "https://roadtest.example/reviews/jaguar-f-type"
    )
    expect(result.locator(".facts span")).to_have_text(["#7", "roadtest.example", "Mar 4, 2024"])
    expect(result.locator("mark")).to_have_text(["car", "engine", "cars"])


def test_every_result_of_a_long_cluster_can_be_reached(sidebar):
    sidebar.group("Cars").click()
    assert len(sidebar.listed_ranks()) == 5
    sidebar.button("Show 14 more").click()
    assert len(sidebar.listed_ranks()) == sidebar.groups()["Cars"] == 19
    expect(sidebar.page.locator(".group-body .title").nth(5)).to_be_focused()


def test_a_subtopic_narrows_the_list_and_repeats_count_once(sidebar):
    sidebar.group("Big cat").click()
    chip = sidebar.page.get_by_label("Sub-topics of Big cat").get_by_role("button", name="Mexico 5")
    chip.click()
    assert sidebar.listed_ranks() == [1, 14, 31, 50, 58]
    assert sidebar.lit_ranks() == [1, 14, 18, 24, 31, 50, 58]
    sidebar.button("Same story on 2 more pages").click()
    expect(sidebar.page.locator(".repeats .rank")).to_have_text(["#18", "#24"])
    chip.click()
    assert sidebar.listed_ranks() == [1, 3, 6, 9, 13]


def test_a_large_meaning_opens_into_aspects_and_those_into_subtopics(sidebar):
    answer = jaguar_answer()
    cats, cars, *others = answer["clusters"]
    members = sorted(cats["members"] + cars["members"], key=lambda member: member["index"])
    whole = {"id": "all", "label": "Most", "members": members, "concepts": [], "aspects": [cats, cars]}
    sidebar.send(answer=answer | {"clusters": [whole, *others]})
    sidebar.group("Most").click()
    sidebar.button("Cars 19").click()
    sidebar.button("E-Type 5").click()
    assert sidebar.listed_ranks() == [11, 28, 40, 51, 60]


def test_the_page_is_told_colours_and_what_is_open_or_pointed_at(sidebar):
    colours = sidebar.last("paint")["paint"]["colours"]
    dot = sidebar.page.locator(".cluster .choose").nth(3)
    shown = dot.evaluate("(dot) => getComputedStyle(dot, '::before').backgroundColor")
    assert {colours[rank - 1] for rank in GUITAR} == {shown}
    assert len(set(colours)) == 6
    assert len(sidebar.lit_ranks()) == 60
    sidebar.group("Atari console").click()
    sidebar.group("Fender guitar").hover()
    assert sidebar.ranks(sidebar.last("paint")["paint"]["pointed"]) == GUITAR
    assert sidebar.lit_ranks() == CONSOLE
    sidebar.page.get_by_role("heading", name="Sidelight").hover()
    assert sidebar.last("paint")["paint"]["pointed"] == []


def test_all_results_does_not_turn_into_other_results_when_groups_come(sidebar):
    answer = jaguar_answer()
    sidebar.send(answer=answer | {"clusters": []}, visit=2)
    everything = sidebar.page.get_by_role("button", name="All results")
    everything.click()
    expect(everything).to_have_attribute("aria-expanded", "true")
    sidebar.send(answer=answer, visit=2)
    other = sidebar.page.get_by_role("button", name="Other results")
    expect(other).to_have_attribute("aria-expanded", "false")
    assert len(sidebar.lit_ranks()) == 60


def test_one_click_lists_a_kind_of_source_and_within_a_group_too(sidebar):
    sidebar.button("Forums 3").click()
    assert sidebar.listed_ranks(".chosen") == sidebar.lit_ranks() == [12, 21, 45]
    assert sidebar.groups() == {"Fender guitar": 2, "Atari console": 1}
    sidebar.button("Forums 3").click()
    sidebar.group("Fender guitar").click()
    sidebar.button("Forums 3").click()
    assert sidebar.listed_ranks() == sidebar.lit_ranks() == [21, 45]


def test_finds_and_meanings_have_their_sections(sidebar):
    assert sidebar.listed_ranks("[aria-label=Finds]") == [58, 60]
    expect(sidebar.page.locator(".reason")).to_have_text(
        ["More on Big cat", "Not in the top ten: E-Type repairs"]
    )
    sidebar.page.get_by_role("region", name="Also means").get_by_role("button", name="SEPECAT 2").click()
    assert sidebar.listed_ranks("[aria-label='Also means']") == [34, 52]


def test_all_finds_are_listed_when_nothing_follows_them(sidebar):
    finds = [{"index": index, "like": 0, "terms": [], "label": "Cats"} for index in range(30, 35)]
    sidebar.send(answer=jaguar_answer() | {"finds": finds, "also_means": []}, visit=2)
    assert sidebar.listed_ranks("[aria-label=Finds]") == [31, 32, 33, 34, 35]


def with_many_groups(answer):
    """Twelve groups of five results."""
    members = [{"index": index, "degree": 1, "terms": []} for index in range(60)]
    clusters = [
        {"id": f"{n}", "label": f"Group {n}", "members": members[n::12], "concepts": [], "aspects": []}
        for n in range(12)
    ]
    return answer | {"clusters": clusters}


def test_the_first_find_is_in_sight_under_many_groups_in_a_laptops_window(sidebar):
    sidebar.send(answer=with_many_groups(jaguar_answer()), visit=2, deeper={"ending": "enough"})
    for height, count in [(800, 12), (530, 7)]:
        sidebar.page.set_viewport_size({"width": 400, "height": height})
        expect(sidebar.page.locator(".cluster")).to_have_count(count)
        expect(sidebar.page.locator(".reason").first).to_be_in_viewport(ratio=1)
    sidebar.button("Show 5 more").click()
    expect(sidebar.group("Group 7")).to_be_focused()
    assert len(sidebar.groups()) == 12


def test_a_short_list_of_groups_leaves_out_none_that_is_open_or_was_asked_for(sidebar):
    sidebar.page.set_viewport_size({"width": 400, "height": 530})
    sidebar.send(answer=with_many_groups(jaguar_answer()), visit=2, granularity=1)
    assert len(sidebar.groups()) == 12
    sidebar.send(granularity=0)
    sidebar.button("Forums 3").click()
    sidebar.group("Group 8").click()
    sidebar.button("Forums 3").click()
    sidebar.group("Group 8").click()
    assert list(sidebar.groups())[-1] == "Group 8"


def test_several_clusters_are_listed_together_by_rank(sidebar):
    sidebar.page.get_by_label("Choose Fender guitar").check()
    sidebar.group("Atari console").click(modifiers=["ControlOrMeta"])
    sidebar.button("Show 5 more").click()
    assert sidebar.listed_ranks(".chosen") == sidebar.lit_ranks() == sorted(GUITAR + CONSOLE)
    sidebar.button("Clear the choice").click()
    expect(sidebar.page.locator(".chosen")).to_have_count(0)


def test_a_hidden_cluster_is_gone_everywhere_until_it_is_brought_back(sidebar):
    sidebar.send(answer=jaguar_answer(range(1, 31)), visit=2)
    sidebar.group("Cars").click()
    sidebar.button("Hide", exact=True).click()
    sidebar.send(answer=jaguar_answer())
    assert "Cars" not in sidebar.groups()
    expect(sidebar.page.locator("#view")).not_to_contain_text("E-Type")  # A find on a later page.
    sidebar.button("Not Cars").click()
    assert sidebar.groups()["Cars"] == 19


def test_hiding_spares_a_result_that_belongs_more_to_another_cluster(sidebar):
    answer = jaguar_answer()
    guitar, console = answer["clusters"][3:]
    console["members"].append({"index": 7, "degree": 0.1, "terms": []})
    guitar["members"].append({"index": 11, "degree": 0.1, "terms": []})
    sidebar.send(answer=answer)
    sidebar.group("Atari console").click()
    sidebar.button("Hide", exact=True).click()
    sidebar.group("Fender guitar").click()
    assert sidebar.listed_ranks() == GUITAR


def test_the_date_filter_reads_calendar_and_relative_dates(sidebar):
    fortnight = (datetime.now(UTC) - timedelta(days=14)).date().isoformat()
    periods = {"Past week": [8], "Past month": [8, 21], "Past year": [8, 21, 33], "2019": [45]}
    sidebar.button("Refine").click()
    for language, recent, older in [
        ("en", "3 days ago", "2 months ago"),
        ("de", "vor 5 Stunden", "vor 7 Wochen"),
        ("ja", "1 日前", "3 か月前"),
    ]:
        answer = jaguar_answer() | {"language": language}
        for result in answer["results"]:
            result["date"] = {8: recent, 21: fortnight, 33: older, 45: "2019-12-31"}.get(result["rank"])
        sidebar.send(answer=answer)
        for period, ranks in periods.items():
            sidebar.page.get_by_role("combobox", name="Date").select_option(label=period)
            assert sidebar.listed_ranks(".chosen") == ranks, language


def test_a_site_is_hidden_for_good(sidebar):
    hiding = {"type": "setSiteListed", "list": "hiddenSites", "site": "fretboard.example", "present": True}
    sidebar.page.evaluate("() => { window.setTimeout = () => 0; }")  # Undo is offered only for some seconds.
    sidebar.group("Fender guitar").click()
    sidebar.actions()
    sidebar.button("Always hide fretboard.example").click()
    assert sidebar.actions() == [hiding]
    sidebar.send(hiddenSites=["fretboard.example"])
    assert sidebar.listed_ranks() == GUITAR[1:]
    sidebar.button("Undo").click()
    sidebar.button("Refine").click()
    sidebar.button("Hidden: fretboard.example").click()
    assert sidebar.actions() == [hiding | {"present": False}] * 2


def test_after_hiding_a_site_by_key_undo_has_the_focus_and_waits(sidebar):
    sidebar.page.evaluate("() => { window.timers = []; window.setTimeout = (due) => timers.push(due); }")
    sidebar.group("Fender guitar").click()
    second = sidebar.page.locator(".group-body .result").nth(1)
    for key, undone in [("Enter", [False]), ("Escape", [])]:
        second.get_by_role("button", name="Always hide").press("Enter")
        [hiding] = sidebar.actions()
        sidebar.send(hiddenSites=[hiding["site"]])
        sidebar.page.evaluate("() => timers.splice(0).forEach((due) => due())")
        assert sidebar.page.locator(":focus").text_content() == "Undo"
        sidebar.page.keyboard.press(key)
        assert [action["present"] for action in sidebar.actions()] == undone
        expect(sidebar.button("Undo")).to_have_count(0)
        expect(second.locator(".title")).to_be_focused()
        sidebar.send(hiddenSites=[])


def test_a_pinned_site_leads_every_list_and_its_buried_page_is_a_find(sidebar):
    pinning = {
        "type": "setSiteListed",
        "list": "pinnedSites",
        "site": "luthierbench.example",
        "present": True,
    }
    sidebar.group("Fender guitar").click()
    sidebar.button("Pin luthierbench.example").click()
    pressed_at = sidebar.button("Pin luthierbench.example").bounding_box()["x"]
    sidebar.send(pinnedSites=["luthierbench.example"])
    assert sidebar.button("Unpin luthierbench.example").bounding_box()["x"] == pressed_at
    assert sidebar.listed_ranks() == [33, 8, 21, 45, 56]
    sidebar.group("Fender guitar").click()
    assert sidebar.listed_ranks("[aria-label=Finds]") == [33, 58, 60]
    expect(sidebar.page.locator(".reason").first).to_have_text("From a site that you pinned")
    sidebar.button("Unpin luthierbench.example").click()
    assert sidebar.actions() == [pinning, pinning | {"present": False}]


def test_the_narrowest_rule_decides_for_a_host(sidebar):
    answer = jaguar_answer()
    hosts = ["a.example", "blog.a.example", "docs.a.example", "b.example", "www.b.example"]
    for rank, host in zip(GUITAR, hosts, strict=True):
        answer["results"][rank - 1]["host"] = host
    sidebar.send(answer=answer, hiddenSites=["a.example", "=b.example"], pinnedSites=["docs.a.example"])
    sidebar.group("Fender guitar").click()
    assert sidebar.listed_ranks() == [33, 56]


def test_finds_follow_an_open_group_a_kind_and_a_hidden_group(sidebar):
    answer = jaguar_answer()
    spare = [{"index": rank - 1, "like": None, "terms": [], "label": "Spare"} for rank in (34, 51, 50, 52)]
    for rank in (1, 2, 3, 4, 5, 6, 52):
        answer["results"][rank - 1]["kind"] = "news"
    sidebar.send(answer=answer | {"spare_finds": spare})
    for button, ranks in [(sidebar.group("Cars"), [60, 51]), (sidebar.button("News 7"), [52])]:
        button.click()
        assert sidebar.listed_ranks("[aria-label=Finds]") == ranks
        button.click()
    sidebar.group("Big cat").click()
    sidebar.button("Hide", exact=True).click()
    assert sidebar.listed_ranks("[aria-label=Finds]") == [60, 34]


def test_only_the_first_six_groups_have_a_colour_of_their_own(sidebar):
    answer = with_many_groups(jaguar_answer())
    sidebar.send(answer=answer | {"clusters": answer["clusters"][::-1]}, visit=2)
    sidebar.send(answer=answer)
    colours = sidebar.last("paint")["paint"]["colours"][:12]
    assert (len(set(colours[:6])), len(set(colours[6:])), len(set(colours))) == (6, 1, 7)


def test_a_double_click_presses_one_control_once(sidebar):
    sidebar.group("Fender guitar").dblclick()
    assert sidebar.listed_ranks() == GUITAR
    sidebar.actions()
    sidebar.button("Always hide fretboard.example").click()
    sidebar.send(hiddenSites=["fretboard.example"])  # The next result's button moves under the pointer.
    sidebar.page.mouse.down(click_count=2)
    sidebar.page.mouse.up(click_count=2)
    assert [action["site"] for action in sidebar.actions()] == ["fretboard.example"]
    sidebar.page.locator(".summary").first.dblclick(position={"x": 10, "y": 8})
    assert sidebar.page.evaluate("getSelection().toString()")


def test_a_result_shows_its_whole_host(sidebar):
    answer = jaguar_answer()
    host = "cheap-pills.forgotten-department.of-a-very-long-name.clinic.example"
    answer["results"][7] |= {"host": host, "site": "clinic.example"}
    sidebar.send(answer=answer)
    sidebar.group("Fender guitar").click()
    shown = sidebar.page.locator(".group-body .site").first
    expect(shown).to_have_text(host)
    assert shown.evaluate("(e) => e.scrollWidth <= e.clientWidth")


def test_official_and_code_are_kinds_and_a_label_needs_no_words(sidebar):
    answer = jaguar_answer()
    answer["results"][0]["kind"], answer["results"][1]["kind"] = "official", "code"
    answer["clusters"][3]["label"] = "Music"
    for explained in answer["clusters"][3]["members"] + answer["finds"]:
        explained |= {"terms": [], "label": ""}
    sidebar.send(answer=answer)
    expect(sidebar.page.locator(".reason")).to_have_text(["Like a top result", "Unlike the top ten"])
    sidebar.group("Music").click()
    assert sidebar.listed_ranks() == GUITAR
    sidebar.group("Music").click()
    for chip, ranks in {"Official 1": [1], "Code 1": [2]}.items():
        sidebar.button(chip).click()
        assert sidebar.listed_ranks(".chosen") == ranks


def test_escape_closes_only_the_innermost_menu(sidebar):
    press = sidebar.page.keyboard.press
    sidebar.group("Cars").click()
    sidebar.button("Menu").click()
    sidebar.group("Cars").focus()  # On a Mac, a click leaves the focus where it was.
    press("Escape")
    expect(sidebar.page.locator("#menu")).to_be_hidden()
    sidebar.button("Refine").click()
    dates = sidebar.page.get_by_role("combobox", name="Date")
    dates.click()
    press("Escape")
    expect(dates).to_be_visible()
    press("Escape")
    expect(dates).to_be_hidden()
    expect(sidebar.button("Refine")).to_be_focused()
    expect(sidebar.group("Cars")).to_have_attribute("aria-expanded", "true")
    assert sidebar.actions() == []


def test_searching_again_and_asking_for_more_groups(sidebar):
    sidebar.group("Cars").click()
    sidebar.button("electric 5").click()
    sidebar.button("Search this").click()
    sidebar.button("Refine").click()
    sidebar.page.get_by_role("slider").press("ArrowRight")
    assert sidebar.actions() == [
        {"type": "searchFor", "query": "jaguar cars electric"},
        {"type": "setGranularity", "granularity": 1},
    ]
    sidebar.send(answer=jaguar_answer())  # It was on its way before the slider moved.
    expect(sidebar.page.get_by_role("slider")).to_have_value("1")


def test_a_label_joins_the_query_in_its_own_word_order(sidebar):
    cases = {
        ("hornet", "Green Hornet"): "green hornet",
        ("seattle", "Hotels"): "seattle hotels",
        ("jaguar", "Jacksonville Jaguars"): "jacksonville jaguars",
        ("best pizza -frozen site:a.example", "Chicago pizza"): "best chicago pizza -frozen site:a.example",
        ('"red kite" OR Milan', "Red kite nests"): '"red kite" OR Milan nests',
        ("cheap red wine", "Cheap wine glasses"): "cheap red wine glasses",
        ("big cat", "Big cats"): "big cat",
    }
    narrow = """async (cases) => {
      const { narrowedQuery } = await import("/view/query.js");
      return cases.map(([query, label]) => narrowedQuery(query, label));
    }"""
    assert sidebar.page.evaluate(narrow, [list(case) for case in cases]) == list(cases.values())


def test_copying_gives_markdown_links_and_never_an_opaque_one(sidebar):
    answer = jaguar_answer()
    first, second, third = (answer["results"][rank - 1] for rank in GUITAR[:3])
    first |= {"title": "A [b](c)\n<i>*d*</i>", "url": "https://a.example/x_(y) z?a=1&b=2"}
    second |= {"title": "Opaque", "url": None, "link": "https://engine.example/goto?secret"}
    third |= {"title": "1. Script", "url": "javascript:void(0)"}
    sidebar.send(answer=answer)
    sidebar.group("Fender guitar").click()
    sidebar.button("Copy").click()
    assert pasted(sidebar.page).splitlines()[:5] == [
        "## Fender guitar",
        "",
        r"- [A \[b\](c) \<i\>\*d\*\</i\>](https://a.example/x_\(y\)%20z?a=1&b=2)",
        "- Opaque (tonelab.example)",
        r"- 1\. Script (luthierbench.example)",
    ]
    expect(sidebar.page.locator(".notice")).to_contain_text("2 results have no link")
    sidebar.send(answer=answer | {"results": [result | {"url": None} for result in answer["results"]]})
    sidebar.button("Copy").click()
    expect(sidebar.page.locator(".notice")).to_contain_text("no links")


def test_text_stays_text_and_only_web_addresses_are_links(sidebar):
    markup = "<img src=x><b>$1 $&"
    answer = jaguar_answer()
    answer["clusters"][3]["label"] = markup
    addresses = ["javascript:void(0)", " data:text/html,x", "//a.example/", "file:///a", None]
    for rank, url in zip(GUITAR, addresses, strict=True):
        texts = dict.fromkeys(["title", "summary", "site", "host", "date"], markup)
        answer["results"][rank - 1] |= texts | {"url": url, "link": url or "https://engine.example/goto"}
    sidebar.send(answer=answer)
    sidebar.group(markup).click()
    body = sidebar.page.locator(".group-body")
    expect(body.locator(".title")).to_have_text([markup] * 5)
    expect(body.locator("[href]")).to_have_attribute("href", "https://engine.example/goto")
    expect(sidebar.page.locator("#view").locator("img, b")).to_have_count(0)
    expect(sidebar.page.get_by_label(f"Choose {markup}")).to_be_attached()


MARKED = [
    ("Cat, catch, bobcat and CAT", ["cat"], ["Cat", "CAT"]),
    ("C++ and .NET (not C)", ["C++", ".NET", "("], ["C++", ".NET", "("]),
    ("Zażółć żółć", ["żółć"], ["żółć"]),
    ("東京の寿司屋でsushiを", ["寿司", "sushi"], ["寿司", "sushi"]),
    ("big cats, big cat", ["big", "big cat"], ["big", "big cat"]),
]


def test_whole_words_are_marked(sidebar):
    answer = jaguar_answer()
    for member, (title, terms, _) in zip(answer["clusters"][3]["members"], MARKED, strict=True):
        answer["results"][member["index"]]["title"] = title
        member["terms"] = terms
    sidebar.send(answer=answer)
    sidebar.group("Fender guitar").click()
    for link, (title, _, marks) in zip(sidebar.page.locator(".group-body .title").all(), MARKED, strict=True):
        assert (link.text_content(), link.locator("mark").all_text_contents()) == (title, marks)
