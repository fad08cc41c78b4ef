"""A file has one clear reading or gets a question, and the note says all that was left out."""

import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidelight import InputError
from sidelight.files import AmbiguousFileError
from sidelight.files.contexts import read_context
from sidelight.files.reading import read_searches

TITLES = ["Otter facts", "Saving otters", "A twin Otter", "The holt"]
PAGES = [
    {"title": title, "snippet": f"All about {title} and more", "url": f"https://site{n}.example/"}
    for n, title in enumerate(TITLES)
]
TAGS = [{"name": name, "description": f"On {name}", "url": f"https://tags.example/{name}"} for name in "ab"]
TABLE = "title,snippet,url\n" + "".join(",".join(page.values()) + "\n" for page in PAGES)


def read(content, path=None, **columns):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    return read_searches(text.encode() if isinstance(text, str) else text, "file", columns, path)[0]


def titles(content, path=None, **columns):
    searches = read(content, path, **columns).searches
    return {search.query: [result.title for result in search.results] for search in searches}


def offered(content, path=None):
    with pytest.raises(AmbiguousFileError) as question:
        read(content, path)
    return [(each.path, each.count, each.first) for each in question.value.candidates]


@pytest.mark.parametrize("labels", [TAGS, TAGS[:1], [{"name": "Ann"}] * 30])
def test_the_tags_and_authors_of_results_are_not_results(labels):
    assert titles([page | {"labels": labels} for page in PAGES]) == {"": TITLES}


def test_posts_with_no_title_win_over_their_tags():
    tags = [{"name": tag["name"], "url": tag["url"]} for tag in TAGS]
    posts = [
        {"content": page["snippet"], "url": page["url"], "tags": tags[: n % 3]}
        for n, page in enumerate(PAGES)
    ]
    assert [(r.title, r.url) for r in read(posts).searches[0].results] == [(None, p["url"]) for p in PAGES]


def test_two_lists_of_results_are_offered_apart_and_as_separate_searches():
    reply = {"news": PAGES[:1], "videos": PAGES[1:]}
    assert offered(reply) == [("*", 4, TITLES[0]), ("news", 1, TITLES[0]), ("videos", 3, TITLES[1])]
    assert offered(reply, "web") == offered(reply)
    assert titles(reply, "videos") == {"": TITLES[1:]}
    assert read(reply, "videos").note.endswith("Left out: 1 row in other lists.")
    assert titles(reply, "*") == {"news": TITLES[:1], "videos": TITLES[1:]}


def test_column_definitions_do_not_hide_rows_that_have_no_names():
    export = {"columns": TAGS, "rows": [list(page.values()) for page in PAGES]}
    assert offered(export) == [("columns", 2, "a"), ("rows", 4, TITLES[0])]
    with pytest.raises(InputError, match="--column title=NAME"):
        read(export, "rows")
    assert titles(export, "rows", title="1") == {"": TITLES}


@pytest.mark.parametrize("key", ["items", "results"])
def test_headings_over_lists_become_queries(key):
    sections = {key: [{"name": "wild", "hits": PAGES[:2]}, {"name": "other", "hits": PAGES[2:]}]}
    assert offered(sections) == [(key, 2, "wild"), (f"{key}.hits", 4, TITLES[0])]
    assert titles(sections, f"{key}.hits") == {"wild": TITLES[:2], "other": TITLES[2:]}


def test_folders_are_not_results():
    tree = {"children": [*PAGES[:3], {"title": "Later", "children": PAGES[3:]}]}
    assert [path for path, _, _ in offered(tree)] == ["children", "children.children"]
    assert titles(tree, "children") == {"": TITLES[:3]}
    assert "1 row of folders" in read(tree, "children").note


LAYOUTS = {
    "searches": lambda lists: [{"query": query, "results": pages} for query, pages in lists.items()],
    "replies": lambda lists: [{"keyword": query, "hits": pages} for query, pages in lists.items()],
    "keyed lists": lambda lists: lists,
    "keyed replies": lambda lists: {query: {"total": 9, "hits": pages} for query, pages in lists.items()},
    "rows": lambda lists: [{"keyword": query} | page for query, pages in lists.items() for page in pages],
    "rows under results": lambda lists: {
        "results": [{"query": query} | page for query, pages in lists.items() for page in pages]
    },
}
WORDS = st.sampled_from(["ads", "15", "austin,", "tx;", "organic", "v1.2", "title", "paid", "猫"])


