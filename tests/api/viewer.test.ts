import { expect, test } from 'vitest';
import { describeProcessed, filterResponse, traces } from '../../wasm/api/explore.ts';
import { testSession } from '../support/session.ts';
import { relativeError } from '../support/signals.ts';

const RATE = 500;
const NAMES = ['Fp1', 'Fp2', 'C3', 'C4', 'P3', 'P4', 'O1', 'O2'];

/** A simulated EDF of any length, made as it is read: 100 µV at 10 Hz on 200 µV at 1 Hz. It counts the bytes read. */
function simulatedEdf(seconds) {
  const fields = (width, ...values) => values.map((value) => String(value).padEnd(width)).join('');
  const each = (width, value) => fields(width, value).repeat(NAMES.length);
  const header = Buffer.from(
    fields(8, 0) +
      fields(160, '') +
      fields(8, '01.01.20', '00.00.00', 256 * (NAMES.length + 1)) +
      fields(44, '') +
      fields(8, seconds, 1) +
      fields(4, NAMES.length) +
      fields(16, ...NAMES) +
      each(80, '') +
      ['uV', -3276.8, 3276.7, -32768, 32767].map((value) => each(8, value)).join('') +
      each(80, '') +
      each(8, RATE) +
      each(32, ''),
  );
  const wave = (at, hertz) => Math.sin((2 * Math.PI * hertz * at) / RATE);
  const record = Buffer.from(
    Int16Array.from({ length: RATE * NAMES.length }, (_, at) => 1000 * wave(at, 10) + 2000 * wave(at, 1)).buffer,
  );
  return {
    path: 'simulated.edf',
    size: header.length + seconds * record.length,
    bytesRead: 0,
    read(offset, into) {
      this.bytesRead += into.length;
      for (let done = 0; done < into.length;) {
        const place = offset + done - header.length;
        done += place < 0 ? header.copy(into, done, offset + done) : record.copy(into, done, place % record.length);
      }
    },
  };
}

const alpha = { type: 'filter', low: 8, high: 12 };

test('a 2 GB recording scrolls in little memory, reading only what is shown', async () => {
  const file = simulatedEdf(250_000);
  const session = await testSession([file]);
  const recording = { path: file.path, steps: [alpha] };
  expect(describeProcessed(session, recording).segments).toEqual([{ start: 0, duration: 250_000 }]);
  for (let from = 100_000; from < 108_000; from += 100) {
    const { highest } = traces(session, recording, { seconds: [from, from + 10], width: 50 });
    expect(relativeError(highest.data, Array(400).fill(100))).toBeLessThan(0.01);
  }
  expect(file.bytesRead).toBeLessThan(0.05 * file.size);
  expect(session.memoryBytes).toBeLessThan(128 * 2 ** 20);
});

test('tiles join without a seam, as if the whole recording had been filtered', async () => {
  const steps = [{ type: 'iir', low: 5 }, { type: 'notch' }, { type: 'resample', rate: 250 }];
  const view = async (seconds) =>
    traces(
      await testSession([simulatedEdf(seconds)]),
      { path: 'simulated.edf', steps },
      { seconds: [100, 300], width: 9973 },
    );
  const [tiled, whole] = [await view(5000), await view(400)];
  expect([tiled.tiles, whole.tiles]).toEqual([3, 0]);
  expect(relativeError(tiled.lowest.data, whole.lowest.data)).toBeLessThan(1e-3);
});

test('a wide range comes in parts, and is empty past the end', async () => {
  const session = await testSession([simulatedEdf(4000)]);
  const part = (tilesDone) =>
    traces(session, { path: 'simulated.edf', steps: [alpha] }, { seconds: [0, 8000], width: 20, tilesDone });
  let view = part(0);
  expect(view.tilesDone).toBeLessThan(view.tiles);
  while (view.tilesDone < view.tiles) view = part(view.tilesDone);
  expect(relativeError(view.activity.data.subarray(1, 9), Array(8).fill(200))).toBeLessThan(0.01);
  expect(view.activity.data.subarray(11).every(Number.isNaN)).toBe(true);
});

test.for([
  [alpha, { 3: -Infinity, 7: -6.02, 10: 0, 13.5: -6.02 }],
  [
    { type: 'iir', high: 20 },
    { 1: 0, 20: -6.02, 70: -Infinity },
  ],
])('the response of %j', async ([step, gains]) => {
  const { frequencies, decibels } = filterResponse(await testSession(), step, 256);
  for (const [frequency, gain] of Object.entries(gains)) {
    const found = decibels[frequencies.findIndex((other) => other >= Number(frequency))];
    expect(10 ** (found / 20)).toBeCloseTo(10 ** (gain / 20), 2);
  }
});
