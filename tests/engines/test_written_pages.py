"""What no saved page shows of the other engines: SearXNG, later pages, appended results, wrappers and ads."""

import base64
from urllib.parse import quote

import pytest

PROSE = "The otter swims in rivers and lakes, and eats fish that it catches by night."
CARDS = {
    "google": '<div id="rso"><div class="Ww4FFb"><a href="{href}"><h3>{title}</h3></a>{extra}</div></div>',
    "bing": '<ol id="b_results"><li class="b_algo"><h2><a href="{href}">{title}</a></h2>{extra}</li></ol>',
    "duckduckgo": '<li data-layout="organic"><a data-testid="result-title-a" href="{href}">{title}</a></li>',
    "html": '<div class="result"><a class="result__a" href="{href}">{title}</a></div>',
    "lite": '<table><tr><td><a class="result-link" href="{href}">{title}</a></td></tr></table>',
    "startpage": '<div class="w-gl"><div class="result">'
    '<a class="result-link" href="{href}">{title}</a></div></div>',
    "yahoo": '<div class="algo-sr"><div class="compTitle"><a href="{href}"><h3>{title}</h3>'
    "</a></div>{extra}</div>",
    "japan": '<div class="sw-Card Algo"><a href="{href}"><h3>{title}</h3></a></div>',
    "baidu": '<div id="content_left"><div class="result" {extra}><h3>'
    '<a href="{href}">{title}</a></h3></div></div>',
    "pubmed": '<article class="full-docsum">{extra}'
    '<a class="docsum-title" href="{href}">{title}</a></article>',
    "searxng": '<div id="urls"><article class="result"><h3><a href="{href}">{title}</a>'
    "</h3>{extra}</article></div>",
}
SEARXNG = '<meta name="generator" content="searxng/2026.8.1">'
SUGGESTION = '<form><input type="hidden" name="q" value="otter habitat"></form>'


def card(engine, href="https://example.org/", title="Otter", extra=""):
    return CARDS[engine].format(href=href, title=title, extra=extra)


def cards(engine, count):
    return "".join(card(engine, f"https://example.org/{number}") for number in range(count))


def form(action, label, attributes="", method="post", **fields):
    inputs = "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in fields.items())
    return f'<form action="{action}" method="{method}" {attributes}>{inputs}{label}</form>'


def searxng_page(page, *, method="post", last=False, category="general", body=None):
    fields = {"q": "otter", f"category_{category}": 1, "language": "auto", "time_range": "year"}
    previous = form("/search", "Previous", 'class="previous_page"', method, pageno=page - 1, **fields)
    following = form("/search", "Next", 'class="next_page"', method, pageno=page + 1, **fields)
    pager = f'<nav id="pagination">{previous * (page > 1)}{following * (not last)}</nav>'
    return f'{SEARXNG}<input name="q" value="typed since">{SUGGESTION}{body or card("searxng")}{pager}'


def test_searxng_results_on_any_host(reader):
    described = card("searxng", extra=f'<p class="content">{PROSE}</p><div class="engines">brave</div>')
    bare = card(
        "searxng", "https://example.org/2", extra='<p class="content empty_element">No description.</p>'
    )
    body = f'<div id="sidebar">{card("searxng", title="Infobox")}</div>{described}{bare}'
    reading = reader.visited(searxng_page(1, body=body), "https://find.example/search")
    assert (reading["engine"], reading["query"]) == ("searxng", "otter")
    assert [(result["title"], result["snippet"]) for result in reading["results"]] == [
        ("Otter", PROSE),
        ("Otter", ""),
    ]


def test_searxng_pages_are_one_search_by_either_method(reader):
    readings = [
        reader.fetched(searxng_page(1, method="get"), "https://find.example/search?q=otter&time_range=year"),
        reader.fetched(searxng_page(2), "https://find.example/search"),
        reader.fetched(searxng_page(3, last=True), "https://find.example/search"),
    ]
    assert [reading["page"] for reading in readings] == [1, 2, 3]
    assert {(reading["query"], reading["scope"]) for reading in readings} == {
        ("otter", "find.example?time_range=year")
    }
    steps = [
        (step["method"], dict(step["fields"])["pageno"]) for step in (r["next"] for r in readings) if step
    ]
    assert steps == [("GET", "2"), ("POST", "3")]


def test_searxng_images_and_home_page_are_left_alone(reader):
    assert reader.fetched(searxng_page(1, category="images"), "https://find.example/search")["engine"] is None
    assert reader.fetched(f'{SEARXNG}<input name="q">', "https://find.example/")["engine"] is None


def test_searxng_with_nothing_found(reader):
    html = f'{SEARXNG}<div id="urls"><div role="alert">Entschuldigung!</div></div>'
    assert reader.fetched(html, "https://find.example/search?q=otter")["kind"] == "empty"


