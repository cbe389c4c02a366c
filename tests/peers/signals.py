"""What MNE and SciPy make of one PhysioNet run. Reads {"path", "job"}; signals are in microvolts."""

import json
import sys
from itertools import combinations
from typing import Any

import mne
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, optimize, signal, stats

mne.set_log_level("ERROR")
HEAD_RADIUS = 0.095
SHOWN = ["C3", "Fp1", "Iz"]


def read(path: str) -> mne.io.BaseRaw:
    raw = mne.io.read_raw_edf(path, preload=True)
    mne.datasets.eegbci.standardize(raw)
    return raw.set_montage(mne.channels.make_standard_montage("spherical_1005", head_size=HEAD_RADIUS))


def cut(raw: mne.io.BaseRaw, start: float, end: float, **options: Any) -> mne.Epochs:
    events = mne.events_from_annotations(raw, {"T1": 1, "T2": 2})[0]
    return mne.Epochs(raw, events, {"left": 1, "right": 2}, start, end, preload=True, **options)


def shown(data: mne.io.BaseRaw | mne.Epochs) -> NDArray[np.float64]:
    """A row for each shown channel, with any epochs end to end."""
    values = data.get_data(picks=SHOWN) * 1e6
    return np.hstack(values) if values.ndim == 3 else values


def steps(raw: mne.io.BaseRaw) -> dict[str, Any]:
    damaged = raw.copy()
    damaged.info["bads"] = ["C3", "Iz"]
    bipolar = mne.set_bipolar_reference(raw, ["C3", "Fp1"], ["Cz", "F7"])
    return {
        "input": {"samples": (raw.get_data() * 1e6).round(), "channels": raw.ch_names, "events": [
            {"onset": event["onset"], "label": event["description"]} for event in raw.annotations]},
        "band-pass": shown(raw.copy().filter(8, 12)),
        "high-pass": shown(raw.copy().filter(0.1, None)),
        "low-pass": shown(raw.copy().filter(None, 70)),
        "wide band": shown(raw.copy().filter(1, 40)),
        "notch": shown(raw.copy().notch_filter([25, 60])),
        "downsampling": shown(raw.copy().resample(128, method="polyphase")),
        "upsampling": shown(raw.copy().resample(250, method="polyphase")),
        "crop": shown(raw.copy().crop(10.01, 20.5)),
        "average reference": shown(raw.copy().set_eeg_reference()),
        "chosen reference": shown(raw.copy().set_eeg_reference(["T9", "T10"])),
        "bipolar": bipolar.get_data(picks=["C3-Cz", "Fp1-F7"]) * 1e6,
        "laplacian": shown(mne.preprocessing.compute_current_source_density(raw, (0, 0, 0, HEAD_RADIUS))) / 1e4,
        "repair": shown(damaged.interpolate_bads(origin=(0, 0, 0))),
        "filtered epochs": shown(cut(raw, -0.2, 2).filter(8, 12)),
        "short epochs": shown(cut(raw, 0, 0.5, baseline=None).filter(8, 12)),
        "rejection": shown(cut(raw, -0.2, 2, reject={"eeg": 400e-6})),
    }


def cluster_masses(first: NDArray[np.float64], second: NDArray[np.float64]) -> list[float]:
    threshold = stats.t.ppf(0.975, len(first) + len(second) - 2)
    t = mne.stats.ttest_ind_no_p(first, second)
    masses = [t[run].sum() for sign in (1, -1) for run in ndimage.find_objects(ndimage.label(sign * t > threshold)[0])]
    return sorted(masses, key=abs, reverse=True)


def cluster_test(epochs: mne.Epochs) -> list[dict[str, float]]:
    """Over every relabelling. MNE's own two-sample test keeps only each one's most positive cluster."""
    data, right = epochs.get_data(picks="F7")[:, 0], epochs.events[:, 2] == 2
    groups = (np.isin(range(len(data)), chosen) for chosen in combinations(range(len(data)), right.sum()))
    heaviest = np.array([np.abs(cluster_masses(data[group], data[~group])).max(initial=0) for group in groups])
    return [{"mass": mass, "p": np.mean(heaviest >= abs(mass))} for mass in cluster_masses(data[right], data[~right])]


def analyses(raw: mne.io.BaseRaw) -> dict[str, Any]:
    frequencies, densities = signal.welch(raw.get_data() * 1e6, 160, nperseg=320)
    bands = {"delta": (1, 4), "theta": (4, 8), "alpha": (8, 13), "beta": (13, 30), "gamma": (30, 45)}
    left = cut(raw, -0.2, 2)["left"].get_data(picks="C3")[:, 0] * 1e6
    long = cut(raw, -1, 3, baseline=(None, None))
    mu = np.arange(8, 14)
    power = mne.time_frequency.tfr_array_morlet(long.get_data(picks=SHOWN) * 1e6, 160, mu, mu / 2, output="power")
    rest = power[..., 25:161].mean(axis=(0, 3), keepdims=True)
    change = (power / rest - 1)[long.events[:, 2] == 2][..., 240:481] * 100
    return {
        "bandPowers": {f"{band}.{name}.power": row[(frequencies >= low) & (frequencies < high)].sum() / 2
                       for band, (low, high) in bands.items() for name, row in zip(raw.ch_names, densities)},
        "spectrum": densities[raw.ch_names.index("O1"), 1:],
        "evoked": {"y": left.mean(axis=0), "high": stats.t.interval(0.95, len(left) - 1, left.mean(0), stats.sem(left))[1]},
        "morlet": {"epochs": shown(long), "power": power.mean(axis=0)},
        "rightHandChange": dict(zip(SHOWN, change.mean(axis=(0, 2, 3)))),
        "clusters": cluster_test(cut(raw, 0, 0.6, baseline=(0, 0.1))),
    }


def components(raw: mne.io.BaseRaw) -> dict[str, Any]:
    raw.filter(1, None)
    result = {}
    for name, method, options in (("fastica", "fastica", None), ("picard", "infomax", {"extended": True})):
        ica = mne.preprocessing.ICA(10, method=method, fit_params=options, random_state=0).fit(raw)
        blink = int(np.abs(ica.score_sources(raw, "Fp1")).argmax())
        result[name] = {"patterns": ica.get_components().T, "blink": blink}
    return result


def infomax_gradient(raw: mne.io.BaseRaw) -> float:
    """The largest entry of extended Infomax's natural gradient at the request's filters."""
    sources = np.array(request["filters"]) @ raw.filter(1, None).get_data() * 1e6
    sources -= sources.mean(axis=1, keepdims=True)
    signs = np.sign(np.mean(np.cosh(sources) ** -2, 1) * sources.var(1) - np.mean(np.tanh(sources) * sources, 1))
    # Sources come with variance 1, so each is first given the scale that the likelihood prefers.
    scales = [optimize.brentq(lambda a, y=y, s=s: np.mean((a * y + s * np.tanh(a * y)) * a * y) - 1, 0.1, 10)
              for y, s in zip(sources, signs)]
    sources *= np.array(scales)[:, None]
    scores = sources + signs[:, None] * np.tanh(sources)
    return float(np.abs(scores @ sources.T / sources.shape[1] - np.eye(len(sources))).max())


request = json.load(sys.stdin)
job = {"steps": steps, "analyses": analyses, "components": components, "gradient": infomax_gradient}[request["job"]]
json.dump(job(read(request["path"])), sys.stdout, default=lambda array: array.tolist())
