import { describe, expect, test } from 'vitest';
import {
  changeRecipe,
  describeDetector,
  estimateTraining,
  fileFromBytes,
  nextPassage,
  openDetector,
  resolveRecipe,
  simulate,
  startPlayback,
  submissionCsv,
} from '../../wasm/api/node.ts';
import { hasRealData, realData } from '../support/data.ts';
import { testSession } from '../support/session.ts';

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

let simulated;

/** Two people with two simulated series each. `edit` may change the lines of a file. */
async function graspSession({ edit = (lines) => lines, ...options } = {}) {
  const session = await testSession([], options);
  simulated ??= [...simulate(session, 'grasp', { subjects: 2, runs: 2, trials: 3 })];
  const edited = ({ path, bytes }) => encoder.encode(edit(decoder.decode(bytes).split('\n'), path).join('\n'));
  await session.add(simulated.map((file) => fileFromBytes(file.path, edited(file))));
  return session;
}

const models = {
  network: {
    type: 'network',
    window: 64,
    network: { type: 'resnet', widths: [8, 8], dropout: 0.2 },
    steps: 30,
    batch: 8,
    validateEvery: 7,
  },
  'band-network': { ...resolveRecipe('grasp/compact').model, steps: 30, batch: 8 },
  'low-pass-bank': { type: 'low-pass-bank', edges: [1, 4], stride: 16 },
  'waves-and-power': { type: 'waves-and-power', waves: [0.1, 0.2, 0.5], powers: [0.25], stride: 16 },
};
const recipeWith = (model, rest = {}) => ({ format: 1, kind: 'detect', model, reliance: false, ...rest });

async function train(session, recipe, options = {}) {
  let model;
  const report = await session.run(recipe, { ...options, onCheckpoint: (bytes) => (model = bytes) });
  return { report, model };
}

function columns({ data, shape: [rows, length] }, from, to) {
  const part = new Float32Array(rows * (to - from));
  for (let row = 0; row < rows; row++)
    part.set(data.subarray(row * length + from, row * length + to), row * (to - from));
  return { data: part, shape: [rows, to - from] };
}

const firstPassage = (session, model, count) => nextPassage(session, startPlayback(session, model).handle, count);
const largestGap = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

describe.each(Object.keys(models))('a %s detector', (name) => {
  test('answers alike however the samples are cut, from the past alone, and afresh after a reset', async () => {
    const session = await graspSession();
    const { model } = await train(session, recipeWith(models[name]));
    const { samples, probabilities } = firstPassage(session, model, 1500);
    const detector = openDetector(session, model, { subject: '1' });
    const whole = probabilities.data;
    expect(new Set(whole).size).toBeGreaterThan(100);
    expect(whole.findIndex((value) => value > 0)).toBe((detector.window - 1) * 6);

    const pieces = [];
    for (let from = 0, size = 0; from < 1500; from += size, size = (size * 5 + 1) % 37) {
      pieces.push(...detector.push(columns(samples, from, Math.min(1500, from + size))).probabilities.data);
    }
    expect(pieces).toEqual([...whole]);

    detector.reset();
    const changed = { ...samples, data: samples.data.map((value, at) => (at % 1500 < 1200 ? value : 50 - value)) };
    const after = detector.push(changed).probabilities.data;
    expect(after.subarray(0, 1200 * 6)).toEqual(whole.subarray(0, 1200 * 6));
    expect(after).not.toEqual(whole);
  });
});

test.each(['network', 'waves-and-power'])('a streamed %s answer equals that of its window alone', async (name) => {
  const session = await graspSession();
  const { model } = await train(session, recipeWith(models[name]));
  const { samples } = firstPassage(session, model, 700);
  const detector = openDetector(session, model, { stride: 1 });
  const streamed = detector.push(samples).probabilities.data;
  for (const end of [detector.window, 333, 700]) {
    detector.reset();
    const alone = detector.push(columns(samples, end - detector.window, end)).probabilities.data.slice(-6);
    expect(largestGap(alone, streamed.subarray((end - 1) * 6))).toBeLessThan(1e-4);
  }
});

