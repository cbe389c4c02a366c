import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeRecording } from '../../wasm/api/files.ts';
import { fileFromBytes } from '../../wasm/api/node.ts';
import { simulate } from '../../wasm/api/simulate.ts';
import { scratchFolder, sulcus } from '../support/cli.ts';
import { testSession } from '../support/session.ts';

async function simulatedSession(layout, options) {
  const session = await testSession();
  await session.add([...simulate(session, layout, options)].map(({ path, bytes }) => fileFromBytes(path, bytes)));
  return session;
}

test('a seed gives the same bytes with any number of threads, and another seed gives others', async () => {
  const bytes = async (threads, seed) =>
    Buffer.from([...simulate(await testSession([], { threads }), 'deap', { subjects: 1, trials: 3, seed })][0].bytes);
  const first = await bytes(2, 7);
  expect(first.equals(await bytes(3, 7))).toBe(true);
  expect(first.equals(await bytes(2, 8))).toBe(false);
});

test('the hands can be decoded, and the report calls the data simulated', async () => {
  const report = await (await simulatedSession('motor-imagery')).run('motor-imagery/transfer');
  expect(report.metrics['default.accuracy']).toBeGreaterThan(0.7);
  expect(report.simulated).toBe(true);
});

test("DEAP's layout has rated trials after a baseline", async () => {
  const session = await simulatedSession('deap', { subjects: 1, trials: 2, full: true });
  const { channels, segments, simulated } = describeRecording(session, 'simulated/deap/s01.dat', { stats: true });
  expect(simulated).toBe(true);
  expect(channels).toHaveLength(40);
  expect(channels[0].sd).toBeGreaterThan(5);
  expect(segments[1]).toMatchObject({ start: 63, duration: 63, leadIn: 3, ratings: { valence: expect.any(Number) } });
});

test('each lift has its six events of 0.3 s, in one continuous series', async () => {
  const session = await simulatedSession('grasp', { subjects: 1, runs: 1, trials: 2 });
  const { channels, segments, events } = describeRecording(session, 'simulated/grasp/subj1_series1_data.csv');
  expect([channels.length, channels[0].sampleRate, segments.length, events.length]).toEqual([32, 500, 1, 12]);
  expect(events[0].label).toBe('HandStart');
  for (const { duration } of events) expect(duration).toBeCloseTo(0.3);
});

test('the command writes the files, and refuses what it cannot make', async () => {
  const folder = scratchFolder();
  expect((await sulcus('simulate', 'motor-imagery', folder, '--subjects', '1', '--trials', '2')).status).toBe(0);
  expect(readdirSync(join(folder, 'simulated/motor-imagery'))).toEqual([
    'sub-01_task-imagined_run-4_eeg.edf',
    'sub-01_task-moved_run-3_eeg.edf',
  ]);
  const refusal = { status: 2, stderr: expect.stringContaining('no runs') };
  expect(await sulcus('simulate', 'deap', folder, '--runs', '2')).toMatchObject(refusal);
});
