"""The values that were chosen by measuring and by reading answers. They are the same for every search.

A similarity is a cosine, less what all the results share: about 0 for a chance pair, 0.3 for two pages on one
point. docs/benchmarks.md says which searches they were chosen on.
"""

from typing import NamedTuple


class Style(NamedTuple):
    title: float  # A title's weight against the snippet's.
    centring: float  # How much of what all the results share is taken away.
    words: float  # The share of similarity that comes from words. The model gives the rest.
    largest: float  # No group merges past this share of the results.


# Meanings differ in all that their pages say. Aspects differ in what their titles stress.
MEANINGS = Style(title=1.4, centring=0.4, words=0.65, largest=1.0)
ASPECTS = Style(title=3.0, centring=0.8, words=0.5, largest=0.4)

N = 800  # Reaches the concepts of two results in a list of a hundred.
DELTA = 1.0  # One word rarer than one in a thousand, or two commoner ones.
WORDS_ALONE = 2.0  # Brings the similarity of words alone up to the scale that it has with the model.
SAME_STORY = 0.7  # The share of two texts' weight that makes one a repeat of the other.

BELONGING = 0.035  # The least similarity that counts: for a member to its group, and as a concept's gain.
MERGE = 0.07  # Groups merge down to this mean similarity.
SIZE_BIAS = 0.2  # A large group is looser than a small one, so fit grows with this power of size.
APART = 0.22  # Groups are meanings if they share less than this part of the words that each has within.

FILLER = 0.7  # What a label keeps of its worth for each word that says nothing.
MEANING_WEIGHT = 4.0  # A label 0.25 nearer to its members by the model is worth e times as much.
GOOD_NAME = 0.45  # A group whose label scores less is split, if its parts are better named...
FAIR_NAME = 0.11  # ...and one whose label scores less than this is not shown.
TRUE_OF = 0.2  # A label is true of a result that the model puts this near it.
TRUE_SHARE = 0.5  # Of the members, that their label must be true of.
SAID_SHARE = 1 / 3  # That must have its words, or twice that for a name: the model is lenient.

NOVELTY = 0.8  # What a find loses by its similarity to anything already read.
MISSING = 0.12  # What it gains if the top ten lack its group, and loses if a find has its site.
WORTH = 0.15  # A page worth less is no find...
GOOD_SUBJECT = 0.6  # ...and nor is one whose subject scores less as a label.
