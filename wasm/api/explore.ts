import type { HeaderInfo, Reading } from './files.ts';
import type { NdArray } from './nd-array.ts';
import type { Component } from './recipe.ts';
import type { Session } from './session.ts';

/** One of the session's recordings, after some of a recipe's steps. */
export interface Processed {
  path: string;
  reading?: Reading;
  steps?: Component[];
  /** For `describeProcessed` and `traces` while `readOn` is not done: only the file's start has its events and gaps. */
  glance?: boolean;
}

export interface ProcessedInfo extends HeaderInfo {
  rate: number;
  /** Once a step has cut them. `dropped` continues "Dropped because it". */
  epochs?: { start: number; duration: number; label: string; dropped?: string }[];
}

/**
 * EDF+ and BDF keep events and gaps all through the file. This looks for them in one more stretch of it, and gives the
 * share that is done. Any other call does the rest at once.
 */
export function readOn(session: Session, { path, reading }: Processed): number {
  return session.request<number>('explore/read-on', { path, reading }).value;
}

export function describeProcessed(session: Session, recording: Processed): ProcessedInfo {
  return session.request<ProcessedInfo>('explore/describe', recording).value;
}

export interface TraceRange {
  seconds: [number, number];
  /** In pixels. */
  width: number;
  /** From the last answer for this range, if that was not complete. */
  tilesDone?: number;
}

export interface Traces {
  /** Channels × width, without a channel's large offset. NaN in gaps, and in what has not been read yet. */
  lowest: NdArray<Float32Array>;
  highest: NdArray<Float32Array>;
  /** For each pixel, the median good EEG channel's swing. Over the whole recording, it makes an overview. */
  activity: NdArray<Float32Array>;
  /** A wide range of a long recording comes in parts: ask again until these are equal. */
  tilesDone: number;
  tiles: number;
}

/** Each channel's extremes under each pixel. Neighbouring pixels join up, and epochs show at their own times. */
export function traces(session: Session, recording: Processed, range: TraceRange): Traces {
  const { value, arrays } = session.request<
    Pick<Traces, 'tilesDone' | 'tiles'>,
    Pick<Traces, 'lowest' | 'highest' | 'activity'>
  >('explore/traces', { ...recording, ...range });
  return { ...value, ...arrays };
}

export interface FilterResponse {
  frequencies: number[];
  decibels: number[];
}

/** The gain of a step `filter`, `notch` or `iir` at a sampling rate. */
export function filterResponse(session: Session, step: Component, rate: number): FilterResponse {
  return session.request<FilterResponse>('explore/response', { step, rate }).value;
}

/** The settings of the step `ica`. */
export interface IcaSettings {
  method?: 'fastica' | 'picard';
  components?: number;
  highPass?: number;
  blinkThreshold?: number;
  iterations?: number;
  seed?: number;
}

export interface IcaFit {
  /** The good EEG channels. */
  channels: string[];
  converged: boolean;
  iterations: number;
}

export interface IcaComponent {
  name: string;
  varianceShare: number;
  /** Its correlation with the eye channels. */
  blinkScore: number;
  blink: boolean;
  /** Both have a weight for each channel. The pattern, in µV, is its map. */
  filter: number[];
  pattern: number[];
  /** Densities from 0 Hz, in steps of `resolution`. */
  spectrum: number[];
  /** Its first `traceSeconds`, in standard deviations. */
  trace: number[];
}

export interface IcaComponents extends IcaFit {
  resolution: number;
  traceSeconds: number;
  /** The strongest first. */
  components: IcaComponent[];
}

export function icaComponents(session: Session, recording: Processed, ica: IcaSettings = {}): IcaComponents {
  return session.request<IcaComponents>('explore/components', { ...recording, ica }).value;
}

/** The step that takes `chosen` out of the recording at `path`. */
export function removalStep(path: string, { channels }: IcaFit, chosen: IcaComponent[]): Component {
  const components = chosen.map(({ name, filter, pattern }) => ({ name, filter, pattern }));
  return { type: 'remove-components', file: path, channels, components };
}
