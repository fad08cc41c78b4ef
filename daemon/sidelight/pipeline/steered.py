"""Steers an answer that is already made, which takes a few milliseconds."""

import msgspec

from sidelight.answer import Find, Match
from sidelight.errors import InputError
from sidelight.pipeline.ranking import Ranked, with_given_indexes
from sidelight.steering.matching import Matcher


class Steered(msgspec.Struct):
    matches: list[Match]
    finds: list[Find]


class Steering:
    """Its indexes count in the results as they were given. It is safe to call from several threads."""

    def __init__(self, matcher: Matcher, ranked: Ranked) -> None:
        self._matcher = matcher
        self._given = ranked.indexes or list(range(len(ranked.results)))

    def steer(self, want: str | None, like: list[int]) -> Steered:
        if not all(0 <= index < len(self._given) for index in like):
            raise InputError(f"`like` must hold indexes of the {len(self._given)} results, counted from 0")
        matches = self._matcher.matches(want or "", [self._given.index(index) for index in set(like)])
        finds = [with_given_indexes(find, self._given) for find in self._matcher.finds(matches)]
        for match in matches:
            match.index = self._given[match.index]
        return Steered(matches, finds)
