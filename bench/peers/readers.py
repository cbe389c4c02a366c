"""A peer that reads takes in all of a recording, and gives its first channel in µV."""

import pickle
from collections.abc import Callable
from pathlib import Path

import edfio
import mne
import numpy as np
import pandas as pd


def mne_read(path: str) -> Callable[[], np.ndarray]:
    return lambda: mne.io.read_raw(path, preload=True, verbose="error").get_data(picks=[0])[0] * 1e6


def edfio_read(path: str) -> Callable[[], np.ndarray]:
    def read() -> np.ndarray:
        edf = edfio.read_edf(path, lazy_load_data=False)
        signals = [signal.data for signal in edf.signals]
        assert edf.annotations
        return signals[0]

    return read


def pickle_read(path: str) -> Callable[[], np.ndarray]:
    def read() -> np.ndarray:
        with Path(path).open("rb") as file:
            data: np.ndarray = pickle.load(file, encoding="latin1")["data"]
        return data[:, :32].transpose(1, 0, 2).reshape(32, -1)[0]

    return read


def pandas_read(path: str) -> Callable[[], np.ndarray]:
    def read() -> np.ndarray:
        data = pd.read_csv(path)
        events = pd.read_csv(path.replace("_data", "_events"))
        assert len(events) == len(data)
        return data.iloc[:, 1].to_numpy(np.float64)

    return read


def mne_export(path: str, out: str) -> Callable[[], str]:
    def export() -> str:
        raw = mne.io.read_raw(path, preload=True, verbose="error")
        if out.endswith(".csv"):
            raw.to_data_frame().to_csv(out, index=False, float_format="%.7g")
        else:
            raw.export(out, overwrite=True, verbose="error")
        return out

    return export
