"""Writes the word tables to standard output."""

import gzip
import io
import sys
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np
from wordfreq import DATA_PATH

from sidelight.text.build.calendar import build_calendar
from sidelight.text.build.word_lists import WordList, read_word_lists
from sidelight.text.languages import stems
from sidelight.text.tables import RARITY_STEPS, Header, Table
from sidelight.text.words import folded, keys, unaccented

EVIDENCE_FREQUENCY = 8e-5  # A word tells languages apart if it is this common in one of them.
NO_EVIDENCE = 6 * RARITY_STEPS  # The rarity at which the shortest lists end.


def rarities(words: Iterable[str], frequencies: Iterable[float]) -> Table:
    """The frequencies of a repeated word are summed."""
    distinct, places = np.unique(keys(list(words)), return_inverse=True)
    totals = np.bincount(places, list(frequencies))
    return Table(distinct, np.rint(-np.log10(totals) * RARITY_STEPS).astype(np.uint8))


def kinds(listed: WordList) -> dict[str, int]:
    """People leave accents out, so "fur" is "für", unless it is a word in its own right."""
    spelt = {folded(word): kind for word, kind in sorted(listed.kinds.items())}
    without_accents = {
        unaccented(folded(word)): kind
        for word, kind in sorted(listed.kinds.items())
        if 5 * listed.frequencies.get(unaccented(word), 0) < listed.frequencies[word]
    }
    return without_accents | spelt


def evidence(by_language: list[Table]) -> Table:
    """For each common word, its log likelihood in each language, above that of an unlisted word."""
    limit = -np.log10(EVIDENCE_FREQUENCY) * RARITY_STEPS
    common = np.unique(np.concatenate([table.keys[table.values <= limit] for table in by_language]))
    found = np.column_stack([table.get(common, NO_EVIDENCE) for table in by_language])
    return Table(common, NO_EVIDENCE - np.minimum(found, NO_EVIDENCE))


def build() -> bytes:
    tables: dict[str, Table] = {}
    by_word, kinds_by_language = [], {}
    for listed in read_word_lists():
        code, words = listed.language.code, list(map(folded, listed.frequencies))
        by_word.append(rarities(words, listed.frequencies.values()))
        tables[f"stems.{code}"] = rarities(stems(words, listed.language), listed.frequencies.values())
        kinds_by_language[code] = kinds(listed)
        if code in ("ja", "ko", "zh"):
            tables[f"words.{code}"] = by_word[-1]
    tables["evidence"] = evidence(by_word)
    # The Chinese list is in simplified characters.
    mapping = gzip.decompress((DATA_PATH / "_chinese_mapping.msgpack.gz").read_bytes())
    header = Header(build_calendar(), kinds_by_language, sorted(msgspec.msgpack.decode(mapping).items()))
    arrays: dict[str, Any] = {
        f"{name}.{part}": array for name, table in tables.items() for part, array in table._asdict().items()
    }
    arrays["header"] = np.frombuffer(msgspec.msgpack.encode(header, order="deterministic"), np.uint8)
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


sys.stdout.buffer.write(build())
