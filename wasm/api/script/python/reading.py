import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import mne
import numpy as np


@dataclass(frozen=True)
class Recording:
    path: Path
    subject: str
    session: str
    task: str
    run: str


def no_counterpart(what: str) -> NoReturn:
    raise NotImplementedError(f"{what} has no counterpart here")


def plain(name: str) -> str:
    return re.sub(r"^0+(?=.)", "", name).lower()


def identify(path: Path) -> Recording:
    """Whose recording it is, from a name like PhysioNet's S015R04 or BIDS's sub-15_run-4."""
    if physionet := re.fullmatch(r"S(\d+)R(\d+)", path.stem, re.IGNORECASE):
        return Recording(
            path, plain(physionet[1]), "", "moved" if int(physionet[2]) % 2 else "imagined", plain(physionet[2])
        )
    parts = dict(re.findall(r"([a-z]+)-([^_.]+)", path.name))
    return Recording(path, *(plain(parts.get(key, "")) for key in ("sub", "ses", "task", "run")))


def find_recordings(files: Sequence[str] = (), **wanted: Sequence[str]) -> list[Recording]:
    """Those at the paths on the command line. If none of the wanted subjects or runs is there, all are taken."""
    paths = [path for given in map(Path, sys.argv[1:]) for path in (given, *given.rglob("[!.]*"))]
    found = [identify(path) for path in paths if path.suffix.lower() in {".edf", ".bdf", ".vhdr", ".set"}]
    found = [one for one in found if not files or any(f"/{one.path.as_posix()}".endswith(f"/{end}") for end in files)]
    for field, names in wanted.items():
        found = [one for one in found if getattr(one, field) in map(plain, names)] or found
    if not found:
        sys.exit(f"Usage: python {sys.argv[0]} PATH...  (EDF, BDF, BrainVision or EEGLAB files, or folders of them)")
    return sorted(found, key=lambda one: [part.zfill(9) for part in (one.subject, one.session, one.task, one.run)])


def read(recording: Recording) -> mne.io.BaseRaw:
    raw = mne.io.read_raw(recording.path, preload=True)
    montage = mne.channels.make_standard_montage("spherical_1005")
    spelling = {name.lower(): name for name in montage.ch_names} | {"t3": "T7", "t4": "T8", "t5": "P7", "t6": "P8"}
    raw.rename_channels(lambda name: spelling.get(re.sub(r"^eeg |-ref$|\.+$", "", name.lower()), name))
    if {"T0", "T1", "T2"} <= set(raw.annotations.description) and recording.run.isdigit():
        # What PhysioNet's events stand for depends on the run.
        one, two = ("left fist", "right fist") if int(recording.run) % 4 in (3, 0) else ("both fists", "both feet")
        raw.annotations.rename({"T0": "T0|rest", "T1": f"T1|{one}", "T2": f"T2|{two}"})
    return raw if raw.get_montage() else raw.set_montage(montage, on_missing="ignore")


def cut_epochs(
    raw: mne.io.BaseRaw, classes: dict[str, list[str]], window: Sequence[float], shift: float = 0, pad: bool = False
) -> mne.Epochs:
    """Epochs around the events of each class. With `pad`, zeros follow the recording's end."""

    def code(description: str) -> int | None:
        for number, (name, events) in enumerate(classes.items()):
            other_task = "|both " in description and re.search("left|right", " ".join([name, *events]).lower())
            if set(description.lower().split("|")) & {event.lower() for event in events} and not other_task:
                return number
        return None

    rate = raw.info["sfreq"]
    events = mne.events_from_annotations(raw, code)[0] + [round(shift * rate), 0, 0]
    if np.any(np.diff(events[:, 0]) < (window[1] - window[0]) * rate):
        print(
            "These epochs overlap. Sulcus keeps such epochs on one side of a split, and this script does not.",
            file=sys.stderr,
        )
    if pad:
        longer = np.pad(raw.get_data(), ((0, 0), (0, round(max(window[1] + shift, 0) * rate) + 1)))
        raw = mne.io.RawArray(longer, raw.info, raw.first_samp).set_annotations(raw.annotations)
    codes = {name: number for number, name in enumerate(classes)}
    return mne.Epochs(raw, events, codes, *window, baseline=None, preload=True, on_missing="ignore")


def cut_segments(
    raw: mne.io.BaseRaw,
    label: str,
    duration: float,
    trial_start: float,
    trial_length: float,
    most: int | None,
    at_random: bool,
) -> mne.Epochs:
    """One segment of each of the trials that a continuous recording is cut into."""
    samples, start, trial = (round(seconds * raw.info["sfreq"]) for seconds in (duration, trial_start, trial_length))
    firsts = np.arange(start, raw.n_times - trial + 1, trial)[:most] + raw.first_samp
    if at_random:
        firsts += np.random.default_rng(0).integers(trial - samples + 1, size=len(firsts))
    events = np.column_stack([firsts, np.zeros((len(firsts), 2), int)])
    return mne.Epochs(raw, events, {label: 0}, 0, (samples - 1) / raw.info["sfreq"], baseline=None, preload=True)
