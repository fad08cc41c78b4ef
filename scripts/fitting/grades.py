"""Model readers' grades: the project's own in grades.jsonl, and those that come with the data."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from corpus import outside_grades

OWN = Path(__file__).parent / "grades.jsonl"
SAME_MEMBERS = 0.75  # The Jaccard index from which a group counts as one that was graded under its label.

GroupGrade = Literal["good", "vague", "misleading", "junk"]
FindGrade = Literal["worth", "same", "off"]


class GradedGroup(msgspec.Struct):
    label: str
    members: list[int]
    grade: GroupGrade


class GradedName(msgspec.Struct):
    label: str
    asked: list[int]
    true: list[int]  # Those of the results asked about that the label is true of.


class Grades(msgspec.Struct, omit_defaults=True):
    """Of one case. Indexes count from 0 in its results."""

    id: str
    groups: list[GradedGroup] = []
    finds: dict[int, FindGrade] = {}
    names: list[GradedName] = []
    wishes: dict[str, list[int]] = {}  # What a searcher might type, and the results that fit it.

    def of_group(self, label: str, members: Iterable[int]) -> GroupGrade | None:
        own = set(members)

        def jaccard(group: GradedGroup) -> float:
            return len(own.intersection(group.members)) / len(own.union(group.members))

        named = [group for group in self.groups if group.label.casefold() == label.casefold()]
        nearest = max(named, key=jaccard, default=None)
        return nearest.grade if nearest and jaccard(nearest) >= SAME_MEMBERS else None


class GradeBook(dict[str, Grades]):
    """By case."""

    def __missing__(self, case: str) -> Grades:
        return self.setdefault(case, Grades(case))

    def add(self, grades: Grades) -> None:
        self[grades.id].groups += grades.groups
        self[grades.id].names += grades.names
        self[grades.id].wishes |= grades.wishes
        self[grades.id].finds |= grades.finds


def own_grades() -> GradeBook:
    lines = msgspec.json.Decoder(Grades).decode_lines(OWN.read_bytes())
    return GradeBook({grades.id: grades for grades in lines})


def all_grades() -> GradeBook:
    book = own_grades()
    for line in outside_grades():
        book.add(msgspec.convert(line, Grades, str_keys=True))
    return book


def save(book: GradeBook) -> None:
    lines = [book[case] for case in sorted(book) if book[case] != Grades(case)]
    OWN.write_bytes(msgspec.json.Encoder().encode_lines(lines))
