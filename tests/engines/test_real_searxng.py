"""Pages that SearXNG's own templates made from a mock engine's results."""

import pytest

from support.shared import shared

PAGES = shared("searxng")
SEARCH = "https://find.example/search"


def read(reader, name, address=SEARCH):
    return reader.fetched((PAGES / name).read_text(encoding="utf-8"), address)


@pytest.mark.parametrize(
    ("name", "address", "page"), [("get-1.html", f"{SEARCH}?q=otter", 1), ("post-2.html", SEARCH, 2)]
)
def test_results_and_the_next_page(reader, name, address, page):
    reading = read(reader, name, address)
    assert [reading[key] for key in ("engine", "query", "page", "scope")] == [
        "searxng",
        "otter",
        page,
        "find.example",
    ]
    assert {result["title"]: result["snippet"] for result in reading["results"]} == {
        f"Otter page {n}": "" if n % 10 == 4 else f"What page {n} says of the otter & its holt."
        for n in range(10 * page - 9, 10 * page + 1)
    }
    assert dict(reading["next"]["fields"])["pageno"] == str(page + 1)


def test_the_end_of_the_results_and_the_home_page(reader):
    assert read(reader, "post-3.html")["kind"] == "empty"
    assert read(reader, "home.html", "https://find.example/")["engine"] is None
