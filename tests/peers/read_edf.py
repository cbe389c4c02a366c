"""Prints what MNE and edfio find in the EDF or BDF file whose path is the input."""

import json
import sys

import edfio
import mne

path: str = json.load(sys.stdin)
raw = mne.io.read_raw(path, preload=True, verbose="error")
edf = edfio.read_bdf(path) if path.endswith(".bdf") else edfio.read_edf(path)
found = {
    "mne": {
        "rate": raw.info["sfreq"],
        "values": (raw.get_data()[0] * 1e6).tolist(),
        "events": list(zip(raw.annotations.onset, raw.annotations.description)),
    },
    "edfio": {
        "rate": edf.signals[0].sampling_frequency,
        "values": edf.signals[0].data.tolist(),
        "events": [(note.onset, note.text) for note in edf.annotations],
    },
}
print(json.dumps(found))
