"""The general reader on sites that have no declaration."""

import pytest

ADDRESS = "https://site.example/find?q=otter"
PREY = ["fish", "crabs", "frogs", "eels", "clams", "voles"]
PROSE = "The otter swims in rivers and lakes, and eats fish that it catches by night."
SNIPPETS = [PROSE.replace("fish", prey) for prey in PREY]
TITLES = [f"Otters of the river number {number}" for number in range(6)]
MENU = "".join(f'<li><a href="/section/{n}">All about section number {n}</a></li>' for n in range(30))
LAYOUTS = {
    "blog": '<article><header><h2 class="entry-title"><a href="/{n}">{title}</a></h2>'
    "<time>4 May 2024</time></header>"
    '<div><p>{prose} <a href="/{n}">Continue reading</a></p></div></article>',
    "wiki": '<li><div class="heading"><a href="/{n}">{title}</a></div><div>{prose}</div>'
    "<div>12 KB (900 words)</div></li>",
    "definitions": '<dt><a href="/{n}">{title}</a></dt><dd>{prose}</dd>',
    "whole card is a link": '<a href="/{n}"><img alt=""><h3>{title}</h3><p>{prose}</p></a>',
    "lines in a link": '<a class="c" href="/{n}"><div class="t">{title}</div><div>{prose}</div></a>',
    "site above title": '<div><a href="/{n}"><div>Example</div><div>example.org › otters</div>'
    "<div>{title}</div></a>"
    "<div>{prose}</div></div>",
    "flat": '<h3><a href="/{n}">{title}</a></h3><p>{prose}</p><hr>',
    "questions": '<div><span>7 votes</span><h3><a href="/{n}">{title}</a></h3><div>{prose}</div>'
    '<a class="tag" href="/tag/{n}">mammals</a><a class="user" href="/user/{n}">asked by user {n}</a></div>',
    "papers": '<div><a class="t" href="/{n}">{title}</a>'
    "<div>A Author, B Author, C Author, D Author, E Author - "
    "Journal of Rivers and Lakes, 2021</div><div>{prose}</div></div>",
    "text after a break": '<p><a href="/{n}">{title}</a><br>{prose}</p>',
}


def page(layout, after=""):
    items = "".join(layout.format(n=n, title=title, prose=SNIPPETS[n]) for n, title in enumerate(TITLES))
    return f"<nav><ul>{MENU}</ul></nav><main>{items}</main>{after}<footer><ul>{MENU}</ul></footer>"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_common_layouts(reader, layout):
    reading = reader.visited(page(LAYOUTS[layout]), ADDRESS)
    expected = [
        {"title": t, "snippet": SNIPPETS[n], "url": f"https://site.example/{n}"} for n, t in enumerate(TITLES)
    ]
    assert reading["results"] == expected
    assert all(marked.count("river number") == 1 for marked in reading["marked"])


def test_list_of_bare_titles(reader):
    rows = "".join(
        f'<tr><td><span class="line">'
        f'<a href="https://site{n}.example/">Story number {n} of the day, in full</a>'
        f'</span></td></tr><tr><td><a href="/item?id={n}">{n} comments</a></td></tr>'
        for n in range(20)
    )
    reading = reader.fetched(f"<table>{rows}</table>", "https://news.example/")
    assert [result["url"] for result in reading["results"]] == [
        f"https://site{n}.example/" for n in range(20)
    ]
    assert reading["query"] == ""


@pytest.mark.parametrize("wrapper", ['class="ad-slot"', 'data-type="sponsored"', 'id="topAds"', "hidden"])
def test_ads_and_hidden_cards_are_left_out(reader, wrapper):
    other = LAYOUTS["flat"].format(n="buy", title="Buy an otter today", prose=PROSE)
    reading = reader.fetched(page(LAYOUTS["flat"], f"<div {wrapper}>{other}</div>"), ADDRESS)
    assert [result["title"] for result in reading["results"]] == TITLES


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        (f"<nav><ul>{MENU}</ul></nav><h1>Otters</h1><p>{PROSE} <a href='/fish'>Fish</a></p>", "unreadable"),
        (f"<nav><ul>{MENU}</ul></nav><p>No results for otter.</p>", "empty"),
        ("<title>Making sure you're not a bot!</title>", "blocked"),
        ("", "unreadable"),
    ],
)
def test_pages_with_no_list(reader, html, kind):
    assert reader.fetched(html, ADDRESS)["kind"] == kind


