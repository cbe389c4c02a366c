"""Prepares and times the peers for bench/python.ts: one JSON message a line, with arrays in files."""

import importlib
import json
import sys
import time
import traceback
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np


def loaded(value: dict[str, Any]) -> Any:
    if "arrayFile" not in value:
        return value
    return np.fromfile(value["arrayFile"], value["dtype"]).reshape(value["shape"])


def stored(value: Any) -> Any:
    array = np.asarray(value)
    if array.ndim == 0:
        return array.item()
    dtype = "int32" if array.dtype.kind in "iub" else "float32" if array.dtype == np.float32 else "float64"
    file = Path(sys.argv[1]) / uuid.uuid4().hex
    array.astype(dtype).tofile(file)
    return {"arrayFile": str(file), "dtype": dtype, "shape": array.shape}


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    work: Callable[[], Any] = dict
    for line in sys.stdin:
        message = json.loads(line, object_hook=loaded)
        try:
            if "peer" in message:
                module, function = message["peer"].split(".")
                work = getattr(importlib.import_module(module), function)(**message["input"])
                reply = "{}"
            else:
                start = time.perf_counter()
                result = work()
                seconds = time.perf_counter() - start
                shown = result if message["withResult"] else None
                reply = json.dumps({"seconds": seconds, "result": shown}, default=stored, allow_nan=False)
        except Exception:
            reply = json.dumps({"error": traceback.format_exc()})
        print(reply, file=replies, flush=True)


main()
