"""The general topics that each result is near. They join its words and phrases as attributes."""

import numpy as np

from sidelight.clusters.sample import Matrix, Sample
from sidelight.jit import Flags
from sidelight.model import unit

TOPICS_PER_RESULT = 4
LEAST_COSINE = 0.15


def topics_of(sample: Sample) -> Flags:
    """By result and topic. Each row depends on its own result and the query alone, so the search resumes."""
    embedding = sample.embedding
    if not embedding.topics.can_be_shown:
        return np.zeros((len(sample.rows), 0), bool)
    results = unit(embedding.without_query(embedding.headings + embedding.bodies))
    cosines: Matrix = results @ embedding.topics.directions.T
    least = np.partition(cosines, -TOPICS_PER_RESULT, axis=1)[:, -TOPICS_PER_RESULT, None]
    return np.asarray(cosines >= np.maximum(least, LEAST_COSINE))
