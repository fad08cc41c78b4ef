"""The best set of groups: greedily, by each candidate's score and by what it adds."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters.candidates import Candidates
from sidelight.clusters.sample import Matrix
from sidelight.clusters.scoring import Scored

# A candidate's merit is the probability that it is good, less for members that other groups have. It is shown
# if its merit reaches the threshold, which Fewer/More moves by a step.
THRESHOLD = 0.48
STEP = 0.14
NEW_SHARE_EXPONENT = 0.6
MEANING_BONUS = 0.17  # A whole meaning under a fair name serves better than its parts under good ones.
# Of the candidates that reach the threshold, the larger and the more whole are taken first.
SIZE_EXPONENT = 0.3
WHOLENESS_EXPONENT = 0.7

JOINS = 0.25  # The probability from which a result that is in no group joins its likeliest.
SURE = 0.6  # That from which it joins a group even if it is in another.
CLOSE = 0.4  # The similarity to a group from which more adds nothing to a member's degree.


class Choice(NamedTuple):
    candidate: int
    merit: float


def choose(scored: Scored, granularity: int) -> list[int]:
    """More only goes on choosing, and Fewer only drops choices. So More never gives fewer groups."""
    candidates, choices = scored.candidates, list[Choice]()
    if candidates.evidence.meanings.are_distinct:
        as_meanings = (scored.goodness + MEANING_BONUS) * candidates.is_meaning * (scored.goodness > 0)
        choices = _extended(choices, scored._replace(goodness=as_meanings), THRESHOLD)
    for steps in range(max(granularity, 0) + 1):
        choices = _extended(choices, scored, THRESHOLD - steps * STEP)
    return [choice.candidate for choice in choices if choice.merit >= THRESHOLD - granularity * STEP]


def _extended(choices: list[Choice], scored: Scored, threshold: float) -> list[Choice]:
    candidates, choices = scored.candidates, list(choices)
    members, subject = candidates.members, candidates.evidence.names.subject[candidates.name]
    while True:
        chosen = [choice.candidate for choice in choices]
        new = np.count_nonzero(members & ~members[chosen].any(axis=0), axis=1)
        merit = scored.goodness * (new / candidates.sizes) ** NEW_SHARE_EXPONENT
        is_open = (merit >= threshold) & (new > 1) & ~np.isin(subject, subject[chosen])
        if not is_open.any():
            return choices
        priority = merit * new**SIZE_EXPONENT * scored.wholeness**WHOLENESS_EXPONENT
        best = int(np.where(is_open, priority, -1).argmax())
        choices.append(Choice(best, float(merit[best])))


def degrees_of(candidates: Candidates, chosen: list[int]) -> Matrix:
    """By chosen group and result, from 0 for no member towards 1."""
    members, belonging = candidates.members[chosen], candidates.belonging[candidates.name[chosen]]
    is_likeliest = belonging == belonging.max(axis=0, initial=0)
    could_join = ~members.any(axis=0) & is_likeliest & (belonging >= JOINS)
    # These are doubtful, so a group takes only one for every two members, the likeliest first.
    turn = np.argsort(-belonging * could_join, axis=1, kind="stable").argsort(axis=1)
    joins = could_join & (turn < candidates.sizes[chosen, None] // 2)
    closeness = np.clip(candidates.evidence.space.similarity_to(members) / CLOSE, 0.01, 1)
    return np.asarray((belonging + closeness) / 2 * (members | joins | (belonging >= SURE)))
