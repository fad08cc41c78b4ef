"""A word's stem in a search's language."""

import threading
from typing import Any

import snowballstemmer

from sidelight.text.languages import LANGUAGES

ALGORITHMS = {language.code: language.snowball for language in LANGUAGES if language.snowball}

_own = threading.local()  # A stemmer that two threads share gives wrong stems.


def stem(word: str, language: str) -> str:
    stemmers: dict[str, Any] = vars(_own)
    if language not in stemmers:
        stemmers[language] = snowballstemmer.stemmer(ALGORITHMS[language])
    return str(stemmers[language].stemWord(word.lower()))
