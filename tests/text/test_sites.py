import re

import pytest

from sidelight.search import Result
from sidelight.text.analysis import analyse
from sidelight.text.tokens import PATH
from support.text import analysed, read, tokens_of, written


def left_out(result, tokens):
    """The words of a result that are not among its tokens."""
    kept = iter([token.written for token in tokens if token.field != PATH])
    gone, following = [], next(kept, None)
    for word in re.findall(r"\w+", f"{result.title or ''} {result.snippet or ''}"):
        if word == following:
            following = next(kept, None)
        else:
            gone.append(word)
    return gone


def boilerplate_of(*results, row=0):
    return left_out(results[row], tokens_of(analyse(results, ""), row))


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://uk.pcmag.com/phones", "pcmag.com"),
        ("HTTP://WWW.BBC.CO.UK./news", "bbc.co.uk"),
        ("https://ann.github.io/cats", "ann.github.io"),
        ("https://name:secret@shop.example.org:8443?next=http://a.b/", "example.org"),
        ("www.example.org/a@b", "example.org"),
        ("//cdn.example.org/a", "example.org"),
        ("https://www.пример.рф/кот", "пример.рф"),
        ("http://wiki.office.internal/", "office.internal"),
        ("http://localhost:8080/", "localhost"),
        ("http://192.0.2.7:81/", "192.0.2.7"),
        ("http://[2001:db8::1]:81/", "[2001:db8::1]"),
        ("/relative/path.html", None),
        ("file:///notes/a.txt", None),
        ("not an address", None),
        (None, None),
    ],
)
def test_registrable_domain(url, site):
    assert analysed("a", url=url).documents[0].address.site == site


def test_the_shown_host_serves_where_there_is_no_url():
    result = Result(title="Cats - Example", site="www.example.org", link="https://engine.example/goto")
    assert analyse([result], "").documents[0].address.site == "example.org"
    assert boilerplate_of(result) == ["Example"]


@pytest.mark.parametrize(
    ("title", "url", "boilerplate"),
    [
        ("Jaguar - Wikipedia", "https://en.wikipedia.org/wiki/Jaguar", "Wikipedia"),
        ("Jaguars return | The Valley Times", "https://valleytimes.example/cats", "The Valley Times"),
        ("Jaguars | Wild Cat Trust", "https://wct.example/cats", "Wild Cat Trust"),
        ("Bookshop.com: Big cats", "https://bookshop.com/cats", "Bookshop com"),
        ("Jaguar - Habitat and diet", "https://animals.example/cats", ""),
        ("Wild Cat Trust", "https://wildcattrust.example/about", ""),
        ("Welcome - Wild Cat Trust", "https://wildcattrust.example/", ""),
    ],
)
def test_a_site_s_name_in_a_title(title, url, boilerplate):
    assert boilerplate_of(Result(title=title, url=url)) == boilerplate.split()


@pytest.mark.parametrize(
    ("snippet", "boilerplate"),
    [
        ("Home > Animals > Big cats > Jaguars hunt at night", "Home Animals Big cats"),
        ("They swim well. Shop › Toys › Plush jaguar", "Shop Toys"),
        ("Cats are heavier when length > width", ""),
        (
            "See https://cats.example/big-cats or www.zoo.example now",
            "https cats example big cats www zoo example",
        ),
        ("Write to ann.lee@zoo.example, please", "ann lee zoo example"),
        ("Sold on Amazon.com today", "com"),
    ],
)
def test_breadcrumbs_and_written_addresses(snippet, boilerplate):
    assert boilerplate_of(Result(snippet=snippet)) == boilerplate.split()


def test_codes_in_a_path_are_boilerplate():
    assert written(read(url="https://a.example/en/cats/ox")) == ["cats", "ox"]


def boilerplate_of_first(*pages):
    results = [Result(snippet=snippet, url=f"https://{host}.example/") for host, snippet in pages]
    return boilerplate_of(*results)


def test_only_what_one_site_alone_repeats_is_its_boilerplate():
    first, second = "Your daily wildlife news. Jaguars swim.", "Owls fly. Your daily wildlife news."
    assert boilerplate_of_first(("a", first), ("a", second)) == ["Your", "daily", "wildlife", "news"]
    assert boilerplate_of_first(("a", first), ("b", second)) == []
    assert boilerplate_of_first(("a", first), ("a", second), ("b", second)) == []
    assert boilerplate_of_first(("a", f"{first} {first}"), ("a", "Owls fly.")) == []


def test_without_addresses_a_repeated_end_of_a_title_is_a_site_s_name():
    titles = ["Jaguar - Catpedia, the free guide", "Puma | Catpedia, the free guide", "Lynx - Habitat"]
    results = [Result(title=title, snippet="Wild cats hunt alone") for title in titles]
    assert boilerplate_of(*results) == ["Catpedia", "the", "free", "guide"]
    assert boilerplate_of(*results, row=2) == []


def test_a_search_within_one_site_keeps_the_phrases_that_a_few_results_share():
    others = [("a", f"Story number {number}") for number in range(20)]
    assert boilerplate_of_first(("a", "Jaguars swim well."), ("a", "Jaguars swim well."), *others) == []
