"""Prints DEAP-like pickles as Python writes them, in Base64."""

import base64
import json
import pickle

import numpy as np


def encoded(value: object, protocol: int) -> str:
    return base64.b64encode(pickle.dumps(value, protocol)).decode()


def subject(dtype: str, order: str) -> dict[str, np.ndarray]:
    data = np.arange(3 * 40 * 400).reshape(3, 40, 400)
    labels = np.arange(12).reshape(3, 4)
    return {"data": data.astype(dtype, order), "labels": labels.astype(dtype, order)}


subjects = {
    f"protocol {protocol}, {dtype}, {order}": encoded(subject(dtype, order), protocol)
    for protocol in range(2, 6)
    for dtype in ("f4", "f8")
    for order in "CF"
}
print(json.dumps(subjects))
