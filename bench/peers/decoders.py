"""Decoding by pyRiemann and scikit-learn."""

from collections.abc import Callable

import mne
import numpy as np
from joblib import Parallel, delayed, parallel_config
from pyriemann.classification import MDM, FgMDM
from pyriemann.estimation import Covariances
from pyriemann.spatialfilters import CSP
from pyriemann.tangentspace import TangentSpace
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, permutation_test_score
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

FOLDS = StratifiedKFold(5, shuffle=True, random_state=42)


def imagined_trials(files: list[str], channels: list[str] | None) -> tuple[np.ndarray, np.ndarray]:
    parts = []
    for path in files:
        raw = mne.io.read_raw_edf(path, preload=True, verbose="ERROR")
        mne.datasets.eegbci.standardize(raw)
        raw.pick(channels).filter(8, 32, method="iir", verbose="ERROR")
        events = mne.events_from_annotations(raw, {"T1": 0, "T2": 1}, verbose="ERROR")[0]
        parts.append(mne.Epochs(raw, events, tmin=0, tmax=3, baseline=None, preload=True, verbose="ERROR"))
    return np.concatenate([one.get_data(units="uV") for one in parts]), np.concatenate(
        [one.events[:, 2] for one in parts]
    )


def in_processes(jobs: int, work: Callable[[], float]) -> Callable[[], float]:
    """A process for each thread, and one thread in each: on matrices this small, threads inside BLAS only slow it."""

    def run() -> float:
        with threadpool_limits(1), parallel_config("loky", n_jobs=jobs, inner_max_num_threads=1):
            return work()

    # The workers start, and import their libraries, before anything is timed.
    with parallel_config("loky", n_jobs=jobs, inner_max_num_threads=1):
        Parallel()(delayed(repr)(make_pipeline(CSP(), LogisticRegression())) for _ in range(8 * jobs))
    return run


def tangent(files: list[str], channels: list[str] | None, jobs: int) -> Callable[[], float]:
    """From epochs that are in memory already."""
    epochs, labels = imagined_trials(files, channels)
    model = make_pipeline(TangentSpace(), LogisticRegression())
    return in_processes(
        jobs,
        lambda: cross_val_score(
            model, Covariances("oas").transform(epochs), labels, cv=FOLDS, scoring="roc_auc"
        ).mean(),
    )


def permutations(files: list[str], channels: list[str] | None, jobs: int, count: int) -> Callable[[], float]:
    """From covariances that are in memory already."""
    epochs, labels = imagined_trials(files, channels)
    covariances, model = Covariances("oas").transform(epochs), make_pipeline(CSP(6), LinearDiscriminantAnalysis())
    return in_processes(
        jobs, lambda: permutation_test_score(model, covariances, labels, cv=FOLDS, n_permutations=count)[0]
    )


def means(files: list[str], channels: list[str] | None, jobs: int, name: str) -> Callable[[], float]:
    """From epochs that are in memory already."""
    epochs, labels = imagined_trials(files, channels)
    model = {"mdm": MDM, "fgmdm": FgMDM}[name]()
    return in_processes(
        jobs, lambda: cross_val_score(model, Covariances("oas").transform(epochs), labels, cv=FOLDS).mean()
    )
