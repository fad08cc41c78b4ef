"""What `sidelight cluster` prints for --want and --like."""

import csv
import json

import pytest
from click.testing import CliRunner

from sidelight.cli.cluster import command
from support.engine import JAGUAR


@pytest.fixture
def cluster():
    def run(*options):
        search = json.dumps({"query": "jaguar", "results": JAGUAR})
        return CliRunner().invoke(command, options, input=search, catch_exceptions=False).stdout

    return run


def test_the_tree_starts_with_the_matches_or_says_that_there_are_none(cluster):
    _, heading, *lines = cluster("--want", '"SEPECAT"').splitlines()
    assert heading == '├── Matches: “"SEPECAT"”  (2)'
    assert {line.split()[2] for line in lines[:2]} == {"#34", "#52"}
    assert cluster("--want", '"no such words"').splitlines()[1].endswith("(0)")


def test_like_names_the_result_and_the_shared_words(cluster):
    matches = cluster("--like", "33", "--format", "markdown").split("\n## ")[1]
    assert matches.startswith(r"Matches: like \#34")
    assert "**52**" in matches
    assert "(shares " in matches


def test_csv_has_each_match_s_score(cluster):
    rows = csv.DictReader(cluster("--want", '"SEPECAT"', "--format", "csv").splitlines())
    assert {row["rank"] for row in rows if row["match"]} == {"34", "52"}
