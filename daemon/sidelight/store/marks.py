"""What the saved pages add to an answer: marks on its results, and pages that it lacks."""

from datetime import datetime

import msgspec

from sidelight.answer import Answer
from sidelight.search import Result
from sidelight.store import meaning
from sidelight.store.finding import matching_records
from sidelight.store.question import MAX_LENGTH, SAME_STEM, Question
from sidelight.store.saved import SavedPage, SavedPages

MAX_RECALLED = 3


class Mark(msgspec.Struct):
    index: int
    opened: datetime | None
    star: str | None = None
    starred_in: str | None = None  # The search that gave the star, and takes it along when forgotten.


class Remembered(msgspec.Struct):
    marks: list[Mark] = []
    recalled: list[SavedPage] = []
    can_star: bool = False
    records_opened: bool = False


def marks_on(results: list[Result], saved: SavedPages) -> list[Mark]:
    """Only for the results that were opened or starred."""
    marks = []
    for index, result in enumerate(results):
        if saved.records_of(result):
            opened, star = saved.last_opened(result), saved.star_of(result)
            marks.append(Mark(index, opened, star.id, star.search) if star else Mark(index, opened))
    return marks


def without_opened_finds(answer: Answer, marks: list[Mark]) -> Answer:
    """A page that the user has opened is no discovery, so a spare find takes its place."""
    opened = {mark.index for mark in marks if mark.opened}
    unopened = [find for find in answer.finds + answer.spare_finds if find.index not in opened]
    count = len(answer.finds)
    return msgspec.structs.replace(answer, finds=unopened[:count], spare_finds=unopened[count:])


def recalled(query: str, language: str | None, results: list[Result], saved: SavedPages) -> list[SavedPage]:
    """The saved pages that fit the query and are not among its results, best first."""
    listed = {record.id for result in results for record in saved.records_of(result)}
    others = [record for record in saved.records if record.id not in listed]
    question = Question(query[:MAX_LENGTH])
    if not (others and question.text):
        return []
    embedding = meaning.embed(question.text, language) if question.has_meaning else None
    cosines = meaning.similar([embedding] if embedding else [], saved.embeddings, meaning.CLOSE)
    fitting = matching_records(question, others, cosines, least_strength=SAME_STEM)
    return [saved.page(record) for record in saved.one_for_each_page(fitting)[:MAX_RECALLED]]
