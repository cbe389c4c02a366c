import { describe, expect, test } from 'vitest';
import { initialWeights, networkSize, openNetworkStream, openPredictor, openTrainer } from '../../wasm/api/network.ts';
import { seeded } from '../support/noise.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';

/** Even between -1 and 1. */
function noise(count, seed) {
  const draw = seeded(seed);
  return Float32Array.from({ length: count }, () => 2 * draw() - 1);
}

const largestGap = (ours, theirs) => {
  expect(ours.length).toBe(theirs.length);
  return ours.reduce((gap, value, index) => Math.max(gap, Math.abs(value - theirs[index])), 0);
};

const resnet = (widths, samples, more = {}) => ({
  network: { type: 'resnet', widths, ...more },
  channels: 32,
  samples,
  outputs: 6,
});
const sequential = (samples, layers) => ({ network: { type: 'sequential', layers }, channels: 5, samples, outputs: 3 });

const DESIGNS = {
  'the small ResNet': resnet([16, 32, 16], 256),
  'half resolution, an identity shortcut and a wide block': resnet([32, 72], 46, { average: 2 }),
  'causal strides and dilations': sequential(61, [
    { type: 'residual', width: 12, kernel: 5, stride: 2, padding: 'causal' },
    { type: 'residual', width: 12, dilation: 4, padding: 'causal' },
    { type: 'convolution', width: 7, kernel: 2, stride: 3, padding: 'causal' },
    'relu',
    'last-step',
  ]),
  'pooling, and an output at every step': sequential(90, [
    { type: 'convolution', width: 10, kernel: 7, dilation: 2 },
    'batch-norm',
    { type: 'max-pool', size: 3, stride: 2, padding: 'centred' },
    { type: 'convolution', width: 9, kernel: 4, padding: 'none' },
    'square',
    { type: 'average-pool', size: 8, stride: 3 },
    'log',
    { type: 'linear', width: 4 },
  ]),
};

function taskFor(session, design, training) {
  const rows = training.batch * networkSize(session, design).outputSteps;
  const targets = new Float32Array(rows * design.outputs);
  noise(rows, 5).forEach((draw, row) => {
    targets[row * design.outputs + Math.floor(((draw + 1) / 2) * design.outputs)] = 1;
  });
  targets[design.outputs] = -1;
  const windows = noise(training.batch * design.channels * design.samples, 3);
  return { design, training, windows, targets, weights: initialWeights(session, design, 1), steps: 10 };
}

function train(session, { design, weights, training, windows, targets, steps }) {
  const trainer = openTrainer(session, design, weights, training);
  const losses = Array.from({ length: steps }, () => trainer.step(windows, targets));
  const saved = trainer.save();
  trainer.close();
  return { losses, saved };
}

describe.skipIf(!hasPeers)('beside PyTorch', () => {
  test('gradients, ten Adam steps and outputs agree to 1e-4', async () => {
    const session = await testSession();
    const tasks = Object.values(DESIGNS).map((design, index) => {
      const loss = index === 2 ? 'cross-entropy' : 'binary-cross-entropy';
      // Among a million ReLUs, one often lies within rounding of zero, and then PyTorch differs even from itself in
      // another precision. A small batch keeps clear of that.
      return taskFor(session, design, { batch: 4, learningRate: 1e-3, l2: 5e-6, warmUp: 4, loss });
    });
    python('networks.py', tasks).forEach((expected, index) => {
      const task = tasks[index];
      const check = (what, ours, theirs) =>
        expect.soft(largestGap(ours, theirs), `${Object.keys(DESIGNS)[index]}: ${what}`).toBeLessThan(1e-4);

      // After one step without L2, Adam's first moment is a tenth of the gradient.
      const first = train(session, { ...task, steps: 1, training: { ...task.training, l2: 0 } }).saved;
      for (const [name, gradient] of Object.entries(expected.gradients)) {
        const largest = Math.max(...gradient.map(Math.abs));
        const ours = first[`optimizer.exp_avg.${name}`].data.map((value) => (10 * value) / largest);
        check(
          `the gradient of ${name}, over its largest`,
          ours,
          gradient.map((value) => value / largest),
        );
      }
      const { losses, saved } = train(session, task);
      check('losses', losses, expected.losses);
      for (const [name, values] of Object.entries(expected.weights)) check(name, saved[name].data, values);
      check('logits', openPredictor(session, task.design, saved).logits(task.windows).data, expected.logits);
    });
  });
});

