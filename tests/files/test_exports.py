import csv
import io
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sidelight.answer import Answer, Cluster, Find, Member, Mention, ShownResult, Subtopic
from sidelight.cli._tree import write_trees
from sidelight.files import FORMATS, export, printable, read_answers, read_file
from sidelight.files.plain import as_meant
from sidelight.pipeline import answer_search
from sidelight.search import Result, Search, Settings

PIECES = [
    "=1+1",
    "+",
    "-",
    "@",
    ";",
    "\t",
    "\n",
    "\r",
    " ",
    "'",
    '"',
    ",",
    "cat",
    "é",
    "1. ",
    "# ",
    "\\",
    "&amp;",
]
PIECES += [
    "<b>",
    "*",
    "_",
    "`",
    "[a](b)",
    "![",
    "]",
    ")",
    "~~",
    "[/red]",
    ":cat:",
    "\x1b[2J",
    "\x9b",
    "\u202e",
]
awkward = st.lists(st.sampled_from(PIECES), max_size=6).map(lambda pieces: "".join(pieces) + "x")


def shown(rank, title, url=None, link=None, repeat_of=None):
    return ShownResult(rank, title, "Spots", url, link, "a.example", None, "Spots", repeat_of)


def answer_with(text="Cat", url="https://a.example/cat"):
    aspect = Cluster("b", "Diet", [Member(0, 1.0, ["prey"])], [])
    return Answer(
        id="one",
        query=text,
        language="en",
        exact=True,
        clusters=[
            Cluster("a", text, [Member(0, 0.5, [text, "prey"]), Member(2, 1.0, [])], [], [aspect]),
            Cluster("c", "Zoo", [Member(0, 0.25, ["zoo"])], []),
        ],
        other=[1, 3],
        finds=[Find(3, 0, ["prey"], [text])],
        also_means=[Mention("Guitar", 1, [1])],
        names=[Mention(text, 1, [0, 2])],
        results=[
            shown(1, text, url),
            shown(2, "Fender", link="https://engine.example/goto?token=SECRET"),
            shown(3, "Again", repeat_of=0),
            shown(40, ""),
        ],
    )


def tree(answer, shown=None):
    return "".join(write_trees([answer], shown, terminal=False))


@pytest.mark.parametrize("format", FORMATS)
def test_no_export_holds_an_opaque_link(format):
    exported = export([answer_with()], format)
    assert "Fender" in exported
    assert "SECRET" not in exported


@pytest.mark.parametrize("format", FORMATS)
def test_no_export_holds_a_terminal_escape(format):
    text = "a\x1b[2J\x9b\x07\u202e\u2028b"
    assert "\u202e" not in export([answer_with("a&#x202e;b")], format)
    assert not {*text[1:-1]} - {*"[2J"} & {*export([answer_with(text, "https://a.example/" + text)], format)}


def test_json_is_an_object_for_one_answer_and_a_list_for_several():
    answer = answer_with("a\x9b\u2028b")
    expected = answer.to_dict()
    for result in expected["results"]:
        del result["link"]
    assert json.loads(export([answer], "json")) == expected
    assert json.loads(export([answer, answer], "json")) == [expected, expected]
    assert [json.loads(line) for line in export([answer, answer], "jsonl").splitlines()] == [
        expected,
        expected,
    ]


def test_csv_has_a_row_for_each_membership():
    rows = csv.DictReader(io.StringIO(export([answer_with()], "csv")))
    assert [(row["rank"], row["cluster"], row["aspects"], row["degree"], row["terms"]) for row in rows] == [
        ("1", "Cat", "Diet", "0.5", "Cat, prey"),
        ("3", "Cat", "", "1.0", ""),
        ("1", "Zoo", "", "0.25", "zoo"),
        ("2", "", "", "", ""),
        ("40", "", "", "", ""),
    ]


