from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidelight.search import Result
from sidelight.text.analysis import analyse
from sidelight.text.context import context_of
from support.shared import shared_searches

LONGEST_STORED_FIELD = 100_000
WORDS = "the cat Cats US die und der nicht C++ .NET l' 's 3 2024 寿司 の カメラ 在 사과 는 שלום İ ß www en"
SIGNS = " | | - | > |http://|Home > Cats > |May 5, 2024 — |Read more|&amp;|%C3|a.org"
FRAGMENTS = [*WORDS.split(), *SIGNS.split("|"), *".,-/@#:\n\0\u0301\u200f\ud800\U0010ffff😀"]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=12).map("".join)
urls = st.none() | texts | texts.map("https://a.org/{}".format)
results = st.lists(st.builds(Result, title=texts, snippet=st.none() | texts, url=urls), max_size=6)


def plain(analysis):
    arrays = [
        array.tolist() for array in (*analysis.tokens[2:], *analysis.occurrences, analysis.vocabulary.rarity)
    ]
    return analysis.vocabulary.language, analysis.vocabulary.stems, analysis.documents, arrays


@settings(max_examples=300)
@given(results, texts)
def test_any_text_gives_well_formed_tokens(results, query):
    analysis = analyse(results, query)
    tokens, rarity = analysis.tokens, analysis.vocabulary.rarity
    assert len(analysis.documents) == len(results)
    assert set(tokens.row.tolist()) <= set(range(len(results)))
    assert list(dict.fromkeys(tokens.term.tolist())) == list(range(len(set(tokens.term.tolist()))))
    assert ((rarity > 0) & (rarity <= 8)).all()
    for occurrence in range(len(analysis.occurrences.start)):
        assert "\n" not in analysis.written(occurrence)
        assert analysis.written(occurrence).encode()


@pytest.mark.parametrize("name", ["lists/recent", "lists/other-languages"])
def test_real_searches_read_the_same_when_decomposed(name):
    for search in shared_searches(name):
        whole = msgspec.convert(search["results"], list[Result])
        decomposed = [msgspec.structs.replace(r, snippet=normalize("NFD", r.snippet)) for r in whole]
        assert plain(analyse(whole, search["query"])) == plain(analyse(decomposed, search["query"]))


def test_added_results_only_add_to_the_context():
    results = [Result(title="The big cats of the forest"), Result(title="Fast cars and forest cats")]
    before, after = (context_of(analyse(results[:n], "jaguar"), [1, 2], np.arange(n)) for n in (1, 2))
    for old, new in zip(
        (*before.objects, before.attributes.weights), (*after.objects, after.attributes.weights), strict=True
    ):
        assert len(new) > len(old)
        assert np.array_equal(new[: len(old)], old)


def test_threads_do_not_disturb_each_other():
    searches = [
        [Result(title=f"the unlisted{letter * n}ings") for n in range(1, 40)] for letter in "abcdefgh"
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda search: plain(analyse(search, "")), searches * 5))
    assert together == [plain(analyse(search, "")) for search in searches] * 5


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "a.",
        "a@",
        "1,",
        "a'",
        "ア",
        "猫",
        "가",
        "\u0301\u0323",
        "&amp;",
        "a > ",
        " ",
        "a-",
        "A. ",
        " - ",
        "<b>",
        "www.",
    ],
)
def test_the_longest_field_of_one_repeated_piece(unit):
    text = "1" + unit * (LONGEST_STORED_FIELD // len(unit) - 1)
    analysis = analyse([Result(title=text, snippet=text, url=f"http://a.org/{text}")], text[:4000])
    assert analysis.documents[0].address.site == "a.org"
    assert analysis.documents[0].summary.startswith("1")
