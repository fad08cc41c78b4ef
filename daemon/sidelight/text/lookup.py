"""Finds the words of other texts, such as a topic's name or what a searcher types, among a search's terms."""

from sidelight.text.languages import Language, stems
from sidelight.text.segmenter import segmented
from sidelight.text.tables import STOP, word_tables
from sidelight.text.tokens import Vocabulary
from sidelight.text.words import WORD, folded

UNSEEN = -1


def terms_of(texts: list[str], vocabulary: Vocabulary) -> list[list[int]]:
    """For each text, the terms of its words but for stop words. A word that no result has is UNSEEN."""
    tables, language = word_tables(), vocabulary.language
    kinds = tables.header.kinds.get(language.code, {})
    words_by_text = []
    for text in texts:
        words = [folded(word) for word, _ in WORD.findall(segmented(text, tables))]
        words = [word.translate(tables.simplified) for word in words]
        words_by_text.append([word for word in words if not kinds.get(word, 0) & STOP])
    all_stems = iter(stems([word for words in words_by_text for word in words], language))
    term_of = {stem: term for term, stem in enumerate(vocabulary.stems)}
    return [[term_of.get(next(all_stems), UNSEEN) for _ in words] for words in words_by_text]


def ending_lengths(texts: list[str], language: Language) -> list[int]:
    """For each text, how many letters stemming takes off its last word."""
    last_words = [folded(text.split()[-1]) for text in texts]
    return [
        max(len(word) - len(stem), 0)
        for word, stem in zip(last_words, stems(last_words, language), strict=True)
    ]