@pytest.mark.parametrize(("previous", "following", "page"), [(0, 25, 2), (10, 40, 3), (25, None, 4)])
@pytest.mark.parametrize("site", ["html", "lite"])
def test_duckduckgo_later_pages(reader, site, previous, following, page):
    def step(label, kind, offset):
        button = f'<input type="submit" value="{label}">'
        step_form = form(f"/{site}/", button, f"class={kind}_form", q="otter", s=offset)
        return f'<div class="nav-link">{step_form}</div>'

    pager = step("Previous", "prev", previous) + (step("Next", "next", following) if following else "")
    reading = reader.fetched(card(site) + pager, f"https://{site}.duckduckgo.com/{site}/")
    assert (reading["query"], reading["page"]) == ("otter", page)
    assert (reading["next"] and int(dict(reading["next"]["fields"])["s"])) == following


@pytest.mark.parametrize(("page", "following"), [(2, "3"), (3, None)])
def test_startpage_later_pages(reader, page, following):
    def step(label, number, current=False):
        described = f'aria-label="{"current" if current else "go to"} page {label}"'
        return form(
            "/sp/search", f"<button>{label}</button>", described, query="otter", page=number, cat="web"
        )

    numbers = "".join(step(number, number, number == page) for number in (1, 2, 3))
    pager = step("Previous", page - 1) + numbers + (step("Next", following) if following else "")
    reading = reader.fetched(
        f'{card("startpage")}<div class="pagination">{pager}</div>', "https://www.startpage.com/sp/search"
    )
    assert (reading["query"], reading["page"]) == ("otter", page)
    assert (reading["next"] and dict(reading["next"]["fields"])["page"]) == following


@pytest.mark.parametrize(
    ("engine", "address", "values"),
    [
        ("google", "https://www.google.com/search?q=otter&start=", [0, 10, 20, 30]),
        ("bing", "https://www.bing.com/search?q=otter&first=", [1, 9, 19, 29]),
        ("yahoo", "https://search.yahoo.com/search?p=otter&pz=7&b=", [1, 8, 15, 22]),
        ("japan", "https://search.yahoo.co.jp/search?p=otter&b=", [1, 11, 21, 31]),
        ("baidu", "https://www.baidu.com/s?wd=otter&pn=", [0, 10, 20, 30]),
    ],
)
def test_link_engines_go_forward_to_the_last_page(reader, engine, address, values):
    html = card(engine) + "".join(f'<a href="{address}{value}">page</a>' for value in values)
    readings = [reader.fetched(html, f"{address}{value}") for value in values]
    assert [reading["page"] for reading in readings] == [1, 2, 3, 4]
    assert [r["next"] and r["next"]["url"] for r in readings] == [
        *(f"{address}{v}" for v in values[1:]),
        None,
    ]


@pytest.mark.parametrize(
    "bait",
    [
        '<a id="pnnext" href="https://shop.example/search?q=otter&start=10">Next</a>',
        '<a id="pnnext" href="/aclk?q=otter&start=10">Next</a>',
        '<a id="pnnext" href="/goto?url=CAES&q=otter&start=10">Next</a>',
        '<div data-text-ad><a id="pnnext" href="/search?q=otter&start=10">Next</a></div>',
        '<a aria-label="More search results" href="/aclk?sa=l">More</a>',
        card("google", extra='<a href="/search?q=otter+site:example.org&start=10">More from this site</a>'),
    ],
)
def test_next_is_never_an_ad_a_result_or_another_site(reader, bait):
    reading = reader.fetched(card("google") + bait, "https://www.google.com/search?q=otter")
    assert (reading["kind"], reading["next"]) == ("results", None)


def test_a_numbered_link_is_that_page_of_the_same_search(reader):
    links = {
        "/search?q=otter&start=20": 3,
        "/search?q=beaver&start=30": 4,
        "/search?q=otter&tbs=qdr:y&start=40": 5,
        "/search?q=otter&start=90": 6,
        "https://shop.example/search?q=otter&start=60": 7,
        "/aclk?q=otter&start=70": 8,
    }
    pager = "".join(f'<a href="{address}">{number}</a>' for address, number in links.items())
    ad = '<div data-text-ad><a href="/search?q=otter&start=80">9</a></div>'
    html = f'{cards("google", 10)}{ad}{pager}<a id="pnnext" href="/search?q=otter&start=10">Next</a>'
    numbered = reader.fetched(html, "https://www.google.com/search?q=otter")["numbered"]
    assert [(link["page"], link["url"]) for link in numbered] == [
        (3, "https://www.google.com/search?q=otter&start=20")
    ]


def test_form_that_posts_elsewhere_is_not_next(reader):
    html = searxng_page(1).replace('action="/search"', 'action="https://other.example/search"')
    assert reader.fetched(html, "https://find.example/search")["next"] is None


@pytest.mark.parametrize(("count", "pages"), [(11, [None] * 11), (26, [1] * 10 + [2] * 10 + [3] * 6)])
def test_appended_results_are_cut_into_pages(reader, count, pages):
    html = f'{cards("duckduckgo", count)}<button id="more-results">More results</button>'
    reading = reader.visited(html, "https://duckduckgo.com/?q=otter")
    assert [result.get("page") for result in reading["results"]] == pages
    assert reading["next"] == {"kind": "button", "text": "More results"}


