import { describe, expect, test } from 'vitest';
import { describeProcessed, filterResponse, readOn, traces } from '../../wasm/api/explore.ts';
import { describeRecording } from '../../wasm/api/files.ts';
import { fileFromBytes } from '../../wasm/api/source-file.ts';
import { testSession } from '../support/session.ts';
import { relativeError } from '../support/signals.ts';
import { edf, edfHeader, longBdf } from './formats/make-files.ts';

const RATE = 500;
const NAMES = ['Fp1', 'Fp2', 'C3', 'C4', 'P3', 'P4', 'O1', 'O2'];

/** A simulated EDF of any length, made as it is read: 100 µV at 10 Hz on 200 µV at 1 Hz. It counts the bytes read. */
function simulatedEdf(seconds) {
  const header = edfHeader(
    NAMES.map((label) => ({ label, samples: RATE })),
    seconds,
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

describe('a long file, whose events and gaps lie all through it', () => {
  const path = 'long.bdf';
  const counting = (bytes) => ({
    path,
    size: bytes.length,
    bytesRead: 0,
    callCost: 2 ** 19,
    read(offset, into) {
      this.bytesRead += into.length;
      into.set(bytes.subarray(offset, offset + into.length));
    },
  });
  const bytes = longBdf();
  const events = [
    { onset: 10, duration: 0, label: 'early' },
    { onset: 2100.5, duration: 0, label: '7' },
    { onset: 3000, duration: 0, label: 'late' },
  ];
  const segments = [
    { start: 0, duration: 2000 },
    { start: 2100, duration: 1000 },
  ];

  test('can be glanced at from its start alone, and no analysis takes that for the whole', async () => {
    const file = counting(bytes);
    const session = await testSession([file]);
    const glance = { path, glance: true };
    expect(describeProcessed(session, glance)).toMatchObject({ events: [events[0]], segments: [{ duration: 3000 }] });
    expect([...traces(session, glance, { seconds: [2990.1, 2990.9], width: 1 }).highest.data]).toEqual([2990, 0]);
    expect(file.bytesRead).toBeLessThan(0.7 * file.size);
    expect(describeProcessed(session, { path })).toMatchObject({ events, segments });
    expect(traces(session, { path }, { seconds: [2990.1, 2990.9], width: 1 }).highest.data[0]).toBe(2890);
  });

  test.each([1, 2, Infinity])('gives the same after %d stretches, and is then not read again', async (stretches) => {
    const file = counting(bytes);
    const session = await testSession([file]);
    const shares = [0];
    while (shares.length <= stretches && shares.at(-1) < 1) shares.push(readOn(session, { path }));
    expect(shares).toEqual([...new Set(shares)].sort());
    expect(shares[1]).toBeLessThan(0.5);
    expect(describeRecording(session, path)).toMatchObject({ events, segments });
    const { bytesRead } = file;
    expect(readOn(session, { path })).toBe(1);
    expect(describeRecording(session, path).events).toEqual(events);
    expect(file.bytesRead).toBe(bytesRead);
  });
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

test('a file is not taken for one of the same name in a folder', async () => {
  const named = (path, label) => fileFromBytes(path, edf([{ label, values: [1, 2, 3, 4] }]));
  const session = await testSession([named('z.edf', 'C3'), named('a/z.edf', 'C4')]);
  const shown = ['z.edf', 'a/z.edf'].map((path) => describeProcessed(session, { path }).channels[0].name);
  expect(shown).toEqual(['C3', 'C4']);
});
