import json
import re
from pathlib import Path

import pytest

from support.browser import EXTENSION
from support.reader import CODE
from support.shared import ROOT


@pytest.fixture(scope="module")
def engines(reader):
    return reader.call("engines/index.js", "({ENGINES}) => ENGINES.map(({path, ...engine}) => engine)")


def test_manifest_matches_the_declarations(engines):
    manifest = json.loads((EXTENSION / "manifest.json").read_text())
    declared = [pattern for engine in engines for pattern in engine["matches"]]
    assert manifest["content_scripts"][0]["matches"] == declared, "run: node scripts/update-matches.js"


def test_each_declaration_is_listed_once_and_documented(engines):
    files = [path for path in (EXTENSION / "engines").glob("*.js") if "export default" in path.read_text()]
    assert sorted(engine["id"] for engine in engines) == sorted(Path(path).stem for path in files)
    manual = (ROOT / "docs/engines.md").read_text(encoding="utf-8")
    assert [engine["name"] for engine in engines if f"| {engine['name']} |" not in manual] == []


def test_patterns_name_https_hosts_without_ports(engines):
    for engine in engines:
        assert engine["matches"] or engine["signature"]
        for pattern in engine["matches"]:
            assert re.fullmatch(r"https://(\*\.)?[a-z\d]+(\.[a-z]+)+/[a-z/]*\*", pattern)


def test_selectors_are_valid(reader, engines):
    for engine in engines:
        markup = [value for key, value in engine["markup"].items() if key not in ("rows", "destination")]
        pager = [engine["paging"].get(key) for key in ("next", "previous", "current", "rank", "more")]
        selectors = [selector for selector in [*markup, *pager, engine.get("signature")] if selector]
        check = "(_, selectors) => selectors.filter((one) => !CSS.supports(`selector(:not(${one}))`))"
        assert reader.call("engines/index.js", check, selectors) == []


@pytest.mark.parametrize(
    ("address", "engine"),
    [
        ("https://www.google.co.uk/search?q=otter", "google"),
        ("https://www.google.com.br/search?q=otter&udm=14", "google"),
        ("https://www.google.de/search?udm=web&q=otter", "google"),
        ("https://www.google.com/search?q=otter&udm=2", None),
        ("https://www.google.com/search?q=otter&udm=7", None),
        ("https://www.google.com/search?q=otter&udm=28", None),
        ("https://www.google.com/search?q=otter&tbm=nws", None),
        ("https://www.google.com/maps?q=otter", None),
        ("https://www.google.com/search?q=+", None),
        ("https://www.google.com.example.org/search?q=otter", None),
        ("https://scholar.google.fr/scholar?q=otter", "scholar"),
        ("https://cn.bing.com/search?q=otter", "bing"),
        ("https://www.bing.com/images/search?q=otter", None),
        ("https://noai.duckduckgo.com/?q=otter&ia=web", "duckduckgo"),
        ("https://duckduckgo.com/?q=otter&ia=definition", "duckduckgo"),
        ("https://duckduckgo.com/?q=otter&ia=images", None),
        ("https://duckduckgo.com/?q=otter&ia=web&iax=videos", None),
        ("https://duckduckgo.com/", None),
        ("https://duckduckgo.com/html/?q=otter", "duckduckgo-html"),
        ("https://search.brave.com/videos?q=otter", None),
        ("https://eu.startpage.com/do/dsearch?q=otter", "startpage"),
        ("https://www.startpage.com/sp/search?query=otter&cat=images", None),
        ("https://kagi.com/search?q=otter", "kagi"),
        ("https://www.qwant.com/?q=otter&t=web", "qwant"),
        ("https://www.qwant.com/?q=otter&t=images", None),
        ("https://www.mojeek.com/search?q=otter&fmt=images", None),
        ("https://uk.search.yahoo.com/search;_ylt=A?p=otter", "yahoo"),
        ("https://images.search.yahoo.com/search?p=otter", None),
        ("https://search.yahoo.co.jp/search?p=otter", "yahoo-japan"),
        ("https://ya.ru/search/touch/?text=otter", "yandex"),
        ("https://m.baidu.com/from=844b/s?word=otter", "baidu"),
        ("https://pubmed.ncbi.nlm.nih.gov/123/?term=otter", None),
    ],
)
def test_only_web_searches_have_an_engine(reader, address, engine):
    assert reader.fetched("", address)["engine"] == engine


def test_scope_holds_filters_and_no_secret(reader):
    def scope(address):
        return reader.fetched("", address)["scope"]

    assert scope("https://kagi.com/search?token=SECRET&q=otter&dr=2") == "kagi.com?dr=2"
    assert scope("https://wiki.example/find?session=SECRET&q=otter") == "wiki.example"
    assert (
        scope("https://www.google.com/search?q=otter&ei=1&start=10&tbs=qdr:y") == "www.google.com?tbs=qdr%3Ay"
    )


@pytest.mark.parametrize(
    ("search", "switches"),
    [
        ("www.google.com/search?q=a", ["nfpr=1", "safe=active", "filter=0", "gl=de", "as_eq=b"]),
        ("www.bing.com/search?q=a", ["adlt=strict", "cc=de", "mkt=de-DE"]),
        ("duckduckgo.com/?q=a", ["kp=1", "norw=1"]),
        ("search.brave.com/search?q=a", ["safesearch=strict"]),
        ("search.yahoo.com/search?p=a", ["norw=1", "vm=r"]),
        ("search.yahoo.co.jp/search?p=a", ["qrw=0"]),
        ("yandex.com/search/?text=a", ["noreask=1", "site=b.example"]),
        ("www.baidu.com/s?wd=a", ["nojc=1"]),
        ("www.mojeek.com/search?q=a", ["safe=1"]),
        ("scholar.google.com/scholar?q=a", ["as_vis=1", "as_sauthors=b"]),
    ],
)
def test_spelling_safety_and_region_each_make_a_search_of_their_own(reader, search, switches):
    scopes = {reader.fetched("", f"https://{search}&{switch}")["scope"] for switch in ["", *switches]}
    assert len(scopes) == len(switches) + 1


@pytest.mark.parametrize(
    ("address", "again"),
    [
        ("https://www.google.de/search?q=a&start=20&tbs=x&ei=1", "https://www.google.de/search?q={}&tbs=x"),
        ("https://kagi.com/search?token=SECRET&q=a", "https://kagi.com/search?q={}"),
        ("https://search.yahoo.com/search;_ylt=1?p=a&b=8", "https://search.yahoo.com/search?p={}"),
        ("https://www.startpage.com/sp/search", "https://www.startpage.com/sp/search?query={}"),
        (
            "https://arxiv.org/search/?query=a&searchtype=all",
            "https://arxiv.org/search/?query={}&searchtype=all",
        ),
    ],
)
def test_searching_again_starts_at_page_one_with_the_same_filters(reader, address, again):
    script = """async ({findEngine, searchAddress}, [code, address]) => {
      const { ENGINES } = await import(`${code}/engines/index.js`);
      const page = new DOMParser().parseFromString('<input name="query" value="a">', "text/html");
      return searchAddress(findEngine(ENGINES, new URL(address), page), new URL(address), "C++ & co");
    }"""
    assert reader.call("reader/index.js", script, [CODE, address]) == again.format("C%2B%2B+%26+co")
