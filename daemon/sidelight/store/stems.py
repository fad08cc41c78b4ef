"""A word's stem in a search's language."""

import threading
from typing import Any

import snowballstemmer

# fmt: off
ALGORITHMS = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque", "fa": "persian",
    "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "lt": "lithuanian", "nb": "norwegian", "nl": "dutch", "pl": "polish",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sh": "serbian", "sv": "swedish", "ta": "tamil",
    "tr": "turkish",
}
# fmt: on

_own = threading.local()  # A stemmer that two threads share gives wrong stems.


def stem(word: str, language: str) -> str:
    stemmers: dict[str, Any] = vars(_own)
    if language not in stemmers:
        stemmers[language] = snowballstemmer.stemmer(ALGORITHMS[language])
    return str(stemmers[language].stemWord(word.lower()))
