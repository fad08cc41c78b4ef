"""How the similarity of two results mixes their titles, snippets, words and vectors."""

from typing import NamedTuple


class Blend(NamedTuple):
    title: float  # A title's weight against the snippet's.
    centring: float  # How much of the list's mean is subtracted.
    words: float  # The share of similarity that comes from words. The model gives the rest.


class Blends(NamedTuple):
    meanings: Blend  # For telling the query's meanings apart.
    aspects: Blend  # For telling the sides of one subject apart.


# Meanings of a query differ in all that their pages say. Aspects of a subject differ in what titles stress.
USUAL_BLENDS = Blends(
    meanings=Blend(title=1.4, centring=0.4, words=0.65),
    aspects=Blend(title=3.0, centring=0.9, words=0.5),
)
