"""Whether a reader would call a group good. Each feature is by candidate."""

import numpy as np

from sidelight.clusters.candidates import Candidates
from sidelight.clusters.evidence import mean_over
from sidelight.clusters.sample import Matrix
from sidelight.clusters.weights import Feature
from sidelight.jit import Flags, Floats
from sidelight.model import unit
from sidelight.text.lookup import ending_lengths

# Is the name true of the members?


def median_belonging(candidates: Candidates) -> Matrix:
    """High if the name is true of most members."""
    descending = -np.sort(-candidates.belonging[candidates.name] * candidates.members, axis=1)
    return np.asarray(descending[np.arange(len(descending)), candidates.sizes // 2])


def members_say_it(candidates: Candidates) -> Matrix:
    return mean_over(candidates.evidence.says[candidates.name], candidates.members)


def titles_say_it(candidates: Candidates) -> Matrix:
    return mean_over(candidates.evidence.in_title[candidates.name], candidates.members)


def seed_cosine(candidates: Candidates) -> Matrix:
    """Low for a word that pages only use in passing."""
    evidence = candidates.evidence
    return mean_over(evidence.cosine, evidence.seed)[candidates.name]


def topic_cosine(candidates: Candidates) -> Matrix:
    """A topic has no words to vouch for it, so its cosine with the members counts more."""
    return is_topic(candidates) * mean_over(candidates.evidence.cosine[candidates.name], candidates.members)


def is_a_narrow_topic(candidates: Candidates) -> Flags:
    """A topic of several words can be near by one of them alone, as "DIY projects" is to any project."""
    names = candidates.evidence.names
    has_several_words = np.array([" " in name.text for name in names.each], bool)
    return np.asarray(names.is_topic & has_several_words)[candidates.name]


# Does it tell them from the other results?


def others_say_it(candidates: Candidates) -> Matrix:
    return np.sqrt(mean_over(candidates.evidence.says[candidates.name], ~candidates.members))


def true_of_others(candidates: Candidates) -> Matrix:
    return np.sqrt(mean_over(candidates.belonging[candidates.name], ~candidates.members))


def words_shared_with_others(candidates: Candidates) -> Matrix:
    """The members' word similarity to the other results, over that among themselves."""
    members = candidates.members
    similarity = (
        members.astype(np.float32) @ candidates.evidence.space.word_similarity / candidates.sizes[:, None]
    )
    return np.minimum(mean_over(similarity, ~members) / (mean_over(similarity, members) + 0.01), 1)


def excess_share_of_list(candidates: Candidates) -> Floats:
    """Such a group restates the query, unless that has other meanings to tell it from."""
    excess = np.maximum(candidates.members.mean(axis=1) - 0.3, 0)
    return np.asarray(excess * (1 - candidates.evidence.meanings.distinctness))


def size(candidates: Candidates) -> Floats:
    return np.log(candidates.sizes)


def is_a_pair(candidates: Candidates) -> Flags:
    return np.asarray(candidates.sizes == 2)


# Does it read as a name?


def is_topic(candidates: Candidates) -> Flags:
    return np.asarray(candidates.evidence.names.is_topic[candidates.name])


def wording_quality(candidates: Candidates) -> Floats:
    names = candidates.evidence.names
    return names.of_phrases(names.wording.quality, for_topics=1)[candidates.name]


def is_used_as_a_verb(candidates: Candidates) -> Floats:
    names = candidates.evidence.names
    return names.of_phrases(names.wording.share_as_verb, for_topics=0)[candidates.name]


def is_one_word(candidates: Candidates) -> Flags:
    names = candidates.evidence.names
    return names.of_phrases(names.wording.length == 1, for_topics=0)[candidates.name] > 0


def has_a_query_word(candidates: Candidates) -> Flags:
    names = candidates.evidence.names
    return names.of_phrases(names.wording.has_query_word, for_topics=0)[candidates.name] > 0


def is_one_inflected_word(candidates: Candidates) -> Flags:
    """Outside English, such a word is mostly a verb, an adjective, or the end of a compound."""
    names, language = candidates.evidence.names, candidates.evidence.space.sample.analysis.vocabulary.language
    if language.code == "en":
        return np.zeros(len(candidates.name), bool)
    has_ending = np.array(ending_lengths([name.text for name in names.each], language), int) > 0
    return np.asarray(has_ending[candidates.name] & is_one_word(candidates))


def is_like_a_topic(candidates: Candidates) -> Matrix:
    """A phrase's cosine with the nearest general topic. It is low for a fragment."""
    names, topics = candidates.evidence.names, candidates.evidence.space.sample.embedding.topics
    nearest = (unit(names.vectors - topics.mean) @ topics.directions.T).max(axis=1, initial=0)
    return np.asarray(nearest * ~names.is_topic)[candidates.name]


def is_related_to_the_query(candidates: Candidates) -> Matrix:
    evidence = candidates.evidence
    return np.asarray(evidence.names.vectors @ evidence.space.sample.embedding.query)[candidates.name]


FEATURES: list[Feature[Candidates]] = [
    median_belonging,
    members_say_it,
    titles_say_it,
    seed_cosine,
    topic_cosine,
    is_a_narrow_topic,
    others_say_it,
    true_of_others,
    words_shared_with_others,
    excess_share_of_list,
    size,
    is_a_pair,
    is_topic,
    wording_quality,
    is_used_as_a_verb,
    is_one_word,
    has_a_query_word,
    is_one_inflected_word,
    is_like_a_topic,
    is_related_to_the_query,
]
