import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  changeRecipe,
  digestOf,
  fileFromBytes,
  filesAt,
  processSignal,
  simulate,
  verify,
} from '../../wasm/api/node.ts';
import { scratchFolder } from '../support/cli.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { decoding, lateral, noiseRecording } from '../support/noise.ts';
import { testSession } from '../support/session.ts';

const people = (...seeds) => seeds.map((seed) => noiseRecording(`sub-${seed}_run-1_eeg.edf`, { seed, gain: lateral }));
const recipe = decoding({ model: { type: 'knn', k: 3 } });
const textOf = (report, id) => report.blocks.find((block) => block.id === id)?.text;

/** Counts the bytes that the engine and the hashing read. */
function watched(file, counter) {
  const read = (offset, into) => {
    counter.bytes += into.length;
    file.read(offset, into);
  };
  return { ...file, read };
}

describe('a session', () => {
  test('gives one digest whatever the order and the folders of the files', async () => {
    const files = people(1, 2, 10);
    const moved = files.toReversed().map((file) => ({ ...file, path: `elsewhere/${file.path}` }));
    const [first, second] = [await testSession(files), await testSession(moved)];
    expect((await second.run(recipe)).digest).toBe((await first.run(recipe)).digest);
    expect((await first.run(decoding({}, [0, 0.05]))).digest).not.toBe((await first.run(recipe)).digest);
  });

  test('reads nothing again when a late setting changes', async () => {
    const counter = { bytes: 0 };
    const session = await testSession(people(1, 2).map((file) => watched(file, counter)));
    await session.run(recipe);
    expect(counter.bytes).toBeGreaterThan(0);
    counter.bytes = 0;
    await session.run({ ...recipe, model: 'logistic' });
    await session.run({ ...recipe, features: 'band-power' });
    expect(counter.bytes).toBe(0);
  });

  test('forgets a file that has been replaced', async () => {
    const session = await testSession(people(1));
    const before = await session.run(recipe);
    await session.add([noiseRecording('sub-1_run-1_eeg.edf', { seed: 5 })]);
    const after = await session.run(recipe);
    expect(after.digest).not.toBe(before.digest);
    expect(after.inputs[0].sha256).not.toBe(before.inputs[0].sha256);
  });

  test('gives the same results with no room to cache anything', async () => {
    const [roomy, cramped] = [await testSession(people(1, 2)), await testSession(people(1, 2), { cacheBytes: 0 })];
    expect((await cramped.run(recipe)).digest).toBe((await roomy.run(recipe)).digest);
  });

  test('keeps its memory level over two hundred different runs', async () => {
    const session = await testSession([], { cacheBytes: 2 ** 24 });
    await session.add(
      [...simulate(session, 'motor-imagery', { subjects: 1 })].map(({ path, bytes }) => fileFromBytes(path, bytes)),
    );
    const filtered = (run) => ({ ...recipe, steps: [{ type: 'filter', low: 4 + run / 100 }, ...recipe.steps] });
    const sizes = [];
    for (let run = 0; run < 200; run++) {
      await session.run(filtered(run));
      sizes.push(session.memoryBytes);
    }
    expect(sizes.at(-1)).toBe(sizes[40]);
  });

  test('names a file that it leaves out, and goes on with the rest', async () => {
    const unreadable = {
      path: 'gone.edf',
      size: 5000,
      read: () => {
        throw new Error('the disk was unplugged.');
      },
    };
    const session = await testSession([...people(1), fileFromBytes('empty.edf', new Uint8Array()), unreadable]);
    const report = await session.run(recipe);
    expect(textOf(report, 'data-left-out')).toMatch(/empty\.edf is empty/);
    expect(textOf(report, 'data-left-out')).toMatch(/gone\.edf.*unplugged/);
    expect(report.inputs.map(({ path }) => path)).toEqual(['sub-1_run-1_eeg.edf']);
  });

  test('says which of the named subjects are missing', async () => {
    const session = await testSession(people(1, 2));
    const some = await session.run({ ...recipe, data: { subjects: ['001', 7] } });
    expect(some.inputs).toHaveLength(1);
    expect(textOf(some, 'data-selection')).toMatch(/subject 7/);
    expect(textOf(await session.run({ ...recipe, data: { subjects: [7] } }), 'data-selection')).toMatch(
      /All subjects found/,
    );
    await expect(session.run({ ...recipe, data: { subjects: [7], strict: true } })).rejects.toMatchObject({
      key: 'data.subjects',
    });
  });

  test('is as good as before after an error or a cancelled run', async () => {
    const session = await testSession(people(1, 2));
    const missing = { ...recipe, steps: [{ type: 'channels', names: ['Oz'] }, ...recipe.steps] };
    await expect(session.run(missing)).rejects.toMatchObject({
      code: 'mismatch',
      file: 'sub-1_run-1_eeg.edf',
      key: 'steps.0.names',
    });
    expect((await session.run(recipe, { signal: AbortSignal.abort() })).complete).toBe(false);
    expect((await session.run(recipe)).digest).toBe((await (await testSession(people(1, 2))).run(recipe)).digest);
  });

  test('refuses an array whose shape is not its size', async () => {
    const session = await testSession();
    const samples = { data: new Float32Array(10), shape: [3, 4] };
    expect(() => processSignal(session, { samples, rate: 100 }, [])).toThrow(/shape/);
  });

  test('refuses a change that every variant would undo', async () => {
    const session = await testSession();
    expect(() => changeRecipe(session, 'motor-imagery/original', { 'model.k': 4 })).toThrow(/Each variant sets/);
    expect(changeRecipe(session, 'motor-imagery/original', { 'steps.filter.low': 9 }).steps.at(-1).low).toBe(9);
  });

  test.skipIf(!hasRealData)("lists each input's SHA-256", async () => {
    const path = physioNetRun(15, 3);
    const { inputs } = await (await testSession([path])).run('explore/spectrum');
    const bytes = readFileSync(path);
    expect(inputs).toEqual([
      { path: 'S015R03.edf', bytes: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') },
    ]);
  });

  test('hashes large files on disk in turn, and goes on after one that is gone', async () => {
    const folder = scratchFolder();
    const contents = [1, 2, 3].map((seed) => Buffer.alloc(2 ** 20 + seed, `file ${seed}`));
    for (const [at, bytes] of contents.entries()) writeFileSync(join(folder, `${at}.edf`), bytes);
    const files = filesAt(folder);
    rmSync(files[1].location);
    const [first, gone, last] = await Promise.allSettled(files.map((file) => file.sha256()));
    expect(first.value).toBe(createHash('sha256').update(contents[0]).digest('hex'));
    expect(gone.reason.message).toContain('1.edf');
    expect(last.value).toBe(createHash('sha256').update(contents[2]).digest('hex'));
  });
});

describe('verify', () => {
  const stored = async () => JSON.parse(JSON.stringify(await (await testSession(people(1, 2))).run(recipe)));

  test('finds a report identical', async () => {
    expect(await verify(await testSession(people(2, 1)), await stored())).toMatchObject({
      outcome: 'identical',
      differences: [],
    });
  });

  test('names a changed input, a missing one and one too many', async () => {
    const report = await stored();
    const changed = [...people(1), noiseRecording('sub-2_run-1_eeg.edf', { seed: 9 })];
    expect((await verify(await testSession(changed), report)).differences).toContain(
      'The input sub-2_run-1_eeg.edf has other contents.',
    );
    const { differences } = await verify(await testSession(people(1, 3)), report);
    expect(differences).toContain('The input sub-2_run-1_eeg.edf is missing.');
    expect(differences).toContain('The input sub-3_run-1_eeg.edf is not in the report.');
  });

  test('names a result that was edited, however slightly', async () => {
    const report = await stored();
    report.metrics.accuracy += 1e-9;
    const { outcome, differences } = await verify(await testSession(people(1, 2)), report);
    expect(outcome).toBe('different');
    expect(differences[0]).toMatch(/^The result accuracy is/);
  });

  test('allows another version its rounding, and no more', async () => {
    const session = await testSession(people(1, 2));
    const offBy = async (error) => {
      const report = { ...(await stored()), version: '0.0.1' };
      report.metrics.accuracy += error;
      return (await verify(session, { ...report, digest: await digestOf(session, report) })).outcome;
    };
    expect(await offBy(1e-9)).toBe('within-rounding');
    expect(await offBy(0.01)).toBe('different');
  });

  test('allows another version its wording, but not other cells or rows in a table', async () => {
    const session = await testSession(people(1, 2));
    const changed = async (change) => {
      const report = { ...(await stored()), version: '0.0.1' };
      change(report.blocks.find(({ type, section }) => type === 'table' && section !== 'data'));
      return (await verify(session, { ...report, digest: await digestOf(session, report) })).outcome;
    };
    expect(await changed(({ rows: [row] }) => (row[row.findIndex((cell) => typeof cell === 'string')] = 'other'))).toBe(
      'different',
    );
    expect(await changed(({ rows }) => rows.pop())).toBe('different');
    expect(await changed((table) => (table.caption = 'In other words.'))).toBe('within-rounding');
    expect(await changed(({ rows: [row] }) => row[row.findIndex((cell) => typeof cell === 'number')]++)).toBe(
      'different',
    );
  });

  test('refuses what is no report, or a newer one', async () => {
    const session = await testSession();
    await expect(verify(session, recipe)).rejects.toThrow(/not a whole report/);
    await expect(verify(session, { format: 2 })).rejects.toThrow(/newer Sulcus/);
  });
});
