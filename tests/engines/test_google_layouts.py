"""Google's layouts of which no page is saved, written from their description."""

import pytest

ADDRESS = "https://www.google.com/search?q=otter"
PROSE = "The otter swims in rivers and lakes, and eats fish that it catches by night."
TITLES = [f"Otters of river {number}" for number in range(4)]


def desktop(title, href="https://example.org/", cite="https://example.org › rivers", label=""):
    return f"""<div class="Ww4FFb tF2Cxc">{label}<a class="zReHs" href="{href}"><h3>{title}</h3>
      <cite>{cite}</cite></a>
      <div class="VwiC3b">{PROSE}<a class="vzmbzf" href="{href}">Read more</a></div></div>"""


def mobile(title, href, attributes=""):
    return f"""<div class="Ww4FFb"><a class="UBFage" href="{href}" {attributes}><cite>https://example.org</cite>
      <div role="heading" aria-level="3">{title}</div></a><div class="VwiC3b">{PROSE}</div></div>"""


def organic(card=desktop):
    return "".join(card(title, f"/goto?url=CAES{number}") for number, title in enumerate(TITLES))


def titles(reading):
    return [result["title"] for result in reading["results"]]


def test_opaque_links_give_a_link_and_the_site_shown(reader):
    cards = [
        desktop("Goto", "/goto?url=CAESabc", "https://www.example.org<span>› wiki › Ot...</span>"),
        desktop("Social", "/goto?url=CAESdef", "3.4K+ comments · 2 years ago"),
        desktop("Token", "/url?sa=t&amp;q=CAESghi"),
    ]
    assert reader.visited(f'<div id="rso">{"".join(cards)}</div>', ADDRESS)["results"] == [
        {
            "title": "Goto",
            "snippet": PROSE,
            "link": "https://www.google.com/goto?url=CAESabc",
            "site": "www.example.org",
        },
        {"title": "Social", "snippet": PROSE, "link": "https://www.google.com/goto?url=CAESdef"},
        {
            "title": "Token",
            "snippet": PROSE,
            "link": "https://www.google.com/url?sa=t&q=CAESghi",
            "site": "example.org",
        },
    ]


def test_mobile_layout_pages_by_its_button(reader):
    more = '<a role="button" aria-label="More search results" href="/search?q=otter&amp;sa=N">More</a>'
    reading = reader.visited(f'<div id="rso">{organic(mobile)}</div>{more}', ADDRESS)
    assert titles(reading) == TITLES
    assert {(result["snippet"], result["site"]) for result in reading["results"]} == {(PROSE, "example.org")}
    assert reading["next"] == {"kind": "button", "text": "More"}


def test_basic_layout(reader):
    cards = "".join(
        f"""<div class="Gx5Zad"><a href="/url?sa=U&amp;{name}=https://example.org/{name}%3Fa%3D1&amp;usg=x">
          <h3>Otter {name}</h3><div class="H66NU">example.org › a</div></a>
          <div class="H66NU">{PROSE}</div></div>"""
        for name in ("q", "url")
    )
    related = '<div class="Gx5Zad"><a href="/search?q=sea+otter"><h3>Sea otter</h3></a></div>'
    reading = reader.visited(
        f'{cards}{related}<footer><a href="/search?q=otter&start=10">&gt;</a></footer>', ADDRESS
    )
    assert reading["results"] == [
        {"title": f"Otter {name}", "snippet": PROSE, "url": f"https://example.org/{name}?a=1"}
        for name in ("q", "url")
    ]
    assert reading["next"] == {"kind": "link", "url": f"{ADDRESS}&start=10"}


ADS = {
    "wrapped": f'<div data-text-ad="1">{mobile("Buy", "/goto?url=CAESad")}</div>',
    "marked inside": desktop("Buy", "/goto?url=CAESad", label='<div data-text-ad="1"></div>'),
    "advertiser": mobile("Buy", "/goto?url=CAESad", 'data-pcu="https://shop.example/"'),
    "product": f'<div class="pla-unit">{desktop("Buy")}</div>',
    "paid link": desktop("Buy", "/aclk?sa=l&amp;adurl=https://shop.example/"),
    "wrapped paid link": desktop("Buy", "/url?q=https://www.googleadservices.com/pagead/aclk"),
    "label only": desktop("Buy", "/goto?url=CAESad", label="<span>Gesponsert</span>"),
}


@pytest.mark.parametrize("ad", ADS)
@pytest.mark.parametrize("list_id", ["rso", "renamed"])
def test_ads_inside_the_list_are_no_results(reader, ad, list_id):
    assert (
        titles(reader.fetched(f'<div id="{list_id}">{ADS[ad]}{organic()}{ADS[ad]}</div>', ADDRESS)) == TITLES
    )


def test_page_of_ads_alone_has_no_results(reader):
    assert reader.fetched(f'<div id="rso">{"".join(ADS.values())}</div>', ADDRESS)["results"] == []


def test_results_about_advertising_are_no_ads(reader):
    card = desktop("<span>Sponsored</span>").replace(PROSE, "<em>Ad</em> hoc, <span>Ads</span>.")
    assert titles(reader.fetched(f'<div id="rso">{card}</div>', ADDRESS)) == ["Sponsored"]


def test_questions_videos_and_panels_are_no_results(reader):
    boxes = ['class="related-question-pair"', 'class="sHEJob"', 'id="eKIzJc"', 'id="rhs"']
    others = "".join(f"<div {box}>{desktop('Other')}</div>" for box in boxes)
    assert titles(reader.fetched(f'<div id="rso">{others}{organic()}</div>', ADDRESS)) == TITLES


def test_results_under_the_consent_dialog_are_read(reader):
    dialog = """<div role="dialog"><h1>Before you continue to Google</h1>
      <button id="W0wltc">Reject all</button>
      <button id="L2AGLb">Accept all</button></div><a href="/httpservice/retry/enablejs">here</a>"""
    assert titles(reader.visited(f'{dialog}<div id="rso">{organic()}</div>', ADDRESS)) == TITLES


def test_a_consent_wall_is_a_block(reader):
    address = "https://consent.google.de/m?continue=https://www.google.de/search"
    assert reader.fetched("<h1>Bevor Sie fortfahren</h1>", address)["kind"] == "blocked"


def test_a_page_that_wants_scripts_is_no_challenge(reader):
    html = f"<title>Enable JavaScript to use search</title><p>{PROSE * 40}"
    assert reader.fetched(html, ADDRESS)["kind"] == "needsScript"


def test_page_with_no_list_is_unreadable_even_for_a_query_about_challenges(reader):
    reading = reader.fetched(
        "<title>captcha - Google Search</title>", "https://www.google.com/search?q=captcha"
    )
    assert reading["kind"] == "unreadable"


def test_links_that_are_not_web_addresses_are_no_results(reader):
    cards = desktop("Script", "javascript:alert(1)") + desktop("Here", "#top") + desktop("Broken", "https://")
    assert titles(reader.fetched(f'<div id="rso">{cards}{organic()}</div>', ADDRESS)) == TITLES


def test_list_in_which_only_one_result_keeps_its_old_markup(reader):
    renamed = organic().replace("Ww4FFb", "Renamed")
    assert titles(reader.fetched(f'<div id="rso">{renamed}{desktop("Old")}</div>', ADDRESS)) == [
        *TITLES,
        "Old",
    ]
