import gzip
import json

import pytest

from sidelight import InputError
from sidelight.files.reading import read_searches
from sidelight.search import MAX_RESULTS, MAX_TEXT, Result, Search, Settings

RESULTS = [
    Result(1, "Jaguar cars", "Saloons, built in England", "https://cars.example/"),
    Result(2, "Le jaguar, un félin", "A big cat", "https://cats.example/a?b=1"),
]
CLEAN = (
    "rank,title,snippet,url\n"
    '1,Jaguar cars,"Saloons, built in England",https://cars.example/\n'
    '2,"Le jaguar, un félin",A big cat,https://cats.example/a?b=1\n'
)
HEADER, FIRST, SECOND = CLEAN.splitlines()
DICTS = [{"rank": r.rank, "title": r.title, "snippet": r.snippet, "url": r.url} for r in RESULTS]


def separated(separator, before="", after=""):
    rows = [DICTS[0].keys(), *(row.values() for row in DICTS)]
    return "".join(before + separator.join(map(str, row)) + after + "\n" for row in rows)


def read(content, columns=None):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    data = content.encode() if isinstance(content, str) else content
    return read_searches(data, "file", columns or {})[0].searches


def results(content, columns=None):
    (search,) = read(content, columns)
    return search.results


SAME_RESULTS = {
    "csv": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "excel's unicode text": separated("\t").encode("utf-16"),
    "a windows code page": CLEAN.encode("cp1252"),
    "a note in brackets above": "[Export of 2 May]\n" + CLEAN,
    "a row with no text": CLEAN + "3,,,https://cats.example/a.png\n",
    "tabs": separated("\t"),
    "semicolons": separated(";"),
    "separator line": "sep=;\n" + separated(";"),
    "spaces after separators": separated("; "),
    "trailing separators": separated(";", after=";") + ";;;;\n",
    "markdown table": separated(" | ", "| ", " |").replace("|\n", "|\n|---|:--|---|---|\n", 1),
    "notes above": "Title,My export\nExported 3 May\n\n" + CLEAN,
    "blank rows": f"{HEADER}\n\n{FIRST}\n   \n,,,\n{SECOND}\n\n",
    "two files joined": f"\ufeff{HEADER}\n{FIRST}\n\ufeff{HEADER}\n{SECOND}\n",
    "other names": CLEAN.replace(HEADER, "Position ,Page_Title,Meta Description,LINK"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "decimal ranks": CLEAN.replace("\n1,", "\n1.0,").replace("\n2,", "\n2E+00,"),
    "ranks from zero": CLEAN.replace("\n1,", "\n0,").replace("\n2,", "\n1,"),
    "ranks anew on each page": f"page,{HEADER}\n1,{FIRST}\n2,1{SECOND[1:]}\n",
    "a whole page in an unused column": f"{HEADER},html\n{FIRST},{'x' * 200_000}\n{SECOND}\n",
    "json": {"results": DICTS},
    "indented json": json.dumps({"results": DICTS}, indent=2),
    "json from powershell": json.dumps({"results": DICTS}).encode("utf-16"),
    "a list of searches": [{"results": DICTS}],
    "a list of results": DICTS,
    "a result a line": "\r\n\r\n".join(map(json.dumps, DICTS)),
    "comment lines": f"// Saved in May\n{json.dumps(DICTS[0])}\n# Second\n{json.dumps(DICTS[1])}",
    "ranks as text": [{**row, "rank": str(row["rank"])} for row in DICTS],
}


@pytest.mark.parametrize("form", SAME_RESULTS)
def test_every_form_gives_the_same_results(form):
    assert results(SAME_RESULTS[form]) == RESULTS


def test_a_search_keeps_its_id_query_and_settings():
    lines = [
        {"id": n, "query": f"q{n}", "settings": {"n": 5}, "engine": "x", "results": DICTS} for n in (1, 2)
    ]
    assert read("\n".join(map(json.dumps, lines))) == [
        Search(id=n, query=f"q{n}", settings=Settings(n=5), results=RESULTS) for n in (1, 2)
    ]


@pytest.mark.parametrize("content", [["Otters swim", "Cats"], {"results": ["Otters swim", "Cats"]}])
def test_bare_strings_are_snippets(content):
    assert results(content) == [Result(snippet="Otters swim"), Result(snippet="Cats")]


def test_searxng():
    result = {
        "url": "https://a.example/",
        "title": "Cat",
        "content": "Spotted",
        "positions": [4],
        "score": 0.5,
    }
    page = {"query": "jaguar", "number_of_results": 0, "results": [result], "infoboxes": [], "answers": []}
    assert read(page) == [
        Search(query="jaguar", results=[Result(None, "Cat", "Spotted", "https://a.example/")])
    ]


def test_carrot2_with_fields_of_any_name():
    documents = [
        {"title": "Cat", "snippet": ["Spotted", "Swims"], "url": "https://a.example/"},
        {"id": "7", "title": "Car", "question": "Which engine?", "tags": ["v8"], "views": 3},
    ]
    request = {"language": "English", "parameters": {"queryHint": "jaguar"}, "documents": documents}
    expected = [
        Result(None, "Cat", "Spotted … Swims", "https://a.example/"),
        Result(None, "Car", "Which engine? … v8"),
    ]
    assert read(request) == [Search(query="jaguar", results=expected)]


def test_a_query_column_splits_a_table_into_searches():
    searches = read("keyword,title\njaguar,a\n,b\npuma,c\nJaguar,d\n")
    titles = {search.query: [result.title for result in search.results] for search in searches}
    assert titles == {"jaguar": ["a", "b", "d"], "puma": ["c"]}


def test_unquoted_tsv_keeps_its_quotes():
    table = 'title\tsnippet\n"Jaguar" review\t"Fast\nA 19" wheel\tso they say"\n"Say ""cat"""\tx\n'
    assert [(result.title, result.snippet) for result in results(table)] == [
        ('"Jaguar" review', '"Fast'),
        ('A 19" wheel', 'so they say"'),
        ('Say "cat"', "x"),
    ]


def test_unquoted_tsv_may_end_its_rows_with_a_tab():
    assert results('TI\tAB\n"Jaguar" review\tFast\t\n') == [Result(None, '"Jaguar" review', "Fast")]


@pytest.mark.parametrize("separator", ",\t")
def test_a_quoted_cell_may_span_lines(separator):
    assert results(f'title{separator}snippet\r\na{separator}"b\r\nc"\r\n') == [Result(None, "a", "b\nc")]


def test_a_single_column_keeps_its_commas():
    assert results("title\nCats, big and small\n") == [Result(title="Cats, big and small")]


def test_a_missing_rank_is_left_to_the_position():
    assert [result.rank for result in results('rank,title\n,a\nN/A,b\n#3,c\n"1,200",d\n')] == [
        None,
        None,
        3,
        1200,
    ]


def test_a_link_is_an_address_unless_it_leads_away_from_the_site():
    direct, opaque = "https://www.cats.example/a", "https://engine.example/goto?url=abc"
    rows = [{"title": "a", "link": link, "site": "cats.example"} for link in (direct, opaque)]
    assert [(result.url, result.link) for result in results(rows)] == [(direct, None), (None, opaque)]


def test_half_an_emoji_is_replaced():
    assert results('[{"title": "Cut short \\ud83d"}]') == [Result(title="Cut short \ufffd")]


def test_a_column_with_a_usual_name_can_be_left_unread():
    assert results("position,title\n4.7,a\n", columns={"rank": ""}) == [Result(title="a")]


def test_tied_ranks_stay_where_pages_do_not_explain_them():
    for pages in (["1", "1"], ["/home", "/shop"]):
        assert [result.rank for result in results([{"title": "a", "rank": 5, "page": p} for p in pages])] == [
            5,
            5,
        ]


def test_chosen_columns_win_over_the_usual_ones():
    table = "Question,text,title\nWhy?,a,b\n"
    assert results(table, columns={"title": "question", "snippet": "title"}) == [Result(None, "Why?", "b")]
    with pytest.raises(InputError, match="no column `Answer`"):
        read(table, columns={"snippet": "Answer"})


@pytest.mark.parametrize("content", ["title,url\n", "[]", '{"results": []}'])
def test_no_results_is_a_search_too(content):
    assert results(content) == []


def test_long_text_is_cut_and_a_long_address_is_dropped():
    long = "a" * (MAX_TEXT + 1)
    reading = read_searches(f"title,snippet,url\nA,{long},https://{long}".encode(), "file", {})[0]
    assert reading.searches[0].results == [Result(None, "A", long[:-1])]
    assert "cut at the limit of 20,000 characters: 1" in reading.note
    assert "dropped at the limit of 20,000 characters: 1" in reading.note


@pytest.mark.parametrize("bad", [b"\xe2\x80", b"\xff", b"\xe4\xff\xad"])
def test_bad_bytes_in_utf_8_cost_one_character(bad):
    table = "title\nCafé – naïve’s\nCut ".encode() + bad + b" here\n"
    assert [result.title for result in results(table)] == ["Café – naïve’s", "Cut \ufffd here"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<p>One.</p><p class='x'>Two.</p>", "One. Two."),
        ("<jats:p>CO<jats:sub>2</jats:sub> rose</jats:p>", "CO2 rose"),
        ('The <span class="hit">otter</span>s and <em>their</em> <b>holt', "The otters and their holt"),
        ("One<br>two<p>three", "One two three"),
        ("Use the <b> tag, or <p>", "Use the <b> tag, or <p>"),
        ("A List<String> is <a few", "A List<String> is <a few"),
    ],
)
def test_highlight_and_paragraph_tags_are_dropped(written, shown):
    assert results([{"title": written, "snippet": written}]) == [Result(None, shown, shown)]


