"""Each language's words, with their frequencies and kinds."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import stopwordsiso
import wordfreq

from sidelight.text.build.calendar import date_words
from sidelight.text.languages import ENGLISH, HIRAGANA, LANGUAGES, Language
from sidelight.text.tables import DATE, LINK, MAY_BE_ACRONYM, STOP, VAGUE, WEB

SMALL_LIST_DEPTH = 6.0
# The published stop lists include many content words, so a word on one must also be this common.
LISTED_STOP_FREQUENCY = 5e-5
UNLISTED_STOP_FREQUENCY = 1e-3  # For the languages that have no stop list.
ASSUMED_STOP_FREQUENCY = 5e-3  # For those that have no word list.
JAPANESE_ENDING_FREQUENCY = 1.5e-5
# The frequency of "the" tells how much English text a language's corpus has. A word is taken for English if
# it is at most this many times as common as that would explain.
QUOTED_MARGIN = 4
SHORT = 3  # Letters. Where no list says which stop words link a name, the short ones do.
SERBIAN_DIGRAPHS = {"lj": "љ", "nj": "њ", "dž": "џ"}
SERBIAN_LETTERS = str.maketrans("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж")

OWN_LISTS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("words.toml").read_text("utf-8")
)


@dataclass(frozen=True)
class WordList:
    """The commonest word comes first."""

    language: Language
    frequencies: dict[str, float]
    kinds: dict[str, int]


def own(language: Language, name: str) -> set[str]:
    return set(OWN_LISTS.get(language.code, {}).get(name, "").casefold().split())


def read_frequencies(language: Language) -> dict[str, float]:
    if not language.listed:
        return dict.fromkeys(sorted(stopwordsiso.stopwords(language.code)), ASSUMED_STOP_FREQUENCY)
    size = "large" if language.depth > SMALL_LIST_DEPTH else "small"
    # The list's n-th bucket holds the words whose rarity is n/100.
    buckets = wordfreq.read_cBpack(wordfreq.available_languages(size)[language.code])
    frequencies: dict[str, float] = {}
    for rarity, bucket in enumerate(buckets[: round(language.depth * 100)]):
        frequencies |= dict.fromkeys(bucket, 10 ** (-rarity / 100))
    return frequencies


def is_word(word: str, language: Language) -> bool:
    """Leaves out what the tokeniser would split, and numbers, which the lists give as zeros."""
    if word.isascii():
        return language.latin and (
            word.isalpha() or word.endswith("n't") or (word.isalnum() and "0" not in word)
        )
    return word[0].isalpha() and "." not in word and (not language.latin or "'" not in word)


def in_cyrillic(word: str) -> str:
    for digraph, letter in SERBIAN_DIGRAPHS.items():
        word = word.replace(digraph, letter)
    return word.translate(SERBIAN_LETTERS)


def stop_words(language: Language, frequencies: dict[str, float]) -> set[str]:
    listed = {word.casefold() for word in stopwordsiso.stopwords(language.stop_list or language.code)}
    if language.code == "en":
        found = set()
    elif listed:
        found = {word for word in listed if frequencies.get(word, 0) >= LISTED_STOP_FREQUENCY}
    else:
        found = {word for word, frequency in frequencies.items() if frequency >= UNLISTED_STOP_FREQUENCY}
    if language.code == "ja":  # Hiragana alone spells particles, endings and auxiliaries.
        kana = (word for word in frequencies if not word.strip(HIRAGANA + "ー"))
        found.update(
            word for word in kana if len(word) == 1 or frequencies[word] >= JAPANESE_ENDING_FREQUENCY
        )
    if language.code not in ("ja", "ko", "zh"):
        found.update(word for word in frequencies if len(word) == 1)
    return (found | own(language, "stop")) - own(language, "content")


def word_kinds(language: Language, frequencies: dict[str, float]) -> dict[str, int]:
    dates = {word.casefold() for word in date_words(language.code)} | own(language, "date")
    vague = own(language, "vague")
    kinds = dict.fromkeys({*vague, *(f"{word}s" for word in vague)} - own(language, "content"), VAGUE)
    kinds |= dict.fromkeys(dates - own(language, "content"), DATE)
    kinds |= dict.fromkeys(own(language, "web"), WEB)
    for word in stop_words(language, frequencies):
        kinds[word] = STOP | MAY_BE_ACRONYM if len(word) == 2 and language.code != "en" else STOP
    kinds |= dict.fromkeys(own(language, "acronyms"), STOP | MAY_BE_ACRONYM)
    links = own(language, "link") or {word for word in kinds if kinds[word] & STOP and len(word) <= SHORT}
    return kinds | {word: kinds[word] | LINK for word in links}


def quoted_kinds(
    frequencies: dict[str, float], english: dict[str, float], kinds: dict[str, int]
) -> dict[str, int]:
    """English stop words turn up in every language. Native words spelt alike keep their own kind."""
    quoted = QUOTED_MARGIN * frequencies.get("the", 0) / english["the"]
    return {
        word: kind
        for word, kind in kinds.items()
        if word in frequencies
        and kind != VAGUE
        and (kind == WEB or frequencies[word] <= quoted * english.get(word, 0))
    }


def read_word_lists() -> Iterator[WordList]:
    english = read_frequencies(ENGLISH)
    english_kinds = word_kinds(ENGLISH, english)
    for language in LANGUAGES:
        frequencies = {
            word: value for word, value in read_frequencies(language).items() if is_word(word, language)
        }
        kinds = word_kinds(language, frequencies)
        if language.latin and language.listed:
            quoted = quoted_kinds(frequencies, english, english_kinds)
            kinds = {word: quoted[word] for word in quoted.keys() - own(language, "content")} | kinds
        for word in sorted(kinds):
            frequencies.setdefault(word, 10**-language.depth)
        if language.code == "sh":  # Listed in Latin letters, and written in both.
            frequencies |= {in_cyrillic(word): value for word, value in frequencies.items()}
            kinds |= {in_cyrillic(word): kind for word, kind in kinds.items()}
        yield WordList(language, frequencies, kinds)
