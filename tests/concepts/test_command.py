import csv
import json
from math import log

import pytest
from click.testing import CliRunner

from sidelight.cli import main
from support.shared import shared

CXT = "B\n\n3\n4\n\nduck\nowl\ntrout\nflies\nswims\nhas feathers\nbarks\nXXX.\nX.X.\n.X..\n"
TABLE = ",flies,swims,has feathers,barks\nduck,X,X,X,\nowl,X,,X,\ntrout,,X,,\n"
BIRDS = [
    (["duck", "owl"], ["flies", "has feathers"]),
    (["duck", "trout"], ["swims"]),
    (["duck"], ["flies", "swims", "has feathers"]),
]
SEARCH = {
    "query": "jaguar",
    "results": [
        {"rank": 1, "title": "Jaguar: cats of the rainforest", "url": "https://one.example/"},
        {"rank": 2, "title": "Jaguar engines and cats"},
        {"rank": 10, "title": "A rainforest cat, the jaguar", "url": "https://two.example/"},
    ],
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options, name="context", weights=""):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        (tmp_path / "weights").write_text(weights, "utf-8")
        return CliRunner().invoke(main, ["concepts", name, *options], catch_exceptions=False)

    return run


def concepts(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def pairs(result):
    return [(concept["extent"], concept["intent"]) for concept in concepts(result)]


@pytest.mark.parametrize(
    "text",
    [
        CXT,
        CXT.replace("B\n\n", "B\nAnimals\n").replace("X", "x").replace("\n", " \r\n").encode("utf-8-sig"),
        CXT.replace("\n\n", "\n").rstrip(),
        TABLE,
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("utf-16"),
        TABLE.replace(",", "\t"),
        "flies,swims,name,has feathers\nX,X,duck,X\nX,,owl,X\n,X,trout,\n",
        "sep=;\n" + TABLE.replace(",", ";"),
        "Animals, and what they do\n\nname" + TABLE + ",,,,\n",
        "Animals,,,,\ntitle" + TABLE,
        "".join(f",{line},\n" for line in TABLE.splitlines()),
        "flies,swims,has feathers,barks\nduck,1,1,1,0\nowl,1,0,1,0\ntrout,0,1,0,0\n",
        "animal,flies,swims,has feathers,barks\nduck,TRUE,yes,1.0,no\nowl,x,False,✓,-\ntrout,0,Y,.,0\n",
    ],
)
def test_one_context_however_it_was_saved(run, text):
    assert pairs(run(text, "-f", "jsonl")) == BIRDS


def test_all_includes_the_top_and_the_bottom(run):
    top, bottom = (["duck", "owl", "trout"], []), ([], ["flies", "swims", "has feathers", "barks"])
    assert pairs(run(CXT, "--all", "-f", "jsonl")) == [top, *BIRDS, bottom]
    assert pairs(run(CXT, "--all", "--delta", "3", "-f", "jsonl")) == [BIRDS[2], bottom]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("a b a\n\nb  c a \n\n", []),
        ('a,b\n\nb, c,"a"\n', ["--input", "itemsets"]),
        ("a,b,c\n1,1,0\n0,0,0\n1,1,1\n", []),
    ],
)
def test_objects_without_names_are_numbered(run, text, options):
    assert pairs(run(text, *options, "-f", "jsonl")) == [(["1", "3"], ["a", "b"]), (["3"], ["a", "b", "c"])]


def test_text_output_is_safe_on_a_terminal(run):
    assert run(TABLE.replace("owl", "o\x1b[2Jwl"), "-n", "1").stdout == (
        "1. extent value 2, intent value 2\n   Intent: flies, has feathers\n   Extent: duck, o [2Jwl\n"
    )


@pytest.mark.parametrize(
    "weights", ["trout 2.5", "name;weight\ntrout;2,5\n", '"trout",2.5', "2.5,trout", "1\n1\n2.5\n"]
)
def test_object_weights(run, weights):
    [best] = concepts(run(CXT, "-n1", "--object-weights", "weights", "-f", "jsonl", weights=weights))
    assert (best["extent"], best["extent_value"]) == (["duck", "trout"], 3.5)


@pytest.mark.parametrize("weights", ["sea Ba\u0308r,3", "sea\xa0Bär 3", "sea  Bär\t3"])
def test_a_weight_finds_the_name_that_looks_the_same(run, weights):
    context = CXT.replace("trout", "sea Bär")
    [best] = concepts(run(context, "-n1", "--object-weights", "weights", "-f", "jsonl", weights=weights))
    assert (best["extent"], best["extent_value"]) == (["duck", "sea Bär"], 4)


