"""The Top-N concepts, and the phrases and topics of their intents, as matrices over the sample."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters.sample import Sample
from sidelight.clusters.wording import Wording
from sidelight.concepts import Context, TopConcepts
from sidelight.jit import Flags, Longs


class Concepts(NamedTuple):
    """Those of two results or more."""

    extents: Flags  # By concept and result.
    wording: Wording  # Of the phrases in their intents.
    topics: Longs  # Those in their intents.
    has_topic: Flags  # By result, and by every topic.


def concepts_of(sample: Sample, context: Context, top: TopConcepts, has_topic: Flags) -> Concepts:
    sizes = np.diff(top.extent_starts)
    extents = np.zeros((len(top), len(sample.rows)), bool)
    extents[np.repeat(np.arange(len(top)), sizes), top.extent_objects] = True
    is_shared = sizes > 1
    in_intents = np.unique(top.intent_attributes[np.repeat(is_shared, np.diff(top.intent_starts))])
    attributes = np.array(context.names, np.int64)[in_intents]
    phrases, topics = attributes[attributes >= 0], -1 - attributes[attributes < 0]
    return Concepts(extents[is_shared], Wording(sample, phrases), topics, has_topic)
