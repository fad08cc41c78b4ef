"""Fits the scores to the searches that are not set aside, reports how they do, and writes the weights."""

from collections.abc import Callable, Sequence
from typing import Any

import click
import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

import examples
from corpus import Case, cases, prepared, remembered_vectors
from examples import Examples
from grades import all_grades
from sidelight import model
from sidelight.clusters.evidence import Evidence
from sidelight.clusters.features import finds, groups, members, wholeness
from sidelight.clusters.pages import Pages
from sidelight.clusters.scoring import evidence_of, scored_candidates
from sidelight.clusters.weights import FOLDER, WORDS_ALONE, Feature, Score, Weights
from sidelight.steering import liking, wanting

REGULARISATION = 0.05  # scikit-learn's C, on standardised features.
FOLDS = 5
UNFITTED = Score(0, {})
RECENT = ("web", "web-more")


def fitted(features: Sequence[Feature[Any]], data: Examples) -> Score:
    mean, deviation = data.features.mean(axis=0), data.features.std(axis=0) + 1e-6
    regression = LogisticRegression(C=REGULARISATION, max_iter=1000)
    regression.fit((data.features - mean) / deviation, data.is_positive, sample_weight=data.weight)
    weights = np.where(
        deviation > 1e-4, regression.coef_[0] / deviation, 0
    )  # Without a model, cosines are constant.
    return Score(
        bias=round(float(regression.intercept_[0] - weights @ mean), 3),
        weights={f.__name__: round(float(w), 3) for f, w in zip(features, weights, strict=True) if w},
    )


def log_odds(score: Score, features: Sequence[Feature[Any]], data: Examples) -> Any:
    weights = [score.weights.get(feature.__name__, 0) for feature in features]
    return score.bias + data.features @ weights


def cross_validated(features: Sequence[Feature[Any]], data: Examples) -> Any:
    """Each example's log-odds, by a score that was fitted without its search."""
    predicted = np.zeros(len(data.features))
    for train, test in GroupKFold(FOLDS).split(data.features, groups=data.fold_key):
        score = fitted(features, Examples(*(column[train] for column in data)))
        predicted[test] = log_odds(score, features, Examples(*(column[test] for column in data)))
    return predicted


def pooled(chosen: list[Case], examples_of: Callable[[Case], list[Examples]]) -> Examples | None:
    parts = [part for case in chosen for part in examples_of(case) if len(part.weight)]
    return Examples(*map(np.concatenate, zip(*parts, strict=True))) if parts else None


def fit_and_report(
    title: str,
    features: Sequence[Feature[Any]],
    chosen: list[Case],
    examples_of: Callable[[Case], list[Examples]],
) -> Score:
    data = pooled([case for case in chosen if not case.is_set_aside], examples_of)
    if data is None:
        raise click.ClickException(f"There are no examples for the {title} score.")
    score = fitted(features, data)
    area = roc_auc_score(data.is_positive, cross_validated(features, data))
    report = f"{title}: {len(data.features):,} examples; AUC {area:.3f} cross-validated"
    if aside := pooled([case for case in chosen if case.is_set_aside], examples_of):
        area = roc_auc_score(aside.is_positive, log_odds(score, features, aside))
        report += f", {area:.3f} on {len(aside.features):,} that were set aside"
    click.echo(report)
    return score


def refit(encoder: model.Encoder | None, chosen: list[Case]) -> Weights:
    """In order, since each score's features use the one before."""
    book = all_grades()
    chosen = [case for case in chosen if case.labellings or case.id in book]
    work = {case.id: prepared(case, encoder) for case in chosen}
    chosen = [case for case in chosen if len(work[case.id].sample.rows) > 1]
    evidence, graded_evidence = {}, {}
    for case in chosen:
        sample, _, concepts, names, _ = work[case.id]
        own = evidence[case.id] = evidence_of(sample, np.arange(len(sample.rows)), concepts, names)
        names = examples.with_graded_labels(work[case.id], book[case.id])
        graded_evidence[case.id] = Evidence(own.space, names, own.meanings)

    def member_examples(case: Case) -> list[Examples]:
        graded = examples.graded_member_examples(case, graded_evidence[case.id], book[case.id])
        return graded + examples.member_examples(case, evidence[case.id])

    def group_examples(case: Case) -> list[Examples]:
        return examples.group_examples(case, graded_evidence[case.id], member, book[case.id])

    def whole_examples(case: Case) -> list[Examples]:
        return examples.whole_examples(case, scored[case.id])

    def find_examples(case: Case) -> list[Examples]:
        return examples.find_examples(case, pages[case.id], book[case.id])

    def want_examples(case: Case) -> list[Examples]:
        return examples.want_examples(case, pages[case.id], book[case.id])

    def like_examples(case: Case) -> list[Examples]:
        return examples.like_examples(case, pages[case.id])

    graded = [case for case in chosen if case.id in book]
    whole_lists = [case for case in chosen if not case.is_first_page]
    labelled = [case for case in whole_lists if case.labellings]
    wholly_labelled = [case for case in labelled if case.source not in examples.PARTLY_LABELLED]
    member = fit_and_report("member", members.FEATURES, chosen, member_examples)
    group = fit_and_report("group", groups.FEATURES, graded, group_examples)
    so_far = Weights(member, group, whole=UNFITTED, find=UNFITTED, want=UNFITTED, like=UNFITTED)
    scored = {case: scored_candidates(evidence[case], work[case].concepts, so_far) for case in evidence}
    pages = {case: Pages(scored[case], work[case].kinds) for case in evidence}
    return Weights(
        member,
        group,
        fit_and_report("whole", wholeness.FEATURES, labelled, whole_examples),
        fit_and_report("find", finds.FEATURES, graded, find_examples),
        fit_and_report("want", wanting.FEATURES, whole_lists, want_examples),
        fit_and_report("like", liking.FEATURES, wholly_labelled, like_examples),
    )


def refit_named(name: str) -> Weights:
    if name == WORDS_ALONE:
        return refit(None, cases())
    (declared,) = [each for each in model.MODELS if each.weights == name]
    # Few searches in other languages have labels, so the multilingual model learns from English ones too.
    chosen = [case for case in cases() if case.language in declared.languages or case.source in RECENT]
    if declared is model.ENGLISH:
        chosen = [case for case in chosen if case.language == "en"]
    return refit(model.require(min(declared.languages)), chosen)


@click.command()
@click.argument("names", nargs=-1)
def main(names: tuple[str, ...]) -> None:
    """Refit the weights of those NAMES, or all: each model's, and those for words alone."""
    with remembered_vectors():
        for name in names or [*(each.weights for each in model.MODELS), WORDS_ALONE]:
            click.echo(f"# {name}")
            text = msgspec.json.format(msgspec.json.encode(refit_named(name)), indent=2)
            (FOLDER / f"{name}.json").write_bytes(text + b"\n")


if __name__ == "__main__":
    main()