test("the study's three networks have their published sizes, and fit in memory", async () => {
  const session = await testSession();
  const basic = networkSize(session, resnet([256, 512, 256], 2048), { batch: 32 });
  const halfres = networkSize(session, resnet([512, 1024, 1024, 512], 2048, { average: 2, dropout: 0.3 }), {
    batch: 64,
  });
  const balanced = networkSize(session, resnet([256, 512, 256], 2048, { average: 2 }), { batch: 16 });
  expect([basic, halfres, balanced].map((size) => size.parameters)).toEqual([5_412_870, 18_432_006, 3_840_006]);
  expect(balanced.trainingBytes).toBeLessThan(0.6e9);
  expect(halfres.trainingBytes).toBeLessThan(2.7e9);
});

test('initial weights are even within one over the root of their inputs', async () => {
  const weights = initialWeights(await testSession(), resnet([64], 8));
  const { data } = weights['0.path.0.weight'];
  const bound = 1 / Math.sqrt(32 * 3);
  expect(Math.max(...data.map(Math.abs)) / bound).toBeCloseTo(1, 2);
  expect(data.reduce((sum, value) => sum + value ** 2, 0) / data.length / bound ** 2).toBeCloseTo(1 / 3, 1);
  expect(new Set(weights['0.path.1.weight'].data)).toEqual(new Set([1]));
});

test('threads, recomputing and resuming leave the bits of a run as they are', async () => {
  const [one, three] = await Promise.all([1, 3].map((threads) => testSession([], { threads })));
  const task = { ...taskFor(one, resnet([16, 72], 128, { dropout: 0.3 }), { batch: 11, seed: 4 }), steps: 4 };
  const bits = (session, changes) =>
    Object.values(train(session, { ...task, ...changes }).saved).map(({ data }) => data.join());
  const expected = bits(one, {});
  expect(bits(three, {})).toEqual(expected);
  expect(bits(three, { training: { ...task.training, memoryBudget: 0 } })).toEqual(expected);
  expect(bits(one, { steps: 2, weights: train(three, { ...task, steps: 2 }).saved })).toEqual(expected);
});

test.for(Object.keys(DESIGNS))('a stream equals whole windows: %s', async (name) => {
  const session = await testSession();
  const design = DESIGNS[name];
  const { channels, samples, outputs } = design;
  const weights = train(session, taskFor(session, design, { batch: 4 })).saved;
  const length = 2 * samples;
  const signal = Array.from({ length: channels }, (_, channel) => noise(length, 1000 * (channel + 1)));
  const cut = (first, count) =>
    Float32Array.from(signal.flatMap((channel) => [...channel.subarray(first, first + count)]));

  const stream = openNetworkStream(session, design, weights);
  const predictor = openPredictor(session, design, weights);
  expect(stream.push({ data: cut(0, samples - 1), shape: [channels, samples - 1] }).shape).toEqual([0, outputs]);
  for (let last = samples - 1; last < length; last++) {
    const streamed = stream.push({ data: cut(last, 1), shape: [channels, 1] }).data;
    expect(largestGap(streamed, predictor.logits(cut(last + 1 - samples, samples)).data.slice(-outputs))).toBeLessThan(
      1e-5,
    );
  }
});

test('a network that is too large and a loss that is not a number each say so', async () => {
  const session = await testSession();
  const design = resnet([256], 2048);
  expect(() => openTrainer(session, design, initialWeights(session, design), { batch: 4096 })).toThrow(
    /Training this network needs [\d.]+ GB/,
  );
  expect(() => networkSize(session, resnet([8192], 2 ** 20))).toThrow(/GB of memory/);

  const task = taskFor(session, resnet([8], 16), { batch: 2 });
  task.windows[40] = NaN;
  expect(() => train(session, task)).toThrow(/the loss is not a number at step 1/);
});
