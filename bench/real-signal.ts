import type { Signal } from '../wasm/api/arrays.ts';
import { readSignals } from '../wasm/api/files.ts';
import type { NdArray } from '../wasm/api/nd-array.ts';
import { filesAt } from '../wasm/api/node.ts';
import { assertClose, physioNetRun } from './inputs.ts';
import type { Bench } from './job.ts';

export type Values = NdArray<Float32Array | Float64Array>;

export const CHANNELS = { reference: 64, small: 8, large: 64 };
const RUNS = { reference: [3], small: [1], large: [1, 2, 3, 4, 5, 6, 7, 8, 11, 12] };

/** One subject's runs, end to end. */
export async function realSignal({ session, size }: Bench): Promise<Signal & { description: string }> {
  const files = filesAt(...RUNS[size].map((run) => physioNetRun(size === 'reference' ? 1 : 15, run)));
  await session.add(files);
  const runs = files.map(({ path }) => readSignals(session, path).samples);
  const shape = [CHANNELS[size], runs.reduce((total, run) => total + (run.shape[1] ?? 0), 0)] as const;
  const data = new Float32Array(shape[0] * shape[1]);
  for (let channel = 0, end = 0; channel < shape[0]; channel++) {
    for (const run of runs) {
      const length = run.shape[1] ?? 0;
      data.set(run.data.subarray(channel * length, (channel + 1) * length), end);
      end += length;
    }
  }
  const description = `${String(shape[0])} channels × ${String(shape[1] / 160)} s at 160 Hz`;
  return { samples: { data, shape: [...shape] }, rate: 160, description };
}

/** Shapes that are far from the real recordings', with lengths that are odd. */
const EXTREMES = {
  wide: { channels: 256, rate: 2048, length: 63_487 },
  long: { channels: 4, rate: 128, length: 1_382_399 },
};
export type Extreme = keyof typeof EXTREMES;

/** The real samples, repeated to fill another shape. */
export async function extremeSignal(bench: Bench, extreme: Extreme): ReturnType<typeof realSignal> {
  const { channels, rate, length } = EXTREMES[extreme];
  const real = (await realSignal(bench)).samples.data;
  const data = new Float32Array(channels * length).map((_, at) => real[at % real.length] ?? 0);
  const description = `${String(channels)} channels × ${(length / rate).toFixed(0)} s at ${String(rate)} Hz`;
  return { samples: { data, shape: [channels, length] }, rate, description };
}

export const within =
  (tolerance: number) =>
  (ours: Values, theirs: Values): void => {
    assertClose(ours.data, theirs.data, tolerance);
  };
