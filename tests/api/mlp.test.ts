import { expect, test } from 'vitest';
import { classify } from '../../wasm/api/arrays.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';

const SUBJECTS = [14, 15, 16, 17, 18];
// Five seeds are too few to show the spread: one setting's SD is 0.02.
const SEEDS = Array.from({ length: 12 }, (_, index) => index + 1);
const MODELS = [
  { type: 'mlp', layers: [106], dropout: 0, l2: 0, learningRate: 0.001, epochs: 60 },
  { type: 'mlp', layers: [106], dropout: 0.1, l2: 0.5, learningRate: 0.005, epochs: 60 },
  { type: 'mlp', layers: [127, 127], dropout: 0.2, l2: 0, learningRate: 0.001, epochs: 60 },
];

const toRows = (rows) => ({ data: Float64Array.from(rows.flat()), shape: [rows.length, rows[0].length] });
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test.skipIf(!hasPeers || !hasRealData)("on real features, the perceptron scores within PyTorch's spread", async () => {
  const [training, held] = [3, 4].map((run) => SUBJECTS.map((subject) => physioNetRun(subject, run)));
  const peer = python('perceptron.py', { training, test: held, models: MODELS, seeds: SEEDS });
  const task = { training: toRows(peer.training), test: toRows(peer.test), labels: Int32Array.from(peer.labels) };
  const session = await testSession();
  MODELS.forEach((model, index) => {
    const accuracy = (seed) =>
      mean(Array.from(classify(session, model, { ...task, seed }).labels, (label, row) => label === peer.labels[row]));
    const ours = mean(SEEDS.map(accuracy));
    expect.soft(ours).toBeGreaterThanOrEqual(Math.min(...peer.accuracies[index]));
    expect.soft(ours).toBeLessThanOrEqual(Math.max(...peer.accuracies[index]));
  });
});
