"""Small pages in the shapes of real sites, each beside a .json that says how it reads."""

import json

import pytest

from support.shared import shared

CASES = shared("cases/pages")


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.html")))
def test_case_reads_as_expected(reader, name):
    expected = json.loads((CASES / f"{name}.expected.json").read_bytes())
    reading = reader.fetched((CASES / f"{name}.html").read_text(encoding="utf-8"), expected["address"])
    got = {
        "titles": [result["title"] for result in reading["results"]],
        "snippets": [result["snippet"] for result in reading["results"]],
        "next": reading["next"] and reading["next"]["url"],
        "query": reading["query"],
    }
    assert got == got | {key: expected[key] for key in got if key in expected}
    assert "no_label_matches" not in expected or not any(got["snippets"])
