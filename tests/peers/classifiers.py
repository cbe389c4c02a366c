"""scikit-learn's predictions of who a PhysioNet segment is from, by its wavelet energies, with the rows themselves."""

import json
import sys

import edfio
import numpy as np
import pywt
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

CLASSES = {
    "svm": SVC,
    "knn": KNeighborsClassifier,
    "naive-bayes": GaussianNB,
    "logistic": LogisticRegression,
    "forest": RandomForestClassifier,
    "adaboost": AdaBoostClassifier,
}
NAMES = {
    "tolerance": "tol",
    "offset": "coef0",
    "k": "n_neighbors",
    "smoothing": "var_smoothing",
    "trees": "n_estimators",
    "rounds": "n_estimators",
    "leastToSplit": "min_samples_split",
    "learningRate": "learning_rate",
    "base": "estimator",
}


class SammeR:
    """Algorithm 4 of Zhu, Zou, Rosset and Hastie (2009) over scikit-learn's stumps, which dropped its own in 1.6."""

    def __init__(self, rounds, rate):
        self.rounds, self.rate, self.stumps = rounds, rate, []

    def logs(self, stump, rows):
        return np.log(np.maximum(stump.predict_proba(rows), np.finfo(float).eps))

    def fit(self, rows, labels):
        count = labels.max() + 1
        codes = np.where(np.eye(count)[labels], 1, -1 / (count - 1))
        weights = np.ones(len(labels))
        for _ in range(self.rounds):
            weights = np.maximum(weights / weights.sum(), np.finfo(float).eps)
            self.stumps.append(DecisionTreeClassifier(max_depth=1, random_state=0).fit(rows, labels, weights))
            weights *= np.exp(-self.rate * (count - 1) / count * (codes * self.logs(self.stumps[-1], rows)).sum(axis=1))
        return self

    def predict(self, rows):
        return sum(self.logs(stump, rows) for stump in self.stumps).argmax(axis=1)


def estimator(model, seed):
    if model.get("algorithm") == "SAMME.R":
        return SammeR(model["rounds"], model["learningRate"])
    settings = {NAMES.get(name, name): value for name, value in model.items() if name != "type"}
    if "estimator" in settings:
        settings["estimator"] = estimator(settings["estimator"], seed)
    if settings.get("kernel") == "polynomial":
        settings["kernel"] = "poly"
    if model["type"] == "logistic":
        settings |= {"tol": 1e-10, "solver": "newton-cg"}
    if model["type"] in ("forest", "adaboost"):
        settings["random_state"] = seed
    return CLASSES[model["type"]](**settings)


def rows(files):
    """Thirty segments of each file, on every fourth channel."""
    found = []
    for file in files:
        signals = np.array([signal.data[: 30 * 280] for signal in edfio.read_edf(file).signals[::4]])
        bands = pywt.wavedec(signals.reshape(len(signals), 30, -1).swapaxes(0, 1), "db4", level=3)
        energies = np.stack([np.square(band).sum(axis=-1) for band in bands], axis=-1)
        found.append((energies / energies.sum(axis=-1, keepdims=True)).reshape(30, -1))
    return np.concatenate(found)


task = json.load(sys.stdin)
training, test = rows(task["training"]), rows(task["test"])
scaler = MinMaxScaler().fit(training)
training, test = scaler.transform(training), scaler.transform(test)
labels = np.repeat(np.arange(len(task["training"])), 30)
predictions = [
    [estimator(model, seed).fit(training, labels).predict(test).tolist() for seed in range(seeds)]
    for model, seeds in task["models"]
]
print(json.dumps({"training": training.tolist(), "test": test.tolist(), "labels": labels.tolist(), "predictions": predictions}))