test('no window crosses a gap, and a submission keeps the ids', async () => {
  const session = await graspSession({ edit: (lines) => lines.toSpliced(2001, 100) });
  const { report, model } = await train(session, recipeWith(models.network, { stride: 1, data: { subjects: [1] } }));
  const rows = [];
  for await (const text of submissionCsv(session, model, { data: { subjects: [1], runs: [2] } })) {
    rows.push(
      ...text
        .trimEnd()
        .split('\n')
        .map((line) => line.split(',')),
    );
  }
  expect(rows.shift().join()).toBe('id,HandStart,FirstDigitTouch,BothStartLoadPhase,LiftOff,Replace,BothReleased');
  expect(rows.slice(1999, 2001).map(([id]) => id)).toEqual(['subj1_series2_1999', 'subj1_series2_2100']);
  expect(rows.slice(1999, 2064).map((row) => Number(row[1]) > 0)).toEqual([true, ...Array(63).fill(false), true]);
  expect(report.blocks.find(({ id }) => id === 'events').rows[0][4]).toBe(rows.length - 2 * 63);
});

test('the test labels change nothing that is learned', async () => {
  const shifted = (lines, path) =>
    path.endsWith('series2_events.csv')
      ? lines.map((line, at) => (at > 500 && line ? line.replace(/,.*/, /,.*/.exec(lines[at - 400])[0]) : line))
      : lines;
  const sessions = [await graspSession(), await graspSession({ edit: shifted })];
  for (const name of ['band-network', 'waves-and-power']) {
    const runs = await Promise.all(sessions.map((session) => train(session, recipeWith(models[name]))));
    const [plain, moved] = runs.map(({ model }) => firstPassage(sessions[0], model, 2000).probabilities.data);
    expect(moved).toEqual(plain);
    expect(runs[1].report.metrics.auc).not.toBe(runs[0].report.metrics.auc);
  }
});

test("a long training's progress counts its steps alone, so that the time left is not flattered", async () => {
  const signal = { aborted: false };
  let last;
  const onProgress = (progress) => {
    last = progress;
    signal.aborted = /step [1-9]/.test(progress.stage);
  };
  await (await graspSession()).run(recipeWith({ ...models.network, steps: 1_000_000 }), { signal, onProgress });
  expect(last.fraction * 1_000_000).toBeLessThanOrEqual(Number(/step (\d+)/.exec(last.stage)[1]));
});

test('a search that is stopped and resumed, on any number of threads, ends with the same file and report', async () => {
  const recipe = recipeWith(
    { ...models.network, steps: 200, batch: 32, balanced: true, validateEvery: 70, validationWindows: 256 },
    {
      search: 'rate',
      variants: { rate: { good: { 'model.learningRate': 3e-3 }, none: { 'model.learningRate': 0 } } },
    },
  );
  const straight = await train(await graspSession(), recipe);
  const session = await graspSession({ threads: 1 });
  let resumed;
  for (const stop of [0.1, 0.3, 0.55, 0.7, 2]) {
    const signal = { aborted: false };
    resumed = await train(session, recipe, {
      signal,
      saved: resumed?.model,
      onProgress: ({ fraction }) => (signal.aborted = fraction > stop),
    });
    expect(resumed.report.complete).toBe(stop > 1);
  }
  expect(Buffer.compare(resumed.model, straight.model)).toBe(0);
  expect(resumed.report.digest).toBe(straight.report.digest);

  const { metrics } = straight.report;
  const best = metrics['good.validationAuc'] > metrics['none.validationAuc'] ? 'good' : 'none';
  expect(metrics.auc).toBe(metrics[`${best}.auc`]);
  await expect(session.run({ ...recipe, seed: 5 }, { saved: resumed.model })).rejects.toThrow('another recipe');
});

