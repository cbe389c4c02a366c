import { describe, expect, test } from 'vitest';
import { hasRealData, physioNetRun, realData } from '../support/data.ts';
import { lateral, noiseRecording } from '../support/noise.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';
import { blockOf } from '../support/signals.ts';

const STUDY = 'motor-imagery/original';

describe.skipIf(!hasRealData)('study 1 on the real recordings', () => {
  test('gets the published results, and calls them chance', async () => {
    const report = await (await testSession([realData('eegmmidb')])).run(STUDY);
    expect(report.metrics).toMatchObject({
      'c3c4.k9.holdout.correct': 11,
      'c3c4.k13.imagined.correct': 40,
      'six.k9.imagined.correct': 43,
      'six.k9.imagined.confusion.left.right': 24,
    });
    expect(report.metrics['moved.voltage.PO8']).toBeCloseTo(15.699, 2);
    expect(blockOf(report, 'headline').text).toMatch(/43 of 75.*That is chance.*p = 0\.12.*right.* gets 40/);
    expect(blockOf(report, 'best-variant').text).toMatch(/c3c4\.k7.*47 of 75.*may be luck/);
    expect(report.blocks.filter(({ text }) => /can't be/.test(text ?? ''))).toEqual([]);
  });

  test.skipIf(!hasPeers).each([[[14, 15, 16, 17, 18]], [[1, 2, 3, 4]]])(
    'equals MNE with scikit-learn for subjects %j',
    async (subjects) => {
      const files = subjects.map((subject) => [physioNetRun(subject, 3), physioNetRun(subject, 4)]);
      const { metrics } = await (await testSession(files.flat())).run(STUDY);
      const expected = python('../../bench/peers/study_1.py', files);
      expect(Object.keys(expected)).toHaveLength(2 * 7 * 2 * 5);
      expect(metrics).toMatchObject(expected);
    },
  );

  test('has one digest for any number of threads, cached or not', async () => {
    const digests = [];
    for (const threads of [1, 3]) {
      const session = await testSession([realData('eegmmidb', 'S015')], { threads });
      digests.push((await session.run(STUDY)).digest, (await session.run(STUDY)).digest);
    }
    expect(new Set(digests).size).toBe(1);
  });
});

test('study 1 finds a real effect in one file that has only C3 and C4', async () => {
  const session = await testSession([
    noiseRecording('mine.edf', { rate: 128, trials: 120, spacing: 3, gain: (...at) => lateral(...at) ** 3 }),
  ]);
  const report = await session.run(STUDY);
  expect(report.metrics['c3c4.lr.holdout.accuracy']).toBeGreaterThan(0.9);
  expect(blockOf(report, 'headline').text).toContain('better than chance');
  expect(blockOf(report, 'failed-variants').text).toMatch(/six\.k3.*mine\.edf has no channel "PO8"/);
});
