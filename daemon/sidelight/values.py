"""Values as people type them."""

import unicodedata

NO_VALUE = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
BETWEEN_QUERIES = " · "  # In the query of merged searches.


def normalised(value: object) -> str:
    """The same for all the ways of typing one value."""
    return " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split())


def shared_words(merged_query: str) -> str:
    """Query words make no labels, but a word that only some of the merged queries have tells them apart."""
    first, *others = merged_query.split(BETWEEN_QUERIES)
    vocabularies = [set(normalised(query).split()) for query in others]
    return " ".join(word for word in first.split() if all(normalised(word) in own for own in vocabularies))
