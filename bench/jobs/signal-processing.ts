import { processSignal } from '../../wasm/api/arrays.ts';
import { fitIca, morletPower, welch } from '../../wasm/api/signal-analysis.ts';
import { assertClose } from '../inputs.ts';
import { defineJob } from '../job.ts';
import { CHANNELS, realSignal, type Values, within } from '../real-signal.ts';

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
