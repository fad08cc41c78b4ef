"""Pages saved from the real engines, each beside a .json that says how it reads."""

import json

import pytest

from support.shared import shared

PAGES = shared("pages")
NAMES = sorted(path.relative_to(PAGES).with_suffix("").as_posix() for path in PAGES.glob("*/*.json"))
# Where a .json is wrong. This one leaves out an organic result that has sitelinks.
UNLISTED = {"google/local-central-park": "https://www.centralparknyc.org/"}
RENAME = """(_, html) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  const names = new Map();
  const renamed = (name) => names.get(name) ?? names.set(name, `x${names.size}z`).get(name);
  for (const element of page.querySelectorAll("*")) {
    for (const {name, value} of [...element.attributes]) {
      if (name.startsWith("data-")) element.removeAttribute(name);
      if (/^(id|class|aria-controls)$/.test(name))
        element.setAttribute(name, value.replace(/\\S+/g, renamed));
    }
  }
  return page.documentElement.outerHTML;
}"""


def saved(name):
    html, facts = ((PAGES / f"{name}.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "json"))
    return html, json.loads(facts)


WITH_RESULTS = [name for name in NAMES if saved(name)[1]["kind"] == "results"]


def listed(name, reading):
    return [result for result in reading["results"] if result["url"] != UNLISTED.get(name)]


@pytest.mark.parametrize("way", ["visited", "fetched"])
@pytest.mark.parametrize("name", NAMES)
def test_page_reads_as_its_json_says(reader, name, way):
    html, facts = saved(name)
    reading = getattr(reader, way)(html, facts["page_url"])

    def fields(result):
        # A degraded page has lost spaces, some of which the reader puts back.
        lost = " " if facts["fidelity"] == "degraded" else ""
        return result["url"], result["title"], result["snippet"].replace(lost, "")

    assert reading["kind"] == ("needsScript" if name == "google/blocked-js-challenge" else facts["kind"])
    assert facts["query"] in (reading["query"], None)
    assert [fields(result) for result in listed(name, reading)] == [fields(r) for r in facts["results"]]
    following = reading["next"] or {"kind": None}
    assert (following["url"] if following["kind"] == "link" else None) == facts["next_page"]
    if form := facts.get("next_form"):
        assert (following["method"], following["url"]) == (form["method"], form["action"])
        assert dict(following["fields"]) == form["fields"]
    if facts["kind"] != "blocked":
        assert (reading["engine"], reading["page"]) == (name.split("/")[0], 1)


def test_result_with_sitelinks_is_read_although_unlisted(reader):
    for name, url in UNLISTED.items():
        html, facts = saved(name)
        assert url in [result["url"] for result in reader.fetched(html, facts["page_url"])["results"]]


@pytest.mark.parametrize("name", [name for name in NAMES if saved(name)[1]["next_page"]])
def test_next_address_is_page_two_of_the_same_search(reader, name):
    html, facts = saved(name)
    first, second = reader.fetched(html, facts["page_url"]), reader.fetched("", facts["next_page"])
    assert (second["query"], second["scope"], second["page"]) == (first["query"], first["scope"], 2)


@pytest.mark.parametrize("name", NAMES)
def test_general_reader_finds_the_results_and_nothing_else(reader, name):
    html, facts = saved(name)
    expected = {result["url"]: result for result in facts["results"]}
    found = listed(name, reader.fetched(html, facts["page_url"], general=True))
    assert {result["url"] for result in found} <= expected.keys()
    assert len(found) >= 0.8 * len(expected)
    if facts["fidelity"] == "full":
        exact = [result for result in found if expected[result["url"]].items() >= result.items()]
        assert len(exact) >= 0.8 * len(expected)


def test_engines_are_still_read_when_every_name_in_their_markup_changes(reader):
    wanted = right = wrong = 0
    for name in WITH_RESULTS:
        html, facts = saved(name)
        reading = reader.fetched(reader.call("reader/index.js", RENAME, html), facts["page_url"])
        expected = {result["url"] for result in facts["results"]}
        found = {result["url"] for result in listed(name, reading)}
        wanted, right, wrong = (
            wanted + len(expected),
            right + len(found & expected),
            wrong + len(found - expected),
        )
    assert right >= 0.9 * wanted
    assert wrong <= 0.01 * wanted
