"""Study 3 and its parts by PyWavelets and scikit-learn."""

import pickle
import warnings
from collections.abc import Callable
from pathlib import Path

import edfio
import numpy as np
import pywt
from sklearn.base import BaseEstimator
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, StratifiedShuffleSplit, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

warnings.filterwarnings("ignore", module="pywt|sklearn")
DEAP_BASELINE = 384


def energy_shares(segments: np.ndarray, level: int) -> np.ndarray:
    """From trials × channels × samples to a row for each trial."""
    coefficients = pywt.wavedec(segments.astype(np.float64), "db4", level=level)
    energies = []
    for kept in (0, *range(level, 0, -1)):
        only = [band if index == kept else np.zeros_like(band) for index, band in enumerate(coefficients)]
        energies.append(np.square(pywt.waverec(only, "db4")).sum(axis=-1, keepdims=True))
    stacked = np.concatenate(energies, axis=-1)
    return (stacked / stacked.sum(axis=-1, keepdims=True)).reshape(len(segments), -1)


def all_energies(signals: list[np.ndarray], trials: int, levels: list[int]) -> Callable[[], list[np.ndarray]]:
    cut = [np.ascontiguousarray(signal.reshape(len(signal), trials, -1).swapaxes(0, 1)) for signal in signals]
    return lambda: [energy_shares(segments, level) for segments in cut for level in levels]


def identity_task(folder: str, people: int, trials: int, level: int) -> Callable[[], dict[str, np.ndarray]]:
    """Each of ten PhysioNet subjects stands for up to four people, with another half of the channels for each."""
    files = sorted(Path(folder).glob("S*/S*R03.edf"))[:10]
    recordings = [np.array([signal.data for signal in edfio.read_edf(file).signals]) for file in files]
    halves = (slice(32), slice(32, 64), slice(0, 64, 2), slice(1, 64, 2))
    signals = [recording[half, : trials * 280] for half in halves for recording in recordings][:people]
    rows = np.concatenate([energy_shares(signal.reshape(32, trials, -1).swapaxes(0, 1), level) for signal in signals])
    owners = np.repeat(np.arange(len(signals)), trials)
    training, test, labels, truth = train_test_split(rows, owners, stratify=owners, random_state=0)
    scaler = MinMaxScaler().fit(training)
    return lambda: {
        "training": scaler.transform(training),
        "labels": labels,
        "test": scaler.transform(test),
        "truth": truth,
    }


def published_models(threads: int) -> dict[str, BaseEstimator]:
    forest = RandomForestClassifier(750, criterion="entropy", n_jobs=threads, random_state=0)
    return {
        "svm": SVC(C=100, gamma="auto"),
        "knn": KNeighborsClassifier(1),
        "gnb": GaussianNB(var_smoothing=1e-3),
        "rf": forest,
        "adaboost": AdaBoostClassifier(forest, n_estimators=5, learning_rate=0.1, random_state=0),
        "mlp": MLPClassifier([106], batch_size=100, learning_rate_init=0.005, max_iter=100, n_iter_no_change=100),
    }


def fit_and_predict(
    name: str, training: np.ndarray, labels: np.ndarray, test: np.ndarray, threads: int
) -> Callable[[], np.ndarray]:
    published = published_models(threads)
    others = {
        "forest": published["rf"],
        "svm-linear": SVC(C=300, kernel="linear"),
        "knn-manhattan": KNeighborsClassifier(5, p=1),
        "stumps": AdaBoostClassifier(random_state=0),
        "logistic": LogisticRegression(max_iter=1000),
        "lda": LinearDiscriminantAnalysis("lsqr", "auto"),
        "ridge": RidgeClassifier(0.1 * training.var(axis=0).sum()),
    }
    model = (published | others)[name]
    return lambda: model.fit(training, labels).predict(test)


def deap_rows(files: list[str], samples: int, random_start: bool) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    rows = []
    for file in files:
        trials = pickle.loads(Path(file).read_bytes(), encoding="latin1")["data"][:, :32, DEAP_BASELINE:]
        starts = random.integers(trials.shape[-1] - samples + 1 if random_start else 1, size=len(trials))
        segments = np.array([trial[:, start : start + samples] for trial, start in zip(trials, starts)])
        rows.append(energy_shares(segments, 3))
    return np.concatenate(rows), np.repeat(np.arange(len(rows)), len(rows[0]))


def grids(files: list[str], threads: int) -> Callable[[], dict[str, float]]:
    svm = {
        "C": [0.5, 1, 10, 50, 100, 200, 300],
        "kernel": ["linear", "rbf", "sigmoid"],
        "tol": [1e-7, 1e-6, 1e-5, 1e-3, 0.1, 1],
        "gamma": ["scale", "auto"],
    }
    forest = {
        "n_estimators": [1, 10, 50, 100, 200, 500, 750, 1000],
        "criterion": ["gini", "entropy"],
        "min_samples_split": [2, 5, 10, 50, 100],
    }
    searches = {
        "svm": (SVC(), svm),
        "rf": (RandomForestClassifier(random_state=0), forest),
        "knn": (KNeighborsClassifier(), {"n_neighbors": [1, 5, 10, 20, 50, 100], "p": [1, 2]}),
    }

    def run() -> dict[str, float]:
        rows, owners = deap_rows(files, 160, random_start=False)
        train, test = train_test_split(np.arange(len(rows)), random_state=42)
        scaled = MinMaxScaler().fit(rows[train]).transform(rows)
        options = {"cv": [(train, test)], "n_jobs": threads, "refit": False}
        return {name: GridSearchCV(*search, **options).fit(scaled, owners).best_score_ for name, search in searches.items()}

    return run


def whole_study(files: list[str], folds: int, threads: int) -> Callable[[], dict[str, float]]:
    def run() -> dict[str, float]:
        every_row, every_owner = deap_rows(files, 224, random_start=True)
        rows, _, owners, _ = train_test_split(every_row, every_owner, test_size=0.2, stratify=every_owner, random_state=0)
        models = published_models(threads)
        accuracies = dict.fromkeys(models, 0.0)
        for train, test in StratifiedShuffleSplit(folds, test_size=0.25, random_state=0).split(rows, owners):
            scaled = MinMaxScaler().fit(rows[train]).transform(rows)
            for name, model in models.items():
                accuracies[name] += model.fit(scaled[train], owners[train]).score(scaled[test], owners[test]) / folds
        return accuracies

    return run
