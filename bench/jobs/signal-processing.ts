import { processSignal, type Signal } from '../../wasm/api/arrays.ts';
import { readSignals } from '../../wasm/api/files.ts';
import type { NdArray } from '../../wasm/api/nd-array.ts';
import { filesAt } from '../../wasm/api/node.ts';
import { fitIca, morletPower, welch } from '../../wasm/api/signal-analysis.ts';
import { assertClose, physioNetRun } from '../inputs.ts';
import { type Bench, defineJob } from '../job.ts';

type Values = NdArray<Float32Array | Float64Array>;

const CHANNELS = { reference: 64, small: 8, large: 64 };
const RUNS = { reference: [3], small: [1], large: [1, 2, 3, 4, 5, 6, 7, 8, 11, 12] };

/** One subject's runs, end to end. */
async function realSignal({ session, size }: Bench): Promise<Signal & { description: string }> {
  const files = filesAt(...RUNS[size].map((run) => physioNetRun(size === 'reference' ? 1 : 16, run)));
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

const within = (tolerance: number) => (ours: Values, theirs: Values) => {
  assertClose(ours.data, theirs.data, tolerance);
};

/** Scaled so that its largest weight is 1, since a component's sign and size are arbitrary. */
function shapeOf(pattern: Iterable<number>): number[] {
  const peak = [...pattern].reduce((most, weight) => (Math.abs(weight) > Math.abs(most) ? weight : most));
  return Array.from(pattern, (weight) => weight / peak);
}

export default [
  defineJob({
    name: 'fir',
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      return {
        description: `${description}, 8–12 Hz`,
        ours: { api: () => processSignal(bench.session, signal, [{ type: 'filter', low: 8, high: 12 }]).samples },
        input: { ...signal, band: [8, 12] },
        peers: [{ name: 'MNE', goal: 2, run: 'signal_processing.fir' }],
        agree: within(1e-5),
      };
    },
  }),
  defineJob({
    name: 'resample',
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      return {
        description: `${description}, to 128 Hz`,
        ours: { api: () => processSignal(bench.session, signal, [{ type: 'resample', rate: 128 }]).samples },
        input: { ...signal, target: 128 },
        peers: [{ name: 'MNE (polyphase)', goal: 3, run: 'signal_processing.resample_polyphase' }],
        agree: within(1e-3),
      };
    },
  }),
  defineJob({
    name: 'welch',
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      return {
        description: `${description}, windows of 2 s`,
        ours: { api: () => welch(bench.session, signal).densities },
        input: signal,
        peers: [{ name: 'MNE', goal: 2, run: 'signal_processing.welch' }],
        agree: within(1e-5),
      };
    },
  }),
  defineJob({
    name: 'morlet',
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      const cut = processSignal(bench.session, signal, [
        { type: 'segments', duration: 2.2, trialLength: 8.2, everyLabel: false },
      ]);
      const { samples, rate, epochLength, labels = [] } = cut;
      const frequencies = Array.from({ length: 30 }, (_, at) => 6 + at);
      const cycles = frequencies.map((frequency) => frequency / 2);
      return {
        description: `${String(labels.length)} epochs of 2.2 s from ${description}, 30 frequencies`,
        ours: { api: () => morletPower(bench.session, { samples, rate, epochLength }, frequencies, cycles) },
        input: { samples, rate, length: epochLength, frequencies, cycles },
        peers: [{ name: 'MNE', goal: 2, run: 'signal_processing.morlet' }],
        agree: within(1e-5),
      };
    },
  }),
  defineJob({
    name: 'ica',
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      const channels = CHANNELS[bench.size];
      const components = Math.min(20, channels);
      // The number of iterations depends on the random start, so one start would measure luck.
      const seeds = [0, 1, 2, 3, 4];
      const strongest = (seed: number) =>
        fitIca(bench.session, signal, { components, seed, highPass: 0 }).patterns.data.subarray(0, channels);
      return {
        description: `${description}, ${String(components)} components, from five random starts`,
        ours: { api: () => seeds.map(strongest) },
        input: { ...signal, components, seeds },
        peers: [{ name: 'MNE (FastICA)', goal: 2, run: 'signal_processing.ica' }],
        agree(ours: Float64Array[], theirs: Values[]) {
          assertClose(
            ours.flatMap(shapeOf),
            theirs.flatMap(({ data }) => shapeOf(data)),
            0.05,
          );
        },
      };
    },
  }),
];
