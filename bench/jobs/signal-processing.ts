import { type Component, processSignal, type Session, type Signal } from '../../wasm/api/node.ts';
import { morletPower, welch } from '../../wasm/api/signal-analysis.ts';
import { defineJob, type Job, type Peer } from '../job.ts';
import { type Extreme, extremeSignal, realSignal, type Values, within } from '../real-signal.ts';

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
];
