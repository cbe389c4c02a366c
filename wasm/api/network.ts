import type { NdArray } from './nd-array.ts';
import type { Component } from './recipe.ts';
import type { Session } from './session.ts';

/** A network's layers, and the windows that it takes. */
export interface NetworkDesign {
  /** Such as `{type: 'resnet', widths: [16, 32, 16]}`. */
  network: Component;
  channels: number;
  samples: number;
  outputs: number;
}

/** Under PyTorch's names, and in its shapes. */
export type NetworkWeights = Record<string, NdArray>;

export interface NetworkTraining {
  /** The most windows in one step. */
  batch?: number;
  loss?: 'binary-cross-entropy' | 'cross-entropy';
  learningRate?: number;
  l2?: number;
  warmUp?: number;
  /** The rate falls to zero along half a cosine over this many steps. */
  decaySteps?: number;
  /** Above this many bytes, activations are recomputed instead of kept. */
  memoryBudget?: number;
  /** For dropout. */
  seed?: number;
}

export interface NetworkSize {
  parameters: number;
  /** How many rows of logits a window gives. */
  outputSteps: number;
  /** Of one window's forward pass, by plain convolution. */
  flops: number;
  trainingBytes: number;
}

export interface NetworkTrainer {
  /** `windows` go by window, channel and sample, and `targets` by window, output step and output. Gives the loss. */
  step(windows: Float32Array, targets: Float32Array): number;
  /** The weights, with Adam's state under "optimizer.". */
  save(): NetworkWeights;
  close(): void;
}

export interface NetworkPredictor {
  /** A row for each output step of each window. */
  logits(windows: Float32Array): NdArray<Float32Array>;
  close(): void;
}

export interface NetworkStream {
  /** Takes channels × new samples, and gives a row of logits for each window that they complete. */
  push(samples: NdArray<Float32Array>): NdArray<Float32Array>;
  close(): void;
}

interface Logits {
  logits: NdArray<Float32Array>;
}

/** Has the engine keep an object, and gives the means to call and to free it. */
function open(session: Session, name: string, args: object, weights: NetworkWeights) {
  const handle = session.request<number>(name, args, weights).value;
  return {
    call: <Value, Arrays>(request: string, arrays?: Record<string, NdArray | Float32Array>) =>
      session.request<Value, Arrays>(request, { handle }, arrays),
    close: (): void => {
      session.release(handle);
    },
  };
}

/** Allocates nothing. */
export function networkSize(session: Session, design: NetworkDesign, training: NetworkTraining = {}): NetworkSize {
  return session.request<NetworkSize>('network/size', { ...design, ...training }).value;
}

/** By PyTorch's default initialisation. */
export function initialWeights(session: Session, design: NetworkDesign, seed = 0): NetworkWeights {
  return session.request('network/initialise', { ...design, seed }).arrays;
}

/** With weights from a trainer's `save`, it goes on exactly where that one stood. */
export function openTrainer(
  session: Session,
  design: NetworkDesign,
  weights: NetworkWeights,
  training: NetworkTraining = {},
): NetworkTrainer {
  const { call, close } = open(session, 'network/trainer', { ...design, ...training }, weights);
  return {
    step: (windows, targets) => call<number, object>('network/step', { windows, targets }).value,
    save: () => call<null, NetworkWeights>('network/save').arrays,
    close,
  };
}

export function openPredictor(session: Session, design: NetworkDesign, weights: NetworkWeights): NetworkPredictor {
  const { call, close } = open(session, 'network/predictor', design, weights);
  return { logits: (windows) => call<null, Logits>('network/predict', { windows }).arrays.logits, close };
}

/** The first window is the first full one, and the next ones follow every `hop` samples. */
export function openNetworkStream(
  session: Session,
  design: NetworkDesign,
  weights: NetworkWeights,
  hop = 1,
): NetworkStream {
  const { call, close } = open(session, 'network/stream', { ...design, hop }, weights);
  return { push: (samples) => call<null, Logits>('network/push', { samples }).arrays.logits, close };
}
