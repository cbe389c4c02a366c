import type { NdArray } from './nd-array.ts';
import type { DataSettings, Recipe } from './recipe.ts';
import type { Session } from './session.ts';

export interface DetectorInfo {
  recipe: Recipe;
  channels: string[];
  rate: number;
  targets: string[];
  /** The samples that it needs before its first answer. */
  window: number;
  threshold: number;
  /** Those who have weights of their own. */
  subjects: string[];
  /** The names of the recordings that it learned nothing from. */
  heldOut: string[];
}

export interface Detected {
  /** A row for each sample and a column for each target. Between two windows the last answer stands; before the first, 0. */
  probabilities: NdArray<Float32Array>;
  /** Where a probability reached the threshold, as indices of `targets` and of these samples. */
  alarms: { target: number; sample: number }[];
}

interface Pace {
  /** About how many samples pass between two answers. Without it, as when the model was scored. */
  stride?: number;
  threshold?: number;
}

export interface DetectorOptions extends Pace {
  /** Whose weights to use, where the model has some for each subject. */
  subject?: string;
  /** The stream's channels in their order, if they are not just the model's. */
  channels?: string[];
  /** The stream's rate, to be checked against the model's. */
  rate?: number;
}

export interface Detector extends DetectorInfo {
  /** Takes the next samples in µV, with a row for each channel. */
  push(samples: NdArray<Float32Array>): Detected;
  /** Forgets the past, as after a gap. */
  reset(): void;
  close(): void;
}

export interface PlaybackOptions extends Pace {
  /** Which of the session's recordings to play; by default all. */
  data?: DataSettings;
}

/** Consecutive samples of one recording, with what the model said of them. */
export interface Passage extends Detected {
  file: string;
  /** The number of its first sample: that in the file's ids, or else its place in the file. */
  firstId: number;
  /** The share of the playback that has passed. */
  fraction: number;
  samples: NdArray<Float32Array>;
  /** For each sample, a bit for each target that is truly under way. */
  truth: NdArray<Int32Array>;
}

export interface TrainingEstimate {
  parameters: number;
  bytes: number;
  runs: number;
  seconds: number;
}

interface Opened {
  handle: number;
  info: DetectorInfo;
}

export function describeDetector(session: Session, model: Uint8Array): DetectorInfo {
  return session.request<DetectorInfo>('detector/describe', {}, { model }).value;
}

/** Times a few steps on this machine. Null for models that aren't networks, which take seconds. */
export function estimateTraining(session: Session, recipe: Recipe): TrainingEstimate | null {
  return session.request<TrainingEstimate | null>('detector/estimate', { recipe }).value;
}

/** Opens a saved model for samples that come a few at a time, such as a headset's. */
export function openDetector(session: Session, model: Uint8Array, options: DetectorOptions = {}): Detector {
  const { handle, info } = session.request<Opened>('detector/open', options, { model }).value;
  return {
    ...info,
    push(samples) {
      const { value, arrays } = session.request<Detected['alarms'], Pick<Detected, 'probabilities'>>(
        'detector/push',
        { handle },
        { samples },
      );
      return { ...arrays, alarms: value };
    },
    reset() {
      session.request('detector/reset', { handle });
    },
    close() {
      session.release(handle);
    },
  };
}

/** Starts feeding the session's recordings to a saved model. Take each passage with `nextPassage`. */
export function startPlayback(session: Session, model: Uint8Array, options: PlaybackOptions = {}): Opened {
  return session.request<Opened>('detector/play', options, { model }).value;
}

/** At most `count` samples, and fewer before a gap. Null once all recordings have ended. */
export function nextPassage(session: Session, handle: number, count: number): Passage | null {
  type Arrays = Pick<Passage, 'samples' | 'truth' | 'probabilities'>;
  const { value, arrays } = session.request<Omit<Passage, keyof Arrays> | null, Arrays>('detector/next', {
    handle,
    count,
  });
  return value && { ...value, ...arrays };
}

export function endPlayback(session: Session, handle: number): void {
  session.release(handle);
}