@pytest.mark.parametrize(
    "addresses",
    [
        [f"{ADDRESS}&page={value}" for value in (1, 2, 3, 4)],
        [f"{ADDRESS}&page={value}" for value in (0, 1, 2, 3)],
        [f"{ADDRESS}&start={value}" for value in (0, 25, 50, 75)],
        [f"https://site.example/page/{value}/?s=otter" for value in (1, 2, 3, 4)],
    ],
)
def test_paging_is_learned_from_the_pager(reader, addresses):
    for number, (address, following) in enumerate(zip(addresses, [*addresses[1:], None], strict=True), 1):
        links = "".join(
            f'<span aria-current="page">{label}</span>'
            if href == address
            else f'<a href="{href}">{label}</a>'
            for label, href in enumerate(addresses, 1)
        )
        links += f'<a rel="next" href="{following}">Next</a>' if following else ""
        reading = reader.fetched(page(LAYOUTS["flat"], links), address)
        assert (reading["query"], reading["page"]) == ("otter", number)
        assert (reading["next"] and reading["next"]["url"]) == following


def test_list_of_thousands(reader):
    items = "".join(LAYOUTS["blog"].format(n=n, title=f"Otter number {n}", prose=PROSE) for n in range(3000))
    assert len(reader.fetched(items, ADDRESS)["results"]) == 3000


HABITS = [f"Otters that hunt {prey} {time}" for prey in PREY for time in ("at dawn", "in winter")]


def titles(reader, html, address=ADDRESS):
    return [result["title"] for result in reader.fetched(html, address)["results"]]


@pytest.mark.parametrize(
    "date",
    ["May {n}, 2024", "Monday, {n}th June 2024", "{n} de mayo de 2024", "2024年5月{n}日", "{n} days ago"],
)
@pytest.mark.parametrize(
    "item",
    [
        "<li>{date}: <a href='/{n}'>{title}</a></li>",
        "<li><time>{date}</time> – <span><a href='/{n}'>{title}</a></span></li>",
        "<li><span class='meta'>{date}</span><h3><a href='/{n}'>{title}</a></h3></li>",
        "<p><b>{date}</b> <a href='/{n}'>{title}</a></p>",
        "{date} <a href='/{n}'>{title}</a><br>",
    ],
)
def test_a_list_whose_items_start_with_a_date(reader, date, item):
    short = [title.removeprefix("Otters that hunt ") for title in HABITS]
    items = "".join(item.format(date=date.format(n=n + 4), n=n, title=title) for n, title in enumerate(short))
    assert titles(reader, f"<h1>Archive</h1><ul>{items}</ul>", "https://blog.example/") == short


def test_links_inside_sentences_are_no_list(reader):
    prose = "".join(
        f"<p>By {1990 + n} they were also seen near <a href='/{n}'>lake {n}</a></p>" for n in range(9)
    )
    assert titles(reader, prose, "https://blog.example/") == []


@pytest.mark.parametrize("tag", ["noframes", "noembed", "noscript", "iframe", "video"])
def test_text_that_is_never_rendered_is_not_read(reader, tag):
    unseen = f"<{tag}>State of widget number {{n}}, which is kept here for a script to read later.</{tag}>"
    card = f"<div><a href='/{{n}}'>{unseen}</a>{unseen}{LAYOUTS['flat']}</div>"
    results = reader.fetched(page(card), ADDRESS)["results"]
    assert [(each["title"], each["snippet"]) for each in results] == list(zip(TITLES, SNIPPETS, strict=True))


@pytest.mark.parametrize(
    ("results", "first", "is_result"),
    [
        ("https://journal{n}.example/", "/authors?name=otter", False),
        ("/paper/{n}", "/authors?name=Otter", False),
        ("/paper/{n}?highlight=otter", "/paper/first?highlight=otter", True),
        ("/index.php?title={n}", "/index.php?title=Otter", True),
        ("/wiki/{n}", "/wiki/Otter", True),
    ],
)
def test_a_box_that_runs_the_query_elsewhere_on_the_site(reader, results, first, is_result):
    box = f"<h3><a href='{first}'>All about the otter</a></h3><p>{PROSE}</p>"
    html = box + page(LAYOUTS["flat"].replace("/{n}", results))
    assert titles(reader, html) == ["All about the otter"] * is_result + TITLES


def test_a_short_grid_of_pictures_whose_links_differ_in_class(reader):
    cell = "<div class='tile'><img alt=''><div><a class='{state}' href='/{n}'>{title}</a></div></div>"
    states = ["gone", "stocked", "stocked", "stocked", "gone", "stocked", "stocked"]
    grid = "".join(cell.format(state=state, n=n, title=HABITS[n]) for n, state in enumerate(states))
    assert titles(reader, f"<main>{grid}</main>") == HABITS[:7]
    assert titles(reader, f"<main>{grid}</main>", "https://site.example/find?q=teapot") == []
