import { type Component, processSignal, type Session, type Signal } from '../../wasm/api/node.ts';
import { fitIca, morletPower, welch } from '../../wasm/api/signal-analysis.ts';
import { assertClose } from '../inputs.ts';
import { defineJob, type Job, type Peer } from '../job.ts';
import { CHANNELS, type Extreme, extremeSignal, realSignal, type Values, within } from '../real-signal.ts';

/** Scaled so that its largest weight is 1, since a component's sign and size are arbitrary. */
function shapeOf(pattern: Iterable<number>): number[] {
  const peak = [...pattern].reduce((most, weight) => (Math.abs(weight) > Math.abs(most) ? weight : most));
  return Array.from(pattern, (weight) => weight / peak);
}

/** Components of about the same strength may come in another order. */
function nearestShape(shape: number[], patterns: Values['data']): number[] {
  const distance = (other: number[]): number => Math.hypot(...other.map((weight, at) => weight - (shape[at] ?? NaN)));
  return Array.from({ length: patterns.length / shape.length }, (_, row) =>
    shapeOf(patterns.subarray(row * shape.length, (row + 1) * shape.length)),
  ).reduce((best, other) => (distance(other) < distance(best) ? other : best));
}

interface Transform {
  name: string;
  what: string;
  ours: (session: Session, signal: Signal) => Values;
  input?: object;
  peers: Peer<Values>[];
  /** Where they differ from `peers`. */
  extremePeers?: Peer<Values>[];
  tolerance: number;
}

const applying =
  (step: Component): Transform['ours'] =>
  (session, signal) =>
    processSignal(session, signal, [step]).samples;

const TRANSFORMS: Transform[] = [
  {
    name: 'fir',
    what: '8–12 Hz',
    ours: applying({ type: 'filter', low: 8, high: 12 }),
    input: { band: [8, 12] },
    peers: [{ name: 'MNE', goal: 2, run: 'signal_processing.fir' }],
    tolerance: 1e-5,
  },
  {
    name: 'iir',
    what: '8–12 Hz, forward and back',
    ours: applying({ type: 'iir', low: 8, high: 12 }),
    input: { low: 8, high: 12 },
    peers: [
      { name: 'MNE', goal: 4, run: 'signal_processing.mne_iir' },
      { name: 'SciPy', goal: 2, run: 'signal_processing.scipy_iir' },
    ],
    tolerance: 1e-3,
  },
  {
    name: 'resample',
    what: 'to four fifths of the rate',
    ours: (session, signal) => applying({ type: 'resample', rate: 0.8 * signal.rate })(session, signal),
    peers: [{ name: 'MNE (polyphase)', goal: 3, run: 'signal_processing.resample_polyphase' }],
    extremePeers: [{ name: 'SciPy', run: 'signal_processing.scipy_resample' }],
    tolerance: 1e-3,
  },
  {
    name: 'welch',
    what: 'windows of 2 s',
    ours: (session, signal) => welch(session, signal).densities,
    peers: [{ name: 'MNE', goal: 2, run: 'signal_processing.welch' }],
    tolerance: 1e-5,
  },
];

function transformJob(transform: Transform, extreme?: Extreme): Job {
  const { name, what, ours, input, peers, extremePeers = peers, tolerance } = transform;
  return defineJob<Values, Values>({
    name,
    ...(extreme && { name: `${name}-${extreme}`, extra: true, sizes: ['large'] }),
    async prepare(bench) {
      const { description, ...signal } = await (extreme ? extremeSignal(bench, extreme) : realSignal(bench));
      return {
        description: `${description}, ${what}`,
        ours: { api: () => ours(bench.session, signal) },
        input: { ...signal, ...input },
        peers: extreme ? extremePeers : peers,
        agree: within(tolerance),
      };
    },
  });
}

export default [
  ...TRANSFORMS.flatMap((one) => [transformJob(one), transformJob(one, 'wide'), transformJob(one, 'long')]),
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
          for (const [seed, { data }] of theirs.entries()) {
            const shape = shapeOf(ours[seed] ?? []);
            assertClose(shape, nearestShape(shape, data), 0.05);
          }
        },
      };
    },
  }),
];
