"""Exports in the shapes that search services, reference managers, crawlers and spreadsheets give them."""

import csv
import io
import json
from pathlib import Path

import pytest

from sidelight import InputError
from sidelight.files import read_file, read_for_workbench
from sidelight.files.contexts import read_context
from sidelight.files.queries import inferred_query
from sidelight.search import Result

HITS = [
    ("Otter facts", "They hunt fish by night", "https://zoo.example/facts"),
    ("The otter’s café", "Coffee beside the river – daily", "https://cafe.example/"),
    ("Saving otters", "Clean water brings them back", "https://wild.example/saving"),
    ("A twin Otter", "A small plane for short runways", "https://air.example/twin"),
]
AUTHORS = [{"name": f"Author {n}", "url": f"https://people.example/{n}"} for n in range(9)]
PRODUCTS = [{"title": f"Toy {n}", "link": f"https://shop.example/{n}", "snippet": "A toy"} for n in range(20)]


def each(shape):
    return [shape(*hit) for hit in HITS]


PLAIN = each(lambda t, s, u: {"title": t, "snippet": s, "link": u})
NESTED = {
    "beside longer lists": {"ads": PRODUCTS, "shopping": PRODUCTS, "organic_results": PLAIN},
    "under a titled feed": {"title": "News", "description": "All of it", "items": PLAIN},
    "under results": {"results": [{"content": {"hits": PLAIN}}]},
    "in pages": [{"n": 1, "hits": PLAIN[:2]}, {"n": 2, "hits": PLAIN[2:]}],
    "by id": {"pages": {"ids": [0, 1, 2, 3]} | dict(enumerate(PLAIN))},
    "by column": {name: {n: hit[name] for n, hit in enumerate(PLAIN)} for name in PLAIN[0]},
    "with authors": {"data": each(lambda t, s, u: {"authors": AUTHORS, "title": t, "abstract": s, "url": u})},
    "loose, with authors": each(lambda t, s, u: {"authors": AUTHORS, "title": t, "abstract": s, "doi": u}),
    "wrapped": {"hits": {"hits": each(lambda t, s, u: {"_source": {"title": t, "body": s, "url": u}})}},
    "in lists of one": {"items": each(lambda t, s, u: {"title": [t], "abstract": s, "links": [{"href": u}]})},
    "rendered": each(lambda t, s, u: {"title": {"rendered": t}, "excerpt": {"rendered": s}, "link": u}),
    "beside a channel": {
        "items": each(
            lambda t, s, u: {
                "snippet": {
                    "channelTitle": f"On {t}",
                    "title": t,
                    "description": s,
                    "image": {"url": f"{u}.png"},
                },
                "watchUrl": u,
            }
        )
    },
    "in camel case": {
        "response": {
            "results": each(lambda t, s, u: {"apiUrl": f"{u}?", "webTitle": t, "trailText": s, "webUrl": u})
        }
    },
}
TABLES = {
    "Source Title,Article Title,Abstract,Addresses,DOI Link": lambda t, s, u: [f"J {t}", t, s, "A town", u],
    "Title,Publication Title,Url,Abstract Note,Pages": lambda t, s, u: [t, "J", u, s, "1-9"],
    "Address,Content,Title 1 Length,Title 1,Meta Description 1": lambda t, s, u: [
        u,
        "text/html",
        len(t),
        t,
        s,
    ],
    "Name,Address,Description,Website,Position": lambda t, s, u: [
        t,
        f"{len(s)} High Street",
        s,
        u,
        len(s) / 7,
    ],
    "Keyword,Title,Description,URL": lambda t, s, u: [f"{t} near me", t, s, u],
    "dc:title,dc:type,dc:description,dc:identifier": lambda t, s, u: [t, "Text", s, u],
    "Titel,Beschreibung,Verweis": lambda t, s, u: [t, s, u],
}


def hits(data):
    (search,) = read_file(data, "file", {}).searches
    return [(result.title, result.snippet, result.url) for result in search.results]


@pytest.mark.parametrize("shape", NESTED)
def test_results_are_found_wherever_json_nests_them(shape):
    assert hits(json.dumps(NESTED[shape]).encode()) == HITS


def test_a_fuller_column_of_something_else_is_passed_over():
    table = (
        "Title,ArticleURL,CitesURL,Content Type\n"
        "Otter facts,https://zoo.example/facts,https://index.example/1,Conference paper\n"
        "Saving otters,https://wild.example/saving,https://index.example/2,Book chapter\n"
        "Otters of old,,https://index.example/3,Reference entry\n"
    )
    assert [hit[1:] for hit in hits(table.encode())] == [
        (None, "https://zoo.example/facts"),
        (None, "https://wild.example/saving"),
        (None, None),
    ]


