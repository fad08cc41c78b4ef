"""Tokenisation and stemming. A *term* is a stem's number, and a *row* is a result's index."""

import itertools
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np

from sidelight.jit import Flags, Floats, Longs
from sidelight.text.detection import detect
from sidelight.text.languages import ENGLISH, LANGUAGES, UNDETERMINED, Language, stems
from sidelight.text.segmenter import CUT, segmented
from sidelight.text.tables import DATE, MAY_BE_ACRONYM, NUMBER, QUERY, RARITY_STEPS, STOP, Tables
from sidelight.text.words import WORD, folded, keys, unaccented

TITLE, BODY, PATH = FIELDS = range(3)
# What can stand between two words of one phrase.
JOINING = re.compile(rf"{CUT}*(?:['’®™]? (?:& )?|[-‐‑&]|){CUT}*")
# "1st" and "1990s" are numbers. "4K" and "5G" are words.
NUMERAL = re.compile(r"((?:19|20)\d\ds?)|[\d.]++(?:st|nd|rd|th|(?<=0)s)?")
ACRONYM_RARITY = 4.0
# If less of the text is in the word lists, its language is unsupported, and words are left unstemmed.
LEAST_KNOWN_SHARE = 0.4
RARE = 6.0  # Rarer words do not count as known: that far down, the English list has many foreign ones.

Item = TypeVar("Item", bound=Hashable)


class Tokens(NamedTuple):
    """In reading order: title, body and path of one result, then of the next."""

    strings: list[str]
    pieces: (
        Longs  # Three indexes into `strings` for each token: the separator before it, its word, its clitic.
    )
    row: Longs
    field: Longs
    term: Longs
    kind: Longs  # The flags of tables.py, such as STOP. A content word has none.
    joined: Flags  # No punctuation stands between it and the token before.
    capitalised: Flags

    def written(self, first: int, count: int = 1) -> str:
        """The surface form of `count` tokens."""
        pieces = self.pieces[3 * first + 1 : 3 * (first + count) - 1].tolist()
        return "".join([self.strings[piece] for piece in pieces]).replace(CUT, "")

    def words(self, tokens: Longs) -> list[str]:
        return [self.strings[piece] for piece in self.pieces[3 * tokens + 1].tolist()]


class Vocabulary(NamedTuple):
    language: Language
    stems: list[str]  # By term, in order of first appearance.
    rarity: Floats  # By term: -log10 of the frequency of all its forms in the language at large.
    query: list[int]  # The query's terms, but for stop words.
    is_foreign: Flags  # By result: it is in another language than most.


def numbered(items: Iterable[Item]) -> tuple[list[Item], Longs]:
    """The distinct items in order of first appearance, and each item's index among them."""
    indexes: dict[Item, int] = defaultdict(itertools.count().__next__)
    numbers = np.fromiter(map(indexes.__getitem__, items), np.int64)
    return list(indexes), numbers


def _distinct(strings: list[str], numbers: Longs) -> tuple[list[str], Longs]:
    used, indexes = np.unique(numbers, return_inverse=True)
    return [strings[number] for number in used.tolist()], indexes


def tokenise(texts: list[str], query: str, tables: Tables) -> tuple[Tokens, Vocabulary]:
    """`texts` holds the FIELDS of each result in turn, each on one line."""
    count = len(texts) // len(FIELDS)
    # The query is read as one more result, so that its words get the same stems.
    text = segmented("\n".join(["", *texts, query, _run_together(query), ""]), tables)
    strings, pieces = numbered(WORD.splititer(text))
    # Each distinct string is examined once. A plural name holds them, and its singular indexes them by token.
    gaps, gap = _distinct(strings, pieces[:-1:3])
    row, field = np.divmod(np.array([g.count("\n") for g in gaps], int)[gap].cumsum() - 1, len(FIELDS))
    joined = np.array([JOINING.fullmatch(g) is not None for g in gaps], bool)[gap]
    spellings, spelling = _distinct(strings, pieces[1::3])
    words, word_of_spelling = numbered(
        w if w.isascii() else w.translate(tables.simplified) for w in map(folded, spellings)
    )
    word = word_of_spelling[spelling]

    prose = field != PATH
    main, language_of_row = detect(words, word[prose], row[prose], count + 1, tables)
    language_of_row[count] = main
    language = language_of_row[row]
    kind = _kinds(words, word, language, tables)
    word_stems, rarity = _stems(words, word, language, main, tables)
    is_known = _is_known(words, word[prose & (kind & NUMBER == 0)], rarity) or not LANGUAGES[main].listed
    terms, term_of_word = numbered(word_stems if is_known else words)
    term, term_rarity = term_of_word[word], np.zeros(len(terms))
    term_rarity[term_of_word[::-1]] = rarity[::-1]  # Reversed, so that a term's first word wins.

    acronym = _looks_like_acronym(spellings, spelling, joined) & (kind & MAY_BE_ACRONYM != 0)
    kind[acronym], term_rarity[term[acronym]] = 0, ACRONYM_RARITY
    kind[_matches_query(term, kind, joined, row == count)] |= QUERY
    capitalised = np.array([not s.islower() and s != s.lower() for s in spellings], bool)[spelling]
    end = row.searchsorted(count)
    return (
        Tokens(
            strings, pieces, row[:end], field[:end], term[:end], kind[:end], joined[:end], capitalised[:end]
        ),
        Vocabulary(
            LANGUAGES[main] if is_known else UNDETERMINED,
            terms,
            term_rarity,
            term[(row == count) & (field == TITLE) & (kind & STOP == 0)].tolist(),
            language_of_row[:count] != main,
        ),
    )


