"""Filters, resampling, spectra, ICA and features. MNE computes in float64 whatever it is given."""

from collections.abc import Callable
from typing import Any

import mne
import numpy as np
from numpy.typing import NDArray
from pyriemann.estimation import Covariances
from scipy import signal

mne.set_log_level("ERROR")
Samples = NDArray[np.float32]
Work = Callable[[], Any]
BANDS = [(1, 4), (4, 8), (8, 13), (13, 30), (30, 45)]


def fir(samples: Samples, rate: float, band: list[float]) -> Work:
    data = samples.astype(float)
    return lambda: mne.filter.filter_data(data, rate, *band)


def mne_iir(samples: Samples, rate: float, low: float, high: float) -> Work:
    """With one job: starting others takes longer than the filter."""
    wide = samples.astype(float)
    return lambda: mne.filter.filter_data(wide, rate, low, high, method="iir")


def scipy_iir(samples: Samples, rate: float, low: float, high: float) -> Work:
    """In float32 as long as that keeps three digits of the result."""
    sections = signal.butter(4, (low, high), "bandpass", fs=rate, output="sos")
    padding = mne.filter.estimate_ringing_samples(sections)
    if rate <= 256:
        sections = sections.astype(np.float32)
    return lambda: signal.sosfiltfilt(sections, samples, padlen=padding)


def resample_polyphase(samples: Samples, rate: float) -> Work:
    data = samples.astype(float)
    return lambda: mne.filter.resample(data, 4, 5, method="polyphase")


def scipy_resample(samples: Samples, rate: float) -> Work:
    """MNE stretches time a little unless the new length is whole, so it gives other values."""
    length = round(0.8 * samples.shape[1])
    return lambda: signal.resample_poly(samples, 4, 5, axis=1, padtype="reflect")[:, :length]


def welch(samples: Samples, rate: float) -> Work:
    length = round(2 * rate)
    return lambda: mne.time_frequency.psd_array_welch(samples, rate, n_fft=length, n_overlap=length // 2, window="hann")[0]


def morlet(samples: Samples, rate: float, length: int, frequencies: list[float], cycles: list[float]) -> Work:
    epochs = samples.reshape(len(samples), -1, length).transpose(1, 0, 2).astype(float)
    epochs -= epochs.mean(axis=2, keepdims=True)
    return lambda: mne.time_frequency.tfr_array_morlet(epochs, rate, np.array(frequencies), np.array(cycles), output="avg_power")


def ica(samples: Samples, rate: float, components: int, seeds: list[int]) -> Work:
    raw = mne.io.RawArray(samples.astype(float), mne.create_info(len(samples), rate, "eeg"))

    def fit(seed: int) -> dict[str, NDArray[np.float64]]:
        found = mne.preprocessing.ICA(components, random_state=seed).fit(raw)
        filters = found.unmixing_matrix_ @ found.pca_components_[:components]
        return {"filters": filters, "patterns": found.get_components().T}

    return lambda: [fit(seed) for seed in seeds]


def features(samples: Samples, rate: float, length: int, name: str) -> Work:
    epochs = np.ascontiguousarray(samples.reshape(len(samples), -1, length).transpose(1, 0, 2))

    def spectral_power() -> NDArray[np.float32]:
        frequencies, densities = signal.welch(epochs, rate, nperseg=round(rate))
        in_band = [(frequencies >= low) & (frequencies < high) for low, high in BANDS]
        return np.log(densities @ np.array(in_band, np.float32).T)

    return {
        "band-power": lambda: np.einsum("ect,ect->ec", epochs, epochs) / length,
        "amplitudes": lambda: epochs.reshape(*epochs.shape[:2], 20, -1).mean(axis=-1),
        "spectral-power": spectral_power,
        "covariance": lambda: Covariances("oas").transform(epochs),
    }[name]
