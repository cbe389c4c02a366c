import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mergeReports, predict } from '../../wasm/api/node.ts';
import { execute, cliPath, projectRoot, scratchFolder, sulcus } from '../support/cli.ts';
import { decoding, lateral, noiseRecording } from '../support/noise.ts';
import { testSession } from '../support/session.ts';
import { blockOf } from '../support/signals.ts';

const NAMES = ['F3', 'F4', 'C3', 'C4', 'P3', 'P4'];
const file = (subject, run, options) =>
  noiseRecording(`sub-${subject}_run-${run}_eeg.edf`, {
    seed: 10 * subject + run,
    names: NAMES,
    gain: (...at) => lateral(...at) ** 0.3,
    ...options,
  });

function onDisk(folder, source) {
  const bytes = new Uint8Array(source.size);
  source.read(0, bytes);
  writeFileSync(join(folder, source.path), bytes);
  return join(folder, source.path);
}

async function trained(files, recipe) {
  let model;
  const report = await (await testSession(files)).run(recipe, { onCheckpoint: (bytes) => (model = bytes) });
  return { report, model };
}

describe('a saved model', () => {
  test.each(['pooled', 'subject'])('of scope %s predicts as it did when it was tested', async (scope) => {
    const recipe = decoding({
      scope,
      splits: [{ type: 'runs', train: [1], test: [2] }],
      transforms: ['best-channels', 'standardise'],
      search: { grid: { 'transforms.0.count': [1, 2, 6] } },
    });
    const { report, model } = await trained([file(1, 1), file(1, 2), file(2, 1), file(2, 2)], recipe);
    const reordered = [1, 2].map((subject) => file(subject, 2, { names: [...NAMES].reverse() }));
    const predicted = await predict(await testSession(reordered), model);
    expect(report.metrics.accuracy).toBeGreaterThan(0.7);
    expect(predicted.metrics.correct).toBe(report.metrics.correct);
    expect(blockOf(predicted, 'cautions')).toBeUndefined();
  });

  test('ranks the people whom an unnamed recording may be of', async () => {
    const person = (number) => ({ gain: (channel) => (channel === NAMES[number] ? 2 : 1) });
    const enrolled = [1, 2, 3].map((number) => file(number, 1, person(number)));
    const { model } = await trained(enrolled, decoding({ steps: ['segments'] }));
    const stranger = noiseRecording('who.edf', { seed: 99, names: NAMES, ...person(2) });
    const { rows } = blockOf(await predict(await testSession([stranger]), model), 'guesses');
    expect(rows).toHaveLength(3);
    expect(rows[0].slice(0, 3)).toEqual(['who.edf', 1, '2']);
  });

  test('warns of its own training data, and refuses what it cannot use', async () => {
    const { model } = await trained([file(1, 1)], decoding());
    const session = await testSession([file(1, 1)]);
    const edited = (from, to) => Buffer.from(Buffer.from(model).toString('latin1').replace(from, to), 'latin1');
    expect(blockOf(await predict(session, model), 'cautions').text).toContain('proves nothing');
    await expect(predict(session, edited('"format":"1"', '"format":"2"'))).rejects.toThrow(/newer Sulcus/);
    await expect(predict(session, edited('classes', 'glasses'))).rejects.toThrow(/damaged/);
    await expect(predict(session, model.subarray(0, 100))).rejects.toMatchObject({ code: 'bad_file' });
    await expect(predict(await testSession([file(1, 2, { names: ['C3', 'C4'] })]), model)).rejects.toThrow(
      /lacks F3, F4, P3 and P4, which the model has/,
    );
  });

  test('goes from sulcus run to sulcus predict', async () => {
    const folder = scratchFolder();
    const [recipe, model] = [join(folder, 'recipe.json'), join(folder, 'model.safetensors')];
    writeFileSync(recipe, JSON.stringify(decoding()));
    await sulcus('run', recipe, onDisk(folder, file(1, 1)), '--checkpoint', model);
    const { stdout } = await sulcus('predict', model, onDisk(folder, file(1, 2)), '--json');
    expect(JSON.parse(stdout).metrics.accuracy).toBeGreaterThan(0.7);
    expect(await sulcus('predict', recipe, folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('recipe.json'),
    });
  });
});

