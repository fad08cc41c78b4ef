"""An answer as headed lists of results, for the formats that people read."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from sidelight.answer import Answer, Cluster, Find, ShownResult, Subtopic
from sidelight.files.plain import as_meant, counted, printable

_TITLE_FROM_SNIPPET = 80
_LEAST_MATCHES_SHOWN = 10


class Entry(NamedTuple):
    """A story: its best-ranked result in a section, and the others there that repeat it."""

    result: ShownResult
    note: str = ""
    repeats: tuple["Entry", ...] = ()

    @property
    def title(self) -> str:
        snippet = printable(self.result.summary)
        opening = snippet if len(snippet) <= _TITLE_FROM_SNIPPET else snippet[:_TITLE_FROM_SNIPPET] + "…"
        return printable(as_meant(self.result.title)) or opening or "(no text)"

    @property
    def web_address(self) -> str | None:
        """Only a web page is safe to link to."""
        url = (self.result.url or "").strip()
        return url if url.lower().startswith(("http://", "https://")) else None


class Section(NamedTuple):
    """`size` counts a story once, as the sidebar does."""

    label: str
    size: int
    entries: list[Entry]
    parts: list["Section"]
    is_finds: bool = False
    subtopics: str = ""
    least_shown: int = 0  # Where a format shortens lists, it keeps this many.


def heading(answer: Answer) -> str:
    return printable(answer.query) or ("Results" if answer.id is None else printable(str(answer.id)))


def summary(answer: Answer) -> str:
    counts = f"{counted(len(answer.results), 'result')}, {counted(len(answer.clusters), 'cluster')}"
    return counts if answer.exact else f"{counts} (the concept search stopped at its budget)"


def settings_of(answer: Answer) -> str:
    """Those that are not the defaults, as JSON; "" if there are none."""
    encoded = msgspec.json.encode(answer.settings).decode()
    return "" if encoded == "{}" else encoded


def names(answer: Answer) -> str:
    return ", ".join(f"{name.label} ({name.count})" for name in answer.names)


def sections(answer: Answer) -> list[Section]:
    def listed(label: str, indexes: list[int], parts: list[Section]) -> Section:
        entries = _stories(answer, indexes)
        return Section(label, len(entries), entries, parts)

    def cluster_section(cluster: Cluster) -> Section:
        indexes = [member.index for member in cluster.members]
        section = listed(cluster.label, indexes, [cluster_section(aspect) for aspect in cluster.aspects])
        subtopics = (f"{each.label} ({_ranks(answer, each.extent)})" for each in subtopics_of(cluster))
        return section._replace(subtopics="; ".join(subtopics))

    meanings = [listed(meaning.label, meaning.indexes, []) for meaning in answer.also_means]
    explained = {index for meaning in answer.also_means for index in meaning.indexes}
    finds = [Entry(answer.results[find.index], reason(answer, find)) for find in answer.finds]
    every = [
        *map(cluster_section, answer.clusters),
        Section("Also means", len(_stories(answer, explained)), [], meanings),
        listed("Other", [index for index in answer.other if index not in explained], []),
        Section("Finds", len(finds), finds, [], is_finds=True),
    ]
    return _matches(answer) + [section for section in every if section.size]


def _matches(answer: Answer) -> list[Section]:
    """The section for `want` and `like`. It is there even if empty, to say that nothing fits."""
    if answer.matches is None:
        return []
    want, like = (answer.settings.want or "").strip(), list(answer.settings.like)
    asked = [f"“{printable(want)}”"] if want else []
    asked += [f"like {_ranks(answer, like)}"] if like else []
    shared = {
        match.index: f"shares {', '.join(match.terms)}" for match in answer.matches if like and match.terms
    }
    entries = _stories(answer, [match.index for match in answer.matches], shared)
    return [
        Section(f"Matches: {', '.join(asked)}", len(entries), entries, [], least_shown=_LEAST_MATCHES_SHOWN)
    ]


def subtopics_of(cluster: Cluster) -> list[Subtopic]:
    return [concept for concept in cluster.concepts if concept.label != cluster.label]


def reason(answer: Answer, find: Find) -> str:
    kin = "not in the top ten" if find.like is None else f"like {_ranks(answer, [find.like])}"
    shared = ", ".join(term for term in find.terms if term != find.label)
    words = "; ".join(filter(None, [shared, f"adds {', '.join(find.adds)}" if find.adds else ""]))
    return ": ".join(filter(None, [", ".join(filter(None, [find.label, kin])), words]))


def _stories(answer: Answer, indexes: Iterable[int], notes: dict[int, str] | None = None) -> list[Entry]:
    stories: dict[int, list[Entry]] = {}
    for index in indexes:
        result = answer.results[index]
        entry = Entry(result, notes.get(index, "") if notes else "")
        stories.setdefault(index if result.repeat_of is None else result.repeat_of, []).append(entry)
    return [first._replace(repeats=tuple(repeats)) for first, *repeats in stories.values()]


def _ranks(answer: Answer, indexes: list[int]) -> str:
    return ", ".join(f"#{answer.results[index].rank}" for index in indexes)
