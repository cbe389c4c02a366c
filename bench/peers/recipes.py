"""The sound decoding recipes from files to scores, by MNE, pyRiemann and scikit-learn.

`files` has a list of runs for each subject, in the order that the recipe names them.
"""

from collections.abc import Callable, Sequence

import mne
import numpy as np
from decoders import FOLDS, in_processes
from pyriemann.classification import FgMDM
from pyriemann.estimation import Covariances
from pyriemann.spatialfilters import CSP
from pyriemann.tangentspace import TangentSpace
from scipy import signal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

mne.set_log_level("ERROR")

Rows = tuple[np.ndarray, np.ndarray]
Scores = Callable[[], dict[str, float]]


def stacked(parts: Sequence[Rows]) -> Rows:
    return np.concatenate([rows for rows, _ in parts]), np.concatenate([labels for _, labels in parts])


def cued_epochs(runs: list[str], channels: list[str] | None, band: Sequence[float], window: Sequence[float]) -> Rows:
    parts = []
    for path in runs:
        raw = mne.io.read_raw_edf(path)
        mne.datasets.eegbci.standardize(raw)
        raw.pick(channels).load_data().filter(*band, method="iir")
        events, _ = mne.events_from_annotations(raw, {"T1": 0, "T2": 1})
        epochs = mne.Epochs(raw, events, tmin=window[0], tmax=window[1], baseline=None, preload=True)
        parts.append((epochs.get_data(units="uV"), epochs.events[:, 2]))
    return stacked(parts)


def transfer(files: list[list[str]], channels: list[str], jobs: int) -> Scores:
    def tangent_vectors(runs: list[str]) -> Rows:
        epochs, labels = cued_epochs(runs, channels, (8, 30), (0.5, 4))
        return make_pipeline(Covariances("oas"), TangentSpace()).fit_transform(epochs), labels

    def run() -> dict[str, float]:
        moved = [tangent_vectors(runs[0::2]) for runs in files]
        imagined = [tangent_vectors(runs[1::2]) for runs in files]
        own = [LogisticRegression().fit(*train).score(*test) for train, test in zip(moved, imagined)]
        pooled = LogisticRegression(C=0.1).fit(*stacked(moved)).score(*stacked(imagined))
        return {"own.accuracy": float(np.mean(own)), "pooled.accuracy": pooled}

    return in_processes(jobs, run)


def moabb(files: list[list[str]], channels: None, jobs: int) -> Scores:
    pipelines = {
        "csp-lda.auc": make_pipeline(CSP(6), LinearDiscriminantAnalysis()),
        "ts-lr.auc": make_pipeline(TangentSpace(), LogisticRegression()),
        "fgmdm.auc": FgMDM(),
    }

    def run() -> dict[str, float]:
        epochs = (cued_epochs(runs, channels, (8, 32), (0, 3)) for runs in files)
        subjects = [(Covariances("oas").transform(rows), labels) for rows, labels in epochs]
        return {
            key: float(np.mean([cross_val_score(model, *rows, cv=FOLDS, scoring="roc_auc") for rows in subjects]))
            for key, model in pipelines.items()
        }

    return in_processes(jobs, run)


def gaze_control(files: list[list[str]], channels: list[str], jobs: int) -> Scores:
    def amplitudes(runs: list[str]) -> Rows:
        epochs, labels = cued_epochs(runs, channels, (0.1, 4), (-0.2, 2))
        before, after = np.split(epochs[..., :-1], [32], axis=-1)
        bins = np.stack(np.split(after, 20, axis=-1), axis=-2).mean(axis=-1) - before.mean(axis=-1)[..., None]
        return bins.reshape(len(bins), -1) / bins.std(), labels

    def run() -> dict[str, float]:
        subjects = [amplitudes(runs) for runs in files]
        groups = np.repeat(np.arange(len(subjects)), [len(labels) for _, labels in subjects])
        model = LinearDiscriminantAnalysis("lsqr", "auto")
        scores = cross_val_score(model, *stacked(subjects), groups=groups, cv=LeaveOneGroupOut(), n_jobs=1)
        return {"frontal.accuracy": float(scores.mean())}

    return in_processes(jobs, run)


def across_runs(files: list[list[str]], channels: None, jobs: int) -> Scores:
    def quarter_seconds(path: str, subject: int) -> Rows:
        samples = mne.io.read_raw_edf(path).get_data(channels, units="uV")
        starts = 160 * (1 + 4 * np.arange(30))
        return np.stack([samples[:, start : start + 40] for start in starts]), np.full(len(starts), subject)

    def run() -> dict[str, float]:
        enrolled, tested = (
            stacked([quarter_seconds(path, subject) for subject, runs in enumerate(files) for path in runs[half]])
            for half in (slice(2), slice(2, None))
        )
        model = make_pipeline(Covariances("oas"), TangentSpace(), LogisticRegression(max_iter=500))
        return {"ts-lr.250ms.accuracy": model.fit(*enrolled).score(*tested)}

    return in_processes(jobs, run)


def fist_cue(files: list[list[str]], channels: None, jobs: int) -> Scores:
    filters = [signal.butter(5, edge, output="sos", fs=160) for edge in (0.5, 1, 2, 3, 4, 5, 7, 9, 15, 30)]

    def filtered(path: str) -> Rows:
        raw = mne.io.read_raw_edf(path)
        samples, times = raw.get_data(channels, units="uV"), raw.times[::4, None]
        cues = raw.annotations.onset[raw.annotations.description != "T0"]
        rows = np.hstack([signal.sosfilt(sections, samples)[:, ::4].T for sections in filters])
        return rows, ((times >= cues + 0.3) & (times < cues + 0.6)).any(axis=1)

    def area(runs: list[str]) -> float:
        model = make_pipeline(StandardScaler(), LogisticRegression(C=0.01, max_iter=500))
        rows, truth = filtered(runs[-1])
        return roc_auc_score(truth, model.fit(*stacked([filtered(run) for run in runs[:-1]])).decision_function(rows))

    return in_processes(jobs, lambda: {"lowpass-lr.auc": float(np.mean([area(runs) for runs in files]))})
