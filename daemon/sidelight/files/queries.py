"""The query of a search that names none: the word or phrase that most of its results share."""

from collections import Counter
from itertools import pairwise

import regex
import stopwordsiso

from sidelight.entities import unescaped
from sidelight.search import Result

# Chinese and Japanese have no spaces, so there a pair of neighbours counts as a word.
_WORD = regex.compile(
    r"(?V1)[\p{Han}--的]{2}|(?<![\p{Katakana}ー])[\p{Katakana}ー]{2,}|\b[\w--\p{Han}--\p{Hiragana}--\p{Katakana}]+"
)
_FEWEST, _SAMPLE, _OPENING, _LONGEST = 5, 300, 400, 6


def inferred_query(results: list[Result]) -> str:
    if len(results) < _FEWEST:
        return ""
    texts = [f"{result.title or ''} {result.snippet or ''}"[:_OPENING] for result in results[:_SAMPLE]]
    texts = [regex.sub(r"<[^<>]*>|https?://\S+|read more", " ", unescaped(text).lower()) for text in texts]
    found = [list(_WORD.finditer(text, overlapped=True)) for text in texts]
    words = [[match[0] for match in own] for own in found]
    counts = Counter(word for own in words for word in dict.fromkeys(own))
    languages = map(stopwordsiso.stopwords, sorted(stopwordsiso.langs()))
    stop = max(languages, key=lambda stop: (len(stop & counts.keys()), len(stop)))
    common = [(word, count) for word, count in counts.most_common() if word not in stop and word[1:]]
    if not common or (most := common[0][1]) <= len(texts) / 2:
        return ""
    shared = {word for word, count in common[:_LONGEST] if count >= 0.75 * most}
    # A stop word belongs to a phrase where it mostly stands beside such a word, as in "last supper".
    pairs = Counter(pair for own in words for pair in set(pairwise(own)) if shared.intersection(pair))
    shared.update(word for pair, count in pairs.items() if count >= 0.6 * most for word in pair)
    # They come in the order of the first result that has most of them.
    matches = max(({m[0]: m for m in reversed(own) if m[0] in shared} for own in found), key=len).values()
    kept, text = {at for match in matches for at in range(*match.span())}, next(iter(matches)).string
    return " ".join("".join(letter if at in kept else " " for at, letter in enumerate(text)).split())
