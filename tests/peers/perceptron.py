"""Wavelet energies of real recordings, labelled by person, and PyTorch's accuracy on them for several seeds."""

import json
import sys

import mne
import numpy as np
import pywt
import torch
from sklearn.preprocessing import MinMaxScaler
from torch_models import Settings, fit_perceptron

CHANNELS, SAMPLES, SEGMENTS = 32, 80, 40


def energy_shares(path: str) -> np.ndarray:
    signal = mne.io.read_raw_edf(path, verbose="error").get_data()[:CHANNELS, : SAMPLES * SEGMENTS]
    bands = pywt.wavedec(signal.reshape(CHANNELS, SEGMENTS, SAMPLES).swapaxes(0, 1), "db4", level=3)
    energy = np.stack([np.square(band).sum(axis=-1) for band in bands], axis=-1)
    return (energy / energy.sum(axis=-1, keepdims=True)).reshape(SEGMENTS, -1)


def accuracy(model: Settings, seed: int) -> float:
    torch.manual_seed(seed)
    fitted = fit_perceptron(torch.tensor(training).float(), torch.tensor(labels), model)
    return np.mean(fitted(torch.tensor(test).float()).argmax(dim=1).numpy() == labels)


# Its sums, and so its scores, would otherwise depend on the number of cores.
torch.set_num_threads(1)
task = json.load(sys.stdin)
training, test = (np.vstack([energy_shares(path) for path in task[part]]) for part in ("training", "test"))
scaler = MinMaxScaler().fit(training)
training, test = scaler.transform(training), scaler.transform(test)
labels = np.arange(len(training)) // SEGMENTS
accuracies = [[accuracy(model, seed) for seed in task["seeds"]] for model in task["models"]]
rows = {"training": training.tolist(), "test": test.tolist(), "labels": labels.tolist()}
json.dump(rows | {"accuracies": accuracies}, sys.stdout)
