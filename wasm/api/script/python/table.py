from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import mne
import numpy as np
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, StratifiedShuffleSplit, train_test_split

from .reading import Recording, plain, read

Folds = list[tuple[np.ndarray, np.ndarray]]


@dataclass
class Table:
    """A row for each epoch."""

    x: np.ndarray
    y: np.ndarray
    recordings: list[Recording]
    channels: list[str]

    def groups(self, level: str) -> np.ndarray:
        """Numbers the rows by subject, session, task or run, each within those before it."""
        depth = ["subject", "session", "task", "run"].index(level) + 1
        keys = [(one.subject, one.session, one.task, one.run or one.path)[:depth] for one in self.recordings]
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        return np.array([numbers[key] for key in keys])

    def in_runs(self, runs: Sequence[str]) -> np.ndarray:
        return np.array([one.run in map(plain, runs) for one in self.recordings])


@cache
def gather(recordings: tuple[Recording, ...], steps: Callable, features: Callable[[mne.Epochs], np.ndarray]) -> Table:
    xs, ys, origins, classes = [], [], [], {}
    for recording in recordings:
        epochs = steps(read(recording), recording)
        numbers = {code: classes.setdefault(name, len(classes)) for name, code in epochs.event_id.items()}
        xs.append(features(epochs))
        ys += [numbers[code] for code in epochs.events[:, 2]]
        origins += [recording] * len(epochs)
    return Table(np.concatenate(xs), np.array(ys), origins, epochs.ch_names)


def adapted(table: Table, within: str, adapt: Callable[[np.ndarray], np.ndarray]) -> Table:
    """Each group by its own statistics: without labels, but with its test rows."""
    groups = table.groups(within)
    parts = np.concatenate([adapt(table.x[groups == group]) for group in np.unique(groups)])
    return replace(table, x=parts[np.argsort(np.argsort(groups, kind="stable"))])


def stratified(table: Table, rows: np.ndarray, folds: int, seed: int) -> Folds:
    splitter = StratifiedKFold(folds, shuffle=True, random_state=seed)
    return [(rows[train], rows[test]) for train, test in splitter.split(rows, table.y[rows])]


def hold_out(table: Table, rows: np.ndarray, share: float, seed: int) -> Folds:
    by_subject_and_class = rows[np.lexsort((table.y[rows], table.groups("subject")[rows]))]
    return [tuple(train_test_split(by_subject_and_class, test_size=share, random_state=seed))]


def shuffles(
    table: Table, rows: np.ndarray, repeats: int, share: float, set_aside: float, use: str, seed: int
) -> Folds:
    if set_aside:
        rest, aside = train_test_split(rows, test_size=set_aside, stratify=table.y[rows], random_state=seed)
        rows = rest if use == "rest" else aside
    splitter = StratifiedShuffleSplit(repeats, test_size=share, random_state=seed)
    return [(rows[train], rows[test]) for train, test in splitter.split(rows, table.y[rows])]


def each_in_turn(table: Table, rows: np.ndarray, by: str) -> Folds:
    groups, subjects = table.groups(by)[rows], table.groups("subject")[rows]
    if by != "subject":
        groups = groups - [groups[subjects == subject].min() for subject in subjects]
    return [(rows[train], rows[test]) for train, test in PredefinedSplit(groups).split()]


def runs_against(table: Table, rows: np.ndarray, train: list[str], test: list[str]) -> Folds:
    trains, tests = table.in_runs(train)[rows], table.in_runs(test)[rows]
    if not (trains.any() and tests.any()):
        raise SystemExit(f"The split needs some of the runs {train} and some of the runs {test}.")
    return [(rows[trains], rows[tests])]