REFUSED = {
    "nothing in it": " \n",
    "line 2, column 14: malformed JSON": '{"results": []}\n{"results": [}',
    "nested too deeply": "[" * 100_000,
    "number is too long": f"[[{'1' * 5_000}]]",
    "no list in it has results": {"results": "cats"},
    "unknown field `depth`": {"settings": {"depth": 1}, "results": []},
    "no row has any text": "title,url\n,https://a.example/\n",
    "expected JSON, or a table": "1. J Zool. 2020\n\nJaguars\n\nAbstract\nA big cat\nthat swims\n",
    "a table whose header": "Full text search,https://a.example/\nThe name of the rose,https://b.example/\n",
    "this is XML": '<?xml version="1.0"?>\n<rss>\n<title>\nNews\n</title></rss>',
    "this is HTML": "<!DOCTYPE html>\n<title>\nNews",
    "this is RIS": "Provider: A library\n\nTY  - JOUR\nTI  - Title\nER  - \n",
    "this is BibTeX": "% Saved\n@article{a,\ntitle,\n}",
    "this is MEDLINE": "\nPMID- 1\nTI  - Title\n",
    "this is PDF": "%PDF-1.4\ntitle\nstream",
    "this is PNG": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\ntitle\n",
    "this is GZIP": gzip.compress(bytes(range(256)), mtime=0),
    "this is a ZIP archive": b"PK\x03\x04title\n",
    "this is binary data": bytes(range(256)),
    "header row": "Jaguar cars,https://cars.example/\n",
    "line 4 has more cells": 'title,url\n"a\nb",c\nCats, big,https://a.example/\n',
    "line 3: a quote is not closed": 'title,url\na,b\n"c,d\ne,f\n',
    "line 20002: .*at most 20,000 results": "title\n" + "a\n" * (MAX_RESULTS + 1),
    "a bibliography in tagged text": "FN An index\nVR 1.0\nPT J\nTI Otters\nER\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_file_the_place_and_the_cause(message):
    with pytest.raises(InputError, match=f"^file: .*{message}"):
        read(REFUSED[message])


def test_a_refusal_that_quotes_the_file_stays_one_short_harmless_line():
    with pytest.raises(InputError) as refusal:
        read({"results": [], "settings": {"\x1b[2J\n" * 1_000: 1}})
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 400