def _run_together(query: str) -> str:
    """The query's words joined, as addresses write them: "coralsea"."""
    words = [word for word in query.replace('"', " ").split() if word.isalnum()]
    return " ".join(["".join(words), *map("".join, itertools.pairwise(words))]) if len(words) > 1 else ""


def _matches_query(term: Longs, kind: Longs, joined: Flags, in_query: Flags) -> Flags:
    """Which tokens match the query. A stop word does only within one of its bigrams: "La Plata"."""
    bigram = np.where(np.roll(joined, -1), term * len(term) + np.roll(term, -1), -1)
    starts_bigram = np.isin(bigram, bigram[in_query]) & (bigram >= 0)
    ends_bigram = np.roll(starts_bigram, 1) & (kind & (STOP | MAY_BE_ACRONYM) != STOP)
    is_word = kind & STOP == 0
    return np.asarray(starts_bigram | ends_bigram | (is_word & np.isin(term, term[in_query & is_word])))


def _kinds(words: list[str], word: Longs, language: Longs, tables: Tables) -> Longs:
    """By token, so that "die" is an article in a German result and a verb in the English one beside it."""
    kind = np.zeros(len(word), np.int64)
    for language_index in np.unique(language):
        listed = tables.header.kinds[LANGUAGES[language_index].code]
        listed = listed if LANGUAGES[language_index].latin else tables.header.kinds[ENGLISH.code] | listed
        by_word = np.array([_numeral_kind(w) if w[:1].isdigit() else listed.get(w, 0) for w in words])
        kind[language == language_index] = by_word[word[language == language_index]]
    return kind


def _numeral_kind(word: str) -> int:
    numeral = NUMERAL.fullmatch(word)
    return 0 if numeral is None else NUMBER | DATE if numeral[1] else NUMBER


def _stems(
    words: list[str], word: Longs, language: Longs, main: int, tables: Tables
) -> tuple[list[str], Floats]:
    """Each word's stem and rarity, in the main language if such a result has it, or else in its first's."""
    language_of_word = np.zeros(len(words), int)
    language_of_word[word[::-1]] = language[::-1]
    language_of_word[word[language == main]] = main
    is_latin = np.array([each.latin for each in LANGUAGES])
    language_of_word[~is_latin[language_of_word] & np.array([w.isascii() for w in words], bool)] = (
        LANGUAGES.index(ENGLISH)
    )
    found, rarity = np.empty(len(words), object), np.zeros(len(words))
    for language_index in np.unique(language_of_word):
        own, batch = LANGUAGES[language_index], np.flatnonzero(language_of_word == language_index).tolist()
        batch_words = [words[at] for at in batch]
        if own.snowball:  # A word typed without its accents is stemmed as the results first spell it.
            first_spelling: dict[str, str] = {}
            batch_words = [first_spelling.setdefault(unaccented(w), w) for w in batch_words]
        found[batch] = batch_stems = stems(batch_words, own)
        unknown = round(own.unknown_rarity * RARITY_STEPS)
        rarity[batch] = tables.table(f"stems.{own.code}").get(keys(batch_stems), unknown) / RARITY_STEPS
    return found.tolist(), rarity


def _is_known(words: list[str], word: Longs, rarity: Floats) -> bool:
    """Whether the word lists cover the text. Counted in letters, since short words match by chance."""
    letters = np.array(list(map(len, words)), int)[word]
    return bool(letters[rarity[word] <= RARE].sum() > LEAST_KNOWN_SHARE * letters.sum())


def _looks_like_acronym(spellings: list[str], spelling: Longs, joined: Flags) -> Flags:
    """Which tokens look like acronyms: in capitals, but not amid capitals, an initial or a first letter."""
    capitals = np.array([len(s) * (s.isupper() and s[1:] != ".") for s in spellings], int)[spelling]
    is_long_capitals = capitals > 3
    amid_capitals = (np.roll(is_long_capitals, 1) & joined) | np.roll(is_long_capitals & joined, -1)
    return np.asarray(((capitals > 1) | ((capitals == 1) & joined)) & ~amid_capitals)