@pytest.mark.parametrize("layout", LAYOUTS)
@given(st.lists(st.tuples(WORDS, WORDS).map(" ".join), min_size=2, max_size=2, unique=True))
def test_separate_searches_stay_separate_whatever_their_queries(layout, queries):
    file = LAYOUTS[layout](dict(zip(queries, (PAGES[:2], PAGES[2:]), strict=True)))
    assert titles(file) == dict(zip(queries, (TITLES[:2], TITLES[2:]), strict=True))


def test_a_blank_first_keyword_does_not_join_the_searches():
    assert titles("keyword,title\n,a\nx,b\nx,c\ny,d\ny,e\n") == {"": ["a"], "x": ["b", "c"], "y": ["d", "e"]}


@pytest.mark.parametrize("failure", [None, "timed out", {"error": "timed out"}])
@pytest.mark.parametrize("layout", list(LAYOUTS)[:4])
def test_a_failed_search_is_named_and_sinks_no_other(layout, failure):
    reading = read(LAYOUTS[layout]({"sea otter": PAGES, "big cat": failure, "red fox": PAGES}))
    assert [search.query for search in reading.searches] == ["sea otter", "red fox"]
    assert reading.note.endswith("Left out: 1 search with no results (“big cat”).")


def test_lists_that_name_no_query_are_joined_openly_or_split_by_a_named_field():
    replies = [{"topic": "a", "hits": PAGES[:2]}, {"topic": "b", "hits": PAGES[2:]}]
    assert "(2 lists, joined as pages)" in read(replies).note
    assert titles(replies, query="topic") == {"a": TITLES[:2], "b": TITLES[2:]}


@pytest.mark.parametrize(
    ("table", "left_out"),
    [
        (TABLE + "\nTotal: 4 results\nExported in May\n", "2 rows in the footer"),
        (TABLE + ",,\nExported in May,,\n", "1 row in the footer"),
        (TABLE + "Total,4,\n", "1 row in the footer"),
        ("My export\n\n" + TABLE, "1 row above the header"),
        ("title,type\nBuy,Paid\n" + "".join(f"{title},organic\n" for title in TITLES), "1 row of ads"),
        ("title,is_ad\nBuy,TRUE\n" + "".join(f"{title},FALSE\n" for title in TITLES), "1 row of ads"),
        ("title,type\n" + "".join(f"{title},Paid\n" for title in TITLES), "none"),
        ("title\n" + "\n\n".join(TITLES), "none"),
    ],
)
def test_rows_that_are_no_results_are_counted(table, left_out):
    assert titles(table) == {"": TITLES}
    assert read(table).note.endswith(f"Left out: {left_out}.")


@pytest.mark.parametrize("site", ["The Daily Otter", "tracked.example"])
def test_a_site_column_does_not_cost_the_addresses(site):
    rows = [{"title": page["title"], "link": page["url"], "site": site} for page in PAGES]
    assert [result.url for result in read(rows).searches[0].results] == [page["url"] for page in PAGES]


def test_an_address_of_something_else_or_one_of_several_is_not_taken():
    rows = [
        {"title": title, "copies": [{"url": f"https://{n}.example/"}] * n}
        for n, title in enumerate(TITLES, 1)
    ]
    rows[0]["meeting"] = {"url": "https://congress.example/"}
    assert "no url" in read(rows).note
    chosen = read(rows, url="copies.url").searches[0].results
    assert [result.url for result in chosen] == [f"https://{n}.example/" for n in (1, 2, 3, 4)]


