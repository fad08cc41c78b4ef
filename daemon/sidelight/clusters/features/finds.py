"""Whether a page is worth a click after the top ten. Each feature is by result of the sample."""

import re

import numpy as np

from sidelight.clusters.kinds import GOVERNMENT
from sidelight.clusters.pages import Pages
from sidelight.clusters.sample import Matrix
from sidelight.clusters.weights import Feature
from sidelight.jit import Flags, Floats
from sidelight.model import unit
from sidelight.text.tables import QUERY, STOP
from sidelight.text.tokens import BODY, TITLE

ACADEMIC = re.compile(r"\.(?:edu|(?:ac|edu)\.\w\w)$")
NON_PROFIT = re.compile(r"\.org(?:\.\w\w)?$")
# A first label or folder of four to eight characters that has no vowel, or mixes digits into its letters.
RANDOM_PART = re.compile(
    r"(?:^|^[^/]*/)(?!html|http|www)(?=[a-z\d]{4,8}[./])(?:[^\Waeiouy\d]+[./]|[a-z]*\d+[a-z]).*\.(?:html?|php)$"
)
COMMON_ENDINGS = ("", "com", "org", "edu", "gov", "int", "net", "io", "uk")

# Is it on the subject?


def distance_from_query(pages: Pages) -> Matrix:
    query = pages.sample.embedding.query
    return np.asarray(np.maximum(0.35 - pages.vectors @ query, 0) * query.any())


def title_has_query(pages: Pages) -> Floats:
    """The share of its words. With no query, no page is at fault."""
    length = len(pages.sample.analysis.vocabulary.query)
    return np.minimum(pages.word_counts(TITLE, QUERY) / length, 1) if length else np.ones(len(pages.kinds))


def isolation(pages: Pages) -> Matrix:
    """No other result is like it."""
    return np.asarray(np.maximum(0.12 - pages.space.density, 0))


def depth(pages: Pages) -> Floats:
    return np.log(np.clip(pages.sample.ranks[pages.sample.rows], 10, 100))


# Does it add to the top ten?


def subject_is_missing(pages: Pages) -> Matrix:
    """It belongs to a good group that the top ten lack."""
    return np.asarray(pages.name_fit[pages.is_missing].max(axis=0, initial=0))


def similarity_to_top_ten(pages: Pages) -> Matrix:
    return np.asarray(pages.space.similarity[:, pages.is_top].max(axis=1, initial=0))


def plain_cosine_with_top_ten(pages: Pages) -> Matrix:
    """The query's direction is left in. With the feature above, it tells a new side from a new subject."""
    return np.asarray((pages.vectors @ pages.vectors[pages.is_top].T).max(axis=1, initial=0))


def title_repeats_a_top_title(pages: Pages) -> Matrix:
    headings = pages.sample.embedding.headings
    return np.asarray((headings @ headings[pages.is_top].T).max(axis=1, initial=0))


def typicality(pages: Pages) -> Matrix:
    """Its cosine with the list's mean, as a z-score."""
    cosines = pages.vectors @ unit(pages.vectors.mean(axis=0))
    return np.asarray((cosines - cosines.mean()) / (cosines.std() + 1e-3))


# Has it substance?


def title_is_a_sentence(pages: Pages) -> Floats:
    """An article's title has small words, as in "How to … a … in …". A shop front's is a name."""
    return np.minimum(pages.word_counts(TITLE, STOP) / 3, 1)


def snippet_is_prose(pages: Pages) -> Floats:
    return np.minimum(pages.word_counts(BODY, STOP) / (pages.word_counts(BODY) + 3), 0.4)


def title_agrees_with_snippet(pages: Pages) -> Matrix:
    embedding = pages.sample.embedding
    return np.asarray((embedding.headings * embedding.bodies).sum(axis=1))


def query_stuffing(pages: Pages) -> Floats:
    query_words = pages.word_counts(TITLE, QUERY) + pages.word_counts(BODY, QUERY)
    return query_words / (pages.word_counts(TITLE) + pages.word_counts(BODY) + 1)


def has_a_clear_topic(pages: Pages) -> Matrix:
    return np.asarray(
        (pages.space.vectors @ pages.sample.embedding.topics.directions.T).max(axis=1, initial=0)
    )


def is_forum_manual_or_code(pages: Pages) -> Flags:
    return np.array([kind in ("forum", "docs", "code") for kind in pages.kinds])


def is_in_another_language(pages: Pages) -> Flags:
    return pages.sample.analysis.vocabulary.is_foreign[pages.sample.rows]


# Can its source be trusted?


def is_a_public_body(pages: Pages) -> Flags:
    return pages.site_matches(GOVERNMENT) | pages.site_matches(ACADEMIC)


def is_a_non_profit(pages: Pages) -> Flags:
    return pages.site_matches(NON_PROFIT)


def has_an_unusual_ending(pages: Pages) -> Flags:
    """A page on a small site in another country than the searcher's is often one that was planted there."""
    endings = np.array([(document.address.site or "").rpartition(".")[2] for document in pages.documents])
    return ~np.isin(endings, [*COMMON_ENDINGS, *endings[pages.is_top]])


def has_a_made_up_address(pages: Pages) -> Flags:
    """A hijacked site's pages sit in a folder or on a subdomain of random letters: "/2bgx6/", "wkxp."."""
    addresses = [document.address for document in pages.documents]
    return np.array(
        [bool(RANDOM_PART.search(f"{a.host.removesuffix(a.site or '')}{a.path}")) for a in addresses]
    )


FEATURES: list[Feature[Pages]] = [
    distance_from_query,
    title_has_query,
    isolation,
    depth,
    subject_is_missing,
    similarity_to_top_ten,
    plain_cosine_with_top_ten,
    title_repeats_a_top_title,
    typicality,
    title_is_a_sentence,
    snippet_is_prose,
    title_agrees_with_snippet,
    query_stuffing,
    has_a_clear_topic,
    is_forum_manual_or_code,
    is_in_another_language,
    is_a_public_body,
    is_a_non_profit,
    has_an_unusual_ending,
    has_a_made_up_address,
]
