"""The word pattern, and the normalisation and hashing of words."""

from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
import regex
from numpy.typing import NDArray

LONGEST_KEY = 24  # Letters. Only so much of a word is hashed.
LONGEST_WORD = 100  # Normalising takes quadratic time on a long run of combining marks.
# The multipliers of a polynomial hash, modulo 2⁶⁴.
POWERS = np.cumprod(np.full(LONGEST_KEY, 0x9E3779B97F4A7C15, np.uint64))

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}"
LETTER = rf"[[\p{{L}}\p{{M}}\p{{Nd}}\p{{Cf}}]--[{UNSPACED}\u200b]]"
# The first group is the word, and the second a clitic that is dropped: "Ann's", "İzmir'de".
WORD = regex.compile(
    rf"""
    ( [a-zA-Z]++(?=[ ,\n])                                       # Most words, quickly.
    | [{UNSPACED}]++                                             # Already segmented.
    | (?:\p{{L}}\.){{2,8}}+(?!\p{{L}})                           # U.S.
    | \p{{Lu}}\p{{Ll}}?\.(?=\ \p{{Lu}})                          # The F. of a name, and St.
    | \.NET\b
    | (?![Oo]['’]\p{{Lu}})(?:\p{{Latin}}{{1,2}}|\p{{L}}{{1,5}}(?:ll|qu))['’](?=\p{{L}}{{2}})  # l'eau
    | (?:(?<!-)\p{{L}}[-‐‑]|[Oo]['’])?[\p{{L}}\p{{Nd}}]{LETTER}*+  # e-mail, B-52, O'Brien
      (?: (?<=\d)(?:[./](?=\d)|,(?=\d{{3}}(?!\d))){LETTER}++     # 3.5mm, 9/11, 20,000mAh
        | (?<=\p{{Lu}})/(?=[\p{{Lu}}\d]){LETTER}++               # TCP/IP
        | \.[a-z]{{1,4}}+(?!{LETTER})                            # setup.py
        | (?<=n)['’]t\b
        | ['’ʼ׳״][\p{{Cyrillic}}\p{{Hebrew}}]++
      )*+
      (?:\+\+|(?<=\b\p{{L}})\#)?                                 # C++, C#
    )
    (['’]\p{{Ll}}++|)
    """,
    regex.VERBOSE | regex.VERSION1,
)
# Soft hyphens, direction marks, optional vowel marks, and the punctuation of "U.S.", "e-mail" and "1,000".
IGNORED = regex.compile(
    r"[\p{Cf}\u0640,\-‐‑]|[\p{Mn}&&[\p{Inherited}\p{Arabic}\p{Hebrew}]]|(?<=(?:^|\.)\p{L})\.|[.'’]$",
    regex.VERSION1,
)
# Letters that writers of one language use for each other. Turkish "I" is "ı", and "İ" is "i".
SAME_LETTERS = str.maketrans("ıșțёيىكۀ’", "işţеییکه'")
UNACCENTED = str.maketrans("łøđħı", "lodhi")
ACCENT = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+")


def folded(word: str) -> str:
    """Case-folded and NFKC-normalised, without the IGNORED characters."""
    if word.isascii() and word.isalnum():
        return word[:LONGEST_WORD].lower()
    return IGNORED.sub("", normalize("NFKC", word[:LONGEST_WORD]).casefold()).translate(SAME_LETTERS)


def unaccented(word: str) -> str:
    """A folded word without its accents, which people often leave out."""
    if word.isascii():
        return word
    return normalize("NFC", ACCENT.sub("", normalize("NFD", word))).translate(UNACCENTED)


def code_points(texts: Sequence[str], width: int) -> NDArray[np.uint32]:
    """A row for each text, cut to `width` or filled with zeros."""
    return np.array(texts, f"<U{width}").view(np.uint32).reshape(-1, width)


def keys(words: Sequence[str]) -> NDArray[np.uint64]:
    """The words' hashes, which are the keys of the word tables."""
    return np.asarray(code_points(words, LONGEST_KEY) @ POWERS, np.uint64)
