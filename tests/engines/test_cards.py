"""The general reader among the clutter of shops, forums and manuals."""

import pytest

THINGS = ["Steel", "Glass", "Folding silicone", "Gooseneck", "Cast iron", "Enamel", "Copper", "Cordless"]
FOR = ["camping", "green tea", "travel", "filter coffee", "wood stoves", "cottages", "display", "offices"]
NAMES = ["ana", "bartholomew", "cy", "dee_dee", "eli", "fay", "gus", "hal"]
TITLES = [f"{thing} kettle for {use}" for thing, use in zip(THINGS, FOR, strict=True)]
ABOUT = [
    f"Made of {thing.lower()}, and liked by {name} for {use}."
    for thing, name, use in zip(THINGS, NAMES, FOR, strict=True)
]
SHOP = "https://shop.example/s?k=kettle"
PLAIN = '<div class="tile">{extra}<a href="/item/{n}"><h2>{title}</h2></a><p>{about}</p></div>'


def cards(layout, first=""):
    return "".join(
        layout.format(n=n, title=TITLES[n], about=ABOUT[n], name=NAMES[n], extra="" if n else first)
        for n in range(8)
    )


def read(reader, html, address=SHOP):
    return [(result["title"], result["snippet"]) for result in reader.fetched(html, address)["results"]]


def titles(reader, html, address=SHOP):
    return [title for title, _ in read(reader, html, address)]


@pytest.mark.parametrize(
    "label",
    [
        '<a role="button" href="javascript:void(0)"><span><span>Sponsored</span></span><i></i></a>',
        '<a href="/help/ads">Gesponsert</a>',
        '<a href="/help/ads">Ad</a>',
        "<button>Anzeige<svg><g><path/></g></svg></button>",
        "<strong>SPONSORED</strong>",
        "<p>Ad by a seller</p>",
        "<div>Promoted by <a href='/brand'>Boilwell</a></div>",
    ],
)
def test_a_labelled_card_is_no_result(reader, label):
    assert titles(reader, cards(PLAIN, label)) == TITLES[1:]


def test_a_label_inside_the_title_or_its_link_counts_too(reader):
    for old, new in [
        ("<h2>Steel", "<h2><span>Sponsored</span> Steel"),
        ("<h2>Steel", "<small>Ad</small><h2>Steel"),
    ]:
        assert titles(reader, cards(PLAIN).replace(old, new)) == TITLES[1:]


def test_a_tag_and_a_decoy_in_every_card_are_no_labels(reader):
    assert titles(reader, cards(PLAIN, '<a href="/tag/ads">Ads</a>')) == TITLES
    decoyed = PLAIN.replace("{extra}", '{extra}<span aria-hidden="true">Sponsored</span>')
    assert titles(reader, cards(decoyed, "<span>Sponsored</span>")) == TITLES[1:]


def test_a_bare_card_takes_nothing_from_the_ad_after_it(reader):
    ad = f'<div class="tile ad"><i>Sponsored</i><p>{ABOUT[0]}</p></div>'
    html = cards(PLAIN).replace(f"<p>{ABOUT[0]}</p></div>", f"</div>{ad}")
    assert read(reader, html)[:2] == [(TITLES[0], ""), (TITLES[1], ABOUT[1])]


def test_a_longer_list_of_ads_does_not_displace_the_results(reader):
    ads = cards(
        '<li><i>Sponsored</i><h3><a href="https://x{n}.example/">Buy {title}</a></h3>'
        "<p>{about} {about}</p></li>"
    )
    assert titles(reader, f"<ul>{ads}</ul>{cards(PLAIN)}") == TITLES


WITHOUT_DESCRIPTION = {
    "save link that names the thing": '<li><a class="keep" href="/keep/{n}">Add {title} to your wish list</a>'
    '<a class="open" href="/item/{n}">{title}</a>'
    "<div>Leaves our depot within three to five working days.</div></li>",
    "link over the card": '<li><a class="cover" href="/item/{n}"></a><h3>{title}</h3>'
    "<div>From 1{n},99 € incl. VAT</div></li>",
    "details link": "<li><h3>{title}</h3><div>Only {n} left in stock</div>"
    '<a href="/item/{n}">View details</a></li>',
    "words for screen readers": '<li><a href="/item/{n}">'
    '<h3>{title}<span class="sr-only">Opens a new tab</span></h3></a>'
    "<div>Free delivery on Tue, Mar 1{n} on orders over $35</div></li>",
    "rows of a board": '<tr><td>{n}.</td><td><span class="line">'
    '<a href="https://x{n}.example/">{title}, reviewed</a></span></td></tr>'
    '<tr><td></td><td><span><span>{n}7 points</span> by <a href="/user/{name}">{name}</a> '
    '<span><a href="/item?id={n}">{n} hours ago</a></span> | <a href="/hide?id={n}">hide</a> | '
    '<a href="/item?id={n}">{n}2 comments</a></span></td></tr>',
    "byline without links": '<li><h3><a href="/item/{n}">{title}</a></h3>'
    "<p>posted {n} days ago by {name}</p></li>",
    "authors": '<li><h3><a href="/item/{n}">{title}</a></h3>'
    '<p class="authors">{name} Smith, Jo {name}son, {name}ini</p></li>',
}