def whole_answer():
    answer = answer_with()
    answer.clusters[0].concepts += [Subtopic(label, [], [0, 2]) for label in ("Cat", "Spotted coat")]
    answer.finds.append(Find(1, None, ["amp"], [], "Guitars"))
    answer.results[1].kind = "shop"
    return answer


def test_csv_holds_the_whole_answer():
    rows = csv.DictReader(io.StringIO(export([whole_answer()], "csv")))
    columns = ["subtopics", "kind", "repeat_of", "also_means", "names", "find"]
    assert [[row[column] for column in columns] for row in rows] == [
        ["Spotted coat", "", "", "", "Cat", ""],
        ["Spotted coat", "", "1", "", "Cat", ""],
        ["", "", "", "", "Cat", ""],
        ["", "shop", "", "Guitar", "", "Guitars, not in the top ten: amp"],
        ["", "", "", "", "", "like #1: prey; adds Cat"],
    ]


def test_markdown_holds_the_whole_answer():
    lines = export(read_answers(whole_answer().to_dict()), "markdown").splitlines()
    assert "Sub-topics: Spotted coat (\\#1, \\#3)" in lines
    assert "- **2** Fender (shop) (Guitars, not in the top ten: amp) — Spots" in lines


@given(awkward, st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_uses(text, separator):
    table = io.StringIO(export([answer_with(text, text)], "csv"), newline="")
    cells = [cell for row in csv.reader(table, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize("format", ["json", "jsonl", "csv"])
@given(text=awkward.filter(lambda text: not {*text} & {*"\r\x1b\x9b\u202e"}).map(str.strip))
def test_an_export_can_be_read_again(format, text):
    answer = answer_with(text)
    answers = [answer, msgspec.structs.replace(answer, id="two")]
    searches = read_file(export(answers, format).encode(FORMATS[format].encoding), "export", {}).searches
    assert [(search.id, search.query) for search in searches] == [("one", text), ("two", text)]
    assert [(r.rank, r.title, r.snippet, r.url, r.site) for r in searches[1].results] == [
        (r.rank, r.title, r.snippet, r.url, r.site) for r in answer.results
    ]


def test_a_csv_export_is_known_after_its_columns_were_edited():
    edited = io.StringIO()
    rows = csv.reader(io.StringIO(export([answer_with()], "csv").replace("cluster", "Cluster")))
    csv.writer(edited).writerows([*reversed(row), "notes"] for row in rows)
    (search,) = read_file(edited.getvalue().encode(), "edited", {}).searches
    assert [result.rank for result in search.results] == [1, 2, 3, 40]


def test_a_csv_export_keeps_searches_with_one_query_and_results_with_one_rank_apart():
    results = [Result(2, "Jaguar cars"), Result(1, "A big cat"), Result(1, "A big cat")]
    searches = [Search(query=query, results=results) for query in ("jaguar", "jaguar", "")]
    written = export(list(map(answer_search, searches)), "csv")
    reopened = read_file(written.encode(), "export", {}).searches
    assert [search.query for search in reopened] == ["jaguar", "jaguar", ""]
    for search in reopened:
        assert [(result.rank, result.title) for result in search.results] == [
            (r.rank, r.title) for r in results
        ]


@pytest.mark.parametrize("deleted", ["nothing", "Saloon"])
def test_a_csv_export_reopens_like_the_same_result(deleted):
    results = [Result(3, "Saloon"), Result(2, "Big cat"), Result(1, "Rainforest")]
    written = export([answer_search(Search(results=results, settings=Settings(like=(1,))))], "csv")
    edited = "\n".join(line for line in written.splitlines() if f",{deleted}," not in line)
    (search,) = read_file(edited.encode(), "export", {}).searches
    assert [search.results[index].title for index in search.settings.like] == ["Big cat"]


def test_a_csv_export_may_gain_a_total_row():
    table = export([answer_with()], "csv") + "Total,,,,1.75,,46\n"
    (search,) = read_file(table.encode(), "edited", {}).searches
    assert [result.rank for result in search.results] == [1, 2, 3, 40]


def test_a_large_answer_is_written_whole():
    answer = answer_with("猫\u2028" * 200_000)
    assert json.loads(export([answer], "jsonl"))["query"] == answer.query


def test_markdown():
    assert export([answer_with()], "markdown").split("\n\n") == [
        "# Cat",
        "4 results, 2 clusters.",
        "Names: Cat (1)",
        "## Cat (1)",
        "- **1** [Cat](https://a.example/cat) — Spots\n  - **3** Again — Spots",
        "### Diet (1)",
        "- **1** [Cat](https://a.example/cat) — Spots",
        "## Zoo (1)",
        "- **1** [Cat](https://a.example/cat) — Spots",
        "## Also means (1)",
        "### Guitar (1)",
        "- **2** Fender — Spots",
        "## Other (1)",
        "- **40** Spots",
        "## Finds (1)",
        "- **40** Spots (like \\#1: prey; adds Cat)\n",
    ]


def parsed(answer):
    blocks = MarkdownIt().enable("strikethrough").parse(export([answer], "markdown"))
    return [token for block in blocks for token in [block, *(block.children or [])]]


@given(awkward)
def test_text_stays_text_in_markdown(text):
    tokens = parsed(answer_with(text, "https://a.example/" + text))
    assert [token.type for token in tokens] == [token.type for token in parsed(answer_with())]
    opening = next(place for place, token in enumerate(tokens) if token.type == "link_open")
    assert tokens[opening + 1].content == printable(as_meant(text))


def test_markdown_links_only_to_web_pages():
    assert "javascript" not in export([answer_with(url="javascript:alert(1)")], "markdown")


def test_the_tree():
    assert tree(answer_with(), shown=1).splitlines() == [
        "Cat  4 results, 2 clusters",
        "├── Cat  (1)",
        "│   ├── #1  Cat  a.example  +1 similar",
        "│   └── Diet  (1)",
        "│       └── #1  Cat  a.example",
        "├── Zoo  (1)",
        "│   └── #1  Cat  a.example",
        "├── Also means  (1)",
        "│   └── Guitar  (1)",
        "│       └── #2  Fender  a.example",
        "├── Other  (1)",
        "│   └── #40  Spots  a.example",
        "├── Finds  (1)",
        "│   └── #40  Spots  a.example",
        "│       └── like #1: prey; adds Cat",
        "└── Names  Cat (1)",
    ]


def test_the_tree_lists_repeats_only_in_full_and_says_how_many_stories_it_leaves_out():
    answer = answer_with()
    answer.clusters[0].members.append(Member(3, 1.0, []))
    first = ["├── Cat  (2)", "│   ├── #1  Cat  a.example  +1 similar"]
    assert tree(answer, shown=1).splitlines()[1:4] == [*first, "│   ├── … 1 more"]
    assert tree(answer).splitlines()[1:4] == [*first, "│   │   └── #3  Again  a.example"]


@given(awkward)
def test_text_stays_text_in_the_tree(text):
    drawn = tree(answer_with(f"<{text}"))
    assert drawn == tree(answer_with("PLAIN")).replace("PLAIN", printable(f"<{text}"))
    assert drawn.replace("\n", "").isprintable()


@pytest.mark.parametrize("format", ["json", "csv"])
@pytest.mark.parametrize(("query", "shared"), [("jaguar car · Jaguar cat", "jaguar"), ("puma · lynx", "")])
def test_a_merged_export_reopens_with_the_query_that_grouped_it(format, query, shared):
    results = [shown(rank, f"Cats {rank}") for rank in range(1, 9)]
    answer = Answer(
        id=None, query=query, language="en", exact=True, clusters=[], other=[*range(8)], results=results
    )
    (search,) = read_file(export([answer], format).encode(), "export", {}).searches
    assert search.query == shared
