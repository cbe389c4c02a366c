import { beforeAll, describe, expect, test } from 'vitest';
import { processSignal } from '../../wasm/api/arrays.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';
import { HANDS, relativeError, toSamples } from '../support/signals.ts';

const shown = { type: 'channels', names: ['C3', 'Fp1', 'Iz'] };
const epochs = (window) => ({ type: 'epochs', classes: HANDS, window });
const mu = { type: 'filter', low: 8, high: 12, padding: 'edge' };

/** Each case's steps, and the largest error allowed as a share of the signal's peak. */
const CASES = [
  ['band-pass', [{ type: 'filter', low: 8, high: 12 }, shown], 1e-5],
  ['high-pass', [{ type: 'filter', low: 0.1 }, shown], 1e-5],
  ['low-pass', [{ type: 'filter', high: 70 }, shown], 1e-5],
  ['wide band', [{ type: 'filter', low: 1, high: 40 }, shown], 1e-5],
  ['notch', [{ type: 'notch', frequencies: [60, 25] }, shown], 1e-5],
  ['downsampling', [{ type: 'resample', rate: 128 }, shown], 1e-3],
  ['upsampling', [{ type: 'resample', rate: 250 }, shown], 1e-3],
  ['crop', [{ type: 'crop', window: [10.01, 20.5] }, shown], 1e-9],
  ['average reference', [{ type: 'reference' }, shown], 1e-6],
  ['chosen reference', [{ type: 'reference', channels: ['T9', 'T10'] }, shown], 1e-6],
  ['bipolar', [{ type: 'bipolar', anodes: ['C3', 'Fp1'], cathodes: ['Cz', 'F7'] }], 1e-6],
  ['laplacian', [{ type: 'laplacian' }, shown], 1e-3],
  ['repair', [{ type: 'marks', badChannels: ['C3', 'Iz'] }, { type: 'repair' }, shown], 1e-3],
  ['filtered epochs', [epochs([-0.2, 2]), { type: 'baseline' }, mu, shown], 1e-5],
  ['short epochs', [epochs([0, 0.5]), mu, shown], 1e-5],
  ['rejection', [epochs([-0.2, 2]), { type: 'baseline' }, { type: 'reject', peakToPeak: 400 }, shown], 1e-6],
];

describe.skipIf(!hasRealData || !hasPeers)('steps on a real recording', () => {
  let mne, signal;
  beforeAll(() => {
    mne = python('signals.py', { path: physioNetRun(15, 3), job: 'steps' });
    signal = { ...mne.input, samples: toSamples(mne.input.samples), rate: 160 };
  });

  test.for(CASES)('%s agrees with MNE', async ([name, steps, tolerance]) => {
    const { samples } = processSignal(await testSession(), signal, steps);
    expect(relativeError(samples.data, mne[name].flat())).toBeLessThan(tolerance);
  });

  test('finds a flat, a loud and a disconnected channel, and no other', async () => {
    const rows = structuredClone(mne.input.samples);
    const damage = (name, change) =>
      (rows[signal.channels.indexOf(name)] = change(rows[signal.channels.indexOf(name)]));
    damage('C3', (row) => row.map(() => 7));
    damage('Pz', (row) => row.map((value) => 12 * value));
    damage('O2', (row) => row.map((_, at) => 60 * Math.sin(at * at)));
    const damaged = { ...signal, samples: toSamples(rows) };
    const { warnings } = processSignal(await testSession(), damaged, [{ type: 'find-bad-channels' }]);
    expect(warnings).toEqual([
      expect.stringMatching(/C3 .* flat/),
      expect.stringMatching(/Pz .* times as large/),
      expect.stringMatching(/O2 .* resembles no other/),
    ]);
  });

  test('the number of threads changes no bit', async () => {
    const steps = [{ type: 'filter', low: 1 }, { type: 'resample', rate: 100 }, { type: 'ica' }, { type: 'laplacian' }];
    const bytesWith = async (threads) =>
      Buffer.from(processSignal(await testSession([], { threads }), signal, steps).samples.data.buffer);
    expect((await bytesWith(1)).equals(await bytesWith(3))).toBe(true);
  });
});

describe('a step that does not fit names its setting', () => {
  const noise = (seed) => Array.from({ length: 400 }, (_, at) => 20 * Math.sin(seed * at * at));
  const signal = { samples: toSamples([1, 2, 3, 4, 5, 6, 7].map(noise)), rate: 100 };
  const named = { ...signal, channels: ['Fp1', 'Fp2', 'C3', 'C4', 'Cz', 'O1', 'Mystery'] };

  test.for([
    [{ type: 'filter', high: 50 }, 'steps.0.high', /below 50 Hz/],
    [{ type: 'notch', frequencies: [60] }, 'steps.0.frequencies', /Nyquist/],
    [{ type: 'crop', window: [9, 10] }, 'steps.0.window', /no samples from 9 to 10 s/],
    [{ type: 'epochs', classes: [] }, 'steps.0.classes', /Choose the events/],
    [{ type: 'laplacian' }, 'steps.0', /no position on the head for Mystery/],
    [{ type: 'ica' }, 'steps.0.components', /too little data for 7 components/],
  ])('%j', async ([step, key, message]) => {
    const session = await testSession();
    expect(() => processSignal(session, named, [step])).toThrow(
      expect.objectContaining({ key, message: expect.stringMatching(message) }),
    );
  });
});
