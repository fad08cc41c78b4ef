"""Blind grading sheets for what the product shows and no reader has graded, and the readers' replies."""

import os
import random
import re
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import click
import msgspec

import grades
from corpus import FIRST_PAGE, Case, cases_of, prepared, remembered_vectors
from grades import GradedGroup, GradedName, Grades
from sidelight import model
from sidelight.answer import Answer
from sidelight.clusters.grouping import grouping_of
from sidelight.pipeline import answer_search
from sidelight.search import Settings

SHOWN_CHARACTERS = 220
MOST_ASKED = 30  # Results under one name.


class Question(msgspec.Struct):
    """What a sheet asks about one case. It is kept apart from the sheet, to read the reply with."""

    id: str
    groups: list[tuple[str, list[int]]]
    finds: list[int]
    names: list[tuple[str, list[int]]] = []
    wishes: int = 0


def answers(case: Case, widely: bool) -> Iterator[Answer]:
    yield answer_search(case.search)
    if widely:
        yield answer_search(msgspec.structs.replace(case.search, settings=Settings(granularity=2)))
        with patch.dict(os.environ, SIDELIGHT_MODEL="none"):
            yield answer_search(case.search)


def question_on(case: Case, known: Grades, widely: bool, every_page: bool) -> Question:
    asked = Grades(case.id, list(known.groups))
    pages = set(range(FIRST_PAGE, len(case.search.results))) if every_page else set()
    for answer in answers(case, widely):
        pages.update(find.index for find in answer.finds + (answer.spare_finds[:3] if widely else []))
        for cluster in answer.clusters:
            members = [member.index for member in cluster.members]
            if not asked.of_group(cluster.label, members):
                asked.groups.append(GradedGroup(cluster.label, members, "good"))  # So that it is asked once.
    groups = [(group.label, group.members) for group in asked.groups[len(known.groups) :]]
    random.Random(case.id).shuffle(groups)
    return Question(case.id, groups, sorted(pages - set(known.finds)))


def names_to_ask(case: Case, known: Grades, count: int) -> list[tuple[str, list[int]]]:
    """Names of promising candidates, each with the results that might belong under it."""
    sample, _, concepts, names, kinds = prepared(case, model.require(case.language))
    if not count or not (grouping := grouping_of(sample, concepts, names, kinds, 0)):
        return []
    (candidates, goodness, _), chance = grouping.outline.scored, random.Random(case.id)
    seen = {name.label for name in known.names}
    asked: dict[int, tuple[str, list[int]]] = {}  # By subject.
    for candidate in sorted(range(len(goodness)), key=lambda each: -goodness[each] * chance.random()):
        name = candidates.name[candidate]
        might = (
            candidates.members[candidate]
            | candidates.evidence.seed[name]
            | (candidates.belonging[name] > 0.15)
        )
        if names.each[name].text not in seen and might.sum() <= MOST_ASKED:
            asked.setdefault(names.subject[name], (names.each[name].text, sample.rows[might].tolist()))
    return list(asked.values())[:count]


def sheet(case: Case, question: Question) -> Iterator[str]:
    yield f"\n# {case.id}: {case.search.query}"
    for number, result in enumerate(case.search.results, 1):
        address = (result.url or "").partition("//")[2][:70]
        text = f"{(result.title or '')[:120]} | {address} | {(result.snippet or '')[:SHOWN_CHARACTERS]}"
        yield f"{number}. {' '.join(text.split())}"
    for number, (label, members) in enumerate(question.groups, 1):
        yield f'G{number} "{label}": {" ".join(str(index + 1) for index in members)}'
    for number, (label, asked) in enumerate(question.names, 1):
        yield f'N{number} "{label}"? {" ".join(str(index + 1) for index in asked)}'
    if question.wishes:
        yield f"Wishes: {question.wishes}"
    if question.finds:
        yield "Pages: " + " ".join(f"P{index + 1}" for index in question.finds)


def indexes_in(numbers: str) -> list[int]:
    return [int(number) - 1 for number in re.findall(r"\d+", numbers)]


@click.group()
def main() -> None:
    pass


@main.command("print")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("sources", nargs=-1, required=True)
@click.option("--first-pages", is_flag=True, help="The first ten results of each search.")
@click.option("--other-languages", is_flag=True, help="The searches that are not in English.")
@click.option("--set-aside", is_flag=True, help="The searches that nothing is fitted to.")
@click.option("--widely", is_flag=True, help="Also what More and words alone show, and some spare finds.")
@click.option("--every-page", is_flag=True, help="Every result below the top ten.")
@click.option("--names", default=0, help="For so many names, ask which results each is true of.")
@click.option("--wishes", default=0, help="Ask for so many things that a searcher might be after.")
@click.option("--most", default=1000, help="Searches from each source.")
def print_sheets(
    folder: Path,
    sources: tuple[str, ...],
    first_pages: bool,
    other_languages: bool,
    set_aside: bool,
    widely: bool,
    every_page: bool,
    names: int,
    wishes: int,
    most: int,
) -> None:
    """Write a sheet in FOLDER for each search of the SOURCES, such as web and ambient, that needs grades."""
    book = (
        grades.own_grades() if set_aside else grades.all_grades()
    )  # Reported figures are our readers' alone.
    (folder / "keys").mkdir(parents=True, exist_ok=True)
    with remembered_vectors():
        for source in sources:
            for case in cases_of(source, first_pages, other_languages, set_aside)[:most]:
                question = question_on(case, book[case.id], widely, every_page)
                question.names = names_to_ask(case, book[case.id], names)
                question.wishes = wishes
                if question != Question(case.id, [], []):
                    name = case.id.replace(":", "_")
                    (folder / f"{name}.txt").write_text("\n".join(sheet(case, question)) + "\n", "utf-8")
                    (folder / "keys" / f"{name}.json").write_bytes(msgspec.json.encode(question))


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("replies", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def record(folder: Path, replies: tuple[Path, ...]) -> None:
    """Add the REPLIES to the sheets in FOLDER to grades.jsonl."""
    book = grades.own_grades()
    lines = [line.split() for reply in replies for line in reply.read_text("utf-8").splitlines()]
    for case, *items in filter(None, lines):
        key = folder / "keys" / f"{case.replace(':', '_')}.json"
        question = msgspec.json.decode(key.read_bytes(), type=Question)
        given = dict(item.split("=") for item in items)
        groups = [
            {"label": label, "members": members, "grade": given.get(f"G{number}")}
            for number, (label, members) in enumerate(question.groups, 1)
        ]
        finds = {index: given.get(f"P{index + 1}") for index in question.finds}
        names = [
            GradedName(label, asked, indexes_in(given[f"N{number}"]))
            for number, (label, asked) in enumerate(question.names, 1)
        ]
        wishes = {
            item[2:].replace("_", " "): indexes_in(given[item]) for item in given if item.startswith("W:")
        }
        book.add(Grades(case, names=names, wishes=wishes))
        try:
            book.add(msgspec.convert({"id": case, "groups": groups, "finds": finds}, Grades))
        except msgspec.ValidationError as error:
            raise click.ClickException(f"A grade of {case} is missing or unknown: {error}") from None
    grades.save(book)


if __name__ == "__main__":
    main()