@pytest.mark.parametrize("layout", WITHOUT_DESCRIPTION)
def test_the_title_is_the_subject_and_no_snippet_is_better_than_clutter(reader, layout):
    html = cards(WITHOUT_DESCRIPTION[layout])
    found = read(reader, f"<table>{html}</table>" if html.startswith("<tr") else f"<ul>{html}</ul>")
    assert [(title.removesuffix(", reviewed"), snippet) for title, snippet in found] == [
        (t, "") for t in TITLES
    ]


def test_a_description_wins_over_longer_clutter(reader):
    layout = (
        '<li><h3><a href="/item/{n}">{title}</a></h3>'
        "<div>Sign in to see the prices that your own branch offers today.</div>"
        "<div>asked {n} hours ago by {name}, and viewed {n}00 times since then</div><div>{about}</div></li>"
    )
    assert read(reader, cards(layout)) == list(zip(TITLES, ABOUT, strict=True))


@pytest.mark.parametrize(
    ("here", "pager", "page", "following"),
    [
        ("/s?k=kettle", '<a role="button" href="/s?k=kettle&page=2">2</a>', 1, "/s?k=kettle&page=2"),
        ("/s/ref=box?k=kettle", '<a class="s-next" href="/s?k=kettle&page=2">›</a>', 1, "/s?k=kettle&page=2"),
        (
            "/s?q=kettle&_pgn=2",
            '<a href="?q=kettle&_pgn=1">1</a><a href="?q=kettle&_pgn=3">3</a>',
            2,
            "/s?q=kettle&_pgn=3",
        ),
        ("/tagged/kettle", '<a href="?page=2">2</a><a href="?page=3">3</a>', 1, "/tagged/kettle?page=2"),
        ("/", '<a rel="next" href="/news?p=2">More</a>', 1, "/news?p=2"),
        ("/r/tea/", '<a rel="nofollow next" href="?after=t3_x">next</a>', None, "/r/tea/?after=t3_x"),
        ("/find/kettle/", '<a href="/find/kettle/2/">2</a>', 1, "/find/kettle/2/"),
        (
            "/find/kettle/page2/",
            '<a href="/find/kettle/">1</a><a href="/find/kettle/page3/">3</a>',
            2,
            "/find/kettle/page3/",
        ),
        ("/find/ps5/page/3", '<a href="/find/ps5/page/2">2</a>', 3, None),
        ("/", '<li class="next"><a href="/all/page-2.html">next</a></li>', 1, "/all/page-2.html"),
        ("/?s=kettle", '<a href="/page/2/?s=kettle">Older posts</a>', 1, "/page/2/?s=kettle"),
        ("/s?q=kettle", '<a href="/s?q=teapot&page=2">2</a><a href="/s?q=kettle&litres=2">2</a>', 1, None),
        (
            "/guide/kettles",
            '<a rel="next" href="/guide/teapots">Teapots</a><a href="/item/2">2</a>',
            None,
            None,
        ),
    ],
)
def test_the_next_page(reader, here, pager, page, following):
    reading = reader.fetched(cards(PLAIN) + pager, f"https://shop.example{here}")
    found = reading["next"] and reading["next"]["url"].removeprefix("https://shop.example")
    assert (reading["page"], found) == (page, following)


@pytest.mark.parametrize(
    ("address", "boxes"),
    [
        ("/find?Ntt=steel+kettle&s=price", '<input name="Ntt" value="Steel kettle">'),
        (
            "/find?near=Bath&what=steel+kettle",
            '<input value="Bath"><input type="search" value="steel kettle">',
        ),
        ("/find?near=Bath&q=steel+kettle", '<input name="near" value="Bath">'),
        ("/find/steel-kettle/", '<form action="/find"><input name="w" value="steel kettle"></form>'),
    ],
)
def test_the_query(reader, address, boxes):
    assert reader.fetched(boxes + cards(PLAIN), f"https://shop.example{address}")["query"] == "steel kettle"


def test_a_manuals_index_is_a_list(reader):
    nested = cards(
        '<li><a href="{name}.html">{name}</a><ul><li><a href="{name}-{n}.html">{title}</a></li></ul></li>'
    )
    html = f'<nav><a href="/">Home</a></nav><p>See also <a href="faq.html">the FAQ</a>.</p><ul>{nested}</ul>'
    expected = [text for pair in zip(NAMES, TITLES, strict=True) for text in pair]
    assert titles(reader, html, "https://docs.example/") == expected


def test_a_card_that_a_declaration_misses_is_read_in_its_place(reader):
    layout = (
        '<div class="Ww4FFb"><a href="https://x{n}.example/"><h3>{title}</h3></a>'
        '<div class="VwiC3b">{about}</div></div>'
    )
    html = cards(layout).replace("Ww4FFb", "video", 2).replace("VwiC3b", "caption", 1)
    bare = '<div><a href="https://more.example/"><h3>More kettles</h3></a></div>'
    found = read(reader, f'<div id="rso">{html}{bare}</div>', "https://www.google.com/search?q=kettle")
    assert found == list(zip(TITLES, ABOUT, strict=True))
