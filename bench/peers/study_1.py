"""Study 1's counts by MNE and scikit-learn. The input has a pair of files, moved and imagined, for each subject."""

import json
import sys
from collections.abc import Callable

import mne
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

mne.set_log_level("ERROR")

SIDES = {"left": 1, "right": 2}
CHANNEL_SETS = {"c3c4": ["C3", "C4"], "six": ["C3", "C4", "PO8", "T8", "FC5", "F7"]}


def mu_epochs(path: str, channels: list[str] | None) -> mne.Epochs:
    raw = mne.io.read_raw_edf(path, preload=True)
    mne.datasets.eegbci.standardize(raw)
    events, _ = mne.events_from_annotations(raw, {"T1": SIDES["left"], "T2": SIDES["right"], **SIDES})
    return mne.Epochs(raw, events, SIDES, tmin=-0.2, tmax=2, picks=channels, preload=True).filter(8, 12)


def powers(recordings: list[mne.Epochs], channels: list[str]) -> tuple[np.ndarray, np.ndarray]:
    rows, labels = [], []
    for epochs in recordings:
        order = np.argsort(epochs.events[:, 2], kind="stable")
        rows.append(np.square(epochs.get_data(picks=channels, units="uV")[order]).mean(axis=-1))
        labels.append(epochs.events[order, 2])
    return np.concatenate(rows), np.concatenate(labels)


def counts(moved: list[mne.Epochs], imagined: list[mne.Epochs], tolerance: float) -> dict[str, int]:
    models: dict[str, BaseEstimator] = {f"k{k}": KNeighborsClassifier(k) for k in range(3, 15, 2)}
    models["lr"] = make_pipeline(StandardScaler(), LogisticRegression(tol=tolerance))
    found = {}
    for set_name, channels in CHANNEL_SETS.items():
        train, held, train_labels, held_labels = train_test_split(*powers(moved, channels), random_state=42)
        tests = {"holdout": (held, held_labels), "imagined": powers(imagined, channels)}
        for model_name, model in models.items():
            model.fit(train, train_labels)
            for test_name, (rows, labels) in tests.items():
                key = f"{set_name}.{model_name}.{test_name}"
                matrix = confusion_matrix(labels, model.predict(rows))
                found[f"{key}.correct"] = int(np.trace(matrix))
                for (truth, answer), count in np.ndenumerate(matrix):
                    found[f"{key}.confusion.{list(SIDES)[truth]}.{list(SIDES)[answer]}"] = int(count)
    return found


def difference_maps(epochs: mne.Epochs) -> tuple[np.ndarray, np.ndarray]:
    """Right minus left, of the average voltage and of the average power."""
    left, right = (epochs[side].get_data(units="uV") for side in SIDES)
    return right.mean(axis=0) - left.mean(axis=0), np.square(right).mean(axis=0) - np.square(left).mean(axis=0)


def whole_study(files: list[list[str]], mapped: int, tolerance: float = 1e-4) -> Callable[[], dict[str, int]]:
    """Only the subject whose maps are drawn needs all channels."""

    def run() -> dict[str, int]:
        moved, imagined = (
            [mu_epochs(path, None if subject == mapped else CHANNEL_SETS["six"]) for subject, path in enumerate(paths)]
            for paths in zip(*files)
        )
        for epochs in (moved[mapped], imagined[mapped]):
            difference_maps(epochs)
        return counts(moved, imagined, tolerance)

    return run


if __name__ == "__main__":
    print(json.dumps(whole_study(json.load(sys.stdin), 0)()))
