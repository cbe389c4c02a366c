from dataclasses import replace
from typing import Self

import mne
import numpy as np
from pyriemann.geometry.tangentspace import unupper, upper
from sklearn.base import BaseEstimator, ClassifierMixin

from .table import Table


def directions(channels: list[str]) -> np.ndarray:
    known = mne.channels.make_standard_montage("spherical_1005").get_positions()["ch_pos"]
    return np.array([known[name] / np.linalg.norm(known[name]) for name in channels])


def tangent_matrices(x: np.ndarray, channels: list[str]) -> np.ndarray:
    return unupper(x.reshape(len(x), -1, len(channels) * (len(channels) + 1) // 2))


def smoothed(table: Table) -> Table:
    """Shares each value of the tangent vectors with neighbouring electrodes, and weakens distant pairs."""
    places = directions(table.channels)
    steps = np.arccos(np.clip(places @ places.T, -1, 1)) / (np.pi / 10)
    blur = np.exp(-2 * steps**2) * (steps < 1.5)
    matrices = blur @ tangent_matrices(table.x, table.channels) @ blur * np.exp(-(steps**2) / 12.5)
    return replace(table, x=upper(matrices).reshape(table.x.shape))


class MirrorRidge(ClassifierMixin, BaseEstimator):
    """Ridge regression on tangent vectors: all subjects share left-right differences, and each adds their own."""

    def __init__(self, channels: list[str], penalty: float) -> None:
        self.channels, self.penalty = channels, penalty

    def views(self, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The matrices, and the matrices less their mirror images."""
        places = directions(self.channels)
        likeness = places * [-1, 1, 1] @ places.T
        image, has_image = likeness.argmax(axis=1), likeness.max(axis=1) > 1 - 1e-5
        whole = tangent_matrices(x, self.channels)
        return whole, (whole - whole[..., image[:, None], image]) * np.outer(has_image, has_image)

    def fit(self, x: np.ndarray, y: np.ndarray, groups: np.ndarray) -> Self:
        """Group 0 is the tested subject."""
        self.classes_ = np.unique(y)
        targets = y[:, None] == self.classes_
        whole, lateral = self.views(x)
        sizes = np.sum(whole**2, axis=(2, 3), keepdims=True).mean(axis=0)
        self.scales_ = 1 / np.sqrt(sizes * len(sizes)), 1 / np.sqrt(sizes * np.sum(lateral**2 / sizes) / len(x))
        whole, lateral = (
            (view * scale).reshape(len(x), -1) for view, scale in zip((whole, lateral), self.scales_, strict=True)
        )
        same, tested = groups[:, None] == groups, groups[:, None] == 0
        kernel = (1 + same / 2) * (lateral @ lateral.T) + same / 2 * (whole @ whole.T)
        duals = np.linalg.solve(kernel + self.penalty * np.eye(len(x)), targets - targets.mean(axis=0))
        self.weights_ = whole.T @ (tested / 2 * duals), lateral.T @ ((1 + tested / 2) * duals)
        return self

    def decision_function(self, x: np.ndarray) -> np.ndarray:
        parts = zip(self.views(x), self.scales_, self.weights_, strict=True)
        return sum((view * scale).reshape(len(x), -1) @ weights for view, scale, weights in parts)

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self.classes_[self.decision_function(x).argmax(axis=1)]
