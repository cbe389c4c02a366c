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

export const within =
  (tolerance: number) =>
  (ours: Values, theirs: Values): void => {
    assertClose(ours.data, theirs.data, tolerance);
  };
