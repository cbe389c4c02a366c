import { beforeAll, describe, expect, test } from 'vitest';
import { classify } from '../../wasm/api/arrays.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { seeded } from '../support/noise.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';

const SUBJECTS = [1, 2, 3, 4, 5, 14, 15, 16, 17, 18];
const SEEDS = 12;

const DETERMINED = [
  { type: 'svm', C: 100, gamma: 'auto' },
  { type: 'svm', C: 50, gamma: 'auto', tolerance: 0.1 },
  { type: 'svm', C: 0.5 },
  { type: 'svm', kernel: 'linear', C: 300 },
  { type: 'svm', kernel: 'sigmoid', C: 10, gamma: 'auto' },
  { type: 'svm', kernel: 'sigmoid' },
  { type: 'svm', kernel: 'polynomial', offset: 1 },
  { type: 'knn', k: 1 },
  { type: 'knn', k: 10 },
  { type: 'knn', k: 20, p: 1 },
  { type: 'naive-bayes' },
  { type: 'naive-bayes', smoothing: 0.1 },
  { type: 'logistic', C: 100 },
  // In round 28 two features cut equally well, and either may be taken.
  { type: 'adaboost', algorithm: 'SAMME.R', rounds: 25, learningRate: 0.1 },
];
const RANDOM = [
  { type: 'forest', trees: 50 },
  { type: 'forest', trees: 50, criterion: 'entropy', leastToSplit: 50 },
  { type: 'adaboost', rounds: 30, learningRate: 0.5 },
  { type: 'adaboost', rounds: 5, learningRate: 0.1, base: { type: 'forest', trees: 10, leastToSplit: 20 } },
  { type: 'adaboost', rounds: 5, base: { type: 'svm', C: 300 } },
];

const matrix = (rows) => ({ data: Float64Array.from(rows.flat()), shape: [rows.length, rows[0].length] });
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const shareAlike = (a, b) => mean(Array.from(a, (label, row) => Number(label === b[row])));
const named = (models) => models.map((model) => [JSON.stringify(model), model]);

describe.skipIf(!hasRealData || !hasPeers)('on real wavelet energies', () => {
  let task, predictionsOf;
  beforeAll(() => {
    const models = [...DETERMINED.map((model) => [model, 1]), ...RANDOM.map((model) => [model, SEEDS])];
    const [training, test] = [3, 11].map((run) => SUBJECTS.map((subject) => physioNetRun(subject, run)));
    const peer = python('classifiers.py', { training, test, models });
    task = { training: matrix(peer.training), test: matrix(peer.test), labels: Int32Array.from(peer.labels) };
    predictionsOf = new Map(models.map(([model], index) => [model, peer.predictions[index]]));
  });

  test.each(named(DETERMINED))('%s predicts as scikit-learn does', async (_, model) => {
    const { labels } = classify(await testSession(), model, task);
    expect(shareAlike(labels, predictionsOf.get(model)[0])).toBeGreaterThanOrEqual(0.99);
  });

  test.each(named(RANDOM))("%s scores within scikit-learn's spread over seeds", async (_, model) => {
    const session = await testSession();
    const accuracy = (labels) => shareAlike(labels, task.labels);
    const theirs = predictionsOf.get(model).map(accuracy);
    const ours = mean(theirs.map((_, seed) => accuracy(classify(session, model, { ...task, seed }).labels)));
    const oneRow = 1 / task.labels.length;
    expect(ours).toBeGreaterThan(Math.min(...theirs) - oneRow);
    expect(ours).toBeLessThan(Math.max(...theirs) + oneRow);
  });
});

test.each([1e-120, 1e-30, 1, 1e30, 1e120])(
  'KNN tells apart rows of size %d that rounding would confuse',
  async (size) => {
    const draw = seeded(1);
    const rows = Array.from({ length: 40 }, (_, row) =>
      [draw(), draw()].map((value) => size * ((row % 2) + 1e-9 * value)),
    );
    const labels = Int32Array.from(rows.keys());
    const task = { training: matrix(rows), labels, test: matrix(rows) };
    expect(classify(await testSession(), { type: 'knn', k: 1 }, task).labels).toEqual(labels);
  },
);

test('KNN finds the neighbours that measuring every distance finds, at any shape', async () => {
  const [session, draw] = [await testSession(), seeded(2)];
  const upTo = (most) => 1 + Math.floor(most * draw());
  for (let trial = 0; trial < 40; trial++) {
    const [columns, k, offset] = [upTo(21), upTo(5), 10 ** upTo(6)];
    const someRows = (length) =>
      Array.from({ length }, () => Array.from({ length: columns }, () => offset + 1 / (1e-4 + draw())));
    const [known, queries] = [someRows(k + upTo(60)), someRows(upTo(40))];
    const task = { training: matrix(known), labels: Int32Array.from(known.keys()), test: matrix(queries) };
    const { data } = classify(session, { type: 'knn', k }, task).scores;
    const shares = queries.flatMap((query) => {
      const distances = known.map((row) => Math.hypot(...row.map((value, column) => value - query[column])));
      const limit = distances.toSorted((a, b) => a - b)[k - 1];
      return distances.map((distance) => (distance <= limit ? 1 / k : 0));
    });
    expect([...data]).toEqual(shares);
  }
});

test('logistic regression separates separable rows, however weak its penalty', async () => {
  const session = await testSession();
  const draw = seeded(1);
  const labels = Int32Array.from({ length: 40 }, (_, row) => row % 4);
  for (let round = 0; round < 200; round++) {
    const rows = matrix(Array.from(labels, () => Array.from({ length: 60 }, () => 1e12 * draw())));
    const model = { type: 'logistic', C: 1e9 };
    expect(classify(session, model, { training: rows, labels, test: rows }).labels).toEqual(labels);
  }
});
