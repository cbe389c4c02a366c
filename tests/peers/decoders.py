"""Seeded inputs, and what MNE, SciPy, scikit-learn and pyRiemann make of them."""

import json
import sys

import mne
import numpy as np
from pyriemann.classification import MDM, FgMDM
from pyriemann.estimation import Covariances
from scipy.special import log_softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Ridge

RATE = 160
random = np.random.default_rng(0)


def butterworth(signal: np.ndarray, step: dict) -> np.ndarray:
    edges = [step.get("low"), step.get("high")]
    return mne.filter.filter_data(
        signal,
        RATE,
        *(reversed(edges) if step.get("band") == "stop" else edges),
        method="iir",
        iir_params={"order": step.get("order", 4), "ftype": "butter", "output": "sos"},
        phase="forward" if step.get("phase") == "causal" else "zero",
        verbose="ERROR",
    )


def scores(model: str, x: np.ndarray, y: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The logarithms of each class's probability."""
    if model in ("mdm", "fgmdm"):
        return log_softmax(-((MDM() if model == "mdm" else FgMDM()).fit(x, y).transform(test) ** 2), axis=1)
    x, test = x.reshape(len(x), -1), test.reshape(len(test), -1)
    if model == "ridge":
        return log_softmax(10 * Ridge(0.05 * x.var(axis=0).sum()).fit(x, np.eye(y.max() + 1)[y]).predict(test), axis=1)
    lda = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto" if model == "lda" else 0.3)
    logits = lda.fit(x, y).decision_function(test)
    return log_softmax(logits if logits.ndim == 2 else np.column_stack([0 * logits, logits]), axis=1)


def classification(classes: int, rows: int) -> dict:
    labels = np.arange(rows) % classes
    epochs = random.normal(size=(5, 5)) @ (random.normal(size=(rows, 5, 40)) * (1 + np.eye(5)[labels, :, None]))
    matrices = Covariances("oas").transform(epochs)
    x, y, test = matrices[4:], labels[4:], matrices[:4]
    models = ("mdm", "fgmdm", "ridge", "lda", "fixed-lda")
    return {"x": x, "y": y, "test": test, "scores": {model: scores(model, x, y, test) for model in models}}


signal = (random.normal(size=(9, 9)) @ random.normal(50, 10, size=(9, 900))).astype(np.float32).astype(float)
epochs = signal.reshape(9, -1, 30).swapaxes(0, 1)
answer = {
    "signal": signal,
    "filtered": [butterworth(signal, step) for step in json.load(sys.stdin)],
    "covariances": [Covariances(name).transform(epochs) for name in ("scm", "oas", "lwf")],
    "tasks": [classification(2, 19), classification(3, 61)],
}
json.dump(answer, sys.stdout, default=lambda array: array.ravel().tolist())
