import { describe, expect, test } from 'vitest';
import { decoding, lateral, noiseRecording } from '../support/noise.ts';
import { testSession } from '../support/session.ts';
import { blockOf } from '../support/signals.ts';

const run = async (files, recipe) => (await testSession(files)).run(recipe);
const file = (subject, number, options) =>
  noiseRecording(`sub-${subject}_run-${number}_eeg.edf`, { seed: 10 * subject + number, ...options });
const EIGHT = ['Fp1', 'Fp2', 'F3', 'F4', 'C3', 'C4', 'P3', 'P4'];
const SEARCHING = {
  transforms: ['best-channels', 'standardise'],
  model: 'knn',
  search: { grid: { 'transforms.best-channels.count': [2, 4], 'model.k': [3, 7] }, folds: 3 },
};
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe('on labels that have nothing to do with the signal', () => {
  const SAMPLES = 60;
  const samples = Array.from({ length: SAMPLES }, (_, sample) =>
    [1, 2].flatMap((subject) =>
      [1, 2].map((number) =>
        file(subject, number, { seed: 100 * sample + 10 * subject + number, names: EIGHT, trials: 16, rate: 16 }),
      ),
    ),
  );

  test.each([
    ['stratified folds', {}],
    ['a model for each subject', { scope: 'subject' }],
    ['a hold-out', { splits: ['hold-out'] }],
    ['repeated splits', { splits: [{ type: 'shuffles', repeats: 5 }] }],
    ['folds by subject', { splits: [{ type: 'groups', by: 'subject' }] }],
    ['later runs, with help from others', { splits: ['runs'], scope: 'subject-and-others' }],
  ])('%s with search and electrode choice scores at chance, with honest p-values', async (_, settings) => {
    const session = await testSession();
    const [accuracies, ps] = [[], []];
    for (const files of samples) {
      await session.add(files);
      const report = await session.run(decoding({ ...SEARCHING, ...settings }));
      const { columns, rows } = blockOf(report, 'scores');
      accuracies.push(report.metrics.accuracy);
      ps.push(rows[0][columns.findIndex(({ name }) => name === 'p')]);
    }
    expect(mean(accuracies)).toBeLessThan(0.53);
    // A class that is scarce among the training trials is common among the others, which costs a few points.
    expect(mean(accuracies)).toBeGreaterThan(0.44);
    // Of 60 honest p-values, more than 7 fall below 0.05 one time in a hundred.
    expect(ps.filter((p) => p < 0.05).length).toBeLessThanOrEqual(7);
  });

  test('the permutation test gives evenly spread p-values', async () => {
    const session = await testSession();
    const ps = [];
    for (const files of samples) {
      await session.add(files);
      const { metrics } = await session.run(
        decoding({ ...SEARCHING, controls: [{ type: 'shuffled-labels', permutations: 19 }] }),
      );
      ps.push(metrics['controls.shuffled-labels.p']);
    }
    expect(Math.abs(mean(ps) - 0.55)).toBeLessThan(0.11);
    expect(ps.filter((p) => p <= 0.05).length).toBeLessThanOrEqual(7);
  });
});