@pytest.mark.parametrize("header", TABLES)
def test_columns_are_known_by_their_names_and_values(header):
    table = io.StringIO()
    csv.writer(table).writerows([header.split(","), *each(TABLES[header])])
    assert hits(table.getvalue().encode()) == HITS


@pytest.mark.parametrize("name", ["otters.xlsx", "otters.ods", "otters.xls", "otters-windows-1252.csv"])
def test_files_saved_by_libreoffice(name):
    """Its Calc saved them from one sheet, which has a heading above the table."""
    saved = Path(__file__).with_name("libreoffice") / name
    assert hits(saved.read_bytes()) == [*HITS, ("1984", "", None)]


def test_the_note_names_the_list_and_the_fields_and_counts_what_was_left_out():
    reply = {
        "asked": {"q": "otter"},
        "shopping": PRODUCTS[:2],
        "ads": PRODUCTS[:3],
        "organic": [*PLAIN, {"link": "https://a.example/"}],
    }
    reading = read_file(json.dumps(reply).encode(), "file", {})
    assert (reading.searches[0].query, reading.inferred) == ("otter", [])
    assert reading.note == (
        "Read 4 results in “organic”: title from “title”, snippet from “snippet”, url from “link”, no rank, "
        "query from “asked.q”. Left out: 2 rows in other lists, 3 rows of ads, 1 row with no text."
    )


def test_pages_of_one_search_are_ranked_as_one_list():
    pages = [
        {"q": "otter", "hits": [{"title": t, "position": n} for n, t in enumerate(p, 1)]}
        for p in ("ab", "cd")
    ]
    (search,) = read_file(json.dumps(pages).encode(), "file", {}).searches
    assert [(result.rank, result.title) for result in search.results] == list(enumerate("abcd", 1))


def test_a_missing_or_numeric_cell_does_not_sink_the_file():
    rows = b'[{"title": 1984, "snippet": NaN, "url": null}, {"title": null}, {"title": "a", "snippet": "b"}]'
    assert hits(rows) == [("1984", None, None), ("a", "b", None)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Большая кошка живёт в лесу", "cp1251"),
        ("Duży kot żyje w puszczy", "cp1250"),
        ("大きな猫です", "cp932"),
    ],
)
def test_windows_code_pages(text, encoding):
    assert hits(f"title\r\n{text}\r\n".encode(encoding)) == [(text, None, None)]


def test_the_workbench_gets_text_without_entities():
    (search,) = read_for_workbench(b"title,snippet\nSalsa &amp; jazz,Write &amp; for &", "file").searches
    assert search.results == [Result(title="Salsa & jazz", snippet="Write &amp; for &")]


def test_the_workbench_refuses_a_file_of_too_many_results():
    table = "query,title\n" + "".join(f"q{n // 10_000},a\n" for n in range(50_001))
    with pytest.raises(InputError, match="over 50,000 results"):
        read_for_workbench(table.encode(), "file")


@pytest.mark.parametrize(
    ("title", "query"),
    [
        ("Last Supper {} is in it", "last supper"),
        ("{} of Delta Dental", "delta dental"),
        ("Bank of England {}", "bank of england"),
        ("Cheap winter tyre storage {}", ""),
        ("Otter {}. Sign up for our weekly garden letter", "otter"),
        ("Otter {} und die sind nicht da", "otter"),
        ("{}的美洲豹", "美洲豹"),
        ("The {} is in it", ""),
    ],
)
def test_the_query_is_what_most_results_share(title, query):
    words = ["holt", "diet", "fur", "pup", "tail", "paw"]
    assert inferred_query([Result(title=title.format(word)) for word in words]) == query


@pytest.mark.parametrize("formula", ["Abstract: {} matters", "This study examines {}"])
def test_a_formula_of_the_snippets_is_no_query(formula):
    words = ["holt", "diet", "fur", "pup", "tail", "paw"]
    assert inferred_query([Result(title=word, snippet=formula.format(word)) for word in words]) == ""


def test_one_comma_among_spaces_is_refused_by_its_line():
    with pytest.raises(InputError, match="line 3 has ','"):
        read_context(b"cat spots\ncat spots zoo\ncar 1,6l\n", "a.dat")


def test_pairs_are_not_sent_to_the_itemset_reader():
    with pytest.raises(InputError, match=r"neither a cross nor a blank\.$"):
        read_context(b"wren,flies\nwren,sings\nduck,flies\n", "a.csv")
