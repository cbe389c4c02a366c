import type { NdArray } from './nd-array.ts';
import type { Component } from './recipe.ts';
import type { Session } from './session.ts';

export interface Signal {
  /** Channels × samples, in µV. */
  samples: NdArray<Float32Array>;
  rate: number;
  channels?: string[];
  events?: { onset: number; duration?: number; label: string }[];
  /** Where given, each channel's samples are epochs of this length, end to end. */
  epochLength?: number;
}

export interface ProcessedSignal extends Signal {
  channels: string[];
  /** Each epoch's class. */
  labels?: string[];
  warnings: string[];
}

export type Rows = NdArray<Float64Array>;

function described({ rate, channels, events, epochLength }: Signal): Omit<Signal, 'samples'> {
  return { rate, channels, events, epochLength };
}

/** Applies a recipe's steps to an array. */
export function processSignal(session: Session, signal: Signal, steps: Component[]): ProcessedSignal {
  const { value, arrays } = session.request<Omit<ProcessedSignal, 'samples'>, Pick<Signal, 'samples'>>(
    'arrays/process',
    { ...described(signal), steps },
    { samples: signal.samples },
  );
  return { ...value, ...arrays };
}

/** Each of `features`, with a row for each epoch. The signal is in epochs already, or `steps` cut them. */
export function extractFeatures(
  session: Session,
  signal: Signal,
  features: Component[],
  steps: Component[] = [],
): Rows[] {
  const args = { ...described(signal), steps, features };
  return Object.values(
    session.request<null, Record<number, Rows>>('arrays/extract', args, { samples: signal.samples }).arrays,
  );
}

export interface Classification {
  training: Rows;
  /** They count from 0. */
  labels: Int32Array;
  test: Rows;
  seed?: number;
  /** Where the rows are covariance matrices, their order. */
  covarianceOrder?: number;
}

/** Fits `model` to the training rows, and gives each test row's label and its score for each class. */
export function classify(
  session: Session,
  model: Component,
  task: Classification,
): { labels: Int32Array; scores: Rows } {
  const { training, labels, test, seed, covarianceOrder } = task;
  const { arrays } = session.request<null, { labels: NdArray<Int32Array>; scores: Rows }>(
    'arrays/classify',
    { model, seed, covarianceOrder },
    { training, labels, test },
  );
  return { labels: arrays.labels.data, scores: arrays.scores };
}