describe('splits', () => {
  test("keep a trial's pieces together, which the leaky demonstration doesn't", async () => {
    // Each four seconds have a loudness of their own on each channel, which says nothing of the run.
    const gain = (channel, cue) => 0.2 + 3 * ((cue.luck * 1e3 * (1 + EIGHT.indexOf(channel)) ** 3) % 1);
    const files = [1, 2].map((number) => file(1, number, { names: EIGHT, spacing: 4, gain }));
    const steps = [{ type: 'segments', label: 'run', start: 'tiled', trialStart: 4, maxTrials: 40 }];
    const { metrics } = await run(files, decoding({ steps, model: { type: 'knn', k: 1 }, controls: ['leaky-split'] }));
    expect(metrics.accuracy).toBeLessThan(0.6);
    expect(metrics['controls.leaky-split.accuracy']).toBeGreaterThan(0.8);
  });

  test('never train on an epoch that overlaps a test epoch', async () => {
    // Neighbours share most of their samples and mostly their class, so a leak would give the class away.
    const files = [1, 2].map((number) => file(1, number, { names: EIGHT, spacing: 0.25, trials: 1200, streak: 12 }));
    const { metrics } = await run(files, decoding({ model: { type: 'knn', k: 1 }, controls: ['leaky-split'] }, [0, 3]));
    expect(metrics.accuracy).toBeLessThan(0.55);
    expect(metrics['controls.leaky-split.accuracy']).toBeGreaterThan(0.75);
  });

  test('name runs as "data" does, with or without leading zeros', async () => {
    const files = [1, 2, 3].map((number) => file(1, number));
    const naming = (train, test, further) =>
      run(files, decoding({ splits: [{ type: 'runs', train, test, alsoTest: [{ name: 'later', runs: further }] }] }));
    const { metrics } = await naming([2], [1], [3]);
    expect(metrics).toHaveProperty(['later.accuracy']);
    expect((await naming(['02'], ['01'], ['03'])).metrics).toEqual(metrics);
    await expect(naming(['01'], [1], [3])).rejects.toThrow(/both train and test/);
  });

  test('say whose trials are too few', async () => {
    const files = [file(1, 1), file(2, 1, { trials: 6 })];
    await expect(run(files, decoding({ scope: 'subject' }))).rejects.toThrow(
      /Subject 2 has only 3 trials of .left., but 5 folds/,
    );
    await expect(run(files, decoding({ splits: ['groups'] }))).rejects.toThrow(/only one run/);
  });
});

describe('recordings that differ', () => {
  const first = file(1, 1, { gain: lateral });

  test('are joined by name, whatever the order and spelling of their channels', async () => {
    const plain = await run([first, file(1, 2, { gain: lateral })], decoding());
    const odd = await run([first, file(1, 2, { gain: lateral, names: ['Cz', 'c4', 'c3'] })], decoding());
    expect(plain.metrics.accuracy).toBeGreaterThan(0.9);
    expect(odd.digest).toBe(plain.digest);
  });

  test('are named where one lacks a channel', async () => {
    await expect(run([first, file(1, 2, { names: ['C3', 'Cz'] })], decoding())).rejects.toThrow(
      /run-2_eeg.edf lacks C4, which .*run-1_eeg.edf has/,
    );
  });

  test('are named where their rates differ, or one is a copy', async () => {
    const copy = file(1, 3, { seed: 11, gain: lateral });
    const report = await run([first, file(1, 2, { gain: lateral, rate: 128 }), copy], decoding());
    expect(blockOf(report, 'trials').text).toMatch(/run-2_eeg.edf \(128 Hz\).*run-3_eeg.edf repeats/);
    expect(blockOf(report, 'headline').text).toContain('of 80 test trials');
  });
});

describe('controls', () => {
  const CONTROLS = ['shuffled-labels', 'before-cue', 'eyes', 'learning-curve', 'single-subject'];
  const withGain = (gain) =>
    run(
      [1, 2].map((subject) => file(subject, 1, { names: EIGHT, gain })),
      decoding({ ...SEARCHING, controls: CONTROLS }),
    );

  test('clear an effect over the motor strip', async () => {
    const report = await withGain(lateral);
    expect(report.metrics['controls.shuffled-labels.p']).toBe(1 / 201);
    expect(blockOf(report, 'before-cue').text).toContain('That is chance');
    expect(blockOf(report, 'eyes').text).toContain('That is chance');
    expect(blockOf(report, 'learning-curve').series[0].y).toHaveLength(5);
    expect(
      blockOf(report, 'search')
        .rows.map(([, fits]) => fits)
        .reduce((a, b) => a + b),
    ).toBe(5);
  });

  test('catch an effect above the eyes', async () => {
    const report = await withGain((channel, cue) => (channel === 'FP1' && cue.label === 'left' ? 1.5 : 1));
    expect(blockOf(report, 'eyes')).toMatchObject({
      tone: 'caution',
      text: expect.stringContaining('reading the eyes'),
    });
  });

  test("say so where they don't suit the recordings", async () => {
    const report = await run([file(1, 1)], decoding({ controls: ['eyes'] }));
    expect(blockOf(report, 'eyes').text).toContain('no channel above the eyes');
  });
});
