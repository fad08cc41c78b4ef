import tomllib
from pathlib import Path

import pytest
import snowballstemmer

from sidelight.search import Result
from sidelight.text.analysis import analyse
from sidelight.text.languages import LANGUAGES
from sidelight.text.tables import QUERY, STOP
from support.shared import shared_searches
from support.text import read, tokens_of, written

SENTENCES = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text("utf-8"))


def analysed(*snippets, query=""):
    return analyse([Result(snippet=snippet) for snippet in snippets], query)


@pytest.mark.parametrize("code", [language.code for language in LANGUAGES])
def test_each_language_is_detected_and_has_stop_words_and_stems(code):
    sentence, stop_word, *forms = SENTENCES[code]
    analysis = analysed(sentence, " ".join([sentence, *forms]))
    assert analysis.vocabulary.language.code == code
    assert stop_word in written(tokens_of(analysis, 0), kind=STOP)
    if forms:
        *_, one, other = tokens_of(analysis, 1)
        assert one.term == other.term


def test_every_snowball_language_with_a_list_is_stemmed():
    unused = set(snowballstemmer.algorithms()) - {language.snowball for language in LANGUAGES}
    assert unused == {"dutch_porter", "porter", "nepali", "sesotho", "yiddish"}


@pytest.mark.parametrize(
    "sentence",
    ["Mae Caerdydd yn brifddinas Cymru ac mae hi ar lan y môr gyda llawer o bobl", "იაგუარი დიდი კატაა"],
)
def test_another_language_is_read_as_plain_words(sentence):
    analysis = analysed(sentence, sentence.split()[2])
    assert analysis.vocabulary.language.code == "und"
    (word,) = tokens_of(analysis, 1)
    assert word.term == tokens_of(analysis, 0)[2].term
    assert not word.kind


def test_a_mixed_list_has_the_stop_words_of_each_language():
    codes = ["en", "en", "en", "de", "pl", "ru", "ja", "es"]
    analysis = analysed(*(SENTENCES[code][0] for code in codes))
    assert analysis.vocabulary.language.code == "en"
    for row, code in enumerate(codes):
        assert SENTENCES[code][1] in written(tokens_of(analysis, row), kind=STOP)


def test_a_content_word_is_not_lost_to_another_language():
    english = "Soldiers die in the war that is fought on Mars"
    others = [
        "Das war die Zeit, in der wir noch nicht dort waren",
        "Nous sommes partis en mars avec les enfants",
    ]
    analysis = analysed(english, "Die Hard", english, *others)
    assert [token.written for token in tokens_of(analysis, 0) if not token.kind] == [
        *("Soldiers", "die", "war", "fought", "Mars")
    ]
    assert written(tokens_of(analysis, 1), kind=STOP) == []
    assert {"war", "die"} <= set(written(tokens_of(analysis, 3), kind=STOP))


def test_english_quoted_in_another_language_keeps_its_stop_words():
    tokens = read("Der Herr der Ringe (The Lord of the Rings) ist ein Roman über die Not und den Krieg")
    assert {"The", "of", "the", "die"} <= set(written(tokens, kind=STOP))
    assert "Not" not in written(tokens, kind=STOP)


def test_a_word_is_one_term_whatever_the_language_around_it():
    analysis = analysed(*[f"{SENTENCES[code][0]} computers" for code in ("en", "en", "de", "fr", "ru")])
    assert len({tokens_of(analysis, row)[-1].term for row in range(5)}) == 1


@pytest.mark.parametrize(
    ("sentence", "content"),
    [
        ("東京の寿司屋でクラスタリングを研究する", "東京 寿司 屋 クラスタリング 研究"),
        ("ヴォルペルティンガーの写真", "ヴォルペルティンガー 写真"),
        ("北京大学的学生喜欢苹果和音乐", "北京大学 学生 喜欢 苹果 音乐"),
        ("蘋果是一種常見的水果", "蘋果 常見 水果"),
        ("제주도에서 카메라를 구입했습니다", "제주도 카메라 구입"),
        ("新しいiPhoneのカメラ", "新しい iPhone カメラ"),
    ],
)
def test_unspaced_text_is_cut_into_whole_words(sentence, content):
    assert [token.written for token in read(sentence) if not token.kind] == content.split()


def test_a_query_in_ideographs_is_cut_like_its_japanese_results():
    assert "".join(written(read("東京の大学院で学ぶことができます", "大学院"), kind=QUERY)) == "大学院"


@pytest.mark.parametrize(
    ("name", "codes"), [("lists/english", {"en"}), ("lists/recent", {"en"}), ("labelled/odp-tr", {"tr"})]
)
def test_real_lists_from_their_first_page(name, codes):
    searches = shared_searches(name)
    pages = [[Result(title=r["title"], snippet=r["snippet"]) for r in s["results"][:10]] for s in searches]
    assert {analyse(page, "").vocabulary.language.code for page in pages} == codes
