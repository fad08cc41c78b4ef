import json

import pytest
from click.testing import CliRunner

from sidelight.cli import main

TITLES = ["spotted cat", "spotted predator", "sports engine", "diesel engine"]
PERFECT = dict.fromkeys(
    ["bcubed_precision", "bcubed_recall", "bcubed_f", "sd_precision", "sd_recall", "sd_f"], 1
)


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], input=input, catch_exceptions=False)


def table(*topics):
    return "title,topics\n" + "".join(f"{title},{own}\n" for title, own in zip(TITLES, topics, strict=True))


@pytest.fixture
def searches(tmp_path):
    path = tmp_path / "searches.jsonl"
    path.write_text(
        json.dumps({"id": 7, "query": "jaguar", "results": [{"title": title} for title in TITLES]})
    )
    return path


def test_k_is_the_number_of_topics_unless_given():
    labelled = table("Animal", "animal ", "ｃａｒ", "car; NaN")
    means = json.loads(run("--method", "uhac", "-f", "json", input=labelled).stdout)["mean"]
    expected = {"clusters": 2, "ari": 1, **PERFECT}
    assert {measure: means[measure] for measure in expected} == pytest.approx(expected)
    assert run("--method", "uhac", "-k", 1, input=labelled).stdout.splitlines() == [
        "Clusters  BCubed P  BCubed R  BCubed F    P(S,D)    R(S,D)    F(S,D)  Search",
        "       1     0.500     1.000     0.667     0.500     0.500     0.500",
    ]


def test_a_cell_may_hold_several_topics():
    scores = run("--method", "uhac", "-k", 2, "-f", "json", input=table("a; zoo", "a", "b", "b")).stdout
    assert json.loads(scores)["mean"]["sd_recall"] == pytest.approx((1 / 2 + 3) / 4)


def test_a_file_is_read_alike_wherever_its_topics_are(tmp_path):
    titles, topics = [f"jaguar {title}" for title in [*TITLES, "turbo engine"]], "aabbb"
    path = tmp_path / "results.csv"
    path.write_text("title,topics\n,a\n" + "\n".join(map(",".join, zip(titles, topics, strict=True))))
    own = run(path, "--method", "uhac")
    apart = run(path, "-", "--method", "uhac", input=json.dumps({"labels": list(topics)}))
    assert (own.stdout, own.stderr) == (apart.stdout, apart.stderr)
    assert "Left out: 1 row with no text. Query inferred: “jaguar”" in own.stderr


def test_each_labelling_in_a_file_of_labels_is_scored(searches):
    labellings = [{"id": 7, "labels": [["a"], ["a"], ["b"], []]}, {"id": "7", "labels": [1, 2, 1, 2]}]
    lines = run(searches, "-", "--method", "uhac", input="\n".join(map(json.dumps, labellings))).stdout
    figures = [(line.split()[3], line.split()[-1]) for line in lines.splitlines()[1:]]
    assert figures == [("1.000", "jaguar"), ("0.500", "jaguar"), ("0.750", "(mean)")]


@pytest.mark.parametrize(
    ("labelling", "message"),
    [
        ({"id": 8, "labels": []}, "line 1: 0 searches have the id “8”"),
        ({"id": 7, "labels": [["a"]]}, "1 labels for 4 results"),
        ({"id": 7, "labels": [1, 1, 2, 2], "wanted": [4]}, "indexes of results"),
        ({"id": 7, "labels": [1, 1, 2, 2], "kinds": ["news"]}, "1 kinds for 4 results"),
        ({"id": 7}, "`labels`"),
        ({"id": 7, "labels": [[], [], [], []]}, "No result has a topic"),
    ],
)
def test_labels_that_do_not_fit_get_one_line(searches, labelling, message):
    result = run(searches, "-", input=json.dumps(labelling))
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1
    assert message in line


def test_a_file_without_topics_says_how_to_give_them(searches):
    assert "Add a `topics` column" in run(searches).stderr