@pytest.mark.parametrize("weights", ["trout 2,5", "1,5\n2\n0,5"])
def test_a_decimal_comma_that_parts_the_cells_is_named(run, weights):
    assert "write a point" in run(CXT, "--object-weights", "weights", weights=weights).stderr


def test_attribute_weights(run):
    result = run(CXT, "-d8", "--attribute-weights", "weights", "-f", "jsonl", weights="has feathers 7")
    assert [concept["intent_value"] for concept in concepts(result)] == [8, 9]


def test_a_search_with_the_papers_settings(run):
    """Every result has "cat", so its IDF is 0; only one has "engines"."""
    [concept] = concepts(run(json.dumps(SEARCH), "--paper", "--df", "2", "3", "-d0.1", "-f", "jsonl"))
    assert concept["intent"] == ["rainforest"]
    assert concept["ranks"] == [1, 10]
    assert concept["extent_value"] == pytest.approx(1 + 0.1)
    assert concept["intent_value"] == pytest.approx(log(3 / 2))


def test_a_search_shows_words_as_written_and_ranks(run):
    table = "rank,title,url\n" + "".join(
        f'{r["rank"]},"{r["title"]}",{r.get("url", "")}\n' for r in SEARCH["results"]
    )
    for text in (json.dumps(SEARCH), table):
        assert "[1] https://one.example/\n           [10] https://two.example/\n" in run(text).stdout
    assert "Intent: cats, rainforest\n" in run(json.dumps(SEARCH)).stdout


def test_a_search_says_how_it_was_read(run):
    result = run("title,url\nJaguar cats,https://one.example/\n,https://two.example/\n")
    assert "title from “title”" in result.stderr
    assert "Left out: 1 row with no text" in result.stderr


def test_an_empty_or_unfinished_answer_says_so(run):
    assert "No concept has an intent that weighs 9" in run(CXT, "-d9").stderr
    assert "No concept" in run('{"results": []}', "--paper").stderr
    assert "budget ran out" in run(CXT, "--budget", "1").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CXT.replace("X.X.", "X.X"), "line 14 has 3 marks, but there are 4 attributes"),
        (CXT.replace("X.X.", "X.?."), "line 14: “?” is neither"),
        (CXT.replace("owl\n", ""), "need 10 lines of names and crosses, but there are 9"),
        (CXT.replace("barks", "swims"), "2 attributes are named “swims”"),
        (TABLE.replace("owl,X,,X,", "owl,X"), "the header has 5 cells, but line 3 has 2"),
        (TABLE.replace("owl,X,,X,", "owl,X,,X,,X"), "but line 3 has 6"),
        ("name" + TABLE.replace("trout,,X", "trout,,often"), "line 4: “often” is neither"),
        ("name,colour\nowl,brown\n", "“brown” is neither"),
        ("milk,bread\nmilk,eggs,tea\n", "--input itemsets"),
        ("a,b\n1,0\n1,1\nN/A,1\n", "line 4: “N/A” is neither"),
        (TABLE.replace("owl", ""), "line 3 has no object's name"),
        ("1,0\n0,1\n", "header"),
        (" \n", "nothing in it"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_cause(run, text, cause):
    result = run(text)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ("owl 0", "line 1: a weight must be a positive number, as 1200.5 is, not “0”"),
        ("duck 1\nowl -2", "line 2: a weight must be a positive number, as 1200.5 is, not “-2”"),
        ("owl nan", "not “nan”"),
        ("owl heavy", "not “heavy”"),
        ("owl;1,500", "as 1500 or 1.500"),
        ("name,weight\nduck,\nowl,2", "line 2 must have a name and a weight"),
        ("duck;1,5\nowl;1.200", "line 2: “1.200” is unclear"),
        ("emu 2", "“emu” is not in the context"),
        ("owl 2\nowl 3", "has a weight already"),
        ("1\n2", "expected 3 weights"),
    ],
)
def test_bad_weights_name_the_cause(run, weights, cause):
    result = run(CXT, "--object-weights", "weights", weights=weights)
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize("options", [["-n0"], ["--all", "-n3"], ["--paper"], ["--df", "3", "2"], ["-d-1"]])
def test_options_that_make_no_sense_are_refused(run, options):
    assert run(CXT, *options).exit_code == 2


def test_concept_counts_agree_with_the_published_ones():
    folder = shared("data/contexts")
    with (folder / "concept_counts.tsv").open() as lines:
        counts = list(csv.DictReader(lines, delimiter="\t"))
    assert counts
    for row in counts:
        result = CliRunner().invoke(main, ["concepts", str(folder / row["file"]), "--all"])
        assert result.stdout.count("\n   Intent: ") == int(row["concepts_computed_here"]), row["file"]
