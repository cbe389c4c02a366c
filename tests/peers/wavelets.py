"""PyWavelets' coefficients and band energies. Input: signals, and pairs of a wavelet and a level."""

import json
import sys
import warnings

import numpy as np
import pywt

warnings.simplefilter("ignore")


def decomposed(signals, wavelet, level):
    coefficients = pywt.wavedec(signals, wavelet, level=level)
    order = (0, *range(level, 0, -1))
    rebuilt = [pywt.waverec([band * (index == kept) for index, band in enumerate(coefficients)], wavelet) for kept in order]
    energies = np.square(np.array(rebuilt)[..., : signals.shape[1]]).sum(axis=-1)
    return {
        "bands": [coefficients[index].ravel().tolist() for index in order],
        "shares": (energies / energies.sum(axis=0)).T.ravel().tolist(),
    }


task = json.load(sys.stdin)
signals = np.reshape(task["signals"]["data"], task["signals"]["shape"])
print(json.dumps([decomposed(signals, *case) for case in task["cases"]]))
