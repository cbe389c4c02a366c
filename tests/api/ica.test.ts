import { beforeAll, describe, expect, test } from 'vitest';
import { icaComponents, removalStep } from '../../wasm/api/explore.ts';
import { fitIca } from '../../wasm/api/signal-analysis.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';
import { explore, toSamples } from '../support/signals.ts';

const METHODS = ['fastica', 'picard'];
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const likeness = (a, b) => Math.abs(dot(a, b)) / Math.sqrt(dot(a, a) * dot(b, b));
const bestLikeness = (pattern, candidates) => Math.max(...candidates.map((other) => likeness(pattern, other)));

test.for(METHODS)('%s unmixes simulated sources, and finds no more than there are', async (method) => {
  const sources = [(t) => Math.sin(t / 7), (t) => ((t % 53) - 26) / 26, (t) => Math.sin(t * t) ** 15];
  const patterns = [
    [9, 2, -4, 1],
    [3, -8, 2, 5],
    [1, 4, 7, -6],
  ];
  const mixture = (channel) =>
    Array.from({ length: 5000 }, (_, t) =>
      dot(
        sources.map((source) => source(t)),
        patterns.map((pattern) => pattern[channel]),
      ),
    );
  const fit = fitIca(
    await testSession(),
    { samples: toSamples([0, 1, 2, 3].map(mixture)), rate: 100 },
    { method, highPass: 0 },
  );
  expect(fit).toMatchObject({ converged: true, patterns: { shape: [3, 4] } });
  const found = [0, 4, 8].map((first) => fit.patterns.data.subarray(first, first + 4));
  for (const pattern of patterns) expect(bestLikeness(pattern, found)).toBeGreaterThan(0.999);
});

describe.skipIf(!hasRealData)('ICA of a real recording', () => {
  const open = async (...runs) => {
    const session = await testSession(runs.map((run) => physioNetRun(15, run)));
    return { session, path: session.files[0].path };
  };

  describe.skipIf(!hasPeers)('agrees with MNE', () => {
    let mne;
    beforeAll(() => {
      mne = python('signals.py', { path: physioNetRun(15, 3), job: 'components' });
    });

    // MNE's Infomax is stochastic and stops early: from two seeds, it matches itself by only 0.96.
    test.for([
      ['fastica', 0.98],
      ['picard', 0.95],
    ])('%s', async ([method, least]) => {
      const { session, path } = await open(3);
      const { components } = icaComponents(session, { path }, { method, components: 10 });
      const { patterns, blink } = mne[method];
      for (const { pattern } of components.slice(0, 5)) expect(bestLikeness(pattern, patterns)).toBeGreaterThan(least);
      expect(likeness(components.find((component) => component.blink).pattern, patterns[blink])).toBeGreaterThan(0.995);
    });

    test("Picard ends where extended Infomax's gradient vanishes", async () => {
      const { session, path } = await open(3);
      const filters = icaComponents(session, { path }, { method: 'picard' }).components.map(({ filter }) => filter);
      expect(python('signals.py', { path: physioNetRun(15, 3), job: 'gradient', filters })).toBeLessThan(2e-3);
    });
  });

  test('removing blinks quietens the forehead, keeps alpha, and by hand touches one file', async () => {
    const { session, path } = await open(3, 4);
    const powers = async (steps) => (await session.run(explore(steps, [{ type: 'band-maps', by: 'run' }]))).metrics;
    const [raw, cleaned] = [await powers([]), await powers(['ica'])];
    expect(cleaned['run 3.delta.Fp1.power']).toBeLessThan(0.4 * raw['run 3.delta.Fp1.power']);
    expect(cleaned['run 3.alpha.O1.power'] / raw['run 3.alpha.O1.power']).toBeCloseTo(1, 1);

    const fit = icaComponents(session, { path });
    const byHand = await powers([
      removalStep(
        path,
        fit,
        fit.components.filter(({ blink }) => blink),
      ),
    ]);
    expect(byHand['run 3.delta.Fp1.power']).toBeCloseTo(cleaned['run 3.delta.Fp1.power'], 3);
    expect(byHand['run 4.delta.Fp1.power']).toBe(raw['run 4.delta.Fp1.power']);
  });
});