def workbook(**sheets):
    """An XLSX file with a sheet for each table. A name that starts with "hidden" hides its sheet."""
    file, listed, relations = io.BytesIO(), "", ""
    with zipfile.ZipFile(file, "w") as archive:
        for number, (name, table) in enumerate(sheets.items(), 1):
            state = "hidden" if name.startswith("hidden") else "visible"
            listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
            relations += f'<Relationship Id="r{number}" Type="worksheet" Target="worksheets/{number}.xml"/>'
            rows = (
                "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in line.split(","))
                for line in table.splitlines()
            )
            data = "".join(f"<row>{row}</row>" for row in rows)
            archive.writestr(
                f"xl/worksheets/{number}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            )
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{relations}</Relationships>")
        archive.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="r" Target="xl/workbook.xml" Type="http://schemas.'
            'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        )
    return file.getvalue()


def test_the_only_visible_sheet_with_results_is_read():
    file = workbook(Days="day,clicks\n" + "1,2\n" * 9, Pages=TABLE, hidden=TABLE + TABLE, Empty="")
    assert titles(file) == {"": TITLES}
    assert read(file).note.endswith("Left out: 10 rows in other sheets, 10 rows in hidden sheets.")


def test_several_sheets_with_results_are_offered():
    file = workbook(May=TABLE, June="title\nBeavers", hidden=TABLE)
    assert offered(file) == offered(file, "July") == [("May", 4, TITLES[0]), ("June", 1, "Beavers")]
    assert titles(file, "June") == {"": ["Beavers"]}


def test_so_are_several_cross_tables():
    file = workbook(Birds="name,flies\nwren,x", Fish="name,swims\ntrout,x")
    with pytest.raises(AmbiguousFileError, match=r"“Birds”.*“Fish”"):
        read_context(file, "a.xlsx")
    assert read_context(file, "a.xlsx", path="Fish").objects == ["trout"]


@pytest.mark.parametrize("heading", ["{},ad,Buy one", "{},,"])
def test_a_row_that_is_left_out_still_names_the_search_below_it(heading):
    rows = ["Keyword,Type,Title"]
    for query, own in (("otter", TITLES[:2]), ("plane", TITLES[2:])):
        rows += [heading.format(query), *(f",organic,{title}" for title in own)]
    assert titles("\n".join(rows)) == {"otter": TITLES[:2], "plane": TITLES[2:]}
    assert "query from “Keyword”" in read("\n".join(rows)).note


def test_joined_tables_keep_the_text_under_each_name():
    rows = [",".join(page.values()) for page in PAGES]
    joined = ["title,snippet,url,headline,body,href", *rows[:2], *(f",,,{row}" for row in rows[2:])]
    assert read("\n".join(joined)).searches == read(TABLE).searches


def test_the_name_of_a_file_of_results_does_not_join_their_queries():
    rows = [page | {"query": query} for page, query in zip(PAGES, "aabb", strict=True)]
    assert titles({"name": "My export", "results": rows}) == {"a": TITLES[:2], "b": TITLES[2:]}
    assert titles({"name": "otter", "results": PAGES}) == {"otter": TITLES}


@pytest.mark.parametrize(
    "content",
    [
        [page | {"query_id": number} for page, number in zip(PAGES, (1, 1, 0, 0), strict=True)],
        [{"query_id": 1, "hits": PAGES[:2]}, {"query_id": 0, "hits": PAGES[2:]}],
    ],
)
def test_ids_keep_searches_apart(content):
    assert [(str(search.id), len(search.results)) for search in read(content).searches] == [
        ("1", 2),
        ("0", 2),
    ]


def test_the_pages_of_one_query_are_joined_whatever_their_ids():
    pages = [{"query": "otter", "query_id": n, "hits": PAGES[n : n + 2]} for n in (0, 2)]
    assert titles(pages) == {"otter": TITLES}


def test_repeated_ranks_are_reported():
    table = "Suchwort,rank,title\notter,1,Otter facts\notter,2,The holt\nplane,1,A twin Otter\n"
    assert "--column query=NAME): 1." in read(table).note
    assert "Repeated ranks" not in read(table, query="Suchwort").note


def test_a_title_with_bars_is_no_header():
    own = ["Hamlet on stage", "Hamlet | Plot summary | Full text", "Hamlet quotes"]
    assert titles("\n".join(["title", *own])) == {"": own}


@pytest.mark.parametrize(("true", "false"), [("1.0", "0.0"), ("WAHR", "FALSCH")])
def test_an_ad_is_known_however_its_flag_was_saved(true, false):
    assert titles(f"title,is_ad\nBuy one,{true}\nThe holt,{false}\n") == {"": ["The holt"]}


@pytest.mark.parametrize("text", ["fast when a<b holds, and slow when n>100", "0<p and fails for q>1"])
def test_comparisons_are_not_tags(text):
    assert titles([{"title": f'<b class="hit">Sorting</b> {text}'}]) == {"": [f"Sorting {text}"]}
