"""MNE's filtering, resampling, spectra and ICA. It computes in float64 whatever it is given."""

from collections.abc import Callable
from typing import Any

import mne
import numpy as np
from numpy.typing import NDArray

mne.set_log_level("ERROR")
Samples = NDArray[np.float32]
Work = Callable[[], Any]


def fir(samples: Samples, rate: float, band: list[float]) -> Work:
    data = samples.astype(float)
    return lambda: mne.filter.filter_data(data, rate, *band)


def resample_polyphase(samples: Samples, rate: float, target: float) -> Work:
    data = samples.astype(float)
    return lambda: mne.filter.resample(data, target, rate, method="polyphase")


def welch(samples: Samples, rate: float) -> Work:
    length = round(2 * rate)
    return lambda: mne.time_frequency.psd_array_welch(samples, rate, n_fft=length, n_overlap=length // 2, window="hann")[0]


def morlet(samples: Samples, rate: float, length: int, frequencies: list[float], cycles: list[float]) -> Work:
    epochs = samples.reshape(len(samples), -1, length).transpose(1, 0, 2).astype(float)
    epochs -= epochs.mean(axis=2, keepdims=True)
    return lambda: mne.time_frequency.tfr_array_morlet(epochs, rate, np.array(frequencies), np.array(cycles), output="avg_power")


def ica(samples: Samples, rate: float, components: int, seeds: list[int]) -> Work:
    raw = mne.io.RawArray(samples.astype(float), mne.create_info(len(samples), rate, "eeg"))
    return lambda: [mne.preprocessing.ICA(components, random_state=seed).fit(raw).get_components()[:, 0] for seed in seeds]