def test_long_page_with_a_next_link_is_one_page(reader):
    html = f'{cards("google", 20)}<a id="pnnext" href="/search?q=otter&start=10">Next</a>'
    assert not any(
        "page" in r for r in reader.fetched(html, "https://www.google.com/search?q=otter")["results"]
    )


@pytest.mark.parametrize(
    ("ranks", "page", "following"), [((11, 21), 2, 3), ((1, 21), 1, 3), ((11, 15), 2, None)]
)
def test_pubmed_pages_by_address_while_pages_are_full(reader, ranks, page, following):
    html = "".join(
        card("pubmed", f"/{n}/", extra=f'<span class="position-number">{n}</span>') for n in range(*ranks)
    )
    address = "https://pubmed.ncbi.nlm.nih.gov/?term=otter&page="
    reading = reader.fetched(html, f"{address}2")
    assert reading["page"] == page
    assert reading["next"] == (following and {"kind": "link", "url": f"{address}{following}"})


DESTINATION = "https://example.org/a+b/%E6%B0%B4?x=1&y=%2F~"
ENCODED = quote(DESTINATION, safe="")
BASE64 = base64.urlsafe_b64encode(DESTINATION.encode()).decode().rstrip("=")


@pytest.mark.parametrize(
    ("address", "html"),
    [
        (
            "https://cn.bing.com/search?q=a",
            card("bing", f"https://www.bing.com/ck/a?!&&p=1&u=a1{BASE64}&ntb=1"),
        ),
        ("https://html.duckduckgo.com/html/?q=a", card("html", f"//duckduckgo.com/l/?uddg={ENCODED}&rut=1")),
        (
            "https://www.google.co.uk/search?q=a",
            card("google", f"https://www.google.com/url?q=&url={ENCODED}"),
        ),
        (
            "https://search.yahoo.com/search?p=a",
            card("yahoo", f"https://r.search.yahoo.com/_ylt=1/RU={ENCODED}/RK=2/RS=3"),
        ),
        (
            "https://www.baidu.com/s?wd=a",
            card("baidu", "http://www.baidu.com/link?url=x", extra=f'mu="{DESTINATION}"'),
        ),
    ],
)
def test_wrapped_links_are_unwrapped(reader, address, html):
    assert reader.fetched(html, address)["results"] == [{"title": "Otter", "snippet": "", "url": DESTINATION}]


@pytest.mark.parametrize("data", ["a1", "a1A", "a1%%%", "a1amF2YXNjcmlwdDox", "a1_-_-"])
def test_wrapper_that_does_not_decode_stays_opaque(reader, data):
    [result] = reader.fetched(card("bing", f"/ck/a?u={data}"), "https://www.bing.com/search?q=a")["results"]
    assert (result.get("url"), result["link"]) == (None, f"https://www.bing.com/ck/a?u={data}")


def test_another_sites_redirect_is_the_result(reader):
    href = f"https://archive.example/url?q={ENCODED}"
    assert (
        reader.fetched(card("google", href), "https://www.google.com/search?q=a")["results"][0]["url"] == href
    )


@pytest.mark.parametrize(
    ("engine", "address", "ad"),
    [
        ("bing", "https://www.bing.com/search?q=a", f'<div class="b_ad">{card("bing", title="Buy")}</div>'),
        ("bing", "https://www.bing.com/search?q=a", card("bing", "https://www.bing.com/aclick?ld=1", "Buy")),
        (
            "html",
            "https://html.duckduckgo.com/html/?q=a",
            card("html", "//duckduckgo.com/l/?uddg=https://duckduckgo.com/y.js", "Buy"),
        ),
        (
            "yahoo",
            "https://search.yahoo.com/search?p=a",
            card("yahoo", title="Buy", extra="<span>Ad ·</span>"),
        ),
        ("baidu", "https://www.baidu.com/s?wd=a", card("baidu", "/baidu.php?url=1", "Buy")),
    ],
)
def test_ads_are_no_results(reader, engine, address, ad):
    assert [result["title"] for result in reader.fetched(ad + card(engine), address)["results"]] == ["Otter"]


def test_challenge_over_results_is_a_block(reader):
    html = f'{cards("duckduckgo", 10)}<div data-testid="anomaly-modal"></div>'
    assert reader.fetched(html, "https://duckduckgo.com/?q=otter")["kind"] == "blocked"


def test_renamed_snippets_are_still_found(reader):
    html = "".join(
        card("bing", f"https://example.org/{n}", extra=f'<div class="new">{PROSE}</div>') for n in range(3)
    )
    results = reader.fetched(html, "https://www.bing.com/search?q=otter")["results"]
    assert [result["snippet"] for result in results] == [PROSE] * 3
