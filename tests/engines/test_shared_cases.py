"""Small pages in the shapes of real sites, each beside a .json that says how it reads."""

import json

import pytest

from support.shared import shared

CASES = [
    page for folder in ("pages", "0.2.0/pages") for page in sorted(shared(f"cases/{folder}").glob("*.html"))
]


@pytest.mark.parametrize("page", CASES, ids=lambda page: page.stem)
def test_case_reads_as_expected(reader, page):
    expected = json.loads(page.with_suffix(".expected.json").read_bytes())
    reading = reader.fetched(page.read_text(encoding="utf-8"), expected["address"])
    got = {
        "titles": [result["title"] for result in reading["results"]],
        "snippets": [result["snippet"] for result in reading["results"]],
        "next": reading["next"] and reading["next"]["url"],
        "kind": reading["kind"],
        "query": reading["query"],
    }
    assert got == got | {key: expected[key] for key in got if key in expected}
    assert "no_label_matches" not in expected or not any(got["snippets"])
