import { describe, expect, test } from 'vitest';
import {
  changeRecipe,
  fileFromBytes,
  listVariants,
  resolveRecipe,
  simulate,
  withWinners,
} from '../../wasm/api/node.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { noiseRecording, seeded } from '../support/noise.ts';
import { testSession } from '../support/session.ts';
import { featurePickle } from './formats/make-files.ts';

const [EXPERIMENT, SEARCH] = ['biometrics/original', 'biometrics/search'];
const EMOTIV = 'AF3 F7 F3 FC5 T7 P7 O1 O2 P8 T8 FC6 F4 F8 AF4'.split(' ');

const run = (session, recipe, changes) => session.run(changeRecipe(session, recipe, changes));
const block = (report, id) => report.blocks.find((block) => block.id === id);

async function simulatedDeap(options) {
  const session = await testSession();
  await session.add([...simulate(session, 'deap', options)].map(({ path, bytes }) => fileFromBytes(path, bytes)));
  return session;
}

test('the experiment has 240 variants, with the settings published for DEAP or for 14 channels', async () => {
  const session = await testSession();
  const models = (channels) =>
    Object.fromEntries(
      listVariants(session, EXPERIMENT, channels).map(({ names, recipe }) => [names.join('.'), recipe.model]),
    );
  const [deap, biomex] = [models(32), models(14)];
  expect(Object.keys(deap)).toHaveLength(240);
  expect(deap['svm.L5.250ms']).toMatchObject({ kernel: 'rbf', gamma: 'auto', C: 50, tolerance: 0.1 });
  expect(deap['adaboost.L4.2500ms']).toMatchObject({ rounds: 5, base: { trees: 1000, criterion: 'gini' } });
  expect(deap['mlp.L3.500ms']).toMatchObject({ layers: [106], learningRate: 0.005, epochs: 100, l2: 0.5 });
  expect(biomex['svm.L2.250ms']).toMatchObject({ kernel: 'linear', C: 300, tolerance: 0.001 });
  expect(biomex['rf.L4.250ms']).toMatchObject({ trees: 750, criterion: 'gini' });
  expect(biomex['mlp.L4.250ms']).toMatchObject({ layers: [127, 127], dropout: 0.2, epochs: 500 });
});

test('on simulated DEAP it names people, explains average accuracy, and draws its figures', async () => {
  const report = await run(await simulatedDeap(), EXPERIMENT, { only: ['svm', 'gnb', 'L3', '250ms', '1750ms'] });
  const sensitivity = report.metrics['svm.L3.1750ms.sensitivity'];
  expect(sensitivity).toBeGreaterThan(0.6);
  expect(sensitivity).toBeGreaterThan(report.metrics['svm.L3.250ms.sensitivity']);
  expect(report.metrics['svm.L3.1750ms.averageAccuracy']).toBeCloseTo(1 - (2 * (1 - sensitivity)) / 8, 9);
  expect(block(report, 'average-accuracy').text).toMatch(/among 8 people gets 12\.5\s%.*guessing gets 78\.1[23]\s%/);
  expect(block(report, 'sensitivity-by-duration').series).toHaveLength(2);
  expect(block(report, 'three-measures').rows).toHaveLength(3);
  expect(block(report, 'feature-map-d1').maps).toHaveLength(6);
  const [segment, ...bands] = block(report, 'wavelet-bands').series;
  segment.y.forEach((value, at) => expect(bands.reduce((sum, { y }) => sum + y[at], 0)).toBeCloseTo(value, 3));
});

