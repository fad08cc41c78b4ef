"""What comes out. Every index counts from 0 in the answer's `results`."""

from typing import Any, Literal

import msgspec

from sidelight.search import Settings

Kind = Literal["official", "forum", "docs", "code", "reference", "news", "shop", "video", "paper"]


class ShownResult(msgspec.Struct, gc=False):
    """A result as it was given, and what was learnt about it."""

    rank: int
    title: str
    snippet: str
    url: str | None
    link: str | None
    site: str | None  # The registrable domain.
    date: str | None  # The snippet's leading date: ISO 8601 where it is a calendar date, else as written.
    summary: str  # The snippet without that date and "Read more".
    repeat_of: int | None  # The best-ranked result that tells the same story.
    kind: Kind | None = None
    host: str | None = None  # With its subdomains.


class Member(msgspec.Struct, gc=False):
    index: int
    degree: float
    terms: list[str]


class Subtopic(msgspec.Struct, gc=False):
    """A δ-valid concept: the results in `extent` all have the `terms`."""

    label: str
    terms: list[str]
    extent: list[int]


class Cluster(msgspec.Struct, gc=False):
    """Members come by rank. A large cluster has `aspects`: the groups inside it."""

    id: str
    label: str
    members: list[Member]
    concepts: list[Subtopic]
    aspects: list["Cluster"] = []


class Find(msgspec.Struct, gc=False):
    """A buried result worth a click, on the subject `label`.

    It shares `terms` with the top result `like`, and `adds` words of its own. With no `like`, the top ten
    lack its subject, and `terms` are that subject's words. The label is empty if no good name fits the page.
    """

    index: int
    like: int | None
    terms: list[str]
    adds: list[str]
    label: str = ""


class Match(msgspec.Struct, gc=False):
    """A result that fits `want` and `like`, and up to three `terms` that it shares with them."""

    index: int
    score: float
    terms: list[str]


class Mention(msgspec.Struct, gc=False):
    """A name or a rare meaning, and the results that have it. `count` leaves out repeats."""

    label: str
    count: int
    indexes: list[int]


class ModelNotice(msgspec.Struct, frozen=True):
    """Why a search was grouped by its words alone, and the command to run about it.

    The cause "language" means that the model for the search's language is not installed.
    """

    cause: Literal["missing", "damaged", "failed", "language"]
    command: str


class Answer(msgspec.Struct, kw_only=True):
    id: str | int | None
    query: str
    settings: Settings = Settings()  # As given, so that an export reopens as the same groups.
    language: str
    exact: bool
    model: str | None = None  # The sentence model that judged similarity.
    model_notice: ModelNotice | None = None
    meanings: bool = False  # Whether the clusters are meanings of the query, or aspects of one subject.
    n: int | None = None
    delta: float | None = None
    clusters: list[Cluster]
    other: list[int]
    finds: list[Find] = []
    spare_finds: list[Find] = []  # The next best, to take the place of finds that a view leaves out.
    matches: list[Match] | None = None  # Best first. None unless `want` or `like` was given.
    also_means: list[Mention] = []  # Their results are in `other`.
    names: list[Mention] = []
    results: list[ShownResult]

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain
