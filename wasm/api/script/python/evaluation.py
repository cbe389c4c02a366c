import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.special import log_softmax
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from .table import Folds, Table


@dataclass
class Split:
    name: str
    folds: Callable[[Table, np.ndarray], Folds]
    also_test: dict[str, list[str]] = field(default_factory=dict)


def class_scores(model: Pipeline, x: np.ndarray) -> np.ndarray:
    """A column for each class, which compares across rows."""
    if hasattr(model, "decision_function"):
        scores = model.decision_function(x)
        return log_softmax(scores if scores.ndim == 2 else np.column_stack([-scores, scores]) / 2, axis=1)
    return log_softmax(-(model.transform(x) ** 2), axis=1) if hasattr(model, "transform") else model.predict_proba(x)


def equal_error_rate(truth: np.ndarray, scores: np.ndarray) -> float:
    false_accepts, true_accepts, _ = roc_curve(
        np.eye(scores.shape[1])[truth].ravel(), scores.ravel(), drop_intermediate=False
    )
    return np.maximum(false_accepts, 1 - true_accepts).min()


def area_under_curve(truth: np.ndarray, scores: np.ndarray) -> float:
    if scores.shape[1] == 2:
        return roc_auc_score(truth, scores[:, 1] - scores[:, 0])
    return np.mean([roc_auc_score(truth == label, scores[:, label]) for label in np.unique(truth)])


def measure(name: str, folds: list[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> object:
    """From each fold's true classes, predicted classes and scores."""
    if of_fold := {"auc": area_under_curve, "eer": equal_error_rate}.get(name):
        return np.mean([of_fold(truth, scores) for truth, _, scores in folds])
    counts = confusion_matrix(*(np.concatenate([fold[part] for fold in folds]) for part in (0, 1)))
    hits, true, named, total = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0), counts.sum()
    return {
        "confusion": counts.tolist(),
        "correct": hits.sum(),
        "accuracy": hits.sum() / total,
        "precision": np.mean(hits / np.maximum(named, 1)),
        "recall": np.mean(hits / true),
        "sensitivity": np.mean(hits / true),
        "specificity": np.mean(1 - (named - hits) / (total - true)),
        "f1": np.mean(2 * hits / (true + named)),
        "averageAccuracy": np.mean(1 - (true + named - 2 * hits) / total),
    }[name]


def fitted(model: Pipeline, table: Table, rows: np.ndarray, groups: np.ndarray) -> Pipeline:
    last_step, classifier = model.steps[-1]
    options = {f"{last_step}__groups": groups[rows]} if has_fit_parameter(classifier, "groups") else {}
    return model.fit(table.x[rows], table.y[rows], **options)


def fits(table: Table, split: Split, scope: str) -> Iterator[tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]]:
    """Each model's training rows, every row's group (0 for the model's own subject), and each test's rows."""
    subjects = table.groups("subject")
    everyone = np.ones(len(subjects), bool)
    owners = [everyone] if scope == "pooled" else [subjects == subject for subject in np.unique(subjects)]
    further = {name: table.in_runs(runs) for name, runs in split.also_test.items()}
    usable = np.all([everyone, *(~rows for rows in further.values())], axis=0)
    folds = [(own, *fold) for own in owners for fold in split.folds(table, np.flatnonzero(own & usable))]
    lendable = np.unique(np.concatenate([train for _, train, _ in folds]))
    for own, train, test in folds:
        if scope == "subject-and-others":
            train = np.concatenate([train, lendable[~own[lendable]]])
        tests = {split.name: test} | {name: np.flatnonzero(own & rows) for name, rows in further.items()}
        yield train, np.where(own & (scope != "pooled"), 0, subjects + 1), tests


def evaluate(
    table: Table, make_model: Callable, splits: list[Split], scope: str, measures: list[str]
) -> dict[str, object]:
    answers = defaultdict(list)
    for split in splits:
        for train, groups, tests in fits(table, split, scope):
            model = fitted(make_model(table), table, train, groups)
            for name, rows in tests.items():
                if len(rows):
                    x = table.x[rows]
                    answers[name].append((table.y[rows], model.predict(x), class_scores(model, x)))
    several = sum(1 + len(split.also_test) for split in splits) > 1
    return {
        f"{test}.{name}" if several else name: measure(name, folds)
        for test, folds in answers.items()
        for name in measures
    }


def report(variants: dict[str, Callable[[], dict[str, object]]]) -> None:
    """Prints each metric under the key that it has in Sulcus's report."""
    for variant, run in variants.items():
        try:
            for key, value in run().items():
                print(f"{variant}.{key}" if variant else key, value, flush=True)
        except NotImplementedError as reason:
            print(f"Not run: {variant or 'the analysis'}, because {reason}.", file=sys.stderr)
