"""The supported languages, and stemming in each."""

from typing import NamedTuple

import regex
import snowballstemmer

from sidelight.text.words import unaccented

HIRAGANA = "".join(map(chr, range(0x3041, 0x3097)))


class Language(NamedTuple):
    code: str
    snowball: str | None = None
    latin: bool = True  # If not, its Latin words are read as English.
    listed: bool = True  # If not, it has no word list, and is identified by its stop words alone.
    depth: float = 6.0  # The rarity (-log10 of frequency) at which its word list is cut off.
    stop_list: str | None = None  # Where stopwords-iso has another code for it.

    @property
    def unknown_rarity(self) -> float:
        return min(self.depth + 1, 8.0)


# English comes first: it wins ties, and stems the Latin words in languages of other scripts.
LANGUAGES = (
    Language("en", "english", depth=7.5),
    Language("ar", "arabic", latin=False),
    Language("bg", latin=False),
    Language("bn", latin=False),
    Language("ca", "catalan"),
    Language("cs", "czech"),
    Language("da", "danish"),
    Language("de", "german"),
    Language("el", "greek", latin=False),
    Language("es", "spanish"),
    Language("fa", "persian", latin=False),
    Language("fi", "finnish"),
    Language("fil", stop_list="tl"),
    Language("fr", "french"),
    Language("he", latin=False),
    Language("hi", "hindi", latin=False),
    Language("hu", "hungarian"),
    Language("id", "indonesian"),
    Language("is"),
    Language("it", "italian"),
    Language("ja", latin=False, depth=7.0),
    Language("ko", latin=False),
    Language("lt", "lithuanian"),
    Language("lv"),
    Language("mk", latin=False),
    Language("ms", stop_list="id"),
    Language("nb", "norwegian", stop_list="no"),
    Language("nl", "dutch"),
    Language("pl", "polish"),
    Language("pt", "portuguese"),
    Language("ro", "romanian"),
    Language("ru", "russian", latin=False),
    Language("sh", "serbian", stop_list="hr"),
    Language("sk"),
    Language("sl"),
    Language("sv", "swedish"),
    Language("ta", "tamil", latin=False),
    Language("tr", "turkish"),
    Language("uk", latin=False),
    Language("ur", latin=False),
    Language("vi"),
    Language("zh", latin=False, depth=7.0),
    Language("eo", "esperanto", listed=False),
    Language("et", "estonian", listed=False),
    Language("eu", "basque", listed=False),
    Language("ga", "irish", listed=False),
    Language("gu", latin=False, listed=False),
    Language("hy", "armenian", latin=False, listed=False),
    Language("mr", latin=False, listed=False),
    Language("sw", listed=False),
)
ENGLISH = LANGUAGES[0]
UNDETERMINED = Language("und", listed=False)

RESPELLINGS = {
    # British spellings count as the American ones.
    "en": (
        (regex.compile(r"our(?<=\w{3}our)(?=(?:s|ed|ing|ful|ites?|able|hoods?)?\b)"), "or"),
        (regex.compile(r"is(?<=\w{4}is)(?=(?:e[ds]?|ers?|ing|ations?)\b)"), "iz"),
        (regex.compile(r"re(?<=\w\w[tb]re)(?=s?\b)"), "er"),
    ),
    # Case folding merged "ı" into "i", but the stemmer needs both. Vowel harmony tells which it was.
    "tr": ((regex.compile(r"i(?<=[aou][^eöü\n]{0,20}i)"), "ı"),),
}


def stems(words: list[str], language: Language) -> list[str]:
    """The stems of folded words, without accents; except in Vietnamese, where accents tell words apart."""
    if language.code == "vi" or not words:
        return words
    if language.code == "ja":
        return [word.rstrip(HIRAGANA) or word for word in words]
    if language.snowball:
        text = "\n".join(words)
        for pattern, spelling in RESPELLINGS.get(language.code, ()):
            text = pattern.sub(spelling, text)
        # A new stemmer each time: one is not thread-safe, and its cache would keep a search's words.
        stemmer = snowballstemmer.stemmer(language.snowball)
        stemmer.maxCacheSize = 0
        words = stemmer.stemWords(text.split("\n"))
    return list(map(unaccented, words))