test("the search's winners feed the experiment", async () => {
  const session = await simulatedDeap({ subjects: 4 });
  const search = await run(session, SEARCH, {
    only: ['knn', 'adaboost', 'L2'],
    'splits.0.repeats': 2,
    overrides: [{ when: ['adaboost'], set: { 'grid.rounds': [5, 10] } }],
  });
  const winners = Object.fromEntries(search.details.overrides.map(({ when, set }) => [when.join('.'), set.model]));
  expect(Object.keys(winners)).toEqual(['knn.L2', 'svm.L2', 'rf.L2', 'adaboost.L2']);
  expect([winners['svm.L2'], winners['rf.L2']]).toContainEqual(winners['adaboost.L2'].base);
  expect(search.metrics['knn.L2.k']).toBe(winners['knn.L2'].k);
  expect(block(search, 'unfitted').text).toContain('only 12 training rows');

  const experiment = withWinners(resolveRecipe(EXPERIMENT), search);
  const variants = listVariants(session, experiment, 32);
  expect(variants).toHaveLength(40);
  for (const { names, recipe } of variants) {
    expect(recipe.model).toEqual(winners[names.slice(0, 2).join('.')]);
    expect(recipe.splits[0]).toMatchObject({ use: 'rest', setAside: 0.2 });
  }
});

test('a grid that names no setting of the model is refused', async () => {
  const changes = { only: ['knn', 'L2'], overrides: [{ set: { grid: { leaves: [5] } } }] };
  await expect(run(await simulatedDeap({ subjects: 2 }), SEARCH, changes)).rejects.toThrow('no setting "leaves"');
});

test('published matrices serve the levels and durations that they hold', async () => {
  const draw = seeded(3);
  const trial = (person) => Array.from({ length: 40 * 4 }, (_, column) => draw() + (column % 3 === person));
  const files = [0, 1, 2].map((person) =>
    fileFromBytes(`lvl_3/1.75/s0${person + 1}.sav`, featurePickle(Array.from({ length: 40 }, () => trial(person)))),
  );
  const report = await run(await testSession(files), EXPERIMENT, { only: ['svm'] });
  expect(Object.keys(report.metrics).filter((key) => key.endsWith('.sensitivity'))).toEqual([
    'svm.L3.1750ms.sensitivity',
  ]);
  expect(report.metrics['svm.L3.1750ms.sensitivity']).toBe(1);
  expect(block(report, 'feature-map-a3').sensors).toHaveLength(32);
});

test('Emotiv-like EDFs of noise score no better than chance, and a subject with too few trials is named', async () => {
  const recording = (seed, trials) => noiseRecording(`S00${seed}R01.edf`, { seed, names: EMOTIV, rate: 128, trials });
  const session = await testSession([1, 2, 3].map((seed) => recording(seed, 80)));
  const changes = { only: ['svm', 'L2', '1000ms'] };
  expect((await run(session, EXPERIMENT, changes)).metrics['svm.L2.1000ms.accuracy']).toBeLessThan(0.5);
  await session.add([recording(4, 2)]);
  await expect(run(session, EXPERIMENT, changes)).rejects.toThrow(/only 2 trials of subject 4/);
});

test("DEAP's own task scores each rating, and shows what a leaky split would", async () => {
  const report = await (await simulatedDeap({ subjects: 3 })).run('emotion/deap');
  expect(Object.keys(report.metrics)).toEqual(expect.arrayContaining(['valence.accuracy', 'arousal.auc']));
  expect(report.blocks.some(({ section }) => section === 'controls')).toBe(true);
});

describe.skipIf(!hasRealData)('on PhysioNet', () => {
  test('wavelet energy with an SVM scores across runs as PyWavelets and scikit-learn do', async () => {
    const subjects = [1, 2, 3, 4, 5, 14, 15, 16, 17, 18];
    const session = await testSession(
      subjects.flatMap((subject) => [3, 4, 11, 12].map((run) => physioNetRun(subject, run))),
    );
    const { metrics } = await run(session, 'biometrics/across-runs', { only: ['rwe-svm'] });
    expect(metrics['rwe-svm.250ms.accuracy']).toBeCloseTo(0.6967, 3);
    expect(metrics['rwe-svm.1750ms.accuracy']).toBeCloseTo(0.8417, 3);
  });
});
