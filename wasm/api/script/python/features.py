from collections.abc import Sequence

import mne
import numpy as np
import pywt
from pyriemann.estimation import Covariances
from pyriemann.tangentspace import TangentSpace


def microvolts(epochs: mne.Epochs) -> np.ndarray:
    return epochs.get_data() * 1e6


def during(epochs: mne.Epochs, window: Sequence[float] | None) -> np.ndarray:
    first, last = window or (-np.inf, np.inf)
    return (epochs.times > first - 1e-9) & (epochs.times < last + 1e-9)


def band_power(epochs: mne.Epochs) -> np.ndarray:
    return np.mean(microvolts(epochs) ** 2, axis=2)


def amplitudes(epochs: mne.Epochs, bins: int, window: Sequence[float] | None) -> np.ndarray:
    x = microvolts(epochs)[:, :, during(epochs, window)]
    edges = np.arange(bins + 1) * x.shape[2] // bins
    return (np.add.reduceat(x, edges[:-1], axis=2) / np.diff(edges)).reshape(len(x), -1)


def wavelet_energy(epochs: mne.Epochs, wavelet: str, level: int) -> np.ndarray:
    x = microvolts(epochs)
    bands = pywt.wavedec(x, wavelet, "symmetric", level)
    alone = ([band if band is kept else np.zeros_like(band) for band in bands] for kept in [bands[0], *bands[:0:-1]])
    energy = np.stack(
        [np.sum(pywt.waverec(one, wavelet, "symmetric")[..., : x.shape[2]] ** 2, axis=2) for one in alone], axis=2
    )
    return (energy / energy.sum(axis=2, keepdims=True)).reshape(len(x), -1)


def shrunk(matrices: np.ndarray, shrinkage: float) -> np.ndarray:
    order = matrices.shape[-1]
    return (1 - shrinkage) * matrices + shrinkage * np.einsum("...ii", matrices)[..., None, None] / order * np.eye(
        order
    )


def covariance_bank(
    epochs: mne.Epochs, estimator: str, bands: list[list[float]] | None, windows: list[list[float]] | None
) -> np.ndarray:
    """Epochs × matrices × channels × channels. A window past the recording's end gives zeros."""
    matrices = []
    for band in bands or [None]:
        x = microvolts(epochs.copy().filter(*band, method="iir") if band else epochs)
        for window in windows or [None]:
            has_signal = microvolts(epochs)[:, :, during(epochs, window)].any(axis=(1, 2), keepdims=True)
            matrices.append(Covariances(estimator).transform(x[:, :, during(epochs, window)]) * has_signal)
    return np.stack(matrices, axis=1)


def own_tangent_vectors(matrices: np.ndarray) -> np.ndarray:
    """At each matrix's mean over these epochs. A matrix of zeros gives zeros."""
    order = matrices.shape[-1]
    matrices = matrices.reshape(len(matrices), -1, order, order)
    vectors = np.zeros((*matrices.shape[:2], order * (order + 1) // 2))
    for index, has_signal in enumerate(matrices.any(axis=(2, 3)).T):
        vectors[has_signal, index] = TangentSpace().fit_transform(matrices[has_signal, index])
    return vectors.reshape(len(vectors), -1)
