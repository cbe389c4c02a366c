import { describe, expect, test } from 'vitest';
import { extractFeatures } from '../../wasm/api/arrays.ts';
import { inverseWaveletTransform, waveletTransform } from '../../wasm/api/wavelets.ts';
import { seeded } from '../support/noise.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';

const numbered = (family, from, to) => Array.from({ length: to - from + 1 }, (_, index) => `${family}${from + index}`);
const WAVELETS = ['haar', ...numbered('db', 2, 10), ...numbered('sym', 2, 10), ...numbered('coif', 1, 5)];

function noise(rows, length, offset = 0) {
  const draw = seeded(length);
  const data = Float64Array.from({ length: rows * length }, () => Math.fround(offset + draw() - 0.5));
  return { data, shape: [rows, length] };
}

const signalOf = ({ data, shape }) => ({
  samples: { data: Float32Array.from(data), shape },
  rate: 128,
  epochLength: shape[1],
});

function worstError(actual, expected, scale = () => 1) {
  expect(actual.length).toBe(expected.length);
  return Math.max(...Array.from(actual, (value, index) => Math.abs(value - expected[index]) / scale(expected[index])));
}

describe.skipIf(!hasPeers)('against PyWavelets', () => {
  test.each([5, 63, 160])('coefficients and energies of %i samples agree to 1e-10', async (length) => {
    const session = await testSession();
    const signals = noise(9, length);
    const cases = WAVELETS.flatMap((wavelet) => [1, 2, 5].map((level) => [wavelet, level]));
    const expected = python('wavelets.py', { signals, cases });
    const features = cases.map(([wavelet, level]) => ({ type: 'wavelet-energy', wavelet, level }));
    const shares = extractFeatures(session, signalOf(signals), features);
    for (const [index, [wavelet, level]] of cases.entries()) {
      const bands = waveletTransform(session, signals, wavelet, level).bands.flatMap(({ data }) => [...data]);
      expect(worstError(bands, expected[index].bands.flat()), wavelet).toBeLessThan(1e-10);
      expect(worstError(shares[index].data, expected[index].shares), wavelet).toBeLessThan(1e-10);
    }
  });

  test("the tiny details of a signal on a headset's offset keep their digits", async () => {
    const signals = noise(2, 128, 4200);
    const [{ shares }] = python('wavelets.py', { signals, cases: [['db4', 4]] });
    const [ours] = extractFeatures(await testSession(), signalOf(signals), [{ type: 'wavelet-energy', level: 4 }]);
    expect(shares[1]).toBeLessThan(1e-8);
    expect(worstError(ours.data, shares, (share) => share)).toBeLessThan(1e-10);
  });
});

test('the inverse transform gives the signal back, and refuses coefficients of another length', async () => {
  const session = await testSession();
  for (const [index, wavelet] of WAVELETS.entries()) {
    const signals = noise(10, 1 + 7 * index);
    const coefficients = waveletTransform(session, signals, wavelet, 1 + (index % 5));
    expect(worstError(inverseWaveletTransform(session, coefficients).data, signals.data), wavelet).toBeLessThan(1e-9);
    expect(() => inverseWaveletTransform(session, { ...coefficients, length: 999 })).toThrow(
      'not those of 999 samples',
    );
  }
});

test('a flat channel gives zeros', async () => {
  const signals = noise(3, 32);
  signals.data.fill(0, 0, 32).fill(7, 32, 64);
  const [{ data }] = extractFeatures(await testSession(), signalOf(signals), [{ type: 'wavelet-energy', level: 2 }]);
  expect([...data.slice(0, 6)]).toEqual([0, 0, 0, 0, 0, 0]);
  expect(data[6] + data[7] + data[8]).toBeCloseTo(1, 12);
});
