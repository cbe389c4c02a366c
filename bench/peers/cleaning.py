"""MNE's cleaning steps, and band powers from files."""

from collections.abc import Callable
from typing import Any

import mne
import numpy as np
from numpy.typing import NDArray
from scipy import signal, stats
from signal_processing import BANDS

mne.set_log_level("ERROR")
HEAD_RADIUS = 0.095


def step(samples: NDArray[np.float32], rate: float, channels: list[str], onsets: list[float], name: str) -> Callable[[], Any]:
    raw = mne.io.RawArray(samples.astype(float), mne.create_info(channels, rate, "eeg"))
    raw.set_montage(mne.channels.make_standard_montage("spherical_1005", head_size=HEAD_RADIUS))
    raw.info["bads"] = ["FC3", "FC2"] if name == "repair" else []
    events = np.array([[round(onset * rate), 0, 1] for onset in onsets])

    def epochs(reject: dict[str, float] | None) -> NDArray[np.float64]:
        return np.hstack(mne.Epochs(raw, events, None, -0.2, 2, reject=reject, preload=True).get_data(copy=False))

    def laplacian() -> NDArray[np.float64]:
        return mne.preprocessing.compute_current_source_density(raw, (0, 0, 0, HEAD_RADIUS)).get_data() / 1e4

    return {
        "notch": lambda: raw.copy().notch_filter(60).get_data(),
        "reference": lambda: raw.copy().set_eeg_reference().get_data(),
        "bipolar": lambda: mne.set_bipolar_reference(raw, channels[:4], channels[4:8]).get_data(np.arange(-4, 0) + len(channels) - 4),
        "crop": lambda: raw.copy().crop(5, 55).get_data(),
        "standardise": lambda: stats.zscore(samples, axis=1),
        "laplacian": laplacian,
        "repair": lambda: raw.copy().interpolate_bads(origin=(0, 0, 0)).get_data(),
        "epochs": lambda: epochs(None),
        "reject": lambda: epochs({"eeg": 600.5}),
    }[name]


def band_powers(paths: list[str]) -> Callable[[], Any]:
    def of_file(path: str) -> list[NDArray[np.float64]]:
        raw = mne.io.read_raw(path, preload=True)
        rate = raw.info["sfreq"]
        frequencies, densities = signal.welch(raw.get_data(units="uV"), rate, nperseg=round(2 * rate))
        return [densities[:, (frequencies >= low) & (frequencies < high)].sum(axis=1) / 2 for low, high in BANDS]

    return lambda: np.mean([of_file(path) for path in paths], axis=0).ravel().tolist()
