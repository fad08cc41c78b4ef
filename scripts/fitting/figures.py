"""How readers graded what the product shows now, on the searches that were set aside."""

from collections import Counter
from collections.abc import Iterator
from statistics import mean

import click

from corpus import Case, cases_of, remembered_vectors
from grades import GradeBook, all_grades, own_grades
from measuring import header, print_lines, row
from sidelight.pipeline import answer_search

RECENT, OTHER = ("web", "web-more"), ("web", "world", "other-languages", "unlabelled")
# Each column's sources, and whether it takes first pages, and other languages.
COLUMNS = {
    "Recent English searches": (RECENT, False, False),
    "Their first pages": (RECENT, True, False),
    "Ambiguous queries": (("ambient", "semeval"), False, False),
    "Other languages": (OTHER, False, True),
}


def figures(chosen: list[Case], book: GradeBook) -> dict[str, object]:
    groups, finds = Counter[str | None](), Counter[str | None]()
    coverage = []
    for case in chosen:
        answer, grades, under_good = answer_search(case.search), book[case.id], set[int]()
        for cluster in answer.clusters:
            members = [member.index for member in cluster.members]
            grade = grades.of_group(cluster.label, members)
            groups[grade] += 1
            under_good.update(members if grade == "good" else [])
        finds.update(grades.finds.get(find.index) for find in answer.finds)
        coverage.append(len(under_good) / len(answer.results))

    def share(counts: Counter[str | None], *grades: str) -> str:
        graded = counts.total() - counts[None]
        return f"{sum(counts[grade] for grade in grades) / graded:.0%}" if graded else ""

    return {
        "Searches; groups; finds": f"{len(chosen)}; {groups.total()}; {finds.total()}",
        "Good groups": share(groups, "good"),
        "Misleading or junk": share(groups, "misleading", "junk"),
        "Good groups in a sidebar": f"{groups['good'] / len(chosen):.1f}",
        "Results under a good label": f"{mean(coverage):.0%}",
        "Finds worth a click": share(finds, "worth"),
        "Finds off topic or spam": share(finds, "off"),
        "Not graded yet": groups[None] + finds[None],
    }


def table(set_aside: bool) -> Iterator[str]:
    book, columns = own_grades() if set_aside else all_grades(), []
    for sources, first_pages, other_languages in COLUMNS.values():
        chosen = [
            case for source in sources for case in cases_of(source, first_pages, other_languages, set_aside)
        ]
        columns.append(figures(chosen, book))
    yield header("Model-graded", *COLUMNS)
    for measure in columns[0]:
        yield row(measure, *(column[measure] for column in columns))


@click.command()
@click.option("--fitted", is_flag=True, help="On the searches that the weights are fitted to.")
def main(fitted: bool) -> None:
    with remembered_vectors():
        print_lines(table(set_aside=not fitted))


if __name__ == "__main__":
    main()