test('each split tests on its own windows', async () => {
  const splits = Object.fromEntries(['random', 'time', 'series', 'subjects'].map((by) => [by, { 'split.by': by }]));
  const session = await graspSession();
  const { report, model } = await train(session, recipeWith(models['low-pass-bank'], { variants: { split: splits } }));
  expect(describeDetector(session, model).heldOut).toEqual(['subj2_series1_data.csv', 'subj2_series2_data.csv']);
  expect(report.metrics['random.auc']).toBeGreaterThan(report.metrics['series.auc']);
  expect(report.metrics['random.hits']).toBeNull();
  const { 'time.accuracy': accuracy, 'time.baseline': baseline } = report.metrics;
  expect(report.metrics['time.relativeAccuracy']).toBeCloseTo((accuracy - baseline) / (1 - baseline));
});

test('the published networks have their true sizes', async () => {
  const session = await graspSession();
  const parameters = (name) => estimateTraining(session, resolveRecipe(name)).parameters;
  expect(['grasp/basic', 'grasp/halfres', 'grasp/balanced'].map(parameters)).toEqual([
    5_412_870, 18_432_006, 3_840_006,
  ]);
});

describe('bad input', () => {
  test.each([
    [{ 'model.window': 100_000 }, /as long as the model's window of 100,?000 samples/],
    [{ 'model.network.widths': [8192, 8192], 'model.window': 2048 }, /memory/],
    [{ targets: [{ name: 'Sneeze' }] }, /no event Sneeze.*HandStart/],
    [{ steps: [{ type: 'filter', low: 1, high: 30 }] }, /from the past alone/],
  ])('%j is refused', async (changes, message) => {
    const session = await graspSession();
    await expect(session.run(changeRecipe(session, recipeWith(models.network), changes))).rejects.toThrow(message);
  });

  test('a loss that becomes NaN leaves the last checkpoint whole', async () => {
    const session = await graspSession();
    let last;
    const recipe = recipeWith(models.network, {
      variants: { rate: { fine: {}, wild: { 'model.learningRate': 1e30 } } },
    });
    const signal = { aborted: false };
    const onCheckpoint = (bytes) => (last = bytes);
    await session.run(recipe, {
      signal,
      onCheckpoint,
      onProgress: ({ fraction }) => (signal.aborted = fraction > 0.1),
    });
    await expect(session.run(recipe, { saved: last, onCheckpoint })).rejects.toThrow(/learning rate/);
    expect(firstPassage(session, last, 500).probabilities.data.every(Number.isFinite)).toBe(true);
  });

  test('a model refuses other channels, another rate and a newer format', async () => {
    const session = await graspSession();
    const { model } = await train(session, recipeWith(models.network));
    expect(() => openDetector(session, model, { channels: ['C3', 'C4'] })).toThrow(
      /lacks 30 of the model's 32 channels/,
    );
    expect(() => openDetector(session, model, { rate: 250 })).toThrow(/for 500 Hz/);
    const newer = Buffer.from(Buffer.from(model).toString('latin1').replace('"format":"1"', '"format":"2"'), 'latin1');
    expect(() => describeDetector(session, newer)).toThrow(/newer Sulcus/);
  });
});

describe.skipIf(!hasRealData)('on real recordings', () => {
  test('the filter bank scores as with SciPy and scikit-learn, and the default better', async () => {
    const { metrics } = await (await testSession([realData('eegmmidb')])).run('detection/fist-cue');
    expect(Math.abs(metrics['lowpass-lr.auc'] - 0.7434)).toBeLessThan(0.03);
    expect(metrics['default.auc']).toBeGreaterThan(0.85);
  });

  test('the small ResNet scores as with PyTorch, and the default better', async () => {
    const { metrics } = await (await testSession([realData('grasp')])).run('grasp/event-windows');
    expect(Math.abs(metrics['resnet.auc'] - 0.6529)).toBeLessThan(0.03);
    expect(metrics['default.auc']).toBeGreaterThan(0.6529 + 0.05);
  });
});