describe('merging', () => {
  const SWEEP = decoding({
    variants: {
      count: { two: { transforms: [{ type: 'best-channels', count: 2 }] }, all: {} },
      model: { k1: { model: { type: 'knn', k: 1 } }, k5: { model: { type: 'knn', k: 5 } }, lr: {} },
    },
    featured: ['all', 'k5'],
    measures: ['accuracy', 'auc', 'eer'],
    resultFigures: [
      'plane',
      { type: 'sweep', axis: 'model' },
      { type: 'comparison', axis: 'model' },
      { type: 'patterns', of: ['two', 'lr'] },
      'scores',
      'verification',
    ],
    controls: [{ type: 'shuffled-labels', permutations: 5 }],
  });
  const files = [file(1, 1), file(2, 1)];
  const partsOf = async (session, ...lists) => {
    const parts = [];
    for (const only of lists)
      parts.push({ name: only.join(), report: JSON.parse(JSON.stringify(await session.run({ ...SWEEP, only }))) });
    return parts;
  };

  test('gives the report of a single run, in any order and in stages', async () => {
    const session = await testSession(files);
    const whole = await session.run(SWEEP);
    const [lr, k1, allK5, twoK5] = await partsOf(session, ['lr'], ['k1'], ['all', 'k5'], ['two', 'k5']);
    expect(blockOf(whole, 'patterns-two-lr-best-channels')).toBeDefined();
    expect(await mergeReports(session, [lr, k1, allK5, twoK5])).toEqual({ ...whole, seconds: expect.any(Number) });

    const some = await mergeReports(session, [k1, lr]);
    expect(some.digest).toBe((await session.run({ ...SWEEP, only: ['k1', 'lr'] })).digest);
    expect((await mergeReports(session, [twoK5, allK5, { name: 'some', report: some }])).digest).toBe(whole.digest);
  });

  test('refuses parts with a hole, of another recipe or of other files', async () => {
    const session = await testSession(files);
    const [lr, allK5] = await partsOf(session, ['lr'], ['all', 'k5']);
    const [elsewhere] = await partsOf(await testSession([file(3, 1)]), ['k1']);
    const reseeded = { name: 'reseeded', report: await session.run({ ...SWEEP, only: ['k1'], seed: 5 }) };
    await expect(mergeReports(session, [lr, allK5])).rejects.toThrow(/No report holds two\.k5/);
    await expect(mergeReports(session, [lr, elsewhere])).rejects.toThrow(/k1 is of other files than lr/);
    await expect(mergeReports(session, [lr, reseeded])).rejects.toThrow(/another recipe/);
  });

  test("works through the example's Snakefile", async ({ skip }) => {
    if ((await execute('snakemake', ['--version'])).status !== 0) skip();
    const [folder, data] = [scratchFolder(), scratchFolder()];
    const recipe = join(folder, 'sweep.json');
    writeFileSync(recipe, JSON.stringify(SWEEP));
    files.forEach((source) => onDisk(data, source));
    const config = [`data=${data}`, `recipe=${recipe}`, 'parts=k1,k5 lr', `sulcus=node ${cliPath}`];
    const snakefile = join(projectRoot, 'examples/cluster/Snakefile');
    const outcome = await execute('snakemake', ['--snakefile', snakefile, '--cores', '1', '--config', ...config], {
      cwd: folder,
    });
    expect(outcome.status, outcome.stderr).toBe(0);
    const whole = JSON.parse((await sulcus('run', recipe, data, '--json')).stdout);
    expect(JSON.parse(readFileSync(join(folder, 'merged/report.json'), 'utf8')).digest).toBe(whole.digest);
  });
});
