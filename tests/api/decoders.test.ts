import { beforeAll, describe, expect, test } from 'vitest';
import { classify, extractFeatures, processSignal } from '../../wasm/api/node.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';

const FILTERS = [
  { low: 8, high: 30 },
  { low: 0.1, high: 4 },
  { low: 1, high: 60, order: 5 },
  { low: 1, order: 3 },
  { high: 20, order: 1 },
  { low: 45, high: 55, band: 'stop', order: 3 },
  { low: 8, high: 12, phase: 'causal' },
  { high: 0.5, order: 5, phase: 'causal' },
];

/** The largest difference, as a share of the largest expected value. */
function error(found, expected) {
  expect(found).toHaveLength(expected.length);
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest(expected.map((value, index) => value - found[index])) / largest(expected);
}

describe.skipIf(!hasPeers)('beside MNE, scikit-learn and pyRiemann', () => {
  let peer;
  let signal;
  beforeAll(() => {
    peer = python('decoders.py', FILTERS);
    signal = { samples: { data: Float32Array.from(peer.signal), shape: [9, 900] }, rate: 160 };
  });

  test('Butterworth filters agree, to their ends', async () => {
    const session = await testSession();
    for (const [index, filter] of FILTERS.entries()) {
      const { samples } = processSignal(session, signal, [{ type: 'iir', ...filter }]);
      expect(error(samples.data, peer.filtered[index]), JSON.stringify(filter)).toBeLessThan(1e-5);
    }
  });

  test('the covariance estimators agree', async () => {
    const features = ['sample', 'oas', 'ledoit-wolf'].map((estimator) => ({ type: 'covariance', estimator }));
    const found = extractFeatures(await testSession(), { ...signal, epochLength: 30 }, features);
    for (const [index, { data }] of found.entries()) expect(error(data, peer.covariances[index])).toBeLessThan(1e-9);
  });

  test.each([
    ['mdm', { type: 'mdm' }, 1e-3],
    ['fgmdm', { type: 'fgmdm' }, 1e-2],
    ['ridge', { type: 'ridge' }, 1e-9],
    ['lda', { type: 'lda' }, 1e-6],
    ['fixed-lda', { type: 'lda', shrinkage: 0.3 }, 1e-6],
  ])('%s gives the same scores, with fewer and with more rows than features', async (name, model, tolerance) => {
    const session = await testSession();
    const rows = (values) => ({ data: Float64Array.from(values), shape: [values.length / 25, 25] });
    for (const { x, y, test, scores } of peer.tasks) {
      const task = { training: rows(x), labels: Int32Array.from(y), test: rows(test), covarianceOrder: 5 };
      expect(error(classify(session, model, task).scores.data, scores[name])).toBeLessThan(tolerance);
    }
  });
});

test('a band or a window that the epochs lack is named', async () => {
  const session = await testSession();
  const epochs = { samples: { data: new Float32Array(200), shape: [2, 100] }, rate: 50, epochLength: 50 };
  const extract = (settings) => () => extractFeatures(session, epochs, [{ type: 'covariance', ...settings }]);
  expect(extract({ bands: [[8, 30]] })).toThrow(/25 Hz/);
  expect(extract({ windows: [[3, 4]] })).toThrow(/No sample lies from 3 to 4 s/);
});
