"""Whatever a writer produces is read back, and whatever else comes is refused in one line."""

import csv
import io
import json

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sidelight import InputError
from sidelight.files.reading import read_searches
from sidelight.files.topics import read_labelled, read_labellings
from sidelight.search import Result, Search

NAMES = [
    "results",
    "documents",
    "title",
    "snippet",
    "content",
    "url",
    "link",
    "site",
    "rank",
    "page",
    "query",
]
NAMES += ["id", "settings", "n", "parameters", "queryHint", "topics", "labels", "search_id"]
PIECES = [*NAMES, *'\n\r\t,;|"{}[]: 01-.é\0', "```", "\ufeff", "\\ud83d", "1e999", "null", "\x1b"]

words = st.text(st.sampled_from("ab é猫,;|\t\n\"'=\\") | st.characters(categories=["L", "N", "P", "S"]))
cells = words.map(lambda text: f"{text}x".strip())
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=4),
    max_leaves=12,
)
records = st.fixed_dictionaries({"title": cells}, optional=dict.fromkeys(NAMES[3:], json_values | cells))


def is_read_or_refused(data):
    for read in (
        lambda: [search for search, _ in read_labelled(data, "file", {})[1]],
        lambda: [search for search, _ in read_labellings(data, "file", [Search(results=[])])],
    ):
        try:
            searches = read()
        except InputError as error:
            assert str(error).startswith("file: ")
            assert not {*str(error)} & {*"\n\r\x1b"}
            str(error).encode()
        else:
            for search in searches:
                "".join([search.query, *(f"{r.title}{r.snippet}{r.url}" for r in search.results)]).encode()


@given(
    st.lists(st.tuples(cells, cells), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@settings(max_examples=300)
def test_a_table_is_read_as_it_was_written(rows, separator, quoting, encoding):
    # Such a cell can look exactly like two lines of unquoted TSV, which is far more common.
    assume(separator != "\t" or not any("\t" in "".join(row) and "\n" in "".join(row) for row in rows))
    table = io.StringIO()
    csv.writer(table, delimiter=separator, quoting=quoting).writerows([("title", "snippet"), *rows])
    (search,) = read_searches(table.getvalue().encode(encoding), "file", {})[0].searches
    assert [(result.title, result.snippet) for result in search.results] == rows


@given(st.lists(st.tuples(st.text(), st.lists(st.text(), max_size=3)), min_size=1, max_size=3), st.booleans())
def test_json_lines_are_read_as_they_were_written(searches, ascii_only):
    lines = [
        {"query": query, "results": [{"title": title} for title in titles]} for query, titles in searches
    ]
    text = "\n".join(json.dumps(line, ensure_ascii=ascii_only) for line in lines)
    assert read_searches(text.encode(), "file", {})[0].searches == [
        Search(query=query, results=[Result(title=title) for title in titles]) for query, titles in searches
    ]


@given(st.binary(max_size=40))
def test_any_bytes(data):
    is_read_or_refused(data)


@given(st.sampled_from(["", "title,rank,page\n", "title\tquery\n"]), st.lists(st.sampled_from(PIECES)))
@settings(max_examples=400)
def test_any_text(start, pieces):
    is_read_or_refused((start + "".join(pieces)).encode())


@given(json_values | st.dictionaries(st.sampled_from(NAMES[:2]), st.lists(records, max_size=2)) | records)
@settings(max_examples=200)
def test_any_json(value):
    is_read_or_refused(json.dumps(value).encode())
